//! Markdown to blocks. Line breaks are kept as written, as in a chat.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use super::block::{Block, Body, LineStart, Prose};
use super::code::{CodeBlock, CodeKind, code_line};
use super::literal::{is_literal_backslash, is_literal_emphasis};
use super::mockup::is_drawing;
use super::prepare::{MOCKUP, Prepared, Resume, prepare};
use super::table::{Table, TableRow};
use super::{Glyphs, Line, clean, fit, width};
use crate::style::{Attrs, Ink, Role};

/// Containers nested deeper than this add no more indent.
const DEEPEST: usize = 12;
const WIDEST_MARKER: usize = 10;
const CODE_INDENT: usize = 4;

enum Container {
    Quote,
    /// The marker is drawn once, beside the item's first row.
    Item {
        marker: Option<String>,
        width: usize,
    },
}

struct OpenLink {
    target: String,
    /// Where its text starts in the open prose.
    start: usize,
}

struct OpenCode {
    language: Option<String>,
    is_indented: bool,
    text: String,
    /// Of its first line.
    source_line: usize,
}

struct Builder<'a> {
    source: &'a Prepared,
    glyphs: &'static Glyphs,
    blocks: Vec<Block>,
    containers: Vec<Container>,
    open_lists: usize,
    inks: Vec<Ink>,
    /// The open paragraph, heading or cell.
    prose: Prose,
    /// The source line that `prose` starts in.
    prose_line: usize,
    /// Whether `prose` is a heading.
    is_heading: bool,
    links: Vec<OpenLink>,
    code: Option<OpenCode>,
    table: Option<Table>,
    wants_gap: bool,
    /// Where in the source the last text ended.
    text_end: usize,
    /// The source line of the last event that began something.
    source_line: usize,
}

/// `text` starts in source line `first_line`. `base` is the ink of unmarked text.
pub(super) fn parse(
    text: &str,
    resume: &Resume<'_>,
    first_line: usize,
    base: Ink,
    glyphs: &'static Glyphs,
) -> Vec<Block> {
    let source = prepare(text, resume, first_line);
    let mut builder = Builder {
        source: &source,
        glyphs,
        blocks: Vec::new(),
        containers: Vec::new(),
        open_lists: 0,
        inks: vec![base],
        prose: Prose::default(),
        prose_line: first_line,
        is_heading: false,
        links: Vec::new(),
        code: None,
        table: None,
        wants_gap: false,
        text_end: 0,
        source_line: first_line,
    };
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_TASKLISTS | Options::ENABLE_STRIKETHROUGH;
    for (event, range) in Parser::new_ext(&source.text, options).into_offset_iter() {
        builder.take(event, range);
    }
    builder.end_prose();
    builder.blocks
}

impl<'a> Builder<'a> {
    fn ink(&self) -> Ink {
        self.inks.last().copied().unwrap_or_default()
    }

    fn take(&mut self, event: Event<'_>, range: Range<usize>) {
        let source: &'a str = &self.source.text;
        if !matches!(event, Event::End(_)) {
            self.source_line = self.source.line_at(range.start);
        }
        if let Some(marks) = literal_marks(&event, source, &range) {
            self.write(marks, self.ink());
            return;
        }
        match event {
            Event::Start(tag) => self.start(tag, source.get(range).unwrap_or("")),
            Event::End(tag) => self.end(tag),
            Event::Text(text) => {
                self.restore_backslash(range);
                self.text(&text);
            }
            Event::Html(text) | Event::InlineHtml(text) => self.text(&text),
            Event::Code(text) => {
                let role = Role::InlineCode;
                self.write(&clean(&text), Ink { role, ..self.ink() });
            }
            Event::SoftBreak | Event::HardBreak => {
                self.write("\n", Ink::PLAIN);
                if self.containers.is_empty() {
                    let following = source.get(range.end..).unwrap_or("");
                    let indent = following.bytes().take_while(|byte| *byte == b' ').count();
                    self.source_line = self.source.line_at(range.end);
                    self.write(&" ".repeat(indent), Ink::PLAIN);
                }
            }
            Event::Rule => {
                self.end_prose();
                self.push(Body::Rule, self.source_line);
                self.wants_gap = true;
            }
            Event::TaskListMarker(true) => self.write("[x] ", Role::Chosen.into()),
            Event::TaskListMarker(false) => self.write("[ ] ", Role::Muted.into()),
            _ => {}
        }
    }

    /// Adds to the open prose, and notes the source line that the text comes from.
    fn write(&mut self, text: &str, ink: Ink) {
        let last_start = self.prose.line_starts.last();
        if self.prose.text.is_empty() {
            self.prose_line = self.source_line;
        } else if self.source_line > last_start.map_or(self.prose_line, |start| start.source_line) {
            self.prose.line_starts.push(LineStart {
                byte: self.prose.text.text().len(),
                source_line: self.source_line,
            });
        }
        self.prose.text.push(text, ink);
    }

    /// Puts back a backslash before the text at `range` that was read as an escape, and belongs to the text.
    fn restore_backslash(&mut self, range: Range<usize>) {
        let source = &self.source.text;
        let is_escaped = self.text_end < range.start && source[..range.start].ends_with('\\');
        self.text_end = range.end;
        if is_escaped && self.code.is_none() && is_literal_backslash(source, range.start) {
            self.write("\\", self.ink());
        }
    }

    fn text(&mut self, text: &str) {
        // A character reference can spell a control character, so the source being clean is not enough.
        let text = clean(text);
        if let Some(code) = &mut self.code {
            if code.text.is_empty() {
                code.source_line = self.source_line;
            }
            code.text.push_str(&text);
        } else if matches!(&*text, "<br>" | "<br/>" | "<br />") {
            self.write("\n", Ink::PLAIN);
        } else {
            self.write(&text, self.ink());
        }
    }

    /// `written` is the source of the whole element.
    fn start(&mut self, tag: Tag<'_>, written: &str) {
        let is_inline = matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
        );
        if !is_inline {
            self.end_prose();
        }
        self.inks.push(ink_within(&tag, self.ink()));
        match tag {
            Tag::BlockQuote(_) => {
                self.gap(self.source_line);
                self.containers.push(Container::Quote);
            }
            Tag::Heading { .. } => self.is_heading = true,
            Tag::List(_) => self.open_lists += 1,
            Tag::Item => self.start_item(written),
            Tag::CodeBlock(kind) => self.start_code(&kind),
            Tag::Table(alignments) => {
                let rows = Vec::new();
                self.table = Some(Table { alignments, rows });
            }
            Tag::TableHead | Tag::TableRow => {
                if let Some(table) = &mut self.table {
                    table.rows.push(TableRow {
                        cells: Vec::new(),
                        source_line: self.source_line,
                    });
                }
            }
            Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } => self.links.push(OpenLink {
                target: clean(&dest_url).into_owned(),
                start: self.prose.text.text().len(),
            }),
            _ => {}
        }
    }

    fn start_item(&mut self, written: &str) {
        self.gap(self.source_line);
        let marker = match written.split_whitespace().next() {
            None | Some("-" | "*") => self.glyphs.bullet,
            // Numbers stay as written, since the text may refer to them.
            Some(marker) => fit(marker, WIDEST_MARKER),
        };
        let marker = [marker, " "].concat();
        self.containers.push(Container::Item {
            width: width(&marker),
            marker: Some(marker),
        });
    }

    fn start_code(&mut self, kind: &CodeBlockKind<'_>) {
        let language = match kind {
            CodeBlockKind::Fenced(info) => info.split([' ', ',', '{', ':']).next(),
            CodeBlockKind::Indented => {
                // Unfenced code is often the indented rest of the lines before it.
                self.containers.push(Container::Item {
                    marker: None,
                    width: CODE_INDENT,
                });
                None
            }
        };
        self.code = Some(OpenCode {
            language: language
                .filter(|word| !word.is_empty())
                .map(str::to_lowercase),
            is_indented: kind.is_indented(),
            text: String::new(),
            source_line: self.source_line,
        });
    }

    fn end(&mut self, tag: TagEnd) {
        self.inks.pop();
        match tag {
            TagEnd::Emphasis
            | TagEnd::Strong
            | TagEnd::Strikethrough
            | TagEnd::TableHead
            | TagEnd::TableRow => {}
            TagEnd::Link | TagEnd::Image => self.end_link(),
            TagEnd::TableCell => self.end_cell(),
            TagEnd::Item => self.end_item(),
            TagEnd::List(_) => {
                self.end_prose();
                self.open_lists -= 1;
                self.wants_gap |= self.open_lists == 0;
            }
            _ => self.end_block(tag),
        }
    }

    fn end_block(&mut self, tag: TagEnd) {
        self.end_prose();
        match tag {
            TagEnd::BlockQuote(_) => {
                self.containers.pop();
            }
            TagEnd::Heading(_) => self.is_heading = false,
            TagEnd::CodeBlock => self.end_code(),
            TagEnd::Table => {
                if let Some(table) = self.table.take() {
                    let source_line = table
                        .rows
                        .first()
                        .map_or(self.source_line, |row| row.source_line);
                    self.push(Body::Table(table), source_line);
                }
            }
            _ => {}
        }
        self.wants_gap = true;
    }

    /// A link shows where it leads: its text alone could say anything.
    fn end_link(&mut self) {
        let Some(OpenLink { target, start }) = self.links.pop() else {
            return;
        };
        if !target.is_empty() && self.prose.text.text().get(start..) != Some(&target) {
            self.write(&format!(" ({target})"), Role::Muted.into());
        }
    }

    fn end_cell(&mut self) {
        let cell = std::mem::take(&mut self.prose).text;
        if let Some(table) = &mut self.table
            && let Some(row) = table.rows.last_mut()
        {
            row.cells.push(cell);
        }
    }

    fn end_item(&mut self) {
        self.end_prose();
        // An empty item still shows its marker.
        if let Some(Container::Item {
            marker: Some(_), ..
        }) = self.containers.last()
        {
            self.push(Body::Prose(Prose::default()), self.source_line);
        }
        self.containers.pop();
    }

    fn end_code(&mut self) {
        let Some(code) = self.code.take() else {
            return;
        };
        let written: Vec<&str> = code.text.lines().collect();
        let has_hunk = written.iter().any(|line| line.starts_with("@@ "));
        let kind = match code.language.as_deref() {
            Some("diff" | "patch") => CodeKind::Diff,
            None if has_hunk => CodeKind::Diff,
            Some(MOCKUP) => CodeKind::Mockup,
            None | Some("text" | "txt" | "plain" | "plaintext" | "ascii")
                if is_drawing(&written) =>
            {
                CodeKind::Mockup
            }
            _ => CodeKind::Code,
        };
        let block = CodeBlock {
            kind,
            language: code.language.filter(|_| kind != CodeKind::Mockup),
            lines: written.into_iter().map(code_line).collect(),
        };
        let hunks = block.hunks().map(|at| code.source_line + at).collect();
        self.push(Body::Code(block), code.source_line).landmarks = hunks;
        if code.is_indented {
            self.containers.pop();
        }
    }

    fn end_prose(&mut self) {
        if self.prose.text.is_empty() {
            return;
        }
        let mut prose = std::mem::take(&mut self.prose);
        let end = prose.text.text().trim_end_matches('\n').len();
        if end < prose.text.text().len() {
            let untrimmed = std::mem::take(&mut prose.text);
            prose.text.append_part(&untrimmed, 0..end);
        }
        let line = self.prose_line;
        let is_heading = std::mem::take(&mut self.is_heading);
        let block = self.push(Body::Prose(prose), line);
        if is_heading {
            block.landmarks.push(line);
        }
    }

    fn shown_containers(&self) -> Range<usize> {
        self.containers.len().saturating_sub(DEEPEST)..self.containers.len()
    }

    /// What the open quotes and lists put before a row.
    fn indent(&self) -> Line {
        let mut indent = Line::default();
        for container in &self.containers[self.shown_containers()] {
            match container {
                Container::Quote => push_quote_bar(&mut indent, self.glyphs),
                Container::Item { width, .. } => indent.pad(*width),
            }
        }
        indent
    }

    /// As `indent`, with the markers that have not been drawn yet.
    fn take_lead(&mut self) -> Line {
        let mut lead = Line::default();
        let shown = self.shown_containers();
        for container in &mut self.containers[shown] {
            match container {
                Container::Quote => push_quote_bar(&mut lead, self.glyphs),
                Container::Item { marker, width } => match marker.take() {
                    Some(marker) => lead.push(&marker, Role::Muted),
                    None => lead.pad(*width),
                },
            }
        }
        lead
    }

    /// Adds the empty row that is due above the block in `source_line`, if one is.
    fn gap(&mut self, source_line: usize) {
        if self.wants_gap && !self.blocks.is_empty() {
            let indent = self.indent();
            self.blocks.push(Block {
                lead: indent.clone(),
                indent,
                ..Block::new(Body::Prose(Prose::default()), source_line)
            });
        }
        self.wants_gap = false;
    }

    fn push(&mut self, body: Body, source_line: usize) -> &mut Block {
        self.gap(source_line);
        let lead = self.take_lead();
        let indent = self.indent();
        let index = self.blocks.len();
        self.blocks.push(Block {
            lead,
            indent,
            ..Block::new(body, source_line)
        });
        &mut self.blocks[index]
    }
}

fn push_quote_bar(line: &mut Line, glyphs: &Glyphs) {
    line.push(glyphs.vertical, Role::Border);
    line.push(" ", Role::Border);
}

/// The marks that `event` stands for, where they were read as Markdown and belong to the text.
fn literal_marks<'a>(event: &Event<'_>, source: &'a str, range: &Range<usize>) -> Option<&'a str> {
    let count = match event {
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => 1,
        Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => 2,
        Event::Start(Tag::Strikethrough) | Event::End(TagEnd::Strikethrough) => {
            if source[range.start..].starts_with("~~") {
                2
            } else {
                1
            }
        }
        _ => return None,
    };
    if !is_literal_emphasis(source, range.clone(), count) {
        return None;
    }
    source.get(range.start..range.start + count)
}

fn ink_within(tag: &Tag<'_>, outside: Ink) -> Ink {
    match tag {
        Tag::Emphasis => outside.with(Attrs::ITALIC),
        Tag::Strong | Tag::TableHead => outside.with(Attrs::BOLD),
        Tag::Strikethrough => outside.with(Attrs::STRIKE),
        Tag::Link { .. } | Tag::Image { .. } => Ink {
            role: Role::Link,
            ..outside
        },
        Tag::Heading {
            level: HeadingLevel::H1,
            ..
        } => Ink::from(Role::Heading).with(Attrs::UNDERLINE),
        Tag::Heading { .. } => Role::Heading.into(),
        Tag::BlockQuote(_) => Role::Quote.into(),
        Tag::Table(_) | Tag::List(_) => Ink {
            attrs: Attrs::empty(),
            ..outside
        },
        _ => outside,
    }
}
