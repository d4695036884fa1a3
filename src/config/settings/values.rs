//! The settings, and how one file's keys are laid over them.

use serde::Deserialize;
use serde_json::Value;

use super::pi::PiSettings;
use super::wording::Wording;
use crate::config::file::Object;
use crate::config::keys::keymap::Keymap;
use crate::config::problems::{parse_value, unknown};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ConfirmCancel {
    Always,
    /// Only once something has been entered.
    Dirty,
    Never,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Channel {
    Bell,
    Osc9,
    Osc777,
}

/// Declares each setting once: its key in the file is its name here.
macro_rules! settings {
    ($($name:ident: $type:ty = $default:expr,)*) => {
        #[derive(Clone, Debug)]
        pub struct Settings {
            $(pub $name: $type,)*
            pub keys: Keymap,
            pub tool: Wording,
            pub pi: PiSettings,
        }

        impl Default for Settings {
            fn default() -> Self {
                Self {
                    $($name: $default,)*
                    keys: Keymap::default(),
                    tool: Wording::default(),
                    pi: PiSettings::default(),
                }
            }
        }

        /// The keys that hold one value, and no section.
        const PLAIN_KEYS: &[&str] = &[$(stringify!($name)),*];

        impl Settings {
            /// Null leaves a setting as it is.
            fn set_plain(&mut self, key: &str, value: &Value) -> Result<(), String> {
                match key {
                    $(stringify!($name) => {
                        if !value.is_null() {
                            self.$name = parse_value(value)
                                .map_err(|problem| format!("`{key}`: {problem}"))?;
                        }
                        Ok(())
                    })*
                    _ => Err(unknown("key", key, PLAIN_KEYS.iter().copied().chain(SECTIONS))),
                }
            }
        }
    };
}

settings! {
    auto_submit: bool = false,
    confirm_cancel: ConfirmCancel = ConfirmCancel::Always,
    double_press_review: bool = true,
    single_as_multi: bool = false,
    footer_hints: bool = true,
    mouse: bool = false,
    notify: bool = true,
    notify_channels: Vec<Channel> = vec![Channel::Bell],
    notify_command: Option<String> = None,
    open_command: Vec<String> = Vec::new(),
    side_by_side_width: usize = 88,
    esc_delay_ms: u16 = 50,
    type_ahead_ms: u16 = 300,
    timeout_ms: u64 = 0,
    language: Option<String> = None,
    theme: String = "default".to_owned(),
    ascii: bool = false,
    lean: bool = false,
    keep_days: u16 = 90,
}

const SECTIONS: [&str; 3] = ["keys", "tool", "pi"];

/// Whose settings these are. A project's may not set everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    User,
    Project,
}

/// Whether "reset to defaults" removes this key.
pub fn is_reset(key: &str) -> bool {
    // Resetting how long records are kept could delete some.
    (PLAIN_KEYS.contains(&key) && key != "keep_days") || key == "keys"
}

impl Settings {
    /// Takes every sound key, and returns what is wrong with the others.
    pub(in crate::config) fn apply(&mut self, keys: &Object, author: Author) -> Vec<String> {
        let is_project = author == Author::Project;
        let mut problems = Vec::new();
        for (key, value) in keys {
            match key.as_str() {
                "version" | "$schema" => {}
                "keep_days" if is_project => problems.push(format!(
                    "`{key}` is ignored: the store is not a project's to prune"
                )),
                "notify_command" | "open_command" if is_project => problems.push(format!(
                    "`{key}` is ignored: a project can't name a command"
                )),
                "pi" => problems.extend(self.pi.apply(value)),
                "tool" => problems.extend(self.tool.apply(value)),
                "keys" => problems.extend(self.keys.apply(value)),
                _ => {
                    if let Err(problem) = self.set_plain(key, value) {
                        problems.push(problem);
                    }
                }
            }
        }
        problems
    }
}
