//! `install AGENT` and `uninstall AGENT`: say what changes, and change it.

use std::io::{self, Write};

use clap::Args;

use crate::cli::output::{INVALID, complain, print};
use crate::install::{Agent, FileChange, InstallPlan, Operation, PlanHooks};
use crate::text::clean;
use crate::work::replacements;

#[derive(Debug, Args)]
pub struct AgentArgs {
    /// The agent
    #[arg(value_name = "AGENT")]
    host: Agent,
    /// Only show what would change
    #[arg(long)]
    dry_run: bool,
}

pub fn install(args: &AgentArgs, no_plans: bool) -> u8 {
    let plan_hooks = if no_plans {
        PlanHooks::Without
    } else {
        PlanHooks::With
    };
    run(args, Operation::Install, plan_hooks)
}

pub fn uninstall(args: &AgentArgs) -> u8 {
    run(args, Operation::Uninstall, PlanHooks::Without)
}

fn run(args: &AgentArgs, operation: Operation, plan_hooks: PlanHooks) -> u8 {
    match plan_and_carry_out(args, operation, plan_hooks) {
        Ok(plan) => print(0, |out| describe(&plan, args.dry_run, out)),
        Err(problem) => {
            complain(problem);
            INVALID
        }
    }
}

fn plan_and_carry_out(
    args: &AgentArgs,
    operation: Operation,
    plan_hooks: PlanHooks,
) -> Result<InstallPlan, String> {
    let plan = args.host.plan(operation, plan_hooks)?;
    if !args.dry_run {
        plan.carry_out()?;
    }
    Ok(plan)
}

fn describe(plan: &InstallPlan, is_dry_run: bool, out: &mut dyn Write) -> io::Result<()> {
    if plan.changes.is_empty() {
        return writeln!(out, "Nothing to change.");
    }
    for change in &plan.changes {
        let (would, did) = match (&change.before, &change.after) {
            (None, _) => ("Would create", "Created"),
            (_, None) => ("Would remove", "Removed"),
            _ => ("Would change", "Changed"),
        };
        let verb = if is_dry_run { would } else { did };
        writeln!(out, "{verb} {}", clean(&change.path.to_string_lossy()))?;
        if !change.is_ours {
            write_changed_lines(change, out)?;
        }
    }
    for remark in &plan.remarks {
        writeln!(out, "{}", clean(remark))?;
    }
    Ok(())
}

/// Only the lines that differ: the rest of an agent's settings may hold keys and tokens.
fn write_changed_lines(change: &FileChange, out: &mut dyn Write) -> io::Result<()> {
    let before = change.before.as_deref().unwrap_or("");
    let after = change.after.as_deref().unwrap_or("");
    let before: Vec<&str> = before.lines().collect();
    let after: Vec<&str> = after.lines().collect();
    for change in replacements(before.iter().copied(), after.iter().copied()) {
        for (sign, lines) in [('-', &before[change.before]), ('+', &after[change.after])] {
            for line in lines.iter().filter(|line| !line.is_empty()) {
                writeln!(out, "  {sign} {}", clean(line))?;
            }
        }
    }
    Ok(())
}
