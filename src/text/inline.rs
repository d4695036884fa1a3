//! Code, emphasis and addresses in a short text, such as an option's description. All else stays as it was written.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use super::literal::{is_literal_emphasis, push_with_cjk_bold};
use super::url::{bare_link_ink, with_bare_links};
use super::{Line, clean};
use crate::style::{Attrs, Ink, Role};

/// Behind a word, nothing starts a block.
const LEAD: &str = "x ";

/// Whether `inline_markdown` could make anything of the text.
pub fn may_have_inline_marks(text: &str) -> bool {
    has_marks(text) || memchr::memchr(b':', text.as_bytes()).is_some()
}

fn has_marks(text: &str) -> bool {
    memchr::memchr3(b'`', b'*', b'_', text.as_bytes()).is_some()
}

/// `ink` is that of unmarked text. Line breaks are kept.
pub fn inline_markdown(text: &str, ink: Ink) -> Line {
    let mut line = Line::default();
    for (index, written) in clean(text).split('\n').enumerate() {
        if index > 0 {
            line.push("\n", ink);
        }
        if has_marks(written) {
            add_line(&mut line, written, ink);
        } else {
            line.push(written, ink);
        }
    }
    with_bare_links(&line, bare_link_ink).into_owned()
}

fn add_line(line: &mut Line, written: &str, base: Ink) {
    let mut source = LEAD.to_owned();
    push_with_cjk_bold(written, &mut source);
    let mut outer_inks = Vec::new();
    let mut ink = base;
    let mut done = LEAD.len();
    for (event, range) in Parser::new(&source).into_offset_iter() {
        let (marks, attrs) = match &event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => (1, Attrs::ITALIC),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => (2, Attrs::BOLD),
            Event::Code(code) => {
                line.push(&clean(&source[done..range.start]), ink);
                line.push(
                    &clean(code),
                    Ink {
                        role: Role::InlineCode,
                        ..ink
                    },
                );
                done = range.end;
                continue;
            }
            _ => continue,
        };
        if is_literal_emphasis(&source, range.clone(), marks) {
            continue;
        }
        if matches!(event, Event::Start(_)) {
            line.push(&clean(&source[done..range.start]), ink);
            outer_inks.push(ink);
            ink = ink.with(attrs);
            done = range.start + marks;
        } else {
            line.push(&clean(&source[done..range.end - marks]), ink);
            ink = outer_inks.pop().unwrap_or(base);
            done = range.end;
        }
    }
    line.push(&clean(&source[done..]), ink);
}
