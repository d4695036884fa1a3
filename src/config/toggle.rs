//! The settings that the settings screen can change.

use serde_json::{Map, Value};

use super::{ConfirmCancel, LANGUAGES, Settings, THEMES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Toggle {
    AutoSubmit,
    ConfirmCancel,
    DoublePressReview,
    SingleAsMulti,
    FooterHints,
    Notify,
    Mouse,
    Theme,
    Language,
    Reset,
}

impl Toggle {
    /// Each with its key in the settings file.
    pub const ALL: [(Self, &'static str); 10] = [
        (Self::AutoSubmit, "auto_submit"),
        (Self::ConfirmCancel, "confirm_cancel"),
        (Self::DoublePressReview, "double_press_review"),
        (Self::SingleAsMulti, "single_as_multi"),
        (Self::FooterHints, "footer_hints"),
        (Self::Notify, "notify"),
        (Self::Mouse, "mouse"),
        (Self::Theme, "theme"),
        (Self::Language, "language"),
        (Self::Reset, "reset"),
    ];

    pub fn value(self, settings: &Settings) -> Value {
        match self {
            Self::AutoSubmit => settings.auto_submit.into(),
            Self::ConfirmCancel => match settings.confirm_cancel {
                ConfirmCancel::Always => "always".into(),
                ConfirmCancel::Dirty => "dirty".into(),
                ConfirmCancel::Never => "never".into(),
            },
            Self::DoublePressReview => settings.double_press_review.into(),
            Self::SingleAsMulti => settings.single_as_multi.into(),
            Self::FooterHints => settings.footer_hints.into(),
            Self::Notify => settings.notify.into(),
            Self::Mouse => settings.mouse.into(),
            Self::Theme => settings.theme.clone().into(),
            Self::Language => settings.language.as_deref().unwrap_or("auto").into(),
            Self::Reset => Value::Null,
        }
    }

    /// The key with its next value; `None` for the reset.
    pub(super) fn next(self, settings: &Settings) -> Option<Map<String, Value>> {
        let value = self.value(settings);
        let cycle: Vec<Value> = match self {
            Self::Reset => return None,
            Self::ConfirmCancel => ["always", "dirty", "never"].map(Value::from).into(),
            Self::Theme => THEMES.iter().map(|theme| theme.0.into()).collect(),
            Self::Language => ["auto"]
                .into_iter()
                .chain(LANGUAGES.iter().map(|language| language.0))
                .map(Value::from)
                .collect(),
            _ => vec![false.into(), true.into()],
        };
        let next = cycle
            .iter()
            .position(|known| *known == value)
            .map_or(0, |at| (at + 1) % cycle.len());
        Some(Map::from_iter([(
            Self::ALL[self as usize].1.to_owned(),
            cycle[next].clone(),
        )]))
    }
}
