//! The work as a search sees it: all files, folded or not, without case or accents.

use memchr::memmem;

use crate::form::WorkKind;
use crate::text::Folder;
use crate::view::Direction;
use crate::work::Work;

/// Further matches are not counted.
const MOST_COUNTED: usize = 999;

#[derive(Debug)]
pub struct Haystack {
    kind: WorkKind,
    bytes: Vec<u8>,
    /// Where each line starts.
    starts: Vec<usize>,
}

/// A document is searched as it is shown: across the ends of its lines, and without the marks that formatting drops.
fn fold(kind: WorkKind, text: &str, folder: &mut Folder, bytes: &mut Vec<u8>) {
    if kind != WorkKind::Markdown {
        return fold_letters(text, folder, bytes);
    }
    for (index, word) in text.split_whitespace().enumerate() {
        if index > 0 {
            bytes.push(b' ');
        }
        for part in word.split(['`', '*']) {
            fold_letters(part, folder, bytes);
        }
    }
}

fn fold_letters(text: &str, folder: &mut Folder, bytes: &mut Vec<u8>) {
    if text.is_ascii() {
        bytes.extend(text.bytes().map(|byte| byte.to_ascii_lowercase()));
    } else {
        for letter in text.chars() {
            folder.fold_letter(letter, bytes);
        }
    }
}

impl Haystack {
    pub fn new(work: &Work) -> Self {
        let mut folder = Folder::default();
        let mut bytes = Vec::with_capacity(work.text().len());
        let mut starts = Vec::with_capacity(work.line_count());
        let line_end = if work.kind == WorkKind::Markdown {
            b' '
        } else {
            b'\n'
        };
        for line in 0..work.line_count() {
            starts.push(bytes.len());
            if work.is_searched(line) {
                fold(work.kind, work.line(line), &mut folder, &mut bytes);
            }
            bytes.push(line_end);
        }
        Self {
            kind: work.kind,
            bytes,
            starts,
        }
    }

    /// `None` if there is nothing to look for.
    pub fn needle(&self, words: &str) -> Option<Vec<u8>> {
        let mut needle = Vec::new();
        fold(self.kind, words, &mut Folder::default(), &mut needle);
        (!needle.trim_ascii().is_empty()).then_some(needle)
    }

    pub fn start_of(&self, line: usize) -> usize {
        self.starts.get(line).copied().unwrap_or(self.bytes.len())
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset) - 1
    }

    /// The first match at or behind `from`, or the last one before it.
    pub fn find(&self, needle: &[u8], from: usize, direction: Direction) -> Option<usize> {
        match direction {
            Direction::Forward => Some(from + memmem::find(self.bytes.get(from..)?, needle)?),
            Direction::Back => {
                let end = (from + needle.len() - 1).min(self.bytes.len());
                memmem::rfind(&self.bytes[..end], needle)
            }
        }
    }

    /// The same from the other end of the work.
    pub fn find_around(&self, needle: &[u8], direction: Direction) -> Option<usize> {
        match direction {
            Direction::Forward => memmem::find(&self.bytes, needle),
            Direction::Back => memmem::rfind(&self.bytes, needle),
        }
    }

    /// Such as `2/7` at the second of seven matches. `None` if there are very many.
    pub fn tally(&self, needle: &[u8], found: usize) -> Option<String> {
        let matches = memmem::find_iter(&self.bytes, needle);
        let starts: Vec<usize> = matches.take(MOST_COUNTED + 1).collect();
        let number = starts.partition_point(|start| *start <= found);
        (starts.len() <= MOST_COUNTED).then(|| format!("{number}/{}", starts.len()))
    }
}
