//! `install` and `uninstall`: say what changes, and change it.

use std::io::{self, Write};

use super::args::Installing;
use super::output::{INVALID, complain, print};
use crate::install::{Change, Plan};

pub fn install(installing: &Installing, installs: bool) -> u8 {
    let carried_out = installing.host.plan(installs).and_then(|plan| {
        if installing.dry_run {
            Ok(plan)
        } else {
            plan.carry_out().map(|()| plan)
        }
    });
    match carried_out {
        Ok(plan) => print(0, |out| describe(&plan, installing.dry_run, out)),
        Err(problem) => {
            complain(problem);
            INVALID
        }
    }
}

fn describe(plan: &Plan, is_dry_run: bool, out: &mut dyn Write) -> io::Result<()> {
    for change in &plan.changes {
        let (would, did) = match (&change.before, &change.after) {
            (None, _) => ("create", "Created"),
            (_, None) => ("remove", "Removed"),
            _ => ("change", "Changed"),
        };
        writeln!(
            out,
            "{} {}",
            if is_dry_run {
                format!("Would {would}")
            } else {
                did.to_owned()
            },
            change.path.display()
        )?;
        changed_lines(change)
            .filter(|_| !change.is_ours)
            .try_for_each(|line| writeln!(out, "{}", crate::text::clean(&line)))?;
    }
    if plan.changes.is_empty() {
        return writeln!(out, "Nothing to change.");
    }
    plan.remarks
        .iter()
        .try_for_each(|remark| writeln!(out, "{}", crate::text::clean(remark)))
}

/// Only the lines that differ: the rest of a host's settings may hold keys and tokens.
fn changed_lines(change: &Change) -> impl Iterator<Item = String> {
    let [before, after] = [&change.before, &change.after]
        .map(|text| text.as_deref().filter(|_| !change.is_ours).unwrap_or(""));
    diff::lines(before.trim_end(), after.trim_end())
        .into_iter()
        .filter_map(|line| match line {
            diff::Result::Left("") | diff::Result::Right("") => None,
            diff::Result::Left(gone) => Some(format!("  - {gone}")),
            diff::Result::Right(added) => Some(format!("  + {added}")),
            diff::Result::Both(..) => None,
        })
}
