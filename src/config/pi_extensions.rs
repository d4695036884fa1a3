//! The settings of the pi extensions that asktty replaces, put into our terms. Their files are only ever read.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::file::{self, Layer, Object};
use super::paths::{config_dir, home, variable};

pub fn pi_agent_dir() -> Option<PathBuf> {
    let Some(folder) = variable("PI_CODING_AGENT_DIR") else {
        return Some(home()?.join(".pi/agent"));
    };
    if let Some(in_home) = folder.strip_prefix("~/")
        && let Some(home) = home()
    {
        return Some(home.join(in_home));
    }
    Some(folder.into())
}

/// Lowest first. `trusts_project` is pi's own word on the working directory.
pub fn inherited_layers(trusts_project: bool) -> Vec<Layer> {
    let agent = pi_agent_dir().unwrap_or_default();
    let rpiv_file = config_dir()
        .unwrap_or_default()
        .with_file_name("rpiv-ask-user-question/config.json");
    let mut layers = vec![
        file_layer(&agent.join("extensions/eko24ive-pi-ask.json"), from_geoqiao),
        file_layer(&rpiv_file, from_rpiv),
        file_layer(&agent.join("pi-ask/config.json"), from_qmahyar_user),
    ];
    if trusts_project {
        let project_file = Path::new(".pi/pi-ask/config.json");
        layers.push(file_layer(project_file, from_qmahyar_project));
    }
    layers.extend(pi9_variable_layer());
    layers
}

fn file_layer(path: &Path, translate: fn(&Value) -> Value) -> Layer {
    let ours = file::read_object(path).map(|theirs| {
        if theirs.is_empty() {
            return Object::new();
        }
        match translate(&Value::Object(theirs)) {
            Value::Object(ours) => ours,
            _ => Object::new(),
        }
    });
    (path.display().to_string(), ours)
}

fn pi9_variable_layer() -> Option<Layer> {
    const NAME: &str = "PI9_ASK_TIMEOUT_MS";
    let text = variable(NAME)?;
    let timeout = match text.trim().parse::<u64>() {
        Ok(milliseconds) => Value::from(milliseconds),
        // The settings will say what is wrong with it.
        Err(_) => Value::from(text),
    };
    let ours = Object::from_iter([("timeout_ms".to_owned(), timeout)]);
    Some((NAME.to_owned(), Ok(ours)))
}

/// The deadline that @pi9/ask's own file gives a form with `timeout: true`.
pub fn pi9_timeout_ms() -> Option<u64> {
    let theirs = file::read_object(&pi_agent_dir()?.join("ask/settings.json")).ok()?;
    file::whole_number(theirs.get("timeoutMs")?)
}

fn from_rpiv(theirs: &Value) -> Value {
    let guidance = &theirs["guidance"];
    json!({
        "keys": {"global": {"collapse": theirs["collapseKey"]}},
        "tool": {"snippet": guidance["promptSnippet"], "guidance": guidance["promptGuidelines"]},
    })
}

fn from_geoqiao(theirs: &Value) -> Value {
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
        .map(|models| models.iter().filter_map(geoqiao_model).collect());
    json!({
        "auto_submit": behaviour["autoSubmitWhenAnsweredWithoutNotes"],
        "confirm_cancel": confirm_cancel,
        "double_press_review": behaviour["doublePressReviewShortcuts"],
        "single_as_multi": behaviour["presentSingleAsMulti"],
        "footer_hints": behaviour["showFooterHints"],
        "notify": theirs["notifications"]["enabled"],
        "notify_channels": channel_names,
        "notify_command": command,
        "keys": geoqiao_keys(&theirs["keymaps"]),
        "pi": {
            "answer_models": models,
            "answer_timeout_ms": answer["extractionTimeoutMs"],
            "answer_retries": answer["extractionRetries"],
        },
    })
}

fn geoqiao_model(model: &Value) -> Option<String> {
    let provider = model["provider"].as_str()?;
    let id = model["id"].as_str()?;
    Some(format!("{provider}/{id}"))
}

fn geoqiao_keys(keymaps: &Value) -> Value {
    if !keymaps.is_object() {
        return json!({});
    }
    let mut keymaps = keymaps.clone();
    // There Ctrl+C closes the settings, and here it always cancels.
    if let Some(Value::Array(keys)) = keymaps.pointer_mut("/settingsModal/close") {
        keys.retain(|key| key != "ctrl+c");
    }
    keymaps
}

fn qmahyar_prompts(theirs: &Value) -> &Value {
    &theirs["ask-user"]["tools"]["ask_user"]["promptSurface"]
}

fn from_qmahyar_user(theirs: &Value) -> Value {
    match &qmahyar_prompts(theirs)["$reset"] {
        Value::Array(reset_names) => from_qmahyar(theirs, reset_names),
        _ => from_qmahyar(theirs, &[]),
    }
}

/// In a project's file, `$reset` goes back to what the user's file left, which is where it starts anyway.
fn from_qmahyar_project(theirs: &Value) -> Value {
    from_qmahyar(theirs, &[])
}

fn from_qmahyar(theirs: &Value, reset_names: &[Value]) -> Value {
    let prompts = qmahyar_prompts(theirs);
    let edit = |name: &str| {
        let resets = reset_names.iter().any(|reset| reset == name);
        json!({"reset": resets, "replace": prompts[name]})
    };
    let mut guidance = edit("promptGuidelines");
    guidance["prepend"] = prompts["prependPromptGuidelines"].clone();
    guidance["append"] = prompts["appendPromptGuidelines"].clone();
    let channels = match theirs["ask-user"]["bell"] {
        Value::Bool(true) => json!(["bell"]),
        Value::Bool(false) => json!([]),
        _ => Value::Null,
    };
    json!({
        "notify_channels": channels,
        "tool": {
            "description": edit("description"),
            "snippet": edit("promptSnippet"),
            "guidance": guidance,
        },
    })
}
