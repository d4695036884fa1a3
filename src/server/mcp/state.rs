//! What all tool calls of one server share.

use std::sync::Arc;
use std::time::Duration;

use super::forms::Forms;
use super::unawaited::Unawaited;

pub const ASK_TOOL: &str = "ask_user";

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum McpRoute {
    /// The first there is of a running inbox, a pane, and elicitation
    Auto,
    /// Wait for `asktty inbox`, or for `asktty answer`
    Inbox,
    /// A new pane of the multiplexer or terminal that the host runs in
    Pane,
    /// The same, only in tmux
    Tmux,
    /// The client's own form
    Elicitation,
    /// The controlling terminal, for a client that doesn't draw on it
    Tty,
    /// The same, in line mode
    Plain,
}

pub struct Server {
    pub route: McpRoute,
    /// How long one call may wait before it returns `pending`.
    pub wait_limit: Option<Duration>,
    pub forms: Arc<Forms>,
    pub unawaited: Unawaited,
}
