//! Markdown to blocks. Line breaks are kept as written, as in a chat.

mod html;
mod links;
mod tag;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use self::html::OpenTag;
use self::links::{OpenLink, used_definitions};
use super::block::{Block, Body, LineStart, Prose};
use super::code::{CodeBlock, CodeKind, code_line};
use super::literal::{
    call_arguments, is_literal_backslash, is_literal_emphasis, is_literal_line_end,
};
use super::prepare::{FENCE, Prepared, Resume, prepare};
use super::table::{Table, TableRow};
use super::url::{bare_link_ink, with_bare_links};
use super::{Glyphs, Line, clean, fit, width};
use crate::style::{Attrs, Ink, Role};

/// Containers nested deeper than this add no more indent.
const DEEPEST: usize = 12;
const WIDEST_MARKER: usize = 10;
const CODE_INDENT: usize = 4;
const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_TASKLISTS)
    .union(Options::ENABLE_STRIKETHROUGH);

/// What holds for all the chunks of a text.
#[derive(Clone, Copy)]
pub(super) struct TextStyle {
    /// The ink of unmarked text.
    pub ink: Ink,
    pub glyphs: &'static Glyphs,
    /// A text that is all code has no prose to set it off from.
    pub sets_code_off: bool,
}

enum Container {
    Quote,
    Code,
    /// The marker is drawn once, beside the item's first row.
    Item {
        marker: Option<String>,
        width: usize,
    },
}

struct OpenCode {
    language: Option<String>,
    /// What the fence says, where that is more than a language.
    caption: Option<String>,
    /// What stands before its lines.
    margin: Option<Container>,
    fence_line: usize,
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
    used_definitions: Vec<Range<usize>>,
    /// How much of the source the events so far account for.
    covered: usize,
    /// The source of the open block of HTML.
    html: Option<String>,
    tags: Vec<OpenTag>,
    /// Found when the first block of HTML needs them.
    paired_tags: Option<BTreeSet<String>>,
    sets_code_off: bool,
    code: Option<OpenCode>,
    table: Option<Table>,
    /// Where in the source the last cell ended.
    cell_end: usize,
    wants_gap: bool,
    /// Where in the source the last text ended.
    text_end: usize,
    /// The source line of the last event that began something.
    source_line: usize,
}

/// `text` starts in source line `first_line`.
pub(super) fn parse(
    text: &str,
    resume: &Resume<'_>,
    first_line: usize,
    style: TextStyle,
) -> Vec<Block> {
    let source = prepare(text, resume, first_line);
    let mut builder = Builder {
        source: &source,
        glyphs: style.glyphs,
        blocks: Vec::new(),
        containers: Vec::new(),
        open_lists: 0,
        inks: vec![style.ink],
        prose: Prose::default(),
        prose_line: first_line,
        is_heading: false,
        links: Vec::new(),
        used_definitions: used_definitions(&source.text),
        covered: 0,
        html: None,
        tags: Vec::new(),
        paired_tags: None,
        sets_code_off: style.sets_code_off,
        code: None,
        table: None,
        cell_end: 0,
        wants_gap: false,
        text_end: 0,
        source_line: first_line,
    };
    for (event, range) in Parser::new_ext(&source.text, OPTIONS).into_offset_iter() {
        builder.take(event, range);
    }
    builder.show_definitions_up_to(source.text.len());
    builder.end_prose();
    builder.blocks
}

impl<'a> Builder<'a> {
    fn ink(&self) -> Ink {
        let outside = self.inks.last().copied().unwrap_or_default();
        self.tags
            .iter()
            .fold(outside, |ink, tag| tag.ink_within(ink))
    }

    fn take(&mut self, event: Event<'_>, range: Range<usize>) {
        let source: &'a str = &self.source.text;
        self.show_definitions_before(&event, &range);
        if !matches!(event, Event::End(_)) {
            self.source_line = self.source.line_at(range.start);
        }
        if let Some(marks) = literal_marks(&event, source, &range) {
            self.write(&clean(marks), self.ink());
            return;
        }
        match event {
            Event::Start(tag) => self.start(tag, source.get(range).unwrap_or("")),
            Event::End(TagEnd::HtmlBlock) => {
                let html = self.html.take().unwrap_or_default();
                self.html_block(&html, self.source.line_at(range.start));
                self.end(TagEnd::HtmlBlock);
            }
            Event::End(TagEnd::TableCell) => {
                self.cell_end = range.end;
                self.end(TagEnd::TableCell);
            }
            Event::End(TagEnd::TableRow) => {
                self.keep_surplus_cells(source.get(self.cell_end..range.end).unwrap_or(""));
                self.end(TagEnd::TableRow);
            }
            Event::End(tag) => self.end(tag),
            Event::Text(text) => {
                self.restore_backslash(range);
                self.text(&text);
            }
            Event::Html(text) => self.text(&text),
            Event::InlineHtml(text) => self.inline_html(&text, &source[range.end..]),
            Event::Code(text) => {
                let role = Role::InlineCode;
                self.write(&clean(&text), Ink { role, ..self.ink() });
            }
            Event::SoftBreak | Event::HardBreak => {
                if is_literal_line_end(source, range.start) {
                    self.write("\\", self.ink());
                }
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
        match self.links.last().and_then(OpenLink::openable) {
            Some(target) => self.prose.text.push_link(text, ink, target),
            None => self.prose.text.push(text, ink),
        }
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
        if let Some(html) = &mut self.html {
            html.push_str(&text);
        } else if let Some(code) = &mut self.code {
            if code.text.is_empty() {
                code.source_line = self.source_line;
            }
            code.text.push_str(&text);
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
        let outside = self.inks.last().copied().unwrap_or_default();
        self.inks.push(ink_within(&tag, outside));
        match tag {
            Tag::BlockQuote(_) => {
                self.gap(self.source_line);
                self.containers.push(Container::Quote);
            }
            Tag::Heading { .. } => self.is_heading = true,
            Tag::HtmlBlock => self.html = Some(String::new()),
            Tag::List(_) => self.open_lists += 1,
            Tag::Item => self.start_item(written),
            Tag::CodeBlock(kind) => self.start_code(&kind, written),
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
            Tag::Link {
                link_type,
                dest_url,
                title,
                ..
            }
            | Tag::Image {
                link_type,
                dest_url,
                title,
                ..
            } => self.start_link(link_type, &dest_url, &title),
            _ => {}
        }
    }

    fn start_item(&mut self, written: &str) {
        self.gap(self.source_line);
        let marker = match written.split_whitespace().next() {
            // Beside a plus, a minus means something.
            Some("-") if self.source.is_kept_together(self.source_line) => "-",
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

    fn start_code(&mut self, kind: &CodeBlockKind<'_>, written: &str) {
        let (info, margin) = match kind {
            CodeBlockKind::Fenced(info) => {
                let is_set_off = self.sets_code_off && !written.starts_with(FENCE);
                (clean(info), is_set_off.then_some(Container::Code))
            }
            // Unfenced code is often the indented rest of the lines before it.
            CodeBlockKind::Indented => {
                let indent = Container::Item {
                    marker: None,
                    width: CODE_INDENT,
                };
                (Cow::default(), Some(indent))
            }
        };
        let language = info.split([' ', '\t', ',', '{', ':']).next().unwrap_or("");
        let says_more = language.len() < info.len() || language.contains(['/', '.']);
        self.code = Some(OpenCode {
            language: (!language.is_empty()).then(|| language.to_lowercase()),
            caption: says_more.then(|| info.to_string()),
            margin,
            fence_line: self.source_line,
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

    /// The open prose, with all that was opened in it closed.
    fn take_prose(&mut self) -> Prose {
        while !self.links.is_empty() {
            self.end_link();
        }
        self.tags.retain(|tag| !tag.is_in_paragraph);
        let mut prose = std::mem::take(&mut self.prose);
        if let Cow::Owned(linked) = with_bare_links(&prose.text, bare_link_ink) {
            prose.text = linked;
        }
        prose
    }

    fn end_cell(&mut self) {
        let cell = self.take_prose().text;
        if let Some(table) = &mut self.table
            && let Some(row) = table.rows.last_mut()
        {
            row.cells.push(cell);
        }
    }

    /// The parser drops what stands past the last column, in a table that `prepare` didn't recognise.
    fn keep_surplus_cells(&mut self, rest_of_row: &str) {
        let surplus = rest_of_row.trim_matches([' ', '\t', '\n', '|']);
        let ink = self.ink();
        let row = self.table.as_mut().and_then(|table| table.rows.last_mut());
        if let Some(cell) = row.and_then(|row| row.cells.last_mut())
            && !surplus.is_empty()
        {
            cell.push(" | ", ink);
            cell.push(&clean(surplus), ink);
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
        let kind = CodeKind::of(code.language.as_deref(), &written);
        // A mock-up is set off by its own borders.
        let margin = code
            .margin
            .filter(|margin| kind != CodeKind::Mockup || !matches!(margin, Container::Code));
        self.gap(code.fence_line);
        let depth = self.containers.len();
        self.containers.extend(margin);
        if let Some(caption) = code.caption {
            let caption = Prose::plain(Line::styled(&caption, Role::Muted), code.fence_line);
            self.push(Body::Prose(caption), code.fence_line);
        }
        let language = if kind == CodeKind::Mockup {
            None
        } else {
            code.language
        };
        let block = CodeBlock {
            kind,
            language,
            lines: written.into_iter().map(code_line).collect(),
        };
        let hunks = block.hunks().map(|at| code.source_line + at).collect();
        self.push(Body::Code(block), code.source_line).landmarks = hunks;
        self.containers.truncate(depth);
    }

    fn end_prose(&mut self) {
        if self.prose.text.is_empty() && self.links.is_empty() {
            return;
        }
        let mut prose = self.take_prose();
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
                Container::Quote => push_bar(&mut indent, self.glyphs.vertical),
                Container::Code => push_bar(&mut indent, self.glyphs.code_bar),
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
                Container::Quote => push_bar(&mut lead, self.glyphs.vertical),
                Container::Code => push_bar(&mut lead, self.glyphs.code_bar),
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
        if self.wants_gap && !self.blocks.is_empty() && !self.source.follows_closely(source_line) {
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

fn push_bar(line: &mut Line, bar: &str) {
    line.push(bar, Role::Border);
    line.push(" ", Role::Border);
}

/// The marks that `event` stands for, where they were read as Markdown and belong to the text.
fn literal_marks<'a>(event: &Event<'_>, source: &'a str, range: &Range<usize>) -> Option<&'a str> {
    let count = match event {
        Event::Start(Tag::Link { .. }) => {
            return call_arguments(source, range.clone()).map(|_| "[");
        }
        Event::End(TagEnd::Link) => return call_arguments(source, range.clone()),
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
