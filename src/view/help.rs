//! The `?` screen: the keys as the keymap has them, and the settings.

use serde_json::Value;

use super::Painter;
use super::footer::Status;
use super::window::{Item, Window};
use crate::config::{Context, Toggle};
use crate::dialog::{Anchor, Extent, Hit, Mode};
use crate::input::Action;
use crate::screen::Rect;
use crate::style::Role;
use crate::text::{Line, width};

const KEY_COLS: usize = 22;
const MOST_ROWS: usize = 100;

impl Painter<'_> {
    pub(super) fn help(&mut self) {
        let notice = self.notice_lines();
        let (mut body, footer) = self.full_page(notice.len().max(1).min(self.space.size.rows / 2));
        let focus = if let Mode::Settings { focus } = self.dialog.mode() {
            Some(focus)
        } else {
            None
        };
        if body.rows > 2 {
            let (bar, mut x) = (body.split_top(1), body.x);
            for (tab, key) in ["help.keys", "help.settings"].into_iter().enumerate() {
                let chip = self.tab_chip(
                    self.locale.text(key),
                    None,
                    usize::from(focus.is_some()) == tab,
                );
                let end = self.grid.put_line(x, bar.y, bar.right(), &chip, 0);
                self.measures.hits.push((
                    Rect {
                        x,
                        cols: end - x,
                        ..bar
                    },
                    Hit::Tab(tab),
                ));
                x = end;
            }
            self.rule(body.split_top(usize::from(body.rows > 8)));
        }
        let status = match focus {
            Some(focus) => self.settings(body, focus),
            None => self.keys(body),
        };
        let hints = self.hints(&[
            (
                focus.is_some(),
                Context::Settings,
                Action::Toggle,
                "hint.change",
                1,
            ),
            (
                true,
                Context::Settings,
                Action::NextTab,
                if focus.is_some() {
                    "hint.keys"
                } else {
                    "hint.settings"
                },
                2,
            ),
            (true, Context::Settings, Action::Close, "hint.close", 0),
        ]);
        self.footer(footer, &notice, &hints, status);
    }

    fn keys(&mut self, area: Rect) -> Status {
        let (keymap, locale, ellipsis) = (
            &self.dialog.config.settings.keys,
            self.locale,
            self.glyphs.ellipsis,
        );
        let (mut page, size) = (Item::default(), (area.cols, MOST_ROWS));
        let notes_differ = keymap
            .bindings(Context::Note)
            .ne(keymap.bindings(Context::Editor));
        let contexts = [
            Context::List,
            Context::Global,
            Context::Review,
            Context::Editor,
            Context::Note,
            Context::Reader,
        ];
        for context in contexts
            .into_iter()
            .filter(|context| *context != Context::Note || notes_differ)
        {
            page.lines
                .extend((!page.lines.is_empty()).then(Line::default));
            page.add_text(
                Line::default(),
                locale.text(&format!("context.{}", context.name())),
                Role::Heading.into(),
                size,
                ellipsis,
            );
            let fixed = match context {
                Context::List => Some(("1-9", "action.digits")),
                Context::Review => Some(("1, 2, 3", "action.endings")),
                Context::Editor => Some(("@", "action.complete")),
                _ => None,
            };
            let bound = keymap
                .bindings(context)
                .filter(|(action, keys)| !keys.is_empty() && self.is_offered(*action));
            let bound = bound.map(|(action, keys)| {
                (
                    keys.iter()
                        .map(ToString::to_string)
                        .collect::<Vec<_>>()
                        .join(", "),
                    format!("action.{}", action.name()),
                )
            });
            for (keys, about) in
                bound.chain(fixed.map(|(keys, about)| (keys.to_owned(), about.to_owned())))
            {
                let key_cols = if area.cols >= 76 {
                    KEY_COLS + 14
                } else if area.cols >= 50 {
                    KEY_COLS
                } else {
                    0
                };
                let lead = if width(&keys) < key_cols {
                    Line::styled(&keys, Role::Key)
                        .then(&" ".repeat(key_cols - width(&keys)), Role::Text)
                } else {
                    page.add_text(Line::default(), &keys, Role::Key.into(), size, ellipsis);
                    Line::spaces(key_cols.max(2).min(area.cols / 2))
                };
                page.add_text(lead, locale.text(&about), Role::Text.into(), size, ellipsis);
            }
        }
        let offset = if let Mode::Keys { offset } = self.dialog.mode() {
            offset
        } else {
            0
        };
        let extent = Extent::new(offset, area.rows, page.lines.len());
        self.grid.put_lines(area, &page.lines[extent.offset..], 0);
        self.measures.reader = extent;
        Status {
            arrow: self
                .glyphs
                .more(extent.has_more_before(), extent.has_more_after()),
            ..Status::default()
        }
    }

    fn is_offered(&self, action: Action) -> bool {
        match action {
            Action::OptionNote | Action::QuestionNote | Action::FormNote => {
                self.dialog.features().notes
            }
            Action::SwitchKind => self.dialog.features().switch_kind,
            _ => true,
        }
    }

    fn settings(&mut self, mut area: Rect, focus: usize) -> Status {
        let (config, ellipsis) = (&self.dialog.config, self.glyphs.ellipsis);
        let window = Window::new(
            Toggle::ALL.len(),
            focus,
            Anchor::default(),
            area.rows,
            |position| {
                let (toggle, key) = Toggle::ALL[position];
                let name = self.locale.text(&format!("setting.{key}")).to_owned();
                let mut lead = self.pointer(position == focus);
                let text = match toggle.value(&config.settings) {
                    Value::Bool(on) => {
                        lead.push(
                            if on { "[x] " } else { "[ ] " },
                            if on { Role::Chosen } else { Role::Muted },
                        );
                        name
                    }
                    value => {
                        lead.pad(4 * self.margin());
                        match (toggle, value.as_str()) {
                            (Toggle::ConfirmCancel, Some(when)) => {
                                format!("{name}: {}", self.locale.text(&format!("when.{when}")))
                            }
                            (_, Some(value)) => format!("{name}: {value}"),
                            (_, None) => name,
                        }
                    }
                };
                let mut item = Item {
                    hit: Some(Hit::Setting(position)),
                    ..Item::default()
                };
                item.add_text(
                    lead,
                    &text,
                    self.focus_ink(position == focus, Role::Text),
                    (area.cols, area.rows),
                    ellipsis,
                );
                item
            },
        );
        self.measures.visible = self.window(&window, area, true);
        area.split_top(
            self.measures
                .hits
                .last()
                .map_or(0, |(last, _)| last.y + last.rows + 1 - area.y),
        );
        let mut rest = Item::default();
        let file = config.file.iter().map(|file| {
            (
                self.locale.fill("help.file", &[("path", &file.display())]),
                Role::Muted,
            )
        });
        for (text, role) in file.chain(
            config
                .warnings
                .iter()
                .map(|warning| (warning.clone(), Role::Warning)),
        ) {
            rest.add_text(
                Line::default(),
                &text,
                role.into(),
                (area.cols, area.rows.saturating_sub(rest.lines.len())),
                ellipsis,
            );
        }
        self.grid.put_lines(area, &rest.lines, 0);
        Status {
            arrow: self.glyphs.more(window.more_above, window.more_below),
            ..Status::default()
        }
    }
}
