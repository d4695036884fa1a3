//! The command line. Help, completions and the man page all come from these definitions.

use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Args, Parser, Subcommand};

#[cfg(feature = "hosts")]
use super::flags::AskFlags;
use super::flags::{AskArgs, DialectFlags, DisplayFlags, milliseconds};
use crate::cli::asking::ask::{Ask, FORM_EXAMPLE, FormInput};
use crate::cli::asking::choose::{CHOOSE_EXAMPLE, Choose};
use crate::cli::asking::message::{MESSAGE_HELP, Message};
use crate::cli::asking::one_line::{CONFIRM_HELP, Confirm, INPUT_HELP, Input};
use crate::cli::asking::review::{REVIEW_HELP, Review};
use crate::cli::setup::install;
use crate::cli::whiptail::{WHIPTAIL_HELP, Whiptail};
use crate::remote::RemoteTarget;
#[cfg(feature = "hosts")]
use crate::route::Route;

const EXAMPLES: &str = "\
Examples:
  asktty demo
  asktty choose 'Deploy to?' staging production
  asktty confirm 'Erase the disk?' && erase
  git branch --format='%(refname:short)' | asktty choose --multi 'Delete which?'
  echo '{\"questions\": [{\"prompt\": \"Which database?\", \"options\": [\"SQLite\", \"PostgreSQL\"]}]}' | asktty ask

Exit status:
  0 submitted   1 needs discussion, or elaborate   2 invalid   3 nowhere to ask   4 pending
  74 result not written   124 timed out   130 cancelled   128+N aborted by signal N";

const ANSWER_EXAMPLE: &str = "\
Example:
  asktty answer k3v9x2ab '{\"answers\": [{\"id\": \"db\", \"values\": [\"sqlite\"]}, {\"id\": \"q2\", \"text\": \"orders\"}]}'

Exit status: 0 taken, 1 no such open form, 2 the reply doesn't fit and the form stays open";

const INBOX_EXAMPLE: &str = "\
Examples:
  asktty inbox
  asktty inbox --ssh build --ssh me@gpu.example.com
  asktty inbox --remote 'docker exec -i box asktty relay'

Ctrl+X puts a form aside and shows the list. Ctrl+C leaves, and every form stays open.";

#[cfg(feature = "manual")]
const COMPLETIONS_EXAMPLE: &str = "\
Examples:
  asktty completions bash > ~/.local/share/bash-completion/completions/asktty
  asktty completions zsh > \"${fpath[1]}/_asktty\"
  asktty completions fish > ~/.config/fish/completions/asktty.fish";

#[cfg(feature = "manual")]
const MAN_EXAMPLE: &str = "\
Example:
  asktty man > ~/.local/share/man/man1/asktty.1";

/// `install --ssh` knows a build that leaves out features by this mark.
const VERSION: &str = if cfg!(feature = "default") {
    env!("CARGO_PKG_VERSION")
} else {
    concat!(env!("CARGO_PKG_VERSION"), " (partial build)")
};

#[derive(Debug, Parser)]
#[command(name = "asktty", version = VERSION, about, after_help = EXAMPLES, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Ask a form, and print the result as JSON or for `eval`
    #[command(after_help = FORM_EXAMPLE)]
    Ask(Ask),
    /// Ask for a choice, and print the chosen values, one per line
    #[command(after_help = CHOOSE_EXAMPLE)]
    Choose(Choose),
    /// Ask Yes or No, and exit with 0 or 1
    #[command(after_help = CONFIRM_HELP)]
    Confirm(Confirm),
    /// Ask for a text, and print it
    #[command(after_help = INPUT_HELP)]
    Input(Input),
    /// Show a text, and wait for Enter
    #[command(after_help = MESSAGE_HELP)]
    Message(Message),
    /// Stand in for whiptail, with its arguments, keys and exit statuses
    #[command(after_help = WHIPTAIL_HELP, args_override_self = true)]
    Whiptail(Whiptail),
    /// Have a plan, a file or a diff reviewed, and print the verdict with its notes
    #[command(after_help = REVIEW_HELP)]
    Review(Review),
    /// Ask a built-in form that shows what asktty can do
    Demo(AskArgs),
    /// Print a form as it is understood, or what is wrong with it
    #[command(after_help = FORM_EXAMPLE)]
    Check(FormInput),
    /// Print the tool definition for a model
    Schema {
        #[command(flatten)]
        dialect_flags: DialectFlags,
        /// Print description, one-line snippet and guidance separately
        #[arg(long)]
        parts: bool,
        /// Use this settings file in place of the user's
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
    },
    /// Print the open forms, one line of JSON each
    List {
        /// Print only how many there are, as for a status line
        #[arg(long)]
        count: bool,
    },
    /// Print a form
    Show {
        /// As `list` and `log` print it
        id: String,
    },
    /// Answer an open form for the person
    #[command(after_help = ANSWER_EXAMPLE)]
    Answer {
        /// As `list` prints it
        id: String,
        /// A JSON file, or the JSON itself; stdin when absent or -
        reply: Option<String>,
    },
    /// Cancel an open form
    Cancel {
        /// As `list` prints it
        id: String,
    },
    /// Print a form's result, once there is one
    Wait {
        /// As `list` prints it
        id: String,
        /// Print `pending` and exit 4 after this long
        #[arg(long, value_name = "SECONDS", value_parser = milliseconds)]
        timeout: Option<u64>,
    },
    /// Print a line of JSON whenever a form opens or closes
    Watch,
    /// Ask forms as they arrive, from this machine and others
    #[command(after_help = INBOX_EXAMPLE)]
    Inbox(InboxArgs),
    /// Offer this machine's forms to an inbox elsewhere, on stdio
    Relay,
    /// What a new pane runs
    #[command(hide = true)]
    Pane { socket: PathBuf },
    /// The dialog in a pane
    #[command(hide = true)]
    Popup {
        id: String,
        #[arg(long)]
        outside_tmux: bool,
        #[command(flatten)]
        display_flags: DisplayFlags,
    },
    /// Reopen the newest interrupted form, or the one named, with its drafts
    Resume(StoredFormArgs),
    /// Revise the newest answered form, or the one named
    Replay(StoredFormArgs),
    /// List past decisions
    Log(LogArgs),
    /// Serve `ask_user` to an agent over MCP, on stdio
    #[cfg(feature = "mcp")]
    Mcp {
        /// Return `pending` after this long, to stay under the host's limit; 0 for never
        #[arg(long, value_name = "SECONDS", value_parser = milliseconds, default_value = "50")]
        wait: u64,
        /// Where to ask
        #[arg(long, value_enum, default_value = "auto")]
        via: crate::server::mcp::McpRoute,
        #[command(flatten)]
        flags: AskFlags,
    },
    /// Ask an agent's own questions and review its plans, as its hook
    #[cfg(feature = "hosts")]
    Hook {
        /// The agent
        host: crate::server::hook::HookHost,
        /// Where to ask; here `auto` leaves out the terminal
        #[arg(long, value_enum, default_value = "auto")]
        via: Route,
        #[command(flatten)]
        flags: AskFlags,
    },
    /// Ask on a host's own screen, speaking JSON lines on stdio
    #[cfg(feature = "hosts")]
    Embed,
    /// Set an agent up to ask through asktty, copy it to a server, or link it as whiptail
    #[cfg_attr(feature = "hosts", command(after_help = install::INSTALL_EXAMPLE))]
    Install(install::Install),
    /// Undo `install`
    Uninstall(install::Uninstall),
    /// Find, check, change and trust settings
    Config {
        #[command(subcommand)]
        action: ConfigAction,
        #[command(flatten)]
        display_flags: DisplayFlags,
    },
    /// Say what asktty sees here, and how to mend what is wrong
    Doctor {
        /// Also open a question in a pane, as an agent would
        #[arg(long = "try")]
        tries_pane: bool,
        #[command(flatten)]
        remotes: RemoteFlags,
        #[command(flatten)]
        display_flags: DisplayFlags,
    },
    /// Print a shell's completions
    #[command(after_help = COMPLETIONS_EXAMPLE)]
    #[cfg(feature = "manual")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = MAN_EXAMPLE)]
    #[cfg(feature = "manual")]
    Man,
    /// Print the licences of asktty and of the syntaxes inside it
    #[command(alias = "licences")]
    #[cfg(feature = "manual")]
    Licenses,
}

#[derive(Clone, Copy, Debug, Subcommand)]
pub enum ConfigAction {
    /// Print the path of the settings file
    Path,
    /// List what is wrong with the settings, and exit 2 if anything is
    Check,
    /// Open the settings screen
    Edit,
    /// Trust this project's .asktty.json, as it is now
    Trust,
}

#[derive(Debug, Args)]
pub struct InboxArgs {
    /// The form to open first, as `list` prints it
    pub id: Option<String>,
    /// How to ask here
    #[arg(long, value_name = "ROUTE", value_parser = ["tty", "plain"], default_value = "tty")]
    pub via: String,
    #[command(flatten)]
    pub remotes: RemoteFlags,
    #[command(flatten)]
    pub display_flags: DisplayFlags,
}

#[derive(Debug, Args)]
pub struct RemoteFlags {
    /// Another machine, as ssh knows it; may be repeated
    #[arg(long, value_name = "HOST", value_parser = NonEmptyStringValueParser::new())]
    ssh: Vec<String>,
    /// A shell line that runs `asktty relay` somewhere else; may be repeated
    #[arg(long, value_name = "COMMAND", value_parser = NonEmptyStringValueParser::new())]
    remote: Vec<String>,
}

impl RemoteFlags {
    /// One that is named twice counts once.
    pub fn targets(&self) -> Vec<RemoteTarget> {
        let hosts = self.ssh.iter().cloned().map(RemoteTarget::Ssh);
        let commands = self.remote.iter().cloned().map(RemoteTarget::Command);
        let mut targets = Vec::new();
        for target in hosts.chain(commands) {
            if !targets.contains(&target) {
                targets.push(target);
            }
        }
        targets
    }
}

#[derive(Debug, Args)]
pub struct StoredFormArgs {
    /// As `log` prints it
    pub id: Option<String>,
    #[command(flatten)]
    pub ask: AskArgs,
}

#[derive(Debug, Args)]
pub struct LogArgs {
    /// Print each result as a line of JSON
    #[arg(long)]
    pub json: bool,
    /// Only those asked in this folder or below it
    #[arg(long)]
    pub here: bool,
    /// Only the newest N
    #[arg(long, value_name = "N")]
    pub limit: Option<usize>,
    /// Only those that mention this text, in upper or lower case
    #[arg(long, value_name = "TEXT")]
    pub search: Option<String>,
}
