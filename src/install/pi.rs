//! The pi adapter goes into a folder that pi finds by itself, so none of pi's settings are touched.

use std::path::Path;

use serde_json::{Value, json};

use super::plan::{FileChange, InstallPlan, Operation, read_if_present};
use crate::config::this_program;
use crate::config::{Config, pi_agent_dir};
use crate::dialect::Dialect;

/// The name and the content of each of these files in `src/pi`.
macro_rules! included {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../pi/", $name)))),*] };
}

const ADAPTER: [(&str, &str); 22] = included![
    "api.ts",
    "ask.ts",
    "branch.ts",
    "bridge.ts",
    "commands.ts",
    "compact.ts",
    "context.ts",
    "dialects.ts",
    "dialog.ts",
    "extract.ts",
    "history.ts",
    "index.ts",
    "languages.ts",
    "outside-editor.ts",
    "paint.ts",
    "protocol.ts",
    "qmahyar-api.ts",
    "record.ts",
    "review.ts",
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

pub fn plan(operation: Operation) -> Result<InstallPlan, String> {
    let agent_dir = pi_agent_dir().ok_or("neither PI_CODING_AGENT_DIR nor HOME is set")?;
    let folder = agent_dir.join("extensions/asktty");
    let description = crate::server::embed::description(&Config::built_in("en"), Dialect::Native);
    let installed = json!({"binary": this_program()?, "description": description});
    let installed = format!("{installed:#}\n");
    let mut files = Vec::from(ADAPTER);
    files.extend(GUIDES);
    files.push(("installed.json", &installed));

    let mut plan = InstallPlan::default();
    for (name, content) in files {
        let path = folder.join(name);
        plan.changes.push(FileChange {
            before: read_if_present(&path)?,
            after: match operation {
                Operation::Install => Some(content.to_owned()),
                Operation::Uninstall => None,
            },
            path,
            is_ours: true,
        });
    }
    match operation {
        Operation::Install => {
            for source in replaced_packages(&agent_dir) {
                plan.remarks.push(format!(
                    "asktty replaces this, and their names may clash: pi remove {source}"
                ));
            }
            plan.remarks
                .push("Restart pi, or run /reload in it.".to_owned());
        }
        Operation::Uninstall => {
            plan.leftovers = vec![
                folder.join("skills/ask-user"),
                folder.join("skills"),
                folder,
            ];
        }
    }
    Ok(plan)
}

/// This only leads to advice, so settings that can't be read count as listing no package.
fn replaced_packages(agent_dir: &Path) -> Vec<String> {
    let Ok(Some(text)) = read_if_present(&agent_dir.join("settings.json")) else {
        return Vec::new();
    };
    let Ok(settings) = crate::dialect::read_object(text.as_bytes()) else {
        return Vec::new();
    };
    let Some(Value::Array(packages)) = settings.get("packages") else {
        return Vec::new();
    };
    packages
        .iter()
        .filter_map(|package| package.as_str().or(package["source"].as_str()))
        .filter(|source| REPLACED.iter().any(|name| source.contains(name)))
        .map(str::to_owned)
        .collect()
}
