//! The `?` screen, with a tab for the keys and a tab for the settings.

use super::Measures;
use super::movement::ListBounds;
use crate::config::Toggle;
use crate::input::Action;

/// The tab that is open, and where the person is in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelpScreen {
    Keys {
        offset: usize,
    },
    /// `focus` is a position in `Toggle::ALL`.
    Settings {
        focus: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum HelpOutcome {
    StillOpen,
    /// The person asked to change this setting.
    Toggled(Toggle),
    Closed,
}

impl HelpScreen {
    pub(super) const KEYS: Self = Self::Keys { offset: 0 };
    pub(super) const SETTINGS: Self = Self::Settings { focus: 0 };

    /// The top of the tab at this position in the tab bar.
    pub(super) fn at_tab(tab: usize) -> Self {
        if tab == 0 { Self::KEYS } else { Self::SETTINGS }
    }

    /// The position of the open tab in the tab bar.
    pub fn tab(self) -> usize {
        match self {
            Self::Keys { .. } => 0,
            Self::Settings { .. } => 1,
        }
    }

    pub(super) fn handle(&mut self, action: Action, measures: &Measures) -> HelpOutcome {
        match (action, &mut *self) {
            (Action::Close, _) => return HelpOutcome::Closed,
            (Action::NextTab | Action::PreviousTab, Self::Keys { .. }) => *self = Self::SETTINGS,
            (Action::NextTab | Action::PreviousTab, Self::Settings { .. }) => *self = Self::KEYS,
            (Action::Toggle, Self::Settings { focus }) => {
                let (toggle, _) = Toggle::ALL[*focus];
                return HelpOutcome::Toggled(toggle);
            }
            (_, Self::Keys { offset }) => *offset = measures.keys.scrolled(action),
            (_, Self::Settings { focus }) => {
                let bounds = ListBounds {
                    count: Toggle::ALL.len(),
                    last: Toggle::ALL.len() - 1,
                    page: measures.list_page(),
                };
                if let Some(position) = bounds.moved(*focus, action) {
                    *focus = position;
                }
            }
        }
        HelpOutcome::StillOpen
    }
}
