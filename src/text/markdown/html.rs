//! The HTML that documents commonly hold. A tag that is unknown or never closed, such as `Vec<T>`, stays text.

use std::collections::BTreeSet;

use pulldown_cmark::LinkType;

use super::Builder;
use super::tag::{HtmlTag, Piece, decode, pieces};
use crate::style::{Attrs, Ink, Role};
use crate::text::block::Body;
use crate::text::clean;

/// Tags that are nested deeper change nothing.
const DEEPEST: usize = 16;
/// How many bytes of a paragraph are searched for the tag that closes another.
const REACH: usize = 1024;

/// What a well-known tag does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Element {
    Styled(Attrs),
    Code,
    Link,
    /// Shown behind this sign, as in `x^2`.
    Shifted(&'static str),
    Image,
    Break,
    Rule,
    Paragraph,
    /// Starts a line.
    Division,
    Heading,
    Preformatted,
    Item,
    Cell(Attrs),
}

impl Element {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "b" | "strong" | "mark" => Self::Styled(Attrs::BOLD),
            "i" | "em" | "cite" | "var" => Self::Styled(Attrs::ITALIC),
            "u" | "ins" => Self::Styled(Attrs::UNDERLINE),
            "s" | "del" | "strike" => Self::Styled(Attrs::STRIKE),
            "span" | "small" | "abbr" | "font" | "picture" => Self::Styled(Attrs::empty()),
            "code" | "kbd" | "samp" | "tt" => Self::Code,
            "a" => Self::Link,
            "sup" => Self::Shifted("^"),
            "sub" => Self::Shifted("_"),
            "img" => Self::Image,
            "br" => Self::Break,
            "hr" => Self::Rule,
            "p" | "blockquote" | "table" => Self::Paragraph,
            "div" | "details" | "center" | "section" | "figure" | "figcaption" | "ul" | "ol"
            | "dl" | "dt" | "dd" | "thead" | "tbody" | "tfoot" | "tr" | "caption" => Self::Division,
            "summary" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => Self::Heading,
            "pre" => Self::Preformatted,
            "li" => Self::Item,
            "td" => Self::Cell(Attrs::empty()),
            "th" => Self::Cell(Attrs::BOLD),
            _ => return None,
        })
    }

    fn is_inline(self) -> bool {
        matches!(
            self,
            Self::Styled(_)
                | Self::Code
                | Self::Link
                | Self::Shifted(_)
                | Self::Image
                | Self::Break
        )
    }

    /// Whether it needs no closing tag.
    fn stands_alone(self, tag: &HtmlTag<'_>) -> bool {
        match self {
            Self::Image => !tag.attribute("src").is_empty(),
            Self::Break | Self::Rule => true,
            _ => false,
        }
    }
}

pub(super) struct OpenTag {
    name: String,
    element: Element,
    /// One that was opened in a paragraph ends with it.
    pub is_in_paragraph: bool,
}

impl OpenTag {
    pub fn ink_within(&self, outside: Ink) -> Ink {
        let with_role = |role| Ink { role, ..outside };
        match self.element {
            Element::Styled(attrs) | Element::Cell(attrs) => outside.with(attrs),
            Element::Code => with_role(Role::InlineCode),
            Element::Link => with_role(Role::Link),
            Element::Heading => with_role(Role::Heading),
            _ => outside,
        }
    }
}

/// The well-known tags that a text both opens and closes.
fn paired_tags(source: &str) -> BTreeSet<String> {
    let mut opened = BTreeSet::new();
    let mut paired = BTreeSet::new();
    for (piece, _) in pieces(source) {
        let Piece::Tag(tag) = piece else { continue };
        if !tag.is_closing {
            opened.insert(tag.name);
        } else if opened.contains(&tag.name) && Element::named(&tag.name).is_some() {
            paired.insert(tag.name);
        }
    }
    paired
}

/// Whether every tag of a block is meant as HTML. `paired` are those that the whole text opens and closes.
fn is_markup(html: &str, paired: &BTreeSet<String>) -> bool {
    let has_text = pieces(html)
        .any(|(piece, written)| matches!(piece, Piece::Text) && !written.trim().is_empty());
    let mut is_in_paired = false;
    let mut end = 0;
    for (piece, written) in pieces(html) {
        end += written.len();
        let Piece::Tag(tag) = piece else { continue };
        if paired.contains(&tag.name) {
            is_in_paired = true;
            continue;
        }
        let Some(element) = Element::named(&tag.name) else {
            return false;
        };
        // People leave out `</li>` and `</p>`, and the two ends of a `<div>` may lie in different chunks.
        let ends_line = html[end..].starts_with('\n');
        let is_structure = !element.is_inline() && has_text && (is_in_paired || ends_line);
        if !is_structure && !element.stands_alone(&tag) {
            return false;
        }
    }
    true
}

impl Builder<'_> {
    /// A tag or a comment in a paragraph. `following` is the source behind it.
    pub(super) fn inline_html(&mut self, written: &str, following: &str) {
        let mut ink = self.ink();
        match pieces(written).next() {
            Some((Piece::Tag(tag), _)) => {
                if let Some(element) = self.inline_element(&tag, following) {
                    self.tag(tag, element, true);
                    return;
                }
            }
            Some((Piece::Comment, _)) => ink = Role::Muted.into(),
            Some((Piece::Text, _)) | None => {}
        }
        self.write(&clean(written), ink);
    }

    fn inline_element(&self, tag: &HtmlTag<'_>, following: &str) -> Option<Element> {
        let element = Element::named(&tag.name).filter(|element| element.is_inline())?;
        let is_whole = if tag.is_closing {
            self.tags.iter().any(|open| open.name == tag.name)
        } else {
            element.stands_alone(tag) || is_closed_in_paragraph(&tag.name, following)
        };
        is_whole.then_some(element)
    }

    /// A block with a tag that can't be rendered is likely a sample of code, and all of it shows as written.
    pub(super) fn html_block(&mut self, html: &str, first_line: usize) {
        let source = &self.source.text;
        let paired = self.paired_tags.get_or_insert_with(|| paired_tags(source));
        let is_rendered = is_markup(html, paired);
        let has_tags = pieces(html).any(|(piece, _)| matches!(piece, Piece::Tag(_)));
        self.source_line = first_line;
        for (piece, written) in pieces(html) {
            let next_line = self.source_line + written.matches('\n').count();
            match piece {
                Piece::Comment => self.write_lines(written, Role::Muted.into()),
                Piece::Tag(tag) if is_rendered => {
                    if let Some(element) = Element::named(&tag.name) {
                        self.tag(tag, element, false);
                    }
                }
                Piece::Text if is_rendered && has_tags => self.html_text(written),
                Piece::Tag(_) | Piece::Text => self.write_lines(written, self.ink()),
            }
            self.source_line = next_line;
        }
    }

    fn write_lines(&mut self, text: &str, ink: Ink) {
        for line in text.split_inclusive('\n') {
            self.write(&clean(line), ink);
            self.source_line += usize::from(line.ends_with('\n'));
        }
    }

    /// Outside `<pre>`, white space only parts words.
    fn html_text(&mut self, text: &str) {
        if self
            .tags
            .iter()
            .any(|open| open.element == Element::Preformatted)
        {
            let is_opening_break = self.prose.text.is_empty() && text.starts_with('\n');
            self.source_line += usize::from(is_opening_break);
            self.write_lines(&decode(&text[usize::from(is_opening_break)..]), self.ink());
            return;
        }
        for piece in text.split_inclusive([' ', '\t', '\n']) {
            let word = piece.trim_end_matches([' ', '\t', '\n']);
            if !word.is_empty() {
                self.write(&clean(&decode(word)), self.ink());
            }
            let shown = self.prose.text.text();
            if word.len() < piece.len() && !shown.is_empty() && !shown.ends_with([' ', '\n']) {
                self.write(" ", self.ink());
            }
            self.source_line += usize::from(piece.ends_with('\n'));
        }
    }

    fn tag(&mut self, tag: HtmlTag<'_>, element: Element, is_in_paragraph: bool) {
        if !element.is_inline() && !matches!(element, Element::Cell(_)) && !self.follows_bullet() {
            let had_text = !self.prose.text.is_empty();
            self.end_prose();
            self.wants_gap |=
                had_text && matches!(element, Element::Paragraph | Element::Preformatted);
        }
        if tag.is_closing {
            self.close_tag(&tag.name, element);
            return;
        }
        match element {
            Element::Link => self.start_link(
                LinkType::Inline,
                &tag.attribute("href"),
                &tag.attribute("title"),
            ),
            Element::Image => {
                self.start_link(
                    LinkType::Inline,
                    &tag.attribute("src"),
                    &tag.attribute("title"),
                );
                self.write(&clean(&tag.attribute("alt")), Role::Link.into());
                self.end_link();
            }
            Element::Shifted(sign) => self.write(sign, Role::Muted.into()),
            Element::Break => self.write("\n", Ink::PLAIN),
            Element::Rule => {
                self.push(Body::Rule, self.source_line);
            }
            Element::Heading => self.is_heading = true,
            Element::Item => self.write(&format!("{} ", self.glyphs.bullet), Role::Muted.into()),
            Element::Cell(_) if !self.prose.text.is_empty() => {
                let gap = if self.prose.text.text().ends_with(' ') {
                    ""
                } else {
                    " "
                };
                self.write(
                    &format!("{gap}{} ", self.glyphs.vertical),
                    Role::Border.into(),
                );
            }
            _ => {}
        }
        if !element.stands_alone(&tag) && self.tags.len() < DEEPEST {
            let name = tag.name;
            self.tags.push(OpenTag {
                name,
                element,
                is_in_paragraph,
            });
        }
    }

    /// Whether an item has begun, and has no text yet.
    fn follows_bullet(&self) -> bool {
        self.prose.text.text().strip_suffix(' ') == Some(self.glyphs.bullet)
    }

    fn close_tag(&mut self, name: &str, element: Element) {
        if let Some(index) = self.tags.iter().rposition(|open| open.name == name) {
            self.tags.remove(index);
        }
        match element {
            Element::Link => self.end_link(),
            Element::Heading => self.is_heading = false,
            _ => {}
        }
    }
}

fn is_closed_in_paragraph(name: &str, following: &str) -> bool {
    let near = &following.as_bytes()[..following.len().min(REACH)];
    let end = memchr::memmem::find(near, b"\n\n").unwrap_or(near.len());
    let paragraph = &near[..end];
    let closer = format!("{name}>");
    memchr::memmem::find_iter(paragraph, b"</").any(|at| {
        let tag = paragraph.get(at + 2..at + 2 + closer.len());
        tag.is_some_and(|tag| tag.eq_ignore_ascii_case(closer.as_bytes()))
    })
}
