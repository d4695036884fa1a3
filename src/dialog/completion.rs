//! Completing a path after `@`. The host does the looking.

use super::{Dialog, Effect, Mode, Target};
use crate::input::{Action, Code, Key};

#[derive(Clone, Debug, Default)]
pub struct Completion {
    /// Where the `@` is in the text.
    start: usize,
    query: String,
    pub paths: Vec<String>,
    pub focus: usize,
    /// Whether `paths` are for this very query, and not for an earlier one.
    is_current: bool,
}

impl Dialog {
    pub fn completion(&self) -> Option<&Completion> {
        self.completion
            .as_ref()
            .filter(|completion| !completion.paths.is_empty())
    }

    pub fn offer_paths(&mut self, query: &str, paths: Vec<String>) {
        if let Some(completion) = self
            .completion
            .as_mut()
            .filter(|completion| completion.query == query)
        {
            let focused = completion
                .paths
                .get(completion.focus)
                .filter(|_| completion.focus > 0);
            completion.focus = focused
                .and_then(|focused| paths.iter().position(|path| path == focused))
                .unwrap_or(0);
            (completion.paths, completion.is_current) = (paths, true);
        }
    }

    /// Starts, updates or ends the completion, after a key in the editor.
    pub(super) fn follow_completion(&mut self, typed_at: bool) {
        let before = match self.mode {
            Mode::Edit(target) if !self.is_secret(target) => self
                .editor(target)
                .map_or("", |editor| editor.before_cursor()),
            _ => "",
        };
        let opens_word = |start: &usize| {
            before[..*start]
                .chars()
                .next_back()
                .is_none_or(|last| last.is_whitespace() || last == '(')
        };
        let fresh = before
            .len()
            .checked_sub(1)
            .filter(|_| typed_at)
            .filter(opens_word);
        let start = fresh.or(self.completion.as_ref().map(|completion| completion.start));
        let query = start
            .and_then(|start| before.get(start..)?.strip_prefix('@'))
            .filter(|query| !query.contains(char::is_whitespace));
        let Some((start, query)) = start.zip(query.map(str::to_owned)) else {
            return self.completion = None;
        };
        let known = self.completion.take().filter(|_| fresh.is_none());
        self.completion = Some(match known {
            Some(known) if known.query == query => known,
            known => {
                self.effects.push(Effect::Complete(query.clone()));
                Completion {
                    start,
                    query,
                    paths: known.map_or(Vec::new(), |known| known.paths),
                    ..Completion::default()
                }
            }
        });
    }

    /// Returns whether the list of paths took the key.
    pub(super) fn completion_key(
        &mut self,
        target: Target,
        key: Key,
        action: Option<Action>,
    ) -> bool {
        let Some(completion) = self
            .completion
            .as_mut()
            .filter(|completion| !completion.paths.is_empty())
        else {
            return false;
        };
        let count = completion.paths.len();
        match action {
            Some(Action::Down) => completion.focus = (completion.focus + 1) % count,
            Some(Action::Up) => completion.focus = (completion.focus + count - 1) % count,
            Some(Action::Close) => self.completion = None,
            _ if action != Some(Action::Accept) && key != Key::plain(Code::Tab) => return false,
            _ if !completion.is_current => {}
            _ => {
                let path = &completion.paths[completion.focus];
                let text = match (path.contains(char::is_whitespace), path.ends_with('/')) {
                    (true, _) => format!("@\"{path}\" "),
                    (false, true) => format!("@{path}"),
                    (false, false) => format!("@{path} "),
                };
                let word = completion.start..completion.start + 1 + completion.query.len();
                self.edit(target, |editor| editor.replace(word, &text));
                self.follow_completion(false);
            }
        }
        true
    }
}
