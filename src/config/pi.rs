//! The `pi` section of the settings, and the files of the pi extensions that asktty replaces. Those are only ever read.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::settings::typed;
use super::{config_dir, file, home, variable};
use crate::dialect::Dialect;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PiSettings {
    pub dialect: Dialect,
    /// For `/answer`, as `provider/id`. The first that is available is used, else the session's.
    pub answer_models: Vec<String>,
    pub answer_timeout_ms: u32,
    pub answer_retries: u8,
    pub custom_editor: bool,
}

impl Default for PiSettings {
    fn default() -> Self {
        Self {
            dialect: Dialect::Native,
            answer_models: Vec::new(),
            answer_timeout_ms: 30_000,
            answer_retries: 1,
            custom_editor: true,
        }
    }
}

impl PiSettings {
    pub(super) fn apply(&mut self, section: &Value) -> Vec<String> {
        let Some(keys) = section.as_object() else {
            return vec!["`pi`: wanted an object".to_owned()];
        };
        let set = |(key, value): (&String, &Value)| {
            let mut changed = json!(self);
            changed[key] = value.clone();
            typed(&changed)
                .map(|changed| *self = changed)
                .err()
                .map(|problem| format!("`pi.{key}`: {problem}"))
        };
        keys.iter()
            .filter(|(_, value)| !value.is_null())
            .filter_map(set)
            .collect()
    }
}

pub fn pi_agent_dir() -> Option<PathBuf> {
    let set =
        variable("PI_CODING_AGENT_DIR").map(|folder| match folder.strip_prefix("~/").zip(home()) {
            Some((rest, home)) => home.join(rest),
            None => folder.into(),
        });
    set.or_else(|| Some(home()?.join(".pi/agent")))
}

/// A source's name, and what it says in our terms.
pub type Layer = (String, Result<Map<String, Value>, String>);

fn layer(path: &Path, translate: fn(&Value) -> Value) -> Layer {
    let ours = |theirs: Map<String, Value>| {
        if theirs.is_empty() {
            Map::new()
        } else {
            translate(&theirs.into())
                .as_object()
                .cloned()
                .unwrap_or_default()
        }
    };
    (
        path.display().to_string(),
        file::read_object(path).map(ours),
    )
}

/// Lowest first. `trusts_project` is pi's own word on the working directory.
pub fn inherited_layers(trusts_project: bool) -> Vec<Layer> {
    let agent = pi_agent_dir().unwrap_or_default();
    let rpiv = config_dir()
        .unwrap_or_default()
        .with_file_name("rpiv-ask-user-question/config.json");
    let mut layers = vec![
        layer(&agent.join("extensions/eko24ive-pi-ask.json"), geoqiao),
        layer(&rpiv, |theirs| {
            let (snippet, guidance) = (
                &theirs["guidance"]["promptSnippet"],
                &theirs["guidance"]["promptGuidelines"],
            );
            json!({"keys": {"global": {"collapse": theirs["collapseKey"]}}, "tool": {"snippet": snippet, "guidance": guidance}})
        }),
        layer(&agent.join("pi-ask/config.json"), |theirs| {
            qmahyar(theirs, true)
        }),
    ];
    layers.extend(trusts_project.then(|| {
        layer(Path::new(".pi/pi-ask/config.json"), |theirs| {
            qmahyar(theirs, false)
        })
    }));
    layers.extend(variable("PI9_ASK_TIMEOUT_MS").map(|text| {
        let milliseconds = text.trim().parse::<u64>().map_or(json!(text), Value::from);
        (
            "PI9_ASK_TIMEOUT_MS".to_owned(),
            Ok(Map::from_iter([("timeout_ms".to_owned(), milliseconds)])),
        )
    }));
    layers
}

/// The deadline that @pi9/ask's own file gives a form with `timeout: true`.
pub fn pi9_timeout_ms() -> Option<u64> {
    file::read_object(&pi_agent_dir()?.join("ask/settings.json"))
        .ok()?
        .get("timeoutMs")?
        .as_u64()
}

fn geoqiao(theirs: &Value) -> Value {
    let (behaviour, answer) = (&theirs["behaviour"], &theirs["answer"]);
    let channels = theirs["notifications"]["channels"].as_array();
    let commands: Vec<&str> = channels
        .into_iter()
        .flatten()
        .filter_map(|channel| channel["command"].as_str())
        .collect();
    let model = |model: &Value| {
        Some(format!(
            "{}/{}",
            model["provider"].as_str()?,
            model["id"].as_str()?
        ))
    };
    let mut keys = theirs
        .get("keymaps")
        .filter(|keys| keys.is_object())
        .cloned()
        .unwrap_or(json!({}));
    // There Ctrl+C closes the settings, and here it always cancels.
    keys.pointer_mut("/settingsModal/close")
        .and_then(Value::as_array_mut)
        .into_iter()
        .for_each(|keys| keys.retain(|key| key != "ctrl+c"));
    json!({
        "auto_submit": behaviour["autoSubmitWhenAnsweredWithoutNotes"],
        "confirm_cancel": behaviour["confirmDismissWhenDirty"].as_bool().map(|confirms| if confirms { "dirty" } else { "never" }),
        "double_press_review": behaviour["doublePressReviewShortcuts"],
        "single_as_multi": behaviour["presentSingleAsMulti"],
        "footer_hints": behaviour["showFooterHints"],
        "notify": theirs["notifications"]["enabled"],
        "notify_channels": channels.map(|channels| channels.iter().filter(|channel| channel.is_string()).collect::<Vec<_>>()),
        "notify_command": (!commands.is_empty()).then(|| commands.join("\n")),
        "keys": keys,
        "pi": {
            "answer_models": answer["extractionModels"].as_array().map(|models| models.iter().filter_map(model).collect::<Vec<_>>()),
            "answer_timeout_ms": answer["extractionTimeoutMs"],
            "answer_retries": answer["extractionRetries"],
        },
    })
}

/// In a project's file, `$reset` goes back to what the user's file left, which is where it starts anyway.
fn qmahyar(theirs: &Value, may_reset: bool) -> Value {
    let (section, surface) = (
        &theirs["ask-user"],
        &theirs["ask-user"]["tools"]["ask_user"]["promptSurface"],
    );
    let resets = |name: &str| {
        may_reset
            && surface["$reset"]
                .as_array()
                .is_some_and(|names| names.iter().any(|reset| reset == name))
    };
    let edit = |name: &str| json!({"reset": resets(name), "replace": surface[name]});
    let mut guidance = edit("promptGuidelines");
    (guidance["prepend"], guidance["append"]) = (
        surface["prependPromptGuidelines"].clone(),
        surface["appendPromptGuidelines"].clone(),
    );
    json!({
        "notify_channels": section["bell"].as_bool().map(|rings| if rings { json!(["bell"]) } else { json!([]) }),
        "tool": {"description": edit("description"), "snippet": edit("promptSnippet"), "guidance": guidance},
    })
}
