//! The tmux key that brings back forms whose popups were closed.
//!
//! Each such form adds its id to a tmux option. The key replaces the whole list with the window where it was pressed.

use super::command::run;

const OPTION: &str = "@asktty-later";
pub const FORMAT: &str = "#{@asktty-later}";
/// Behind the prefix. tmux itself binds neither.
const KEYS: [&str; 2] = ["a", "A"];

/// The option's words.
#[derive(Debug)]
pub struct Recall(Vec<String>);

impl Recall {
    pub fn parse(value: &str) -> Self {
        Self(value.split_whitespace().map(str::to_owned).collect())
    }

    pub fn is_listed(&self, id: &str) -> bool {
        self.0.iter().any(|word| word == id)
    }

    /// Where the key was pressed last.
    pub fn window(&self) -> Option<String> {
        self.0.first().filter(|word| word.starts_with('@')).cloned()
    }
}

pub fn add_to_list(id: &str) -> Result<(), String> {
    run(&[&["set-option", "-ga", OPTION, &format!(" {id}")]]).map(drop)
}

/// The key that is bound to it. If there is none yet, one is bound that the person doesn't use.
pub fn key() -> Option<String> {
    let bindings = run(&[&["list-keys", "-T", "prefix"]]).ok()?;
    if let Some(binding) = bindings.lines().find(|line| line.contains(OPTION)) {
        return key_of(binding).map(str::to_owned);
    }
    let taken: Vec<&str> = bindings.lines().filter_map(key_of).collect();
    let key = KEYS.into_iter().find(|key| !taken.contains(key))?;
    let bind = ["bind-key", "-N", "Bring asktty's questions back", key];
    let action = ["set-option", "-gF", OPTION, "#{window_id}"];
    run(&[&[bind, action].concat()]).ok()?;
    Some(key.to_owned())
}

/// From a line such as `bind-key -r -T prefix Up select-pane -U`.
fn key_of(binding: &str) -> Option<&str> {
    let mut words = binding.split_whitespace();
    words.find(|word| *word == "prefix")?;
    let key = words.next()?;
    Some(key.strip_prefix('\\').unwrap_or(key))
}
