//! One row of a question's list: an option, the answer of one's own, or Next.

use std::borrow::Cow;
use std::sync::Arc;

use super::rows::Rows;
use crate::answers::{Row, Target};
use crate::dialog::form::field::FieldPainter;
use crate::dialog::form::state::{FormState, Mode};
use crate::form::Kind;
use crate::render::Size;
use crate::style::{Ink, Role, Style};
use crate::text::{Line, colored_line, spelled_out_head, width};
use crate::view::{Brush, Item, Memo};

/// The rows of a draft that stay in view while browsing.
const DRAFT_ROWS: usize = 3;
const MOST_NOTE_ROWS: usize = 2;
const VALUE_GAP: usize = 2;

/// Where a row is drawn, and how much room it may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RowSlot {
    pub tab: usize,
    pub is_focused: bool,
    pub size: Size,
    pub description_rows: usize,
}

impl RowSlot {
    fn with_rows(&self, rows: usize) -> Size {
        Size { rows, ..self.size }
    }
}

/// All that a row's look depends on, unless it holds a text of the person's.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RowInputs {
    row: Row,
    slot: RowSlot,
    kind: Kind,
    is_on: bool,
    query: Option<String>,
    value_cols: Option<usize>,
}

/// Decodes no more of the bytes than `size` could show.
pub fn decode_head(bytes: &[u8], size: Size) -> Cow<'_, str> {
    let most = size.cols * size.rows * 16 + 512;
    spelled_out_head(bytes, most)
}

#[derive(Clone, Copy)]
pub struct ListPainter<'a> {
    pub brush: Brush<'a>,
    pub state: &'a FormState,
    pub rows: Rows<'a>,
    pub field: FieldPainter<'a>,
    pub items: &'a Memo<RowInputs, Item>,
}

impl ListPainter<'_> {
    pub fn is_open(&self, tab: usize, target: Target) -> bool {
        tab == self.state.tab() && self.state.mode == Mode::Edit(target)
    }

    /// Pointer, digit and tick box.
    pub fn lead(&self, tab: usize, row: Row, is_focused: bool) -> Line {
        let entry = &self.state.sheet.entries[tab];
        let mut lead = self.brush.pointer(is_focused);
        let is_message = self.state.form.questions[tab].list.is_message;
        if entry.kind() == Kind::Text || is_message || self.brush.cols() < 10 {
            return lead;
        }
        if !self.brush.is_narrow() && self.state.is_numbered(tab) {
            match row {
                Row::Option(index @ 0..9) if self.rows.list.filter.is_none() => {
                    lead.push(&"123456789"[index..=index], Role::Muted);
                    lead.pad(1);
                }
                _ => lead.pad(2),
            }
        }
        let is_on = match row {
            Row::Option(index) => entry.selection().contains(index),
            Row::Own => entry.text().is_some(),
            Row::Next => return lead,
        };
        let tick_box = match (entry.kind(), is_on) {
            (Kind::Multi, true) => "[x]",
            (Kind::Multi, false) => "[ ]",
            (_, true) => self.brush.glyphs.radio_on,
            (_, false) => self.brush.glyphs.radio_off,
        };
        if is_on {
            lead.push(tick_box, Role::Chosen);
        } else if self.brush.is_adorned() {
            lead.push(tick_box, Role::Muted);
        } else if entry.kind() == Kind::Multi {
            lead.push(tick_box, Role::Text);
        } else {
            lead.pad(width(tick_box));
        }
        lead.then(" ", Role::Text)
    }

    pub fn row_item(&self, row: Row, slot: RowSlot) -> Arc<Item> {
        let build = || self.build_row(row, slot);
        match self.row_inputs(row, slot) {
            Some(inputs) => self.items.get_or(inputs, build),
            None => Arc::new(build()),
        }
    }

    /// `None` for a row with an editor, a draft or a note.
    fn row_inputs(&self, row: Row, slot: RowSlot) -> Option<RowInputs> {
        let entry = &self.state.sheet.entries[slot.tab];
        let holds_text = match row {
            Row::Option(index) => {
                entry.notes.on_options.contains_key(&index)
                    || self.is_open(slot.tab, Target::OptionNote(index))
            }
            Row::Own => self.draft(slot.tab).is_some() || self.is_open(slot.tab, Target::Own),
            Row::Next => false,
        };
        if holds_text {
            return None;
        }
        let is_on = match row {
            Row::Option(index) => entry.selection().contains(index),
            Row::Own => false,
            Row::Next => entry.says_none_of_these(),
        };
        Some(RowInputs {
            row,
            slot,
            kind: entry.kind(),
            is_on,
            value_cols: self.state.form.questions[slot.tab].list.value_cols,
            query: self
                .rows
                .list
                .filter
                .as_ref()
                .map(|filter| filter.query.text().to_owned()),
        })
    }

    fn build_row(&self, row: Row, slot: RowSlot) -> Item {
        let mut item = Item::default();
        let lead = self.lead(slot.tab, row, slot.is_focused);
        match row {
            Row::Option(index) if self.is_open(slot.tab, Target::OptionNote(index)) => {
                self.add_option_with_editor(&mut item, lead, index, slot);
            }
            Row::Option(index) => self.add_option(&mut item, lead, index, slot),
            Row::Own if self.is_open(slot.tab, Target::Own) => {
                self.field
                    .add_field(&mut item, lead, Target::Own, slot.size);
            }
            Row::Own => self.add_draft(&mut item, lead, slot),
            Row::Next => item.lines.push(self.next_line(lead, slot)),
        }
        item
    }

    /// Returns the column at which the label starts.
    fn add_label(&self, item: &mut Item, mut lead: Line, index: usize, slot: RowSlot) -> usize {
        let question = &self.state.form.questions[slot.tab];
        let choice = question.options.get(index);
        let indent = lead.width();
        // A screen of one column has no pointer, and gives every label the focus's ink.
        let ink = self
            .brush
            .focus_ink(slot.is_focused || self.brush.cols() == 1, Role::Text);
        let filter = self
            .rows
            .list
            .filter
            .as_ref()
            .filter(|_| slot.tab == self.state.tab());
        let marked = |bytes: &[u8]| {
            let line = self.styled_label(slot.tab, bytes, ink, slot.size);
            match filter {
                Some(filter) => filter.marked(line),
                None => line,
            }
        };
        let label = self.move_value_to_lead(&mut lead, choice.label, slot.tab, slot.size, marked);
        let styled = || marked(label);
        if question.list.cuts_labels {
            item.add_cut(lead, &styled(), slot.size.cols, self.brush.glyphs);
        } else if question.list.shows_colors || filter.is_some() {
            item.add_styled(lead, &styled(), slot.size, self.brush.glyphs);
        } else {
            let label = decode_head(label, slot.size);
            item.add_text(lead, &label, ink, slot.size, self.brush.glyphs);
        }
        if question.recommends(index) && !choice.label_recommends() {
            item.add_mark(
                self.brush.locale.text("row.recommended"),
                Role::Recommended,
                indent,
                slot.size,
            );
        }
        indent
    }

    /// Where values have a column, the label wraps beside it. Returns what is left of the label.
    pub fn move_value_to_lead<'b>(
        &self,
        lead: &mut Line,
        label: &'b [u8],
        tab: usize,
        size: Size,
        styled: impl Fn(&[u8]) -> Line,
    ) -> &'b [u8] {
        let Some(widest) = self.state.form.questions[tab].list.value_cols else {
            return label;
        };
        let Some(end) = memchr::memchr(b'\t', label) else {
            return label;
        };
        let cols = widest.min(size.cols.saturating_sub(lead.width()) / 3);
        let value = styled(&label[..end]);
        // A wider one wraps with its label, so that none of it is cut.
        let Some(padding) = cols.checked_sub(value.width()) else {
            return label;
        };
        lead.append(&value);
        lead.pad(padding + VALUE_GAP);
        &label[end + 1..]
    }

    /// The label, and under it the open editor of its note.
    fn add_option_with_editor(&self, item: &mut Item, lead: Line, index: usize, slot: RowSlot) {
        let indent = if self.brush.is_narrow() {
            0
        } else {
            lead.width()
        };
        if slot.size.rows > 1 {
            let size = slot.with_rows(slot.size.rows.div_ceil(3));
            self.add_label(item, lead, index, RowSlot { size, ..slot });
        }
        self.field.add_field(
            item,
            self.brush.note_lead(indent),
            Target::OptionNote(index),
            slot.size,
        );
    }

    fn add_option(&self, item: &mut Item, lead: Line, index: usize, slot: RowSlot) {
        let choice = self.state.form.questions[slot.tab].options.get(index);
        let entry = &self.state.sheet.entries[slot.tab];
        let note = entry.notes.on_options.get(&index);
        let spare_rows = |item: &Item| slot.size.rows - item.lines.len();
        let indent = self.add_label(item, lead, index, slot);
        if note.is_some() && (spare_rows(item) == 0 || slot.description_rows == 0) {
            item.add_mark(self.brush.glyphs.note, Role::Note, indent, slot.size);
        }
        if !choice.description.is_empty() {
            let kept_for_note = usize::from(note.is_some());
            let rows = spare_rows(item)
                .saturating_sub(kept_for_note)
                .min(slot.description_rows);
            let text = decode_head(choice.description, slot.size);
            item.add_inline_markdown(
                Line::spaces(indent),
                &text,
                Role::Muted.into(),
                slot.with_rows(rows),
                self.brush.glyphs,
            );
        }
        if let Some(note) = note {
            let rows = spare_rows(item)
                .min(slot.description_rows)
                .min(MOST_NOTE_ROWS);
            item.add_text(
                self.brush.note_lead(indent),
                note,
                Role::Note.into(),
                slot.with_rows(rows),
                self.brush.glyphs,
            );
        }
    }

    /// The words that the row of one's own shows.
    fn draft(&self, tab: usize) -> Option<&str> {
        let typed = self.state.sheet.entries[tab].draft();
        if tab == self.state.tab() {
            typed.or(self.rows.offered_query())
        } else {
            typed
        }
    }

    fn add_draft(&self, item: &mut Item, lead: Line, slot: RowSlot) {
        let question = &self.state.form.questions[slot.tab];

        let entry = &self.state.sheet.entries[slot.tab];
        let draft = self.draft(slot.tab);
        let text: Cow<'_, str> = match draft {
            Some(text) if question.secret => self.brush.mask(text, slot.size.cols).into(),
            Some(text) => text.into(),
            None => self.field.placeholder(slot.tab).into(),
        };
        let stands_out = entry.text().is_some() || (question.secret && draft.is_some());
        let idle = if stands_out { Role::Text } else { Role::Muted };
        let room_below = slot.with_rows(slot.size.rows.saturating_sub(1));
        let below = self
            .field
            .recipient_lines(question, lead.width(), room_below);
        let size = slot.with_rows((slot.size.rows - below.len()).min(DRAFT_ROWS));
        item.add_text(
            lead,
            &text,
            self.brush.focus_ink(slot.is_focused, idle),
            size,
            self.brush.glyphs,
        );
        item.lines.extend(below);
    }

    fn next_line(&self, lead: Line, slot: RowSlot) -> Line {
        let ink = self.brush.focus_ink(slot.is_focused, Role::Text);
        let mut line = lead.then(self.brush.locale.text("row.next"), ink);
        if self.state.sheet.entries[slot.tab].says_none_of_these() {
            line.push(
                &format!(" ({})", self.brush.locale.text("answer.none")),
                Role::Chosen,
            );
        }
        line
    }

    /// As much of a label or a header line as `size` could show, in its own colours if the list shows those.
    pub fn styled_label(&self, tab: usize, bytes: &[u8], ink: Ink, size: Size) -> Line {
        let head = decode_head(bytes, size);
        let line = colored_line(head.as_bytes(), &mut Style::default(), ink);
        if self.state.form.questions[tab].list.shows_colors {
            line
        } else {
            Line::styled(line.text(), ink)
        }
    }
}
