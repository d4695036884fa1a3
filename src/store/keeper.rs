//! What a screen and the store say to each other.

use crate::dialog::Drafts;
use crate::form::Response;

/// What a dialog hears of its form from elsewhere.
#[derive(Debug)]
pub enum News {
    Ended(Box<Response>),
    /// Someone is at the keys of another dialog for this form, or `away` in their editor.
    Touched {
        away: bool,
    },
    /// The store has failed, which is said once.
    Trouble(String),
}

/// Whoever keeps a form while a dialog shows it. No call but `settle` waits for anything.
pub trait Keeper: std::fmt::Debug + Send + Sync {
    fn save(&self, drafts: Drafts);

    fn touch(&self, _away: bool) {}

    /// Whether `resume` would find the drafts.
    fn is_resumable(&self) -> bool {
        false
    }

    /// Proposes how the form ends. Returns how it does: of racing ends, the first.
    /// By then the last drafts, or the answers that replace them, are durable.
    fn settle(&self, response: Response) -> Response;
}
