//! The last row: a notice, the filter's query or hints on the left; position and countdown on the right.

use super::Painter;
use super::layout::Rows;
use super::window::Item;
use super::words::{error_words, time_words};
use crate::config::Context;
use crate::dialog::{Armed, Ending, Mode, Notice, Row, Target};
use crate::form::Kind;
use crate::input::{Action, Code, Key};
use crate::screen::Rect;
use crate::style::Role;
use crate::text::{Line, width};

const MOST_NOTICE_ROWS: usize = 4;
/// Hints stand beside a filter's query until it is this wide.
const QUERY_COLS: usize = 24;

#[derive(Debug, Default)]
pub(super) struct Status {
    pub arrow: Option<&'static str>,
    pub position: String,
    /// Something is cut off that the reader would show.
    pub has_more_to_read: bool,
}

pub(super) struct Hint {
    key: String,
    word: &'static str,
    /// The lowest survive a narrow screen.
    rank: u8,
}

impl Painter<'_> {
    pub(super) fn hint(
        &self,
        context: Context,
        action: Action,
        word: &'static str,
        rank: u8,
    ) -> Option<Hint> {
        let keys = self.dialog.config.settings.keys.keys(context, action);
        let is_out_of_use = |key: Key| {
            let is_lacking = key == Key::plain(Code::Enter)
                && action == Action::Accept
                && self.dialog.lacks_enter();
            is_lacking || self.dialog.initial_of(key).is_some()
        };
        let key = keys.iter().find(|key| !is_out_of_use(**key))?;
        let is_typed = key.text().is_some() && self.dialog.is_typing();
        (!is_typed).then(|| Hint {
            key: key.to_string(),
            word,
            rank,
        })
    }

    pub(super) fn hints(&self, wanted: &[(bool, Context, Action, &'static str, u8)]) -> Vec<Hint> {
        wanted
            .iter()
            .filter(|hint| hint.0)
            .filter_map(|&(_, context, action, word, rank)| self.hint(context, action, word, rank))
            .collect()
    }

    pub(super) fn list_hints(&self, status: &Status) -> Vec<Hint> {
        let (dialog, list) = (self.dialog, Context::List);
        let kind = dialog
            .current()
            .map_or(Kind::Single, |(_, entry)| entry.kind);
        if dialog.filter().is_some() {
            let word = if kind == Kind::Multi {
                "hint.tick"
            } else {
                "hint.choose"
            };
            return self.hints(&[
                (true, list, Action::Confirm, word, 1),
                (true, list, Action::Cancel, "hint.leave", 2),
                (kind == Kind::Multi, list, Action::NextTab, "hint.done", 0),
            ]);
        }
        // In the lean look, hints don't follow the focus.
        let (row, more) = if self.lean {
            (None, true)
        } else {
            (dialog.focused(), status.has_more_to_read)
        };
        let (action, word) = match row {
            _ if kind == Kind::Text => (Action::Confirm, "hint.edit"),
            Some(Row::Own) => (Action::Confirm, "hint.edit"),
            Some(Row::Next) => (Action::Confirm, "hint.go_on"),
            _ if kind == Kind::Multi => (Action::Toggle, "hint.tick"),
            _ => (Action::Confirm, "hint.choose"),
        };
        let scrolls = self
            .measures
            .preview
            .unwrap_or(self.measures.prompt)
            .is_clipped();
        let has_tabs = dialog.form().questions.len() > 1;
        // Enter doesn't leave a multi, so the key that does is the last hint to go.
        let is_ticking = kind == Kind::Multi && (status.arrow.is_some() || !has_tabs);
        let (tab_word, tab_rank) = if !has_tabs && dialog.sheet().has_notes() {
            ("hint.elaborate", 0)
        } else if is_ticking {
            (if has_tabs { "hint.next" } else { "hint.done" }, 0)
        } else {
            ("hint.next", 5)
        };
        self.hints(&[
            (true, list, action, word, 2),
            (
                has_tabs || tab_rank == 0,
                list,
                Action::NextTab,
                tab_word,
                tab_rank,
            ),
            (
                status.arrow.is_some() && dialog.option_count() > 9,
                list,
                Action::Filter,
                "hint.filter",
                3,
            ),
            (
                dialog.features().notes,
                list,
                Action::OptionNote,
                "hint.note",
                6,
            ),
            (
                scrolls && !self.lean,
                list,
                Action::ScrollDown,
                "hint.scroll",
                7,
            ),
            (more, list, Action::Read, "hint.read", 1),
            (true, Context::Global, Action::Collapse, "hint.hide", 4),
            (true, list, Action::Cancel, "hint.cancel", 8),
            (true, Context::Global, Action::Settings, "hint.keys", 0),
        ])
    }

    pub(super) fn editor_hints(&self, context: Context) -> Vec<Hint> {
        let is_secret =
            matches!(self.dialog.mode(), Mode::Edit(target) if self.dialog.is_secret(target));
        self.hints(&[
            (
                true,
                context,
                Action::Accept,
                if context == Context::Note {
                    "hint.save"
                } else {
                    "hint.accept"
                },
                0,
            ),
            (!is_secret, context, Action::Newline, "hint.newline", 3),
            (
                !is_secret,
                context,
                Action::ExternalEditor,
                "hint.editor",
                4,
            ),
            (true, Context::Global, Action::Collapse, "hint.hide", 5),
            (true, context, Action::Close, "hint.leave", 1),
        ])
    }

    pub(super) fn notice_lines(&self) -> Vec<Line> {
        let (text, role) = match self.dialog.notice() {
            None => return Vec::new(),
            Some(Notice::Invalid(_))
                if self.dialog.mode() == Mode::Edit(Target::Own) && self.has_room_for_reasons() =>
            {
                return Vec::new();
            }
            Some(Notice::Invalid(error)) => (error_words(self.locale, error), Role::Error),
            Some(Notice::Say(key, detail)) => {
                (self.locale.fill(key, &[("detail", detail)]), Role::Warning)
            }
            Some(Notice::Armed(armed, key)) => {
                let text = match armed {
                    Armed::Cancel | Armed::Ending(Ending::Cancel) => "again.cancel",
                    Armed::Ending(Ending::Submit) => "again.submit",
                    Armed::Ending(Ending::Elaborate) => "again.elaborate",
                    Armed::NoneOfThese => "again.none",
                    Armed::SwitchKind => "again.switch",
                    Armed::Reset => "again.reset",
                };
                (self.locale.fill(text, &[("key", key)]), Role::Warning)
            }
        };
        let (mut item, size) = (
            Item::default(),
            (self.cols() - 2 * self.margin(), MOST_NOTICE_ROWS),
        );
        item.add_text(
            Line::default(),
            &text,
            role.into(),
            size,
            self.glyphs.ellipsis,
        );
        item.lines
    }

    /// The rows that each part gets, and the notice that the footer has to hold.
    pub(super) fn share_rows(&self, needs: Rows) -> (Rows, Vec<Line>) {
        let notice = self.notice_lines();
        let is_pressing = self.dialog.filter().is_some() || self.dialog.deadline.due().is_some();
        let vital = notice.len().max(usize::from(
            is_pressing && self.grid.size().rows > 2 || self.dialog.filter().is_some(),
        ));
        (
            Rows {
                footer: notice.len().max(1),
                ..needs
            }
            .within(self.grid.size().rows, vital),
            notice,
        )
    }

    fn countdown(&self) -> Option<Line> {
        let (seconds, _) = self.dialog.deadline.countdown(self.now, self.lean)?;
        let time = time_words(self.locale, seconds);
        let text = if self.cols() < 60 {
            time
        } else {
            self.locale.fill("time.left", &[("time", &time)])
        };
        Some(Line::styled(
            &text,
            if seconds <= 10 {
                Role::Error
            } else {
                Role::Warning
            },
        ))
    }

    pub(super) fn footer(&mut self, area: Rect, notice: &[Line], hints: &[Hint], status: Status) {
        let mut area = area.inset(self.margin());
        if area.rows == 0 {
            return;
        }
        if !notice.is_empty() {
            return self.grid.put_lines(area, notice, 0);
        }
        let position =
            Some(Line::styled(&status.position, Role::Muted)).filter(|line| !line.is_empty());
        let arrow = status.arrow.map(|arrow| Line::styled(arrow, Role::Key));
        for part in [arrow, position, self.countdown()].into_iter().flatten() {
            if let Some(cols) = area
                .cols
                .checked_sub(part.width() + 1)
                .filter(|cols| *cols >= 3)
            {
                self.grid
                    .put_line(area.x + cols + 1, area.y, area.right(), &part, 0);
                area.cols = cols;
            }
        }
        match self
            .dialog
            .filter()
            .filter(|_| self.dialog.context() == Context::List)
        {
            Some(filter) => {
                let x = self.grid.put(area.x, area.y, area.right(), "/", Role::Key);
                let excerpt = filter.query.excerpt(area.cols.saturating_sub(2), 1);
                let end = self
                    .grid
                    .put(x, area.y, area.right(), excerpt.rows[0], Role::Text);
                self.grid.cursor = Some((x + excerpt.cursor.0, area.y));
                if filter.query.text().is_empty() {
                    self.grid.put(
                        end,
                        area.y,
                        area.right(),
                        self.locale.text("list.filter"),
                        Role::Muted,
                    );
                }
                let first_hint = hints.iter().min_by_key(|hint| hint.rank);
                let hint_cols = first_hint.map_or(0, |hint| self.hint_width(hint));
                let query_cols = QUERY_COLS.min(area.cols.saturating_sub(hint_cols));
                let shown_cols = if filter.query.text().is_empty() {
                    width(self.locale.text("list.filter"))
                } else {
                    0
                };
                let has_room = end + shown_cols + 1 < area.x + query_cols;
                if has_room && self.dialog.config.settings.footer_hints {
                    self.put_hints(
                        Rect {
                            x: area.x + query_cols,
                            cols: area.cols - query_cols,
                            ..area
                        },
                        hints,
                    );
                }
            }
            None if self.dialog.config.settings.footer_hints || self.dialog.is_collapsed() => {
                self.put_hints(area, hints);
            }
            None => {}
        }
    }

    fn hint_width(&self, hint: &Hint) -> usize {
        width(&hint.key) + 1 + width(self.locale.text(hint.word))
    }

    fn put_hints(&mut self, area: Rect, hints: &[Hint]) {
        let gap = if self.is_narrow() {
            "  ".to_owned()
        } else {
            format!(" {} ", self.glyphs.separator)
        };
        let mut by_rank: Vec<&Hint> = hints.iter().collect();
        by_rank.sort_by_key(|hint| hint.rank);
        let mut room = area.cols + width(&gap);
        let most_useful = by_rank.first().map(|hint| hint.word);
        by_rank.retain(|hint| {
            let left = room.checked_sub(self.hint_width(hint) + width(&gap));
            let is_kept = left.is_some() || Some(hint.word) == most_useful;
            room = if is_kept { left.unwrap_or(0) } else { room };
            is_kept
        });
        let mut x = area.x;
        for hint in hints
            .iter()
            .filter(|hint| by_rank.iter().any(|kept| std::ptr::eq(*kept, *hint)))
        {
            if x > area.x {
                x = self.grid.put(x, area.y, area.right(), &gap, Role::Muted);
            }
            x = self.grid.put(
                x,
                area.y,
                area.right(),
                &hint.key,
                if self.lean { Role::Muted } else { Role::Key },
            );
            x = self.grid.put(
                x + 1,
                area.y,
                area.right(),
                self.locale.text(hint.word),
                Role::Muted,
            );
        }
    }
}
