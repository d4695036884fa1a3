//! The review of an agent's plan. An approval waits in the store for the event that follows.

use super::call::HookCall;
use crate::answers::{Remarks, summary};
use crate::config::variable;
use crate::driver::Completed;
use crate::form::Verdict;
use crate::route::review::{Baseline, ReviewRequest, WorkSource};
use crate::store::{PlanApproval, Store};

/// The agent's own dialog may yet overrule an approval.
const AHEAD_OF_NOTES: &str = "From the user's review of the plan. If this call's result rejects the plan, that came later and stands.";

pub enum PlanDecision {
    /// With the words for the model.
    SentBack(String),
    Approved {
        notes: Option<String>,
    },
}

/// The plans of one session of the agent.
pub struct Plans<'a> {
    call: &'a HookCall,
    /// The name of their rounds.
    name: String,
}

impl<'a> Plans<'a> {
    pub fn of(call: &'a HookCall) -> Option<Self> {
        // Rounds belong to a folder, and a hook runs wherever the model has last gone. Both agents set this.
        if let Some(project) = variable("CLAUDE_PROJECT_DIR") {
            std::env::set_current_dir(project).ok()?;
        }
        let name = format!("plan of session {}", call.text("session_id")?);
        Some(Self { call, name })
    }

    /// `None` if there is no plan, or no verdict.
    pub fn review(&self, plan: Option<&str>, offers_to_accept_edits: bool) -> Option<PlanDecision> {
        // One that was never taken must not pass for this call's.
        self.take_approval();
        let plan = plan?;
        let request = ReviewRequest {
            name: Some(self.name.clone()),
            baseline: Baseline::LastRoundUnlessApproved,
            offers_to_accept_edits,
            ..ReviewRequest::new(WorkSource::Text(plan.to_owned()))
        };
        let Completed { form, response, .. } = self.call.review(&request).ok()?;
        let verdict = response.verdict(&form)?;
        let report = summary(&form, &response);
        if verdict == Verdict::RequestChanges {
            return Some(PlanDecision::SentBack(report));
        }
        let has_notes = Remarks::of(&response).count() > 0;
        let approval = PlanApproval {
            plan: plan.to_owned(),
            accepts_edits: verdict == Verdict::ApproveAndAcceptEdits,
            notes: has_notes.then(|| format!("{AHEAD_OF_NOTES}\n\n{report}")),
        };
        // Without it, the agent's own dialog decides.
        let _ = Store::locate().and_then(|store| store.keep_approval(&self.name, &approval));
        Some(PlanDecision::Approved {
            notes: approval.notes,
        })
    }

    /// Each comes once.
    pub fn take_approval(&self) -> Option<PlanApproval> {
        Store::locate().ok()?.take_approval(&self.name)
    }

    /// A plan may be approved in the agent's own dialog too. The next one then starts afresh.
    pub fn end_rounds(&self) {
        if let Ok(store) = Store::locate() {
            store.end_rounds(&self.name);
        }
    }
}
