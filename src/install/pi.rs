//! The pi adapter goes into a folder that pi finds by itself, so none of pi's settings are touched.

use serde_json::json;

use super::{Change, Plan, read, this_program};
use crate::config::{Config, pi_agent_dir};

macro_rules! carried {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../pi/", $name)))),*] };
}

const ADAPTER: [(&str, &str); 17] = carried![
    "api.ts",
    "ask.ts",
    "branch.ts",
    "bridge.ts",
    "commands.ts",
    "context.ts",
    "dialog.ts",
    "extract.ts",
    "history.ts",
    "index.ts",
    "outside-editor.ts",
    "paint.ts",
    "protocol.ts",
    "record.ts",
    "steps.ts",
    "tool.ts",
    "skills/ask-user/SKILL.md"
];

const GUIDES: [(&str, &str); 2] = [
    (
        "skills/ask-user/settings.md",
        include_str!("../../docs/settings.md"),
    ),
    ("skills/ask-user/pi.md", include_str!("../../docs/pi.md")),
];

/// Parts of the names of the packages that asktty replaces.
const REPLACED: [&str; 5] = [
    "/pi-ask",
    "pi9/ask",
    "AskUserQuestion",
    "rpiv-ask-user",
    "pi-ask-user",
];

pub(super) fn plan(installs: bool) -> Result<Plan, String> {
    let agent = pi_agent_dir().ok_or("neither PI_CODING_AGENT_DIR nor HOME is set")?;
    let folder = agent.join("extensions/asktty");
    let description = crate::server::embed::description(&Config::built_in("en"), None);
    let installed = format!(
        "{:#}\n",
        json!({"binary": this_program()?, "description": description})
    );
    let mut plan = Plan::default();
    for (name, content) in ADAPTER
        .into_iter()
        .chain(GUIDES)
        .chain([("installed.json", installed.as_str())])
    {
        let path = folder.join(name);
        plan.changes.push(Change {
            before: read(&path)?,
            after: installs.then(|| content.to_owned()),
            path,
            is_ours: true,
        });
    }
    if !installs {
        plan.leftovers = ["skills/ask-user", "skills", ""]
            .map(|name| folder.join(name))
            .into();
        return Ok(plan);
    }
    let settings = read(&agent.join("settings.json"))
        .ok()
        .flatten()
        .and_then(|text| crate::dialect::read_object(text.as_bytes()).ok());
    let packages = settings
        .as_ref()
        .and_then(|settings| settings.get("packages")?.as_array())
        .into_iter()
        .flatten();
    let sources = packages.filter_map(|package| package.as_str().or(package["source"].as_str()));
    let replaced = sources.filter(|source| REPLACED.iter().any(|name| source.contains(name)));
    plan.remarks.extend(replaced.map(|source| {
        format!("asktty replaces this, and their names may clash: pi remove {source}")
    }));
    plan.remarks
        .push("Restart pi, or run /reload in it.".to_owned());
    Ok(plan)
}
