//! An open editor: its text and cursor, why the text doesn't fit, and the paths that `@` offers.

use super::Painter;
use super::window::Item;
use super::words::{error_words, rule_words};
use crate::dialog::{Notice, Target};
use crate::form::Kind;
use crate::style::Role;
use crate::text::{Line, clean_head, clusters, fit, one_line};

const MOST_PATHS: usize = 6;

/// One column is kept for the cursor behind a full row, and one for the scroll arrows.
pub(super) fn text_columns(cols: usize, lead: usize) -> usize {
    cols.saturating_sub(lead + 2).max(1)
}

impl Painter<'_> {
    pub(super) fn placeholder(&self, tab: usize) -> String {
        let question = &self.dialog.form().questions[tab];
        let own = self.locale.text(if question.kind == Kind::Text {
            "row.text"
        } else {
            "row.own"
        });
        question.placeholder.as_deref().map_or_else(
            || [own, self.glyphs.ellipsis].concat(),
            |text| one_line(&clean_head(text, 500)),
        )
    }

    /// Whether the reason for a refusal stands under its field, or else in the footer.
    pub(super) fn has_room_for_reasons(&self) -> bool {
        self.space.size.rows >= 8
    }

    pub(super) fn mask(&self, secret: &str, most: usize) -> String {
        self.glyphs.mask.repeat(clusters(secret).take(most).count())
    }

    /// A note's editor under a heading, for notes that belong to no row.
    pub(super) fn note_field(&self, target: Target, cols: usize, rows: usize) -> Item {
        let mut item = Item::default();
        let key = if target == Target::FormNote {
            "note.form"
        } else {
            "note.question"
        };
        item.add_text(
            Line::default(),
            self.locale.text(key),
            Role::Note.into(),
            (cols, rows.clamp(1, 3) - 1),
            self.glyphs.ellipsis,
        );
        self.add_field(&mut item, self.note_lead(0), target, cols, rows);
        item
    }

    /// Adds the editor to an item, which then has at most `rows` lines.
    pub(super) fn add_field(
        &self,
        item: &mut Item,
        lead: Line,
        target: Target,
        cols: usize,
        rows: usize,
    ) {
        let Some(editor) = self.dialog.editor(target) else {
            return;
        };
        let lead = if lead.width() + 2 < cols {
            lead
        } else {
            Line::default()
        };
        let (indent, first) = (lead.width(), item.lines.len());
        let (columns, rows) = (
            text_columns(cols, indent),
            rows.saturating_sub(first).max(1),
        );
        let below = self.lines_under_field(target, indent, (cols, rows - 1));
        if editor.text().is_empty() {
            let placeholder = match target {
                Target::Own => self.placeholder(self.dialog.tab()),
                _ => [self.locale.text("note.placeholder"), self.glyphs.ellipsis].concat(),
            };
            item.add_text(
                lead,
                &placeholder,
                Role::Muted.into(),
                (cols, (rows - below.len()).min(3)),
                self.glyphs.ellipsis,
            );
            item.cursor = Some((indent, first));
        } else if self.dialog.is_secret(target) {
            item.lines
                .push(lead.then(&self.mask(editor.text(), columns), Role::Text));
            item.cursor = Some((
                indent + clusters(editor.before_cursor()).take(columns).count(),
                first,
            ));
        } else {
            let excerpt = editor.excerpt(columns, rows - below.len());
            let (mut lead, last) = (Some(lead), excerpt.rows.len() - 1);
            for (at, row) in excerpt.rows.iter().enumerate() {
                let mut line = lead
                    .take()
                    .unwrap_or_else(|| Line::spaces(indent))
                    .then(row, Role::Text);
                if let Some(arrow) = self.glyphs.more(
                    at == 0 && excerpt.more_above,
                    at == last && excerpt.more_below,
                ) {
                    line.pad(cols.saturating_sub(line.width() + 1));
                    line.push(arrow, Role::Key);
                }
                item.lines.push(line);
            }
            item.cursor = Some((indent + excerpt.cursor.0, first + excerpt.cursor.1));
        }
        item.lines.extend(below);
    }

    fn lines_under_field(&self, target: Target, indent: usize, size: (usize, usize)) -> Vec<Line> {
        let (mut under, (cols, rows)) = (Item::default(), size);
        if let Some(completion) = self.dialog.completion() {
            let shown = rows.min(MOST_PATHS);
            let paths = completion
                .paths
                .iter()
                .enumerate()
                .skip((completion.focus + 1).saturating_sub(shown))
                .take(shown);
            under.lines.extend(paths.map(|(at, path)| {
                let mut line = Line::spaces(indent);
                line.append(&self.pointer(at == completion.focus));
                // The end of a path says most.
                let (path, room) = (one_line(path), cols.saturating_sub(line.width()));
                let cut = fit(&path, crate::text::width(&path).saturating_sub(room)).len();
                line.then(
                    &path[cut..],
                    self.focus_ink(at == completion.focus, Role::Muted),
                )
            }));
        } else if let (Target::Own, Some((question, _))) = (target, self.dialog.current()) {
            let (text, role) = match self.dialog.notice() {
                Some(Notice::Invalid(_)) if !self.has_room_for_reasons() => return Vec::new(),
                Some(Notice::Invalid(error)) => (error_words(self.locale, error), Role::Error),
                _ => (rule_words(self.locale, &question.rules), Role::Muted),
            };
            if !text.is_empty() {
                under.add_text(
                    Line::spaces(indent),
                    &text,
                    role.into(),
                    (cols, rows),
                    self.glyphs.ellipsis,
                );
            }
        }
        under.lines
    }
}
