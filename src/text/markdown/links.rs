//! Links and their definitions. A link always shows where it leads: its text alone could say anything.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

use super::{Builder, Container, OPTIONS};
use crate::style::{Ink, Role};
use crate::text::url::is_openable;
use crate::text::{clean, one_line};

pub(super) struct OpenLink {
    target: Arc<str>,
    title: String,
    /// Where its text starts in the open prose.
    start: usize,
}

impl OpenLink {
    /// The target, if a terminal may open it.
    pub fn openable(&self) -> Option<&Arc<str>> {
        is_openable(&self.target).then_some(&self.target)
    }
}

/// The definitions that say nothing which a link doesn't show already, in their order.
pub(super) fn used_definitions(source: &str) -> Vec<Range<usize>> {
    if !source.contains("]:") {
        return Vec::new();
    }
    let mut parser = Parser::new_ext(source, OPTIONS);
    let mut labels = BTreeSet::new();
    for event in parser.by_ref() {
        if let Event::Start(Tag::Link { id, .. } | Tag::Image { id, .. }) = event {
            labels.insert(id.into_string());
        }
    }
    let definitions = parser.reference_definitions();
    let mut spans: Vec<Range<usize>> = labels
        .iter()
        .filter_map(|label| definitions.get(label))
        .filter(|definition| {
            definition.title.is_some() || has_address(&source[definition.span.clone()])
        })
        .map(|definition| definition.span.clone())
        .collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// Tells `[guide]: docs/guide.md` from a remark, such as `[prod]: db1` or `[WARNING]: wiped.`
fn has_address(definition: &str) -> bool {
    let Some((_, rest)) = definition.split_once("]:") else {
        return false;
    };
    let target = rest.split_whitespace().next().unwrap_or("");
    target.starts_with('<')
        || target
            .trim_end_matches(['.', ':'])
            .contains(['/', '.', ':', '#'])
}

impl Builder<'_> {
    pub(super) fn start_link(&mut self, kind: LinkType, target: &str, title: &str) {
        let scheme = if kind == LinkType::Email {
            "mailto:"
        } else {
            ""
        };
        self.links.push(OpenLink {
            target: [scheme, &clean(target)].concat().into(),
            title: one_line(title),
            start: self.prose.text.text().len(),
        });
    }

    pub(super) fn end_link(&mut self) {
        let Some(link) = self.links.pop() else {
            return;
        };
        let text = self.prose.text.text().get(link.start..).unwrap_or("");
        let is_shown = link.target.is_empty()
            || text == &*link.target
            || link.target.strip_prefix("mailto:") == Some(text);
        if is_shown && link.title.is_empty() {
            return;
        }
        let muted = Ink::from(Role::Muted);
        let opening = if text.is_empty() { "(" } else { " (" };
        self.write(opening, muted);
        if !is_shown {
            match link.openable() {
                Some(target) => self.prose.text.push_link(target, muted, target),
                None => self.prose.text.push(&link.target, muted),
            }
        }
        if !link.title.is_empty() {
            let gap = if is_shown { "" } else { " " };
            self.write(&format!("{gap}\"{}\"", link.title), muted);
        }
        self.write(")", muted);
    }

    /// Shows what the parser took for definitions before this event, since it reports none of them.
    pub(super) fn show_definitions_before(&mut self, event: &Event<'_>, range: &Range<usize>) {
        let (reached, covered) = match event {
            Event::Start(Tag::BlockQuote(_) | Tag::List(_) | Tag::Item) => {
                (range.start, range.start)
            }
            Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_) | TagEnd::Item) => {
                (range.end, range.end)
            }
            _ => (range.start, range.end),
        };
        self.show_definitions_up_to(reached);
        self.covered = self.covered.max(covered);
    }

    pub(super) fn show_definitions_up_to(&mut self, end: usize) {
        let source = self.source;
        let Some(skipped) = source.text.get(self.covered..end) else {
            return;
        };
        if !skipped.contains("]:") {
            return;
        }
        self.end_prose();
        let mut start = self.covered;
        for line in skipped.split_inclusive('\n') {
            let text = line.trim_start_matches([' ', '\t', '>']);
            let at = start + line.len() - text.len();
            let is_first = start == self.covered;
            start += line.len();
            // The marker of a list's item is drawn already.
            let bracket = if is_first {
                text.find('[').unwrap_or(text.len())
            } else {
                0
            };
            let text = text[bracket..].trim_end();
            let next_used = self.used_definitions.partition_point(|span| span.end <= at);
            let is_used = self
                .used_definitions
                .get(next_used)
                .is_some_and(|span| span.start <= at);
            if text.is_empty() || (is_used && !self.is_in_item()) {
                continue;
            }
            self.source_line = source.line_at(at);
            self.write_definition(text);
        }
        if !self.prose.text.is_empty() {
            self.end_prose();
            self.wants_gap = skipped.ends_with("\n\n") && self.containers.is_empty();
        }
    }

    fn is_in_item(&self) -> bool {
        let is_item = |container: &Container| matches!(container, Container::Item { .. });
        self.containers.iter().any(is_item)
    }

    /// An address is dimmed, as a link's target is. A remark is text like any other.
    fn write_definition(&mut self, line: &str) {
        let last_start = self.prose.line_starts.last();
        let last_line = last_start.map_or(self.prose_line, |start| start.source_line);
        if !self.prose.text.is_empty() {
            let is_apart = self.source_line > last_line + 1;
            let breaks = if is_apart { "\n\n" } else { "\n" };
            self.prose.text.push(breaks, Ink::PLAIN);
        }
        let is_reference = has_address(line) && !self.is_in_item();
        let ink = if is_reference {
            Role::Muted.into()
        } else {
            self.ink()
        };
        self.write(&clean(line), ink);
    }
}
