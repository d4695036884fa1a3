//! A question's rows: moving, choosing, ticking and filtering.

use serde::{Deserialize, Serialize};

use super::{Anchor, Armed, Dialog, Filter, Mode, Notice, Target, Ticks};
use crate::config::Context;
use crate::form::Kind;
use crate::input::{Action, Code, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Row {
    Option(usize),
    Own,
    Next,
}

/// Where a movement leads among `count` rows. Single steps wrap; `last` is where End goes.
pub(super) fn moved(
    action: Action,
    at: usize,
    count: usize,
    last: usize,
    page: usize,
) -> Option<usize> {
    let end = count.checked_sub(1)?;
    Some(match action {
        Action::Up => at.checked_sub(1).unwrap_or(end),
        Action::Down => (at + 1) % count,
        Action::PageUp => at.saturating_sub(page),
        Action::PageDown => (at + page).min(last.max(at)),
        Action::First => 0,
        Action::Last => last,
        _ => return None,
    })
}

impl Dialog {
    fn matches(&self) -> Option<&[u32]> {
        self.filter.as_ref()?.matches()
    }

    /// How many options the list has, after the filter.
    pub fn option_count(&self) -> usize {
        self.matches().map_or(
            self.current()
                .map_or(0, |(question, _)| question.options.len()),
            <[u32]>::len,
        )
    }

    /// The rows after the options.
    fn closing_rows(&self) -> &'static [Row] {
        let Some((question, entry)) = self.current() else {
            return &[];
        };
        let (has_own, has_next) = match self.matches() {
            // While options may still turn up, Enter must not land on anything else.
            _ if self.option_count() == 0 && (self.streaming || self.has_work()) => (false, false),
            Some([]) => (question.takes_text(), false),
            Some(_) => (false, entry.kind == Kind::Multi),
            None => (question.takes_text(), entry.kind == Kind::Multi),
        };
        &[Row::Own, Row::Next][usize::from(!has_own)..1 + usize::from(has_next)]
    }

    pub fn row_count(&self) -> usize {
        self.option_count() + self.closing_rows().len()
    }

    pub fn row(&self, position: usize) -> Option<Row> {
        match position.checked_sub(self.option_count()) {
            Some(beyond) => self.closing_rows().get(beyond).copied(),
            None => Some(Row::Option(
                self.matches()
                    .map_or(position, |matches| matches[position] as usize),
            )),
        }
    }

    pub(super) fn position_of(&self, row: Row) -> Option<usize> {
        match (row, self.matches()) {
            (Row::Option(index), Some(matches)) => matches.binary_search(&(index as u32)).ok(),
            (Row::Option(index), None) => (index < self.option_count()).then_some(index),
            _ => Some(
                self.option_count()
                    + self
                        .closing_rows()
                        .iter()
                        .position(|closing| *closing == row)?,
            ),
        }
    }

    pub fn focus_position(&self) -> usize {
        if let Some(filter) = self
            .filter
            .as_ref()
            .filter(|filter| filter.matches().is_some())
        {
            return filter.focus().min(self.row_count().saturating_sub(1));
        }
        // Until it is moved, the focus is on the answer that a single already has.
        let initial = || {
            let (_, entry) = self
                .current()
                .filter(|(_, entry)| entry.kind == Kind::Single)?;
            entry
                .ticks
                .iter()
                .next()
                .map(Row::Option)
                .or(entry.text().map(|_| Row::Own))
        };
        self.place()
            .focus
            .or_else(initial)
            .and_then(|row| self.position_of(row))
            .unwrap_or(0)
    }

    pub fn focused(&self) -> Option<Row> {
        self.row(self.focus_position())
    }

    pub(super) fn focus(&mut self, row: Row) {
        let Some(position) = self.position_of(row) else {
            return;
        };
        if self.focused() != Some(row) {
            self.places[self.tab].preview_offset = 0;
        }
        self.places[self.tab].focus = Some(row);
        if let Some(filter) = &mut self.filter {
            filter.move_focus(position);
        }
    }

    pub(super) fn move_focus(&mut self, action: Action) {
        let last = self.option_count().saturating_sub(1);
        let target = moved(
            action,
            self.focus_position(),
            self.row_count(),
            last,
            self.measures.visible.len().max(1),
        );
        if let Some(row) = target.and_then(|position| self.row(position)) {
            self.focus(row);
        }
    }

    pub(super) fn list_key(&mut self, key: Key) {
        let action = self.offered_action(key);
        let on_own_row = self.focused() == Some(Row::Own);
        let is_typed =
            on_own_row && (action.is_none() || self.is_typing()) && !self.keeps_moving(key);
        let resumes_draft = on_own_row
            && self
                .current()
                .is_some_and(|(_, entry)| entry.own.filled().is_some());
        let edits_draft = match key.code {
            Code::Char(' ') => resumes_draft,
            Code::Backspace => is_typed && action.is_none(),
            _ => is_typed && key.text().is_some(),
        };
        self.moved_by_letter =
            key.text().is_some() && matches!(action, Some(Action::Up | Action::Down));
        if edits_draft {
            self.open_editor(Target::Own);
            self.editor_key(Target::Own, key);
        } else if let Some(index) = self.initial_of(key) {
            self.focus(Row::Option(index));
        } else if let Some(index) = self.numbered_option(key) {
            self.press_digit(index, key);
        } else if let Some(action) = action {
            self.list_action(action, key);
        } else if let Some(letter) = key.text()
            && !self.is_idle_shortcut(key)
        {
            self.start_typing(letter.encode_utf8(&mut [0; 4]));
        }
    }

    /// `j` and `k` are text on the row of one's own, unless they have just brought the focus there.
    pub(super) fn keeps_moving(&self, key: Key) -> bool {
        let is_move = matches!(
            self.action(Context::List, key),
            Some(Action::Up | Action::Down)
        );
        is_move && self.moved_by_letter && self.mode == Mode::Browse && self.filter.is_none()
    }

    /// On a yes or no question, the option that `y` or `n` leads to.
    pub fn initial_of(&self, key: Key) -> Option<usize> {
        let (question, _) = self.current()?;
        let letter = key.text()?;
        let keys = &self.config.settings.keys;
        // `N` stays the note on the question, and `c` is left for the note on an option.
        let is_taken = match keys.action(Context::List, key) {
            Some(Action::OptionNote) => keys.is_rebound(Context::List, key),
            Some(_) => self.offered_action(key).is_some(),
            None => false,
        };
        if is_taken || self.context() != Context::List || self.filter.is_some() {
            return None;
        }
        question.option_for_initial(letter)
    }

    /// Whether a question's rows have numbers. A label that starts with a digit would be mistaken for one.
    pub fn is_numbered(&self, tab: usize) -> bool {
        !self.form.questions[tab]
            .options
            .has_label_starting_with_digit()
    }

    fn numbered_option(&self, key: Key) -> Option<usize> {
        let digit = key.digit()?;
        let is_listed =
            self.current().is_some() && self.filter.is_none() && digit <= self.option_count();
        (is_listed && self.is_numbered(self.tab)).then_some(digit - 1)
    }

    /// Whether the key is the number of an option, or of one of Review's endings.
    pub(super) fn is_numbered_key(&self, key: Key) -> bool {
        self.numbered_option(key).is_some()
            || (self.current().is_none() && self.numbered_ending(key).is_some())
    }

    /// Whether the key would choose or tick an option that is on screen.
    pub(super) fn is_picking_key(&self, key: Key) -> bool {
        let is_on_screen = |index: usize| self.measures.visible.contains(&index);
        self.context() == Context::List
            && !self.is_typing()
            && self.numbered_option(key).is_some_and(is_on_screen)
    }

    fn press_digit(&mut self, index: usize, key: Key) {
        self.focus(Row::Option(index));
        if self.measures.visible.contains(&index) {
            self.activate(true, key);
        }
    }

    fn list_action(&mut self, action: Action, key: Key) {
        let Some((question, _)) = self.current() else {
            return;
        };
        let has_options = question.kind != Kind::Text;
        match (action, self.focused()) {
            (Action::Confirm | Action::Toggle, _) => self.activate(action == Action::Confirm, key),
            (Action::NextTab | Action::PreviousTab, _) => self.step_tab(action == Action::NextTab),
            (Action::ScrollDown | Action::ScrollUp, _) => self.scroll(action == Action::ScrollDown),
            (Action::Down | Action::PageDown, _) if !has_options => self.scroll_prompt(true),
            (Action::Up | Action::PageUp, _) if !has_options => self.scroll_prompt(false),
            (Action::Filter, _) if has_options => self.filter = Some(Filter::opened_by(key)),
            (Action::OptionNote, Some(Row::Option(index))) if self.features.notes => {
                self.open_editor(Target::OptionNote(index));
            }
            (Action::OptionNote | Action::QuestionNote, _) if self.features.notes => {
                self.open_editor(Target::QuestionNote);
            }
            (Action::SwitchKind, _) if self.can_switch_kind() => self.switch_kind(key),
            (Action::Read, _) => self.mode = Mode::Read { offset: 0, pan: 0 },
            (Action::Cancel, _) if self.filter.is_some() => self.clear_filter(),
            (Action::Cancel, _) => self.cancel(key),
            _ => self.move_focus(action),
        }
    }

    /// Enter goes on where it can; Space always stays.
    pub(super) fn activate(&mut self, goes_on: bool, key: Key) {
        let Some(row) = self.focused() else { return };
        self.focus(row);
        let (question, entry) = (
            &self.form.questions[self.tab],
            &mut self.sheet.entries[self.tab],
        );
        match row {
            Row::Option(index) if entry.kind == Kind::Multi => {
                self.notice = entry.toggle(question, index).err().map(Notice::Invalid);
            }
            Row::Option(index) if goes_on => {
                entry.choose(index);
                return self.commit();
            }
            Row::Option(index) if entry.ticks.contains(index) => {
                (entry.ticks, entry.committed) = (Ticks::default(), false);
            }
            Row::Option(index) => entry.choose(index),
            Row::Own => {
                // A query that matches nothing is a fair start for an answer of one's own.
                let query = self
                    .filter
                    .as_ref()
                    .filter(|_| entry.own.text().is_empty())
                    .map(|filter| filter.query.text().to_owned());
                self.open_editor(Target::Own);
                return query.into_iter().for_each(|query| {
                    self.edit(Target::Own, |editor| editor.insert(query.trim()));
                });
            }
            Row::Next if goes_on => return self.leave_multi(key),
            Row::Next => return,
        }
        self.changed();
    }

    fn leave_multi(&mut self, key: Key) {
        let Some((question, entry)) = self.current() else {
            return;
        };
        let is_blank = !entry.is_answered();
        if let Err(error) = question.check(entry.kind, entry.ticks.len(), entry.text(), true) {
            self.notice = Some(Notice::Invalid(error));
        } else if !is_blank || self.confirmed(Armed::NoneOfThese, key) {
            self.sheet.entries[self.tab].none_of_these |= is_blank;
            self.commit();
        }
    }

    pub fn can_switch_kind(&self) -> bool {
        self.features.switch_kind
            && self
                .current()
                .is_some_and(|(question, _)| question.can_switch_kind())
    }

    fn switch_kind(&mut self, key: Key) {
        let (focused, entry) = (self.focused(), &self.sheet.entries[self.tab]);
        let to_single = entry.kind == Kind::Multi;
        let loses_some = to_single && entry.ticks.len() + usize::from(entry.text().is_some()) > 1;
        if loses_some && !self.confirmed(Armed::SwitchKind, key) {
            return;
        }
        self.places[self.tab].focus = focused;
        let entry = &mut self.sheet.entries[self.tab];
        if loses_some {
            entry.ticks = entry
                .ticks
                .iter()
                .filter(|index| focused == Some(Row::Option(*index)))
                .collect();
        }
        entry.kind = if to_single { Kind::Single } else { Kind::Multi };
        (entry.none_of_these, entry.committed) = (false, false);
        self.changed();
    }

    fn scroll(&mut self, forward: bool) {
        match self.measures.preview {
            Some(preview) => {
                self.places[self.tab].preview_offset = preview.moved(forward, preview.half_page());
            }
            None => self.scroll_prompt(forward),
        }
    }

    pub(super) fn scroll_prompt(&mut self, forward: bool) {
        let prompt = self.measures.prompt;
        self.places[self.tab].prompt_offset = Some(prompt.moved(forward, prompt.half_page()));
    }

    pub(super) fn filter_key(&mut self, key: Key) {
        let (editing, listing) = (
            self.action(Context::Editor, key),
            self.action(Context::List, key),
        );
        let clears = editing == Some(Action::Clear) && self.measures.preview.is_none();
        let listing = listing.filter(|_| {
            key.text().is_none() && !clears && !matches!(key.code, Code::Left | Code::Right)
        });
        let page = self.measures.visible.len();
        let (Some(filter), Some(question)) = (&mut self.filter, self.form.questions.get(self.tab))
        else {
            return;
        };
        match (listing, key.text(), editing) {
            (Some(action), ..) => {
                // A key acts on the matches as they will be, however far the scan has come.
                match action {
                    Action::Cancel | Action::NextTab | Action::PreviousTab => {}
                    Action::Last => filter.scan_for(&question.options, usize::MAX),
                    _ => {
                        filter.settle_focus(&question.options);
                        let wanted = match action {
                            Action::Up if filter.focus() == 0 => usize::MAX,
                            Action::PageDown => filter.focus() + page + 1,
                            _ => filter.focus() + 2,
                        };
                        filter.scan_for(&question.options, wanted);
                    }
                }
                return self.list_action(action, key);
            }
            (_, Some(letter), _) => filter.query.type_letter(letter),
            (_, _, Some(Action::DeleteBack)) if filter.query.text().is_empty() => {
                return self.clear_filter();
            }
            (_, _, Some(action)) if action != Action::Newline => {
                filter.query.apply(action, usize::MAX);
            }
            _ => {}
        }
        if filter.was_begun_by_typing() && filter.query.text().is_empty() {
            return self.clear_filter();
        }
        self.refilter();
    }

    /// Starts looking for the query as it now is.
    pub(super) fn refilter(&mut self) {
        if let Some(filter) = &mut self.filter {
            filter.refresh();
        }
        self.work();
        self.places[self.tab].top = Anchor::default();
        self.places[self.tab].preview_offset = 0;
    }

    /// The focus stays on the option that had it.
    pub(super) fn clear_filter(&mut self) {
        if self.filter.is_none() {
            return;
        }
        if let Some(row @ Row::Option(_)) = self.focused() {
            self.places[self.tab].focus = Some(row);
        }
        let filter = self.filter.take();
        if let Some(before) = &mut self.before_escape {
            before.filter = filter;
        }
    }
}
