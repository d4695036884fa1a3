//! What every agent that runs `asktty mcp` is told, whatever the format of its settings.

use std::path::PathBuf;

use super::plan::{FileChange, InstallPlan, Operation};
use crate::config::{home, variable};

pub const NAME: &str = "asktty";
/// The time limit that agents are given, and a wait that stays under it.
pub const LIMIT_SECONDS: u64 = 3600;
pub const ARGUMENTS: [&str; 3] = ["mcp", "--wait", "3500"];

/// The folder that a variable names, else this one under the home folder.
pub fn settings_folder(variable_name: &str, under_home: &str) -> Result<PathBuf, String> {
    if let Some(folder) = variable(variable_name) {
        return Ok(folder.into());
    }
    let home = home().ok_or_else(|| format!("neither {variable_name} nor HOME is set"))?;
    Ok(home.join(under_home))
}

pub fn plan_with_restart(
    changes: Vec<FileChange>,
    operation: Operation,
    agent: &str,
) -> InstallPlan {
    let mut remark = format!("Restart {agent}.");
    if operation == Operation::Install {
        remark += " It asks in a running `asktty inbox`, else in a new pane; `asktty doctor` shows which.";
    }
    InstallPlan {
        changes,
        remarks: vec![remark],
        ..InstallPlan::default()
    }
}
