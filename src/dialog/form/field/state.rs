//! An editor for each text that has been opened. The texts themselves are the sheet's.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::completion::{Completion, opening_at_sign, query_at};
use crate::answers::{Field, Sheet, Target};
use crate::dialog::basics::Effect;
use crate::dialog::editor::Editor;
use crate::dialog::form::state::{FormState, Mode};
use crate::input::Action;
use crate::text::normalize_newlines;

/// It stays when an editor closes, because an Esc may be taken back.
#[derive(Debug, Default)]
pub struct Fields {
    editors: BTreeMap<Field, Editor>,
    /// Whether a key has gone to the editor since it opened.
    pub(super) is_touched: bool,
    /// Where the words start that were begun by typing in the list.
    pub(super) typed_from: Option<usize>,
    pub completion: Option<Completion>,
    /// The text is in the person's own editor.
    pub(super) is_outside: bool,
    /// The width that the open editor had in the last frame.
    pub columns: usize,
}

pub fn is_secret(state: &FormState, target: Target) -> bool {
    target == Target::Own && state.question().is_some_and(|question| question.secret)
}

pub fn is_single_line(state: &FormState, target: Target) -> bool {
    let question = state.question();
    target == Target::Own && question.is_some_and(|question| question.rules.is_single_line)
}

/// Drops the line ends that this editor may not have.
fn fit_lines<'a>(state: &FormState, target: Target, text: &'a str) -> Cow<'a, str> {
    match state.question() {
        Some(question) if target == Target::Own => question.rules.fit_lines(text),
        _ => text.into(),
    }
}

impl Fields {
    /// `None` for a text that has never been opened.
    pub fn editor(&self, state: &FormState, target: Target) -> Option<&Editor> {
        self.editors.get(&Field::at(state.tab(), target))
    }

    pub(super) fn editor_mut(&mut self, state: &FormState, target: Target) -> &mut Editor {
        let field = Field::at(state.tab(), target);
        let with_sheets_text = || Editor::with_text(state.sheet.text_of(field));
        self.editors.entry(field).or_insert_with(with_sheets_text)
    }

    pub fn open(&mut self, state: &mut FormState, target: Target) {
        self.editor_mut(state, target);
        self.is_touched = false;
        self.typed_from = None;
        state.mode = Mode::Edit(target);
    }

    /// For when the sheet has been changed by other means.
    pub fn forget_outdated_editors(&mut self, sheet: &Sheet) {
        self.editors
            .retain(|field, editor| editor.text() == sheet.text_of(*field));
    }

    /// Changes a text, in its editor and in the sheet.
    pub fn edit(
        &mut self,
        state: &mut FormState,
        target: Target,
        change: impl FnOnce(&mut Editor),
    ) {
        let editor = self.editor_mut(state, target);
        let length = editor.text().len();
        change(editor);
        let unchanged = editor.take_unchanged();
        let field = Field::at(state.tab(), target);
        state.sheet.rewrite(field, editor.text(), unchanged);
        if target == Target::Own && editor.text().len() != length {
            state.entry_mut().note_typing();
        }
        self.is_touched = true;
        state.changes.record_edit();
    }

    /// Adds letters that were typed in the list to the answer of one's own.
    pub fn type_from_list(&mut self, state: &mut FormState, text: &str) {
        let draft_length = self.editor_mut(state, Target::Own).text().len();
        self.edit(state, Target::Own, |editor| {
            editor.apply_unwrapped(Action::Last);
            for letter in text.chars() {
                editor.type_letter(letter);
            }
        });
        self.typed_from = Some(draft_length);
        self.follow_completion(state, text.chars().next_back());
    }

    pub fn paste(&mut self, state: &mut FormState, target: Target, text: &str, is_from_list: bool) {
        if is_from_list {
            self.typed_from = Some(self.editor_mut(state, target).before_cursor().len());
        }
        let text = fit_lines(state, target, text);
        self.edit(state, target, |editor| editor.insert(&text));
        self.completion = None;
    }

    /// Takes what came back from the person's own editor. After a failure the draft is as it was.
    pub fn take_from_outside(&mut self, state: &mut FormState, result: Result<String, String>) {
        let was_outside = std::mem::take(&mut self.is_outside);
        match (result, state.mode) {
            (Ok(text), Mode::Edit(target)) => {
                let text = normalize_newlines(&text);
                let text = text.strip_suffix('\n').unwrap_or(&text);
                let text = fit_lines(state, target, text);
                if was_outside && self.editor_mut(state, target).text() == text {
                    state.basics.say("notice.editor_unchanged", "");
                }
                self.edit(state, target, |editor| {
                    editor.replace(0..editor.text().len(), &text);
                });
                self.completion = None;
            }
            (Ok(_), _) => {}
            (Err(problem), _) => state.basics.say("notice.editor_failed", problem),
        }
    }

    /// The completion, once it has paths to show.
    pub fn shown_completion(&self) -> Option<&Completion> {
        let completion = self.completion.as_ref();
        completion.filter(|completion| !completion.paths.is_empty())
    }

    pub fn offer_paths(&mut self, query: &str, paths: Vec<String>) {
        if let Some(completion) = &mut self.completion
            && completion.query == query
        {
            completion.offer(paths);
        }
    }

    /// The open editor's text before the cursor, unless it is a secret.
    fn completable_text(&self, state: &FormState) -> Option<&str> {
        match state.mode {
            Mode::Edit(target) if !is_secret(state, target) => {
                Some(self.editor(state, target)?.before_cursor())
            }
            _ => None,
        }
    }

    /// Starts, updates or ends the completion, after a key in the editor that may have typed a letter.
    pub fn follow_completion(&mut self, state: &mut FormState, typed: Option<char>) {
        let mut known = self.completion.take();
        let Some(text) = self.completable_text(state) else {
            return;
        };
        let start = if cfg!(feature = "paths")
            && typed == Some('@')
            && let Some(start) = opening_at_sign(text)
        {
            known = None;
            start
        } else if let Some(known) = &known {
            known.start
        } else {
            return;
        };
        let Some(query) = query_at(text, start) else {
            return;
        };
        if known.as_ref().is_some_and(|known| known.query == query) {
            self.completion = known;
            return;
        }
        let query = query.to_owned();
        state.basics.push(Effect::Complete(query.clone()));
        self.completion = Some(Completion::new(start, query, known));
    }
}
