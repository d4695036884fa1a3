//! Joins the lines of each paragraph, so that it wraps to the screen and not to its author's editor.

use std::ops::Range;

use crate::style::Ink;
use crate::text::blocks::block::{Block, Body, Prose};
use crate::text::plain::width::width;
use crate::text::styled::line::Line;

/// No editor has wrapped a longer line, so it stands alone.
const LONGEST_JOINED: usize = 1000;

pub fn reflowed(blocks: Vec<Block>) -> Vec<Block> {
    let mut joined: Vec<Block> = Vec::with_capacity(blocks.len());
    let mut may_go_on = false;
    for block in blocks {
        let Body::Prose(prose) = &block.body else {
            joined.push(block);
            may_go_on = false;
            continue;
        };
        for (index, (source_line, bytes)) in lines_of(prose, block.source_line).enumerate() {
            let text = &prose.text.text()[bytes.clone()];
            let is_joinable = block.landmarks.is_empty() && is_joinable(text);
            let continues = |last: &Block| index > 0 || continues_quote(last, &block);
            match joined.last_mut() {
                Some(last) if may_go_on && is_joinable && continues(last) => {
                    join(last, &prose.text, bytes, source_line);
                }
                _ => joined.push(begin(&block, &prose.text, bytes, source_line)),
            }
            may_go_on = is_joinable && !text.ends_with("  ") && !text.ends_with('\\');
        }
    }
    joined
}

fn is_joinable(text: &str) -> bool {
    text.len() <= LONGEST_JOINED && text.contains(char::is_alphanumeric)
}

/// The source line and the bytes of each line.
fn lines_of(prose: &Prose, first_line: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    let later = prose.line_starts.iter();
    let starts = std::iter::once((first_line, 0))
        .chain(later.clone().map(|start| (start.source_line, start.byte)));
    let ends = later
        .map(|start| start.byte - 1)
        .chain([prose.text.text().len()]);
    starts
        .zip(ends)
        .map(|((line, start), end)| (line, start..end))
}

/// Each line of a quote is a block of its own.
fn continues_quote(last: &Block, block: &Block) -> bool {
    let marks = block.lead.text();
    let last_line = last.joined_until.unwrap_or(last.source_line);
    marks.contains('>')
        && marks.chars().all(|mark| matches!(mark, '>' | ' '))
        && marks == last.lead.text()
        && last_line + 1 == block.source_line
}

fn begin(block: &Block, whole: &Line, bytes: Range<usize>, source_line: usize) -> Block {
    let is_first = bytes.start == 0;
    let mut text = Line::default();
    text.append_part(whole, bytes);
    let prose = Prose {
        text,
        line_starts: Vec::new(),
    };
    let lead = if is_first { &block.lead } else { &block.indent };
    Block {
        lead: lead.clone(),
        indent: block.indent.clone(),
        landmarks: block.landmarks.clone(),
        ..Block::new(Body::Prose(prose), source_line)
    }
}

fn join(block: &mut Block, whole: &Line, bytes: Range<usize>, source_line: usize) {
    let Body::Prose(prose) = &mut block.body else {
        return;
    };
    let words = whole.text()[bytes.clone()].trim_start();
    let before = prose.text.text().chars().next_back();
    // Chinese and Japanese have no spaces, at the end of a line or elsewhere.
    let has_no_spaces = |letter: Option<char>| letter.is_some_and(is_ideographic);
    let needs_space =
        before != Some(' ') && !(has_no_spaces(before) && has_no_spaces(words.chars().next()));
    if needs_space {
        prose.text.push(" ", Ink::PLAIN);
    }
    prose
        .text
        .append_part(whole, bytes.end - words.len()..bytes.end);
    block.joined_until = Some(source_line);
}

fn is_ideographic(letter: char) -> bool {
    let is_hangul = matches!(letter, '\u{ac00}'..='\u{d7a3}');
    !is_hangul && letter >= '\u{2e80}' && width(letter.encode_utf8(&mut [0; 4])) == 2
}
