//! The file of @geoqiao/pi-ask, in each of its schemas.

use serde_json::{Value, json};

use super::files::{file_layers, in_agent_dir};
use crate::config::file::Layer;
use crate::input::Key;

pub const ANSWER_MODELS: [&str; 3] = [
    "openai-codex/gpt-5.4-mini",
    "github-copilot/gpt-5.4-mini",
    "anthropic/claude-haiku-4-5",
];

/// The keys that it writes to its file unasked: each context and action, with its keys parted by spaces.
const DEFAULT_KEYS: [(&str, &str, &str); 28] = [
    ("global", "dismiss", "ctrl+c"),
    ("global", "settings", "?"),
    ("main", "confirm", "enter"),
    ("main", "cancel", "esc"),
    ("main", "toggle", "space"),
    ("main", "changeQuestionType", "t"),
    ("main", "nextTab", "tab right"),
    ("main", "previousTab", "shift+tab left"),
    ("main", "nextOption", "down"),
    ("main", "previousOption", "up"),
    ("main", "optionNote", "n"),
    ("main", "questionNote", "shift+n"),
    ("editor", "submit", "enter"),
    ("editor", "close", "esc"),
    ("editor", "nextTabWhenEmpty", "tab right"),
    ("editor", "previousTabWhenEmpty", "shift+tab left"),
    ("editor", "nextOptionWhenEmpty", "down"),
    ("editor", "previousOptionWhenEmpty", "up"),
    ("noteEditor", "save", "enter"),
    ("noteEditor", "close", "esc"),
    ("noteEditor", "nextTabWhenEmpty", "tab right"),
    ("noteEditor", "previousTabWhenEmpty", "shift+tab left"),
    ("noteEditor", "nextOptionWhenEmpty", "down"),
    ("noteEditor", "previousOptionWhenEmpty", "up"),
    ("settingsModal", "close", "esc ?"),
    ("settingsModal", "nextOption", "down"),
    ("settingsModal", "previousOption", "up"),
    ("settingsModal", "toggle", "enter space"),
];

pub fn layers() -> Vec<Layer> {
    let mut path = in_agent_dir("extensions/eko24ive-pi-ask.json");
    if !path.exists() {
        path = in_agent_dir("eko24ive-pi-ask.json");
    }
    file_layers(&path, |theirs, _| translate(theirs))
}

fn translate(theirs: &Value) -> Value {
    let behaviour = &theirs["behaviour"];
    let answer = &theirs["answer"];
    let confirm_cancel = match behaviour["confirmDismissWhenDirty"] {
        Value::Bool(true) => Some("dirty"),
        Value::Bool(false) => Some("never"),
        _ => None,
    };
    // A channel is either a name or an object with a command.
    let channels = theirs["notifications"]["channels"].as_array();
    let channel_names: Option<Vec<&str>> =
        channels.map(|channels| channels.iter().filter_map(Value::as_str).collect());
    let commands: Vec<&str> = channels
        .into_iter()
        .flatten()
        .filter_map(|channel| channel["command"].as_str())
        .collect();
    let command = (!commands.is_empty()).then(|| commands.join("\n"));
    let models: Option<Vec<String>> = answer["extractionModels"]
        .as_array()
        .map(|models| models.iter().filter_map(model_name).collect());
    json!({
        "auto_submit": behaviour["autoSubmitWhenAnsweredWithoutNotes"],
        "confirm_cancel": confirm_cancel,
        "double_press_review": behaviour["doublePressReviewShortcuts"],
        "single_as_multi": behaviour["presentSingleAsMulti"],
        "footer_hints": behaviour["showFooterHints"],
        "notify": theirs["notifications"]["enabled"],
        "notify_channels": channel_names,
        "notify_command": command,
        "keys": chosen_keys(&theirs["keymaps"]),
        "pi": {
            "answer_models": models,
            "answer_timeout_ms": answer["extractionTimeoutMs"],
            "answer_retries": answer["extractionRetries"],
        },
    })
}

fn model_name(model: &Value) -> Option<String> {
    let provider = model["provider"].as_str()?;
    let id = model["id"].as_str()?;
    Some(format!("{provider}/{id}"))
}

/// The bindings that the person changed. The others would only take away keys of ours, such as `j` and `k`.
fn chosen_keys(keymaps: &Value) -> Value {
    let Some(entries) = keymaps.as_object() else {
        return json!({});
    };
    let mut keymaps = if entries.values().any(Value::is_object) {
        keymaps.clone()
    } else {
        by_context(keymaps)
    };
    // There Ctrl+C closes the settings, and here it always cancels.
    if let Some(Value::Array(keys)) = keymaps.pointer_mut("/settingsModal/close") {
        keys.retain(|key| key != "ctrl+c");
    }
    for context in ["global", "main", "editor", "settingsModal"] {
        unset_defaults(&mut keymaps, context);
    }
    // Our notes follow the editor's keys, so where those were changed a note's defaults must be stated.
    let editor = keymaps["editor"].as_object();
    if editor.is_none_or(|actions| actions.values().all(Value::is_null)) {
        unset_defaults(&mut keymaps, "noteEditor");
    }
    keymaps
}

/// Up to schema 3, one key served an action in every context.
fn by_context(flat: &Value) -> Value {
    json!({
        "global": {"dismiss": flat["dismiss"]},
        "main": {
            "confirm": flat["confirm"],
            "cancel": flat["cancel"],
            "toggle": flat["toggle"],
            "optionNote": flat["optionNote"],
            "questionNote": flat["questionNote"],
        },
        "editor": {"submit": flat["confirm"], "close": flat["cancel"]},
    })
}

fn unset_defaults(keymaps: &mut Value, wanted_context: &str) {
    for (context, action, default) in DEFAULT_KEYS {
        if context == wanted_context
            && let Some(bound) = keymaps.pointer_mut(&format!("/{context}/{action}"))
            && is_same_keys(bound, default)
        {
            *bound = Value::Null;
        }
    }
}

fn is_same_keys(bound: &Value, default: &str) -> bool {
    let notations = match bound {
        Value::Array(list) => list.as_slice(),
        single => std::slice::from_ref(single),
    };
    let keys = notations
        .iter()
        .map(|notation| Key::parse(notation.as_str()?));
    keys.eq(default.split(' ').map(Key::parse))
}
