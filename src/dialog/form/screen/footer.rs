//! A form's footer, whose hints name only keys that would work now.

use super::memos::HintInputs;
use super::parts::FormScreen;
use crate::answers::Target;
use crate::dialog::form::field::has_room_for_reasons;
use crate::dialog::form::state::Mode;
use crate::dialog::notice::Notice;
use crate::input::{Action, Code, Key};
use crate::render::Rect;
use crate::text::Line;
use crate::view::{Brush, Canvas, Footer, Hint, HintText};

impl FormScreen {
    pub(super) fn notice_lines(&self, brush: Brush<'_>) -> Vec<Line> {
        let stands_under_field = matches!(self.state.basics.notice, Some(Notice::Invalid(_)))
            && self.state.mode == Mode::Edit(Target::Own)
            && has_room_for_reasons(brush);
        if stands_under_field {
            return Vec::new();
        }
        self.state.notice_lines(brush)
    }

    pub(super) fn put_footer(&self, canvas: &mut Canvas<'_>, footer: &Footer, notice: &[Line]) {
        let Some(mut area) = canvas.put_status(footer, notice) else {
            return;
        };
        let brush = canvas.brush;
        if let Some(filter) = &self.list.filter
            && self.state.is_in_list()
        {
            let texts = self.hint_texts(brush, &footer.hints);
            let most_useful = texts.iter().min_by_key(|hint| hint.rank);
            let hint_cols = most_useful.map_or(0, HintText::width);
            match filter.draw(canvas, area, hint_cols) {
                Some(beside) => area = beside,
                None => return,
            }
        }
        if brush.config.settings.footer_hints {
            self.put_hints(canvas, area, &footer.hints);
        }
    }

    fn put_hints(&self, canvas: &mut Canvas<'_>, area: Rect, hints: &[Hint]) {
        let inputs = HintInputs {
            hints: hints.to_vec(),
            area,
            tab: self.state.tab(),
            context: self.context(),
            is_filtered: self.list.filter.is_some(),
            is_typing: self.is_typing(),
            lacks_enter: self.state.basics.lacks_enter(),
        };
        let row = self.drawn.memos.hints.get_or(inputs, || {
            let texts = self.hint_texts(canvas.brush, hints);
            canvas.hint_row(area, &texts)
        });
        canvas.put_hint_row(area, &row);
    }

    fn hint_texts<'a>(&self, brush: Brush<'a>, hints: &[Hint]) -> Vec<HintText<'a>> {
        let worded = |hint: &Hint| {
            let mut keys = hint.keys(brush).iter().copied();
            let key = keys.find(|key| self.is_usable(hint, *key))?;
            let would_be_typed = key.text().is_some() && self.is_typing();
            (!would_be_typed).then(|| hint.worded(brush, key))
        };
        hints.iter().filter_map(worded).collect()
    }

    fn is_usable(&self, hint: &Hint, key: Key) -> bool {
        let rows = self.rows();
        let is_lacking = key == Key::plain(Code::Enter)
            && hint.action == Action::Accept
            && self.state.basics.lacks_enter();
        let is_editors = hint.action == Action::ToggleAll
            && self.list.filter.is_some()
            && !rows.toggles_all_in_filter(key);
        let is_letter =
            self.state.is_only_a_letter(hint.context, key) || rows.initial_of(key).is_some();
        !is_lacking && !is_editors && !is_letter
    }
}
