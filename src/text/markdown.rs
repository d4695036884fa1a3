//! Markdown to a document. Line breaks are kept as written, as in a chat.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::document::{Block, Body, Document};
use super::literal::{is_literal_backslash, is_literal_emphasis};
use super::mockup::fence_mockups;
use super::table::Table;
use super::{Glyphs, Line, clean, clusters};
use crate::style::{Attrs, Ink, Role};

/// Containers nested deeper than this add no more indent.
const DEEPEST: usize = 12;

enum Container {
    Quote,
    /// The marker is drawn once, beside the item's first row.
    Item {
        marker: Option<String>,
        width: usize,
    },
}

struct Builder {
    document: Document,
    containers: Vec<Container>,
    open_lists: usize,
    inks: Vec<Ink>,
    line: Line,
    /// The targets of open links, with where their text starts.
    links: Vec<(String, usize)>,
    code: Option<(Option<String>, String)>,
    is_indented_code: bool,
    table: Option<Table>,
    wants_gap: bool,
    /// Where in the source the last text ended.
    text_end: usize,
}

impl Document {
    /// `base` is the ink of unmarked text.
    pub fn markdown(source: &str, base: Ink, glyphs: &'static Glyphs) -> Self {
        let source = fence_mockups(&clean(source));
        let mut builder = Builder {
            document: Self::empty(glyphs),
            containers: Vec::new(),
            open_lists: 0,
            inks: vec![base],
            line: Line::default(),
            links: Vec::new(),
            code: None,
            is_indented_code: false,
            table: None,
            wants_gap: false,
            text_end: 0,
        };
        let options =
            Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
        for (event, range) in Parser::new_ext(&source, options).into_offset_iter() {
            builder.take(event, &source, range);
        }
        builder.end_line();
        builder.document
    }
}

impl Builder {
    fn ink(&self) -> Ink {
        self.inks.last().copied().unwrap_or_default()
    }

    /// Puts back the marks that were read as Markdown and belong to the text. Returns whether that deals with the event.
    fn restore(&mut self, event: &Event<'_>, source: &str, range: &Range<usize>) -> bool {
        let marks = match event {
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
            Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
                1 + usize::from(source[range.start..].starts_with("~~"))
            }
            Event::Text(_) => {
                let is_escaped = std::mem::replace(&mut self.text_end, range.end) < range.start
                    && source[..range.start].ends_with('\\');
                if is_escaped && self.code.is_none() && is_literal_backslash(source, range.start) {
                    self.line.push("\\", self.ink());
                }
                return false;
            }
            _ => return false,
        };
        let is_literal = is_literal_emphasis(source, range.clone(), marks);
        self.line.push(
            source
                .get(range.start..range.start + marks)
                .filter(|_| is_literal)
                .unwrap_or(""),
            self.ink(),
        );
        is_literal
    }

    fn take(&mut self, event: Event<'_>, source: &str, range: Range<usize>) {
        if self.restore(&event, source, &range) {
            return;
        }
        let following = source.get(range.end..).unwrap_or("");
        match event {
            Event::Start(tag) => self.start(tag, source.get(range).unwrap_or("")),
            Event::End(tag) => self.end(tag),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => match &mut self.code
            {
                // A character reference can spell a control character, so the source being clean is not enough.
                Some((_, code)) => code.push_str(&clean(&text)),
                None if matches!(&*text, "<br>" | "<br/>" | "<br />") => {
                    self.line.push("\n", Ink::PLAIN);
                }
                None => self.line.push(&clean(&text), self.ink()),
            },
            Event::Code(text) => self.line.push(
                &text,
                Ink {
                    role: Role::InlineCode,
                    ..self.ink()
                },
            ),
            Event::SoftBreak | Event::HardBreak => {
                self.line.push("\n", Ink::PLAIN);
                if self.containers.is_empty() {
                    self.line
                        .pad(following.bytes().take_while(|byte| *byte == b' ').count());
                }
            }
            Event::Rule => {
                self.end_line();
                self.push(Body::Rule);
                self.wants_gap = true;
            }
            Event::TaskListMarker(true) => self.line.push("[x] ", Role::Chosen),
            Event::TaskListMarker(false) => self.line.push("[ ] ", Role::Muted),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag<'_>, source: &str) {
        let ink = self.ink();
        let is_inline = matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
        );
        if !is_inline {
            self.end_line();
        }
        self.inks.push(match &tag {
            Tag::Emphasis => ink.with(Attrs::ITALIC),
            Tag::Strong | Tag::TableHead => ink.with(Attrs::BOLD),
            Tag::Strikethrough => ink.with(Attrs::STRIKE),
            Tag::Link { .. } | Tag::Image { .. } => Ink {
                role: Role::Link,
                ..ink
            },
            Tag::Heading {
                level: HeadingLevel::H1,
                ..
            } => Ink::from(Role::Heading).with(Attrs::UNDERLINE),
            Tag::Heading { .. } => Role::Heading.into(),
            Tag::BlockQuote(_) => Role::Quote.into(),
            Tag::Table(_) | Tag::List(_) => Ink {
                attrs: Attrs::empty(),
                ..ink
            },
            _ => ink,
        });
        match tag {
            Tag::BlockQuote(_) => {
                self.gap();
                self.containers.push(Container::Quote);
            }
            Tag::List(_) => self.open_lists += 1,
            Tag::Item => {
                self.gap();
                // Numbers stay as written, since the text may refer to them.
                let written = source
                    .split_whitespace()
                    .next()
                    .filter(|marker| !matches!(*marker, "-" | "*"));
                let marker = format!(
                    "{} ",
                    written.map_or(self.document.glyphs.bullet, |marker| super::fit(marker, 10))
                );
                self.containers.push(Container::Item {
                    width: super::width(&marker),
                    marker: Some(marker),
                });
            }
            Tag::CodeBlock(CodeBlockKind::Fenced(info)) => {
                let language = info
                    .split([' ', ',', '{', ':'])
                    .next()
                    .filter(|word| !word.is_empty());
                self.code = Some((language.map(str::to_lowercase), String::new()));
            }
            // Unfenced code is often the indented rest of the lines before it.
            Tag::CodeBlock(CodeBlockKind::Indented) => {
                self.containers.push(Container::Item {
                    marker: None,
                    width: 4,
                });
                (self.code, self.is_indented_code) = (Some((None, String::new())), true);
            }
            Tag::Table(alignments) => {
                self.table = Some(Table {
                    alignments,
                    rows: Vec::new(),
                });
            }
            Tag::TableHead | Tag::TableRow => self
                .table
                .iter_mut()
                .for_each(|table| table.rows.push(Vec::new())),
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => {
                self.links
                    .push((clean(&dest_url).into_owned(), self.line.text().len()));
            }
            _ => {}
        }
    }

    fn end(&mut self, tag: TagEnd) {
        self.inks.pop();
        match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::TableHead
            | TagEnd::TableRow => return,
            TagEnd::Link | TagEnd::Image => return self.end_link(),
            TagEnd::TableCell => {
                let cell = std::mem::take(&mut self.line);
                return self
                    .table
                    .as_mut()
                    .and_then(|table| table.rows.last_mut())
                    .map_or((), |row| row.push(cell));
            }
            _ => self.end_line(),
        }
        match tag {
            TagEnd::Item => {
                if matches!(
                    self.containers.last(),
                    Some(Container::Item {
                        marker: Some(_),
                        ..
                    })
                ) {
                    self.push(Body::Prose(Line::default()));
                }
                self.containers.pop();
                return;
            }
            TagEnd::List(_) => {
                self.open_lists -= 1;
                if self.open_lists > 0 {
                    return;
                }
            }
            TagEnd::BlockQuote(_) => drop(self.containers.pop()),
            TagEnd::CodeBlock => {
                let (language, code) = self.code.take().unwrap_or_default();
                let lines = code
                    .lines()
                    .map(|line| Line::styled(&expand_tabs(line), Ink::PLAIN))
                    .collect();
                self.push(Body::Fixed { language, lines });
                if std::mem::take(&mut self.is_indented_code) {
                    self.containers.pop();
                }
            }
            TagEnd::Table => self
                .table
                .take()
                .into_iter()
                .for_each(|table| self.push(Body::Table(table))),
            _ => {}
        }
        self.wants_gap = true;
    }

    /// A link shows where it leads: its text alone could say anything.
    fn end_link(&mut self) {
        let Some((target, start)) = self.links.pop() else {
            return;
        };
        if !target.is_empty() && self.line.text().get(start..) != Some(&target) {
            self.line.push(&format!(" ({target})"), Role::Muted);
        }
    }

    fn end_line(&mut self) {
        if self.line.is_empty() {
            return;
        }
        let mut line = Line::default();
        line.append_part(&self.line, 0..self.line.text().trim_end_matches('\n').len());
        self.line = Line::default();
        self.push(Body::Prose(line));
    }

    fn prefix(&mut self, with_markers: bool) -> Line {
        let mut prefix = Line::default();
        let hidden = self.containers.len().saturating_sub(DEEPEST);
        for container in &mut self.containers[hidden..] {
            match container {
                Container::Quote => {
                    prefix.push(&format!("{} ", self.document.glyphs.vertical), Role::Border);
                }
                Container::Item { marker, width } => match marker.take_if(|_| with_markers) {
                    Some(marker) => prefix.push(&marker, Role::Muted),
                    None => prefix.pad(*width),
                },
            }
        }
        prefix
    }

    fn gap(&mut self) {
        if std::mem::take(&mut self.wants_gap) && !self.document.blocks.is_empty() {
            let indent = self.prefix(false);
            self.document.blocks.push(Block {
                lead: indent.clone(),
                indent,
                body: Body::Prose(Line::default()),
            });
        }
    }

    fn push(&mut self, body: Body) {
        self.gap();
        let block = Block {
            lead: self.prefix(true),
            indent: self.prefix(false),
            body,
        };
        self.document.blocks.push(block);
    }
}

/// In code a tab goes to the next stop, so that columns line up.
fn expand_tabs(line: &str) -> String {
    if !line.contains('\t') {
        return line.to_owned();
    }
    let (mut expanded, mut column) = (String::new(), 0);
    for cluster in clusters(line) {
        if cluster.text == "\t" {
            let gap = cluster.width - column % cluster.width;
            expanded.extend(std::iter::repeat_n(' ', gap));
            column += gap;
        } else {
            expanded.push_str(cluster.text);
            column += cluster.width;
        }
    }
    expanded
}
