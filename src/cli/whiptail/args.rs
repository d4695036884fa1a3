//! whiptail's command line.

use std::ffi::OsString;

use clap::{ArgAction, Args};

pub const WHIPTAIL_HELP: &str = "\
Example:
  disk=$(asktty whiptail --menu 'Which disk?' 0 0 0 sda SSD sdb USB 3>&1 1>&2 2>&3) || exit

`asktty install whiptail` links asktty as `whiptail`, so that scripts run unchanged.
A size of 0 is worked out. In TEXT, \\n is a line break. The answer goes to stderr.

Exit status: 0 Ok or Yes, 1 Cancel, No or an unknown flag, 255 Esc or other bad arguments";

#[derive(Debug, Args)]
pub struct Whiptail {
    /// TEXT HEIGHT WIDTH, and what the box takes behind them
    #[arg(value_name = "ARGS")]
    pub words: Vec<OsString>,
    /// Print the version
    #[arg(short, long)]
    pub version: bool,
    #[command(flatten, next_help_heading = "Boxes")]
    pub boxes: BoxFlags,
    #[command(flatten, next_help_heading = "Flags of a box")]
    pub flags: Flags,
}

/// They are counted, since a second one is an error of its own kind.
#[derive(Debug, Args)]
pub struct BoxFlags {
    /// Ask Yes or No
    #[arg(long, action = ArgAction::Count)]
    yesno: u8,
    /// Show TEXT until Ok
    #[arg(long, action = ArgAction::Count)]
    msgbox: u8,
    /// Show TEXT, and exit at once
    #[arg(long, action = ArgAction::Count)]
    infobox: u8,
    /// Show the file that TEXT names
    #[arg(long, action = ArgAction::Count)]
    textbox: u8,
    /// Ask for a text; takes [INIT]
    #[arg(long, action = ArgAction::Count)]
    inputbox: u8,
    /// Ask for a secret; takes [INIT]
    #[arg(long, action = ArgAction::Count)]
    passwordbox: u8,
    /// Ask for one entry; takes ROWS [TAG ITEM]...
    #[arg(long, action = ArgAction::Count)]
    menu: u8,
    /// Have entries ticked; takes ROWS [TAG ITEM on|off]...
    #[arg(long, action = ArgAction::Count)]
    checklist: u8,
    /// Have one entry marked; takes ROWS [TAG ITEM on|off]...
    #[arg(long, action = ArgAction::Count)]
    radiolist: u8,
    /// Show the progress that stdin reports; takes PERCENT
    #[arg(long, action = ArgAction::Count)]
    gauge: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoxName {
    YesNo,
    Message,
    Info,
    Text,
    Input,
    Password,
    Menu,
    Checklist,
    Radiolist,
    Gauge,
}

#[derive(Debug, Args)]
pub struct Flags {
    /// The box's title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<OsString>,
    /// A line above the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub backtitle: Option<OsString>,
    /// The label of Yes
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub yes_button: Option<OsString>,
    /// The label of No
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub no_button: Option<OsString>,
    /// The label of Ok
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub ok_button: Option<OsString>,
    /// The label of Cancel
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub cancel_button: Option<OsString>,
    /// Leave Cancel out
    #[arg(long)]
    pub nocancel: bool,
    /// Start on No
    #[arg(long)]
    pub defaultno: bool,
    /// Start on this entry of a menu
    #[arg(long, value_name = "TAG", allow_hyphen_values = true)]
    pub default_item: Option<OsString>,
    /// Hide the items; a checklist or a radiolist is then given none
    #[arg(long)]
    pub noitem: bool,
    /// Hide the tags
    #[arg(long)]
    pub notags: bool,
    /// Print each ticked tag on a line, without quotes
    #[arg(long)]
    pub separate_output: bool,
    /// Write the answer to this descriptor
    #[arg(
        long,
        value_name = "N",
        default_value_t = 2,
        allow_hyphen_values = true
    )]
    pub output_fd: i32,
    /// Start with the focus on the text, so that arrows scroll it
    #[arg(long)]
    pub scrolltext: bool,
    /// Don't centre the box
    #[arg(long)]
    pub topleft: bool,
    /// Accepted; buttons have one size
    #[arg(long, visible_alias = "fb")]
    pub fullbuttons: bool,
    /// Accepted; a box is always cleared away
    #[arg(long)]
    clear: bool,
}

impl BoxFlags {
    /// `None` unless there is exactly one.
    pub fn only_box(&self) -> Option<BoxName> {
        let counts = [
            (self.yesno, BoxName::YesNo),
            (self.msgbox, BoxName::Message),
            (self.infobox, BoxName::Info),
            (self.textbox, BoxName::Text),
            (self.inputbox, BoxName::Input),
            (self.passwordbox, BoxName::Password),
            (self.menu, BoxName::Menu),
            (self.checklist, BoxName::Checklist),
            (self.radiolist, BoxName::Radiolist),
            (self.gauge, BoxName::Gauge),
        ];
        let mut given = counts.into_iter().filter(|(count, _)| *count > 0);
        match (given.next(), given.next()) {
            (Some((1, name)), None) => Some(name),
            _ => None,
        }
    }
}
