//! `install` and `uninstall`: each agent yields a plan of changes to files, which is shown and then carried out.

mod by_ssh;
#[cfg(feature = "mcp")]
mod claude;
#[cfg(feature = "mcp")]
mod codex;
#[cfg(feature = "mcp")]
mod gemini;
#[cfg(feature = "mcp")]
mod hooks;
#[cfg(feature = "mcp")]
mod json_agents;
#[cfg(feature = "mcp")]
mod jsonc;
#[cfg(feature = "mcp")]
mod mcp_entry;
mod pi;
mod plan;

pub use by_ssh::install_by_ssh;
pub use plan::{FileChange, InstallPlan, Operation, PlanHooks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Agent {
    Pi,
    #[cfg(feature = "mcp")]
    Claude,
    #[cfg(feature = "mcp")]
    Codex,
    #[cfg(feature = "mcp")]
    Gemini,
    #[cfg(feature = "mcp")]
    Opencode,
}

impl Agent {
    /// What may keep it from asking through asktty, even once it is set up.
    pub fn caveat(self) -> Option<&'static str> {
        match self {
            #[cfg(feature = "mcp")]
            Self::Claude => Some(claude::CONFINEMENTS),
            #[cfg(feature = "mcp")]
            Self::Gemini => Some(gemini::TRUST),
            _ => None,
        }
    }

    /// Nothing is written yet. A file that can't be parsed fails the whole plan.
    #[cfg_attr(
        not(feature = "mcp"),
        expect(unused_variables, reason = "pi has no hooks")
    )]
    pub fn plan(self, operation: Operation, plan_hooks: PlanHooks) -> Result<InstallPlan, String> {
        let mut plan = match self {
            Self::Pi => pi::plan(operation)?,
            #[cfg(feature = "mcp")]
            Self::Claude => claude::plan(operation, plan_hooks)?,
            #[cfg(feature = "mcp")]
            Self::Codex => codex::plan(operation)?,
            #[cfg(feature = "mcp")]
            Self::Gemini => gemini::plan(operation, plan_hooks)?,
            #[cfg(feature = "mcp")]
            Self::Opencode => json_agents::opencode(operation)?,
        };
        plan.changes.retain(|change| change.before != change.after);
        Ok(plan)
    }
}
