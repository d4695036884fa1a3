//! The search for paths that fit a query. The tree is walked once, nearest folders first.

use std::collections::VecDeque;
use std::fs::{DirEntry, ReadDir};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use ignore::{IncrementalIgnore, WalkBuilder};
use unicode_normalization::UnicodeNormalization;

const MOST_OFFERED: usize = 50;
/// Bounds memory in a huge tree. Beyond it, a query that names a folder still lists that folder, up to twice as many.
const MOST_INDEXED: usize = 300_000;
/// How long the walk goes on before it offers what it has found so far.
const SLICE: Duration = Duration::from_millis(30);

pub fn answer_queries(
    root: &Path,
    queries: &Receiver<String>,
    offer: &dyn Fn(String, Vec<String>) -> bool,
) {
    let Ok(root) = root.canonicalize() else {
        return;
    };
    let Ok(mut query) = queries.recv() else {
        return;
    };
    let mut walk = Walk::new(root);
    // What was last sent for this query.
    let mut offered = None;
    loop {
        let has_more = walk.advance(&query, Instant::now() + SLICE);
        let paths = best_matches(&walk.found, &query);
        if offered.as_ref() != Some(&paths) {
            offered = Some(paths.clone());
            if !offer(query.clone(), paths) {
                return;
            }
        }
        let next = if has_more {
            queries.try_recv()
        } else {
            queries.recv().map_err(TryRecvError::from)
        };
        match next {
            Ok(next) => {
                query = queries.try_iter().last().unwrap_or(next);
                offered = None;
            }
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
    }
}

/// Git's ignore rules for the tree under `root`, the user's global ones too.
fn ignore_rules(root: &Path) -> IncrementalIgnore {
    // Rules from above count up to the top of the repository. Outside one, only the tree's own count.
    let in_repository = root.ancestors().any(|folder| folder.join(".git").exists());
    WalkBuilder::new(root)
        .current_dir(root)
        .hidden(false)
        .ignore(false)
        .parents(in_repository)
        .require_git(in_repository)
        .build_matchers()
        .remove(0)
}

/// A breadth-first walk that can pause. That of `ignore` goes depth first, and would reach near files late.
///
/// Its paths are relative to the root, and those of folders end in a slash.
struct Walk {
    root: PathBuf,
    rules: IncrementalIgnore,
    found: Vec<String>,
    unread_folders: VecDeque<String>,
    /// The folder that is being read, and the rest of its entries.
    folder: String,
    entries: Option<ReadDir>,
}

impl Walk {
    fn new(root: PathBuf) -> Self {
        Self {
            rules: ignore_rules(&root),
            root,
            found: Vec::new(),
            unread_folders: VecDeque::from([String::new()]),
            folder: String::new(),
            entries: None,
        }
    }

    /// Walks until `deadline`. Returns false when there is nothing more to do for this query.
    fn advance(&mut self, query: &str, deadline: Instant) -> bool {
        while Instant::now() < deadline {
            if let Some(entry) = self.next_entry() {
                self.add(&entry);
            } else if let Some(folder) = self.next_folder(query) {
                // A folder that can't be read is offered without its content.
                self.entries = std::fs::read_dir(self.root.join(&folder)).ok();
                self.folder = folder;
            } else {
                self.entries = None;
                return false;
            }
        }
        true
    }

    fn next_entry(&mut self) -> Option<DirEntry> {
        if self.found.len() >= 2 * MOST_INDEXED {
            return None;
        }
        self.entries.as_mut()?.next()?.ok()
    }

    fn next_folder(&mut self, query: &str) -> Option<String> {
        if self.found.len() < MOST_INDEXED {
            return self.unread_folders.pop_front();
        }
        let named = self
            .unread_folders
            .iter()
            .position(|folder| query.starts_with(folder))?;
        self.unread_folders.remove(named)
    }

    fn add(&mut self, entry: &DirEntry) {
        let Ok(name) = entry.file_name().into_string() else {
            return;
        };
        if name == ".git" || name.contains(char::is_control) {
            return;
        }
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let mut path = [self.folder.as_str(), &name].concat();
        if self.rules.matched(&path, is_folder).is_ignore() {
            return;
        }
        if is_folder {
            path.push('/');
            self.unread_folders.push_back(path.clone());
        }
        self.found.push(path);
    }
}

/// How a path matches a query, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Closeness {
    StartOfPath,
    StartOfName,
    Anywhere,
}

/// Paths are offered in the order of these fields.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate<'a> {
    closeness: Closeness,
    depth: usize,
    is_hidden: bool,
    path: &'a str,
}

/// In lower case and composed, since macOS takes the accents of a file's name apart.
fn comparable(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else {
        text.to_lowercase().nfc().collect()
    }
}

/// `query` is comparable already.
fn candidate<'a>(path: &'a str, query: &str) -> Option<Candidate<'a>> {
    let lowercase = comparable(path);
    // Once a folder is typed out, what is wanted is its content.
    if lowercase == query && query.ends_with('/') {
        return None;
    }
    let without_slash = lowercase.trim_end_matches('/');
    let name = without_slash.rsplit('/').next().unwrap_or("");
    let closeness = if lowercase.starts_with(query) {
        Closeness::StartOfPath
    } else if name.starts_with(query) {
        Closeness::StartOfName
    } else if lowercase.contains(query) {
        Closeness::Anywhere
    } else {
        return None;
    };
    Some(Candidate {
        closeness,
        depth: without_slash.matches('/').count(),
        is_hidden: name.starts_with('.'),
        path,
    })
}

fn best_matches(paths: &[String], query: &str) -> Vec<String> {
    let query = comparable(query.trim_start_matches("./"));
    let mut candidates: Vec<Candidate<'_>> = paths
        .iter()
        .filter_map(|path| candidate(path, &query))
        .collect();
    if candidates.len() > MOST_OFFERED {
        candidates.select_nth_unstable(MOST_OFFERED);
        candidates.truncate(MOST_OFFERED);
    }
    candidates.sort_unstable();
    candidates
        .into_iter()
        .map(|candidate| candidate.path.to_owned())
        .collect()
}
