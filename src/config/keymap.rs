//! Keys to actions, per context. Hints and the keys screen are derived from it.

use serde_json::Value;

use super::bindings::{defaults, yields_quietly};
use super::settings::unknown;
use crate::dialect::same_word;
use crate::input::{Action, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Context {
    Global,
    List,
    Editor,
    Note,
    Review,
    Reader,
    Settings,
}

impl Context {
    pub const ALL: [Self; 7] = [
        Self::Global,
        Self::List,
        Self::Editor,
        Self::Note,
        Self::Review,
        Self::Reader,
        Self::Settings,
    ];

    pub fn name(self) -> &'static str {
        [
            "global", "list", "editor", "note", "review", "reader", "settings",
        ][self as usize]
    }

    fn is_editor(self) -> bool {
        matches!(self, Self::Editor | Self::Note)
    }
}

/// The sections of `keys`, in the order they are applied, with the contexts that each sets.
/// Some are the names that other tools use.
const SECTIONS: [(&str, &[Context]); 10] = [
    ("global", &[Context::Global]),
    ("main", &[Context::List, Context::Review]),
    ("list", &[Context::List]),
    ("review", &[Context::Review]),
    ("editor", &[Context::Editor, Context::Note]),
    ("note_editor", &[Context::Note]),
    ("note", &[Context::Note]),
    ("reader", &[Context::Reader]),
    ("settings_modal", &[Context::Settings]),
    ("settings", &[Context::Settings]),
];

const ACTION_ALIASES: [(&str, Action); 7] = [
    ("next_option", Action::Down),
    ("previous_option", Action::Up),
    ("next_option_when_empty", Action::DownWhenEmpty),
    ("previous_option_when_empty", Action::UpWhenEmpty),
    ("change_question_type", Action::SwitchKind),
    ("submit", Action::Accept),
    ("save", Action::Accept),
];

#[derive(Clone, Debug)]
struct Binding {
    action: Action,
    keys: Vec<Key>,
    is_rebound: bool,
}

#[derive(Clone, Debug)]
pub struct Keymap {
    contexts: [Vec<Binding>; Context::ALL.len()],
}

impl Default for Keymap {
    fn default() -> Self {
        let binding = |(action, keys): &(Action, &str)| Binding {
            action: *action,
            keys: keys.split(' ').filter_map(Key::parse).collect(),
            is_rebound: false,
        };
        Self {
            contexts: Context::ALL.map(|context| {
                defaults(context)
                    .iter()
                    .copied()
                    .flatten()
                    .map(binding)
                    .collect()
            }),
        }
    }
}

impl Keymap {
    pub fn action(&self, context: Context, key: Key) -> Option<Action> {
        self.actions(context, key)
            .find(|action| !action.needs_empty_editor())
    }

    pub fn action_when_empty(&self, context: Context, key: Key) -> Option<Action> {
        self.actions(context, key)
            .find(|action| action.needs_empty_editor())
    }

    fn actions(&self, context: Context, key: Key) -> impl Iterator<Item = Action> {
        self.bindings(context)
            .filter(move |(_, keys)| keys.contains(&key))
            .map(|(action, _)| action)
    }

    pub fn bindings(&self, context: Context) -> impl Iterator<Item = (Action, &[Key])> {
        self.contexts[context as usize]
            .iter()
            .map(|binding| (binding.action, binding.keys.as_slice()))
    }

    /// Every key of an action, the one to show first.
    pub fn keys(&self, context: Context, action: Action) -> &[Key] {
        let binding = self.contexts[context as usize]
            .iter()
            .find(|binding| binding.action == action);
        binding.map_or(&[], |binding| &binding.keys)
    }

    /// Whether the settings have given this key a use of their own choosing.
    pub fn is_rebound(&self, context: Context, key: Key) -> bool {
        self.contexts[context as usize]
            .iter()
            .any(|binding| binding.is_rebound && binding.keys.contains(&key))
    }

    /// A key with a code of its own acts as it would on an older terminal, unless it is bound itself.
    pub fn resolve(&self, context: Context, key: Key) -> Key {
        let legacy = key.as_legacy();
        let is_bound = |context: Context| self.actions(context, key).next().is_some();
        if legacy == key || is_bound(context) || is_bound(Context::Global) {
            key
        } else {
            legacy
        }
    }

    /// Lays the `keys` of a settings file over the map, and returns what is wrong with them.
    pub(super) fn apply(&mut self, keys: &Value) -> Vec<String> {
        let Some(sections) = keys.as_object() else {
            return vec!["`keys`: wanted an object of contexts".to_owned()];
        };
        let (mut problems, mut rebound) = (Vec::new(), Vec::new());
        for name in sections
            .keys()
            .filter(|name| !SECTIONS.iter().any(|known| same_word(name, known.0)))
        {
            problems.push(format!(
                "`keys`: {}",
                unknown(
                    "context",
                    name,
                    Context::ALL.iter().map(|context| context.name())
                )
            ));
        }
        for (known, contexts) in SECTIONS {
            for (section, actions) in sections.iter().filter(|(name, _)| same_word(name, known)) {
                let Some(actions) = actions.as_object() else {
                    problems.push(format!("`keys.{section}`: wanted an object of actions"));
                    continue;
                };
                for (name, value) in actions.iter().filter(|(_, value)| !value.is_null()) {
                    match self.rebind(contexts, name, value) {
                        Ok(action) => {
                            rebound.extend(contexts.iter().map(|context| (*context, action)));
                        }
                        Err(problem) => {
                            problems.push(format!("`keys.{section}.{name}`: {problem}"));
                        }
                    }
                }
            }
        }
        // Clashes are settled last, so that two actions can swap their keys.
        rebound
            .into_iter()
            .for_each(|(context, action)| self.settle_clashes(context, action, &mut problems));
        problems
    }

    fn rebind(
        &mut self,
        contexts: &[Context],
        name: &str,
        value: &Value,
    ) -> Result<Action, String> {
        let own = || {
            self.bindings(contexts[0])
                .map(|(action, _)| (action.name(), action))
        };
        let aliases = ACTION_ALIASES
            .into_iter()
            .filter(|alias| own().any(|known| known.1 == alias.1));
        let Some((_, action)) = own().chain(aliases).find(|known| same_word(name, known.0)) else {
            return Err(unknown("action", name, own().map(|known| known.0)));
        };
        let mut keys = Vec::new();
        for notation in value
            .as_array()
            .map_or(std::slice::from_ref(value), Vec::as_slice)
        {
            let notation = notation
                .as_str()
                .ok_or("wanted a key, a list of keys, or \"off\"")?;
            match Key::parse(notation) {
                None if notation.eq_ignore_ascii_case("off") => {}
                None => {
                    return Err(format!(
                        "`{notation}` is no key; write keys like `ctrl+k`, `shift+tab` or `x`"
                    ));
                }
                Some(key) if key.digit().is_some() || key.text() == Some('@') => {
                    return Err(format!("`{key}` can't be rebound"));
                }
                Some(key)
                    if key.text().is_some()
                        && contexts[0].is_editor()
                        && !action.needs_empty_editor() =>
                {
                    return Err(format!("`{key}` could then no longer be typed"));
                }
                Some(key) => keys.push(key),
            }
        }
        for context in contexts {
            let bindings = self.contexts[*context as usize].iter_mut();
            for binding in bindings.filter(|binding| binding.action == action) {
                binding.keys.clone_from(&keys);
                binding.is_rebound = true;
            }
        }
        Ok(action)
    }

    /// A rebound action takes its keys from any other that they would reach.
    fn settle_clashes(&mut self, context: Context, action: Action, problems: &mut Vec<String>) {
        let keys = self
            .bindings(context)
            .find(|binding| binding.0 == action)
            .map_or(Vec::new(), |found| found.1.to_vec());
        for key in keys {
            let overlaps = |other: &Context| {
                let is_typed_text =
                    key.text().is_some() && (context.is_editor() || other.is_editor());
                *other == context
                    || ((context == Context::Global || *other == Context::Global) && !is_typed_text)
            };
            for other in Context::ALL.into_iter().filter(overlaps) {
                for rival in &mut self.contexts[other as usize] {
                    let shares_fairly = other == context
                        && rival.action.needs_empty_editor() != action.needs_empty_editor();
                    // The key that opens the settings closes them too.
                    let agrees = (context, action, rival.action)
                        == (Context::Settings, Action::Close, Action::Settings);
                    if rival.action != action
                        && rival.keys.contains(&key)
                        && !shares_fairly
                        && !agrees
                    {
                        rival.keys.retain(|held| *held != key);
                        if yields_quietly(other, rival.action, key) {
                            continue;
                        }
                        let (winner, loser) = (action.name(), rival.action.name());
                        let (here, there) = (context.name(), other.name());
                        problems.push(format!(
                            "`{key}` is bound to both `{here}.{winner}` and `{there}.{loser}`; the first gets it"
                        ));
                    }
                }
            }
        }
    }
}
