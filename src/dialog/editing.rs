//! Keys in an open editor: own answers and notes.

use super::{Dialog, Editor, Effect, Mode, Notice, ReviewRow, Row, Target, Ticks};
use crate::form::Kind;
use crate::input::{Action, Code, Key};

impl Dialog {
    pub fn editor(&self, target: Target) -> Option<&Editor> {
        match (target, self.sheet.entries.get(self.tab)) {
            (Target::FormNote, _) => Some(&self.sheet.note),
            (Target::Own, entry) => Some(&entry?.own),
            (Target::QuestionNote, entry) => Some(&entry?.note),
            (Target::OptionNote(index), entry) => entry?.option_notes.get(&index),
        }
    }

    fn editor_mut(&mut self, target: Target) -> &mut Editor {
        match target {
            Target::FormNote => &mut self.sheet.note,
            Target::Own => &mut self.sheet.entries[self.tab].own,
            Target::QuestionNote => &mut self.sheet.entries[self.tab].note,
            Target::OptionNote(index) => self.sheet.entries[self.tab]
                .option_notes
                .entry(index)
                .or_default(),
        }
    }

    pub fn is_secret(&self, target: Target) -> bool {
        target == Target::Own && self.current().is_some_and(|(question, _)| question.secret)
    }

    pub(super) fn open_editor(&mut self, target: Target) {
        if self.mode == Mode::Edit(target) {
            return;
        }
        self.clear_filter();
        match target {
            Target::Own => self.focus(Row::Own),
            Target::FormNote => self.review_focus = ReviewRow::End(super::Ending::Submit),
            _ => {}
        }
        self.editor_mut(target);
        self.typed_from = None;
        (self.mode, self.editor_touched, self.moved_by_letter) = (Mode::Edit(target), false, false);
    }

    pub(super) fn edit(&mut self, target: Target, change: impl FnOnce(&mut Editor)) {
        let editor = self.editor_mut(target);
        let length = editor.text().len();
        change(editor);
        let was_typed_in = editor.text().len() != length;
        if let (Target::Own, true, Some(entry)) =
            (target, was_typed_in, self.sheet.entries.get_mut(self.tab))
        {
            // Words of one's own outrank a default, while an option that the person chose stays until they accept.
            if entry.kind == Kind::Single && !entry.committed {
                entry.ticks = Ticks::default();
            }
            entry.committed &= entry.kind == Kind::Single && !entry.ticks.is_empty();
            entry.none_of_these = false;
        }
        self.editor_touched = true;
        self.changed();
    }

    pub(super) fn editor_key(&mut self, target: Target, key: Key) {
        let (context, keys) = (self.context(), &self.config.settings.keys);
        let (action, navigation) = (
            keys.action(context, key),
            keys.action_when_empty(context, key),
        );
        if action == Some(Action::Accept) && target == Target::Own && self.typed_option().is_some()
        {
            return self.accept(target);
        }
        if self.completion_key(target, key, action) {
            return;
        }
        // Someone who is only tabbing through the form is not held up by a draft.
        let is_passing = key.code == Code::Tab && !self.editor_touched;
        let is_empty = self
            .editor(target)
            .is_none_or(|editor| editor.text().is_empty());
        match (
            navigation.filter(|_| is_empty || is_passing).or(action),
            key.text(),
        ) {
            (Some(Action::NextTabWhenEmpty), _) => self.step_tab(true),
            (Some(Action::PreviousTabWhenEmpty), _) => self.step_tab(false),
            (Some(action @ (Action::DownWhenEmpty | Action::UpWhenEmpty)), _) => {
                self.move_out(action == Action::DownWhenEmpty);
            }
            (_, Some(letter)) => self.edit(target, |editor| editor.type_letter(letter)),
            (Some(Action::Accept), _) => self.accept(target),
            (Some(Action::Close), _) => self.mode = Mode::Browse,
            (Some(action @ (Action::ScrollDown | Action::ScrollUp)), _) => {
                self.scroll_prompt(action == Action::ScrollDown);
            }
            (Some(Action::ExternalEditor), _) if self.is_secret(target) => {
                self.say("notice.secret_stays", "");
            }
            (Some(Action::ExternalEditor), _) => {
                let text = self.editor_mut(target).text().to_owned();
                self.effects.push(Effect::EditOutside(text));
            }
            (Some(action), _) => {
                let columns = self.measures.editor_columns;
                self.edit(target, |editor| editor.apply(action, columns));
            }
            (None, None) if navigation.is_some() => self.say("notice.accept_first", ""),
            (None, None) => {}
        }
        self.follow_completion(key.text() == Some('@'));
    }

    fn move_out(&mut self, down: bool) {
        if self.mode == Mode::Edit(Target::Own) && self.row_count() == 1 {
            return self.scroll_prompt(down);
        }
        self.mode = Mode::Browse;
        self.move_focus(if down { Action::Down } else { Action::Up });
    }

    /// As Enter, for a host whose own editor stands in for ours.
    pub fn accept_editor(&mut self) {
        if let Mode::Edit(target) = self.mode {
            self.accept(target);
        }
    }

    fn accept(&mut self, target: Target) {
        if self.lacks_enter() {
            // The last line ends were attempts to accept.
            self.edit(target, |editor| {
                editor.replace(
                    editor.text().trim_end_matches('\n').len()..editor.text().len(),
                    "",
                );
            });
        }
        if target == Target::Own
            && let Some(index) = self.typed_option()
        {
            return self.accept_typed_option(index);
        }
        let Some((question, entry)) = self.current().filter(|_| target == Target::Own) else {
            self.mode = Mode::Browse;
            return;
        };
        match (
            entry
                .own
                .filled()
                .map(|text| question.rules.check_text(text)),
            entry.kind,
        ) {
            (Some(Err(error)), _) => self.notice = Some(Notice::Invalid(error)),
            (_, Kind::Multi) | (None, Kind::Single) => self.mode = Mode::Browse,
            _ => {
                self.sheet.entries[self.tab].ticks = Ticks::default();
                self.commit();
            }
        }
    }

    /// Takes what came back from the person's own editor. After a failure the draft is as it was.
    pub fn edited(&mut self, result: Result<String, String>) {
        match (self.mode, result) {
            (Mode::Edit(target), Ok(text)) => {
                let text = crate::text::normalize_newlines(&text);
                let text = text.strip_suffix('\n').unwrap_or(&text);
                self.edit(target, |editor| {
                    editor.replace(0..editor.text().len(), text);
                });
                self.completion = None;
            }
            (_, Err(problem)) => self.say("notice.editor_failed", problem),
            _ => {}
        }
    }
}
