//! `doctor`: what asktty sees here, and how to mend what is wrong. It changes nothing.

use std::path::Path;
use std::sync::Arc;

#[cfg(feature = "hosts")]
use clap::ValueEnum;

use crate::answers::{Outcome, Via};
use crate::cli::args::flags::DisplayFlags;
use crate::cli::output::print;
#[cfg(feature = "hosts")]
use crate::config::is_on_path;
use crate::config::{Config, Locale, variable};
use crate::dialect;
use crate::driver::{Content, OpenForm};
#[cfg(feature = "hosts")]
use crate::install::{Agent, Operation, PlanHooks};
use crate::remote::{RemoteTarget, check};
use crate::render::{Capabilities, Tier};
use crate::route::{Caller, Confinement, Destination, Found, Obstacle, PlaceKind, Route, deliver};
use crate::store::{Store, StoreOptions};
use crate::style::Depth;
use crate::terminal::{Tty, round_trip};

const TRIAL: &str = r#"{"questions": [{"prompt": "Can you see this question?", "options": ["Yes", "No"]}], "timeout_ms": 60000}"#;

#[derive(Default)]
struct Diagnosis {
    lines: Vec<String>,
    problems: usize,
}

impl Diagnosis {
    fn fact(&mut self, topic: &str, text: impl AsRef<str>) {
        self.lines.push(format!(
            "{topic:<12}{}",
            crate::text::one_line(text.as_ref())
        ));
    }

    fn hint(&mut self, text: impl AsRef<str>) {
        self.fact("", text);
    }

    fn problem(&mut self, text: impl AsRef<str>) {
        self.problems += 1;
        self.fact("  to mend", text);
    }
}

/// Exits 1 if something is broken. A missing terminal or host is not.
pub fn doctor(remotes: &[RemoteTarget], tries_pane: bool, display_flags: &DisplayFlags) -> u8 {
    let config = Config::load(display_flags.overrides());
    let mut report = Diagnosis::default();
    report.fact("Version", env!("CARGO_PKG_VERSION"));
    terminal(&config, &mut report);
    settings(&config, &mut report);
    store(&mut report);
    routes(&config, &mut report);
    if cfg!(feature = "inbox") && tries_pane {
        try_pane(config, display_flags, &mut report);
    }
    if cfg!(feature = "remote") {
        for target in remotes {
            remote(target, &mut report);
        }
    }
    #[cfg(feature = "hosts")]
    for agent in Agent::value_variants() {
        agent_setup(*agent, &mut report);
    }
    let status = u8::from(report.problems > 0);
    print(status, |out| writeln!(out, "{}", report.lines.join("\n")))
}

fn terminal(config: &Config, report: &mut Diagnosis) {
    let tty = match Tty::open(config.tty()) {
        Ok(tty) => tty,
        Err(error) if config.tty().is_some() => {
            report.fact("Terminal", error.to_string());
            report.problem("Give --tty a terminal that this user may read and write.");
            return;
        }
        Err(_) => {
            report.fact("Terminal", "none: this process has no controlling terminal");
            return;
        }
    };
    let Capabilities {
        tier, depth, utf8, ..
    } = tty.info().capabilities;
    let colours = match depth {
        Depth::None => "no colour",
        Depth::Ansi16 => "16 colours",
        Depth::Ansi256 => "256 colours",
        Depth::True => "true colour",
    };
    let tier_name = format!("{tier:?}").to_lowercase();
    let term = variable("TERM").unwrap_or_default();
    let encoding = if utf8 { "UTF-8" } else { "ASCII" };
    report.fact(
        "Terminal",
        format!("tier {tier_name} (TERM={term}), {colours}, {encoding}"),
    );
    if tier == Tier::Dumb || term.is_empty() {
        report.hint("If this terminal can do more, set TERM, as in TERM=xterm-256color.");
    } else if !utf8 && tier >= Tier::Linux {
        report.hint("If this terminal shows UTF-8, set LANG, as in LANG=C.UTF-8.");
    }
    let size = tty.size();
    report.fact("Size", format!("{}x{}", size.cols, size.rows));
    if tty.reported_size().is_none() {
        report.hint("The line reports no size. Set it, as in `stty cols 80 rows 24`.");
    }
    if let Some(bytes_per_second) = tty.line_rate() {
        // Each byte has a start bit and a stop bit.
        report.fact("Line speed", format!("{} bit/s", bytes_per_second * 10.0));
    }
    if tier == Tier::Dumb {
        report.fact("Round trip", "not measured in line mode");
    } else if let Some(time) = round_trip(tty) {
        report.fact("Round trip", format!("{:.1} ms", time.as_secs_f64() * 1e3));
    } else {
        report.fact("Round trip", "unknown: the terminal didn't reply");
        report.hint("Frames can't be paced by replies. On a slow link, use --lean.");
    }
}

fn settings(config: &Config, report: &mut Diagnosis) {
    report.fact("Language", &config.locale.tag);
    match &config.file {
        Some(path) if path.exists() => report.fact("Settings", path.display().to_string()),
        Some(path) => report.fact(
            "Settings",
            format!(
                "{} (not there; `asktty config edit` makes it)",
                path.display()
            ),
        ),
        None => report.fact("Settings", "none: neither XDG_CONFIG_HOME nor HOME is set"),
    }
    for warning in &config.warnings {
        report.problem(warning);
    }
}

/// Whether a folder can be written to, or made.
fn writable(folder: &Path) -> std::io::Result<()> {
    let nearest = folder
        .ancestors()
        .find(|path| path.exists())
        .unwrap_or(folder);
    if !nearest.is_dir() {
        return Err(std::io::Error::other(format!(
            "{} is not a folder",
            nearest.display()
        )));
    }
    rustix::fs::access(nearest, rustix::fs::Access::WRITE_OK)?;
    let is_full =
        rustix::fs::statvfs(nearest).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0);
    if is_full {
        Err(std::io::ErrorKind::StorageFull.into())
    } else {
        Ok(())
    }
}

fn store(report: &mut Diagnosis) {
    let Ok(store) = Store::locate() else {
        report.fact("Store", "none");
        report.problem("Set ASKTTY_STATE_DIR or HOME. Until then no draft is kept.");
        return;
    };
    let open = store.open_cards();
    report.fact(
        "Store",
        format!(
            "{}, open forms: {}",
            store.root().display(),
            open.cards.len()
        ),
    );
    if let Err(error) = writable(store.root()) {
        report.problem(format!(
            "It can't be written ({error}). Set ASKTTY_STATE_DIR to a folder that can."
        ));
    }
    for problem in &open.problems {
        report.hint(problem);
    }
    if let Some(record) = store.newest_interrupted(None) {
        report.hint(format!(
            "`asktty resume` reopens an interrupted form: {}",
            record.card.title
        ));
    }
}

fn in_words(destination: &Destination) -> String {
    match destination {
        Destination::Here(_) => "on this terminal".to_owned(),
        Destination::Inbox | Destination::InboxThenPane(_) => "in the running inbox".to_owned(),
        Destination::Pane(place) => {
            let viewers = place.viewers().unwrap_or_default();
            if viewers.iter().any(|viewer| viewer.is_looking) {
                format!("in {}", place.name())
            } else {
                format!("in {}, once you come to this window", place.name())
            }
        }
    }
}

fn routes(config: &Config, report: &mut Diagnosis) {
    let of_scripts = Route::Auto.destination(Caller::Script, config);
    let of_scripts = of_scripts.as_ref().map_or("nowhere".to_owned(), in_words);
    report.fact("Scripts ask", format!("{of_scripts}, with --via auto"));
    let of_agents = Route::Auto.destination(Caller::McpServer, config);
    let own_dialog = "in their own dialog or in chat, except pi".to_owned();
    report.fact(
        "Agents ask",
        of_agents.as_ref().map_or(own_dialog, in_words),
    );
    if of_agents.is_err()
        && let Some(confinement) = Confinement::detect(&config.settings)
    {
        report.problem(format!("Here {confinement}. {}", confinement.advice()));
    } else if let Some(kind) = PlaceKind::here(&config.settings) {
        panes(
            kind,
            matches!(of_agents, Ok(Destination::InboxThenPane(_))),
            report,
        );
    } else if of_agents.is_err() {
        report.hint(
            "Run `asktty inbox` in another terminal, run the agent in tmux, or set `open_command`.",
        );
    }
}

fn panes(kind: PlaceKind, has_inbox: bool, report: &mut Diagnosis) {
    let obstacle = match kind.find() {
        Ok(Found {
            place,
            obstacle: None,
        }) => {
            if has_inbox {
                report.hint(format!("If that closes, they ask in {}.", place.name()));
            }
            if let Some(caveat) = place.caveat() {
                report.hint(caveat);
            }
            return;
        }
        Ok(Found {
            obstacle: Some(obstacle),
            ..
        })
        | Err(obstacle) => obstacle,
    };
    let advice = match obstacle {
        // Nothing is broken: it is off until the person turns it on.
        Obstacle::NoRemoteControl => {
            report.hint(
                "For questions to open in kitty, add these lines to kitty.conf and restart it:",
            );
            report.hint("allow_remote_control socket-only");
            return report.hint("listen_on unix:/tmp/kitty");
        }
        _ if has_inbox => return report.hint(format!("A pane can't open: {obstacle}.")),
        Obstacle::Detached => {
            "Until you attach, the MCP server waits, the hook leaves it to the agent, and --via pane fails."
        }
        Obstacle::InsidePopup => "Run the agent in a pane, or `asktty inbox` in another terminal.",
        Obstacle::ControlMode | Obstacle::Broken(_) => "Run `asktty inbox` in another terminal.",
    };
    report.problem(format!("A pane can't open: {obstacle}. {advice}"));
}

fn try_pane(config: Config, display_flags: &DisplayFlags, report: &mut Diagnosis) {
    match ask_trial(config, display_flags) {
        Ok(()) => report.fact(
            "Trial",
            "a question opened in a pane, and your reply came back",
        ),
        Err(reason) => {
            report.fact("Trial", "no reply came from a pane");
            report.problem(reason);
        }
    }
}

fn ask_trial(config: Config, display_flags: &DisplayFlags) -> Result<(), String> {
    let reading = dialect::read(&mut TRIAL.as_bytes()).map_err(|issues| format!("{issues:?}"))?;
    let content = Content::new(Arc::new(reading.form), config);
    let open = OpenForm::new(&content, None).map_err(|error| error.to_string())?;
    let unkept = StoreOptions {
        is_kept: false,
        ..StoreOptions::default()
    };
    let response = deliver(
        open,
        content,
        Route::Pane,
        Some(unkept),
        display_flags.popup(),
    )
    .response;
    let is_reply = response.outcome.has_answers() || response.outcome == Outcome::Cancelled;
    if is_reply && matches!(response.via, Some(Via::Tmux | Via::Pane)) {
        return Ok(());
    }
    let other_end = "The question timed out, or ended somewhere else.";
    Err(response.reason.unwrap_or_else(|| other_end.to_owned()))
}

fn remote(target: &RemoteTarget, report: &mut Diagnosis) {
    let name = target.name();
    match check(target) {
        Ok(checked) => report.fact(
            "Remote",
            format!(
                "{name}: asktty {}, open forms: {}",
                checked.release, checked.open_forms
            ),
        ),
        Err(failure) => {
            report.fact("Remote", format!("{name}: not reached"));
            report.problem(failure.words(target, &Locale::built_in("en")));
            if failure.needs_login() {
                report.hint("It needs a login, which the inbox asks for on its terminal.");
            }
        }
    }
}

#[cfg(feature = "hosts")]
enum Installed {
    Absent,
    Partial,
    Whole(PlanHooks),
}

#[cfg(feature = "hosts")]
fn setup_of(agent: Agent) -> Result<Installed, String> {
    let removal = agent.plan(Operation::Uninstall, PlanHooks::Without)?;
    if removal.changes.is_empty() {
        return Ok(Installed::Absent);
    }
    for plan_hooks in [PlanHooks::With, PlanHooks::Without] {
        let installation = agent.plan(Operation::Install, plan_hooks)?;
        if installation.changes.is_empty() {
            return Ok(Installed::Whole(plan_hooks));
        }
    }
    Ok(Installed::Partial)
}

#[cfg(feature = "hosts")]
fn agent_setup(agent: Agent, report: &mut Diagnosis) {
    let name = format!("{agent:?}").to_lowercase();
    match setup_of(agent) {
        Ok(Installed::Whole(plan_hooks)) => {
            report.fact(&name, "set up");
            if plan_hooks == PlanHooks::Without {
                report.hint(format!(
                    "Its plans don't open as reviews; `asktty install {name}` adds that."
                ));
            }
            if let Some(caveat) = agent.caveat() {
                report.hint(caveat);
            }
        }
        Ok(Installed::Partial) => {
            report.fact(&name, "set up in part, or for another copy of asktty");
            report.problem(format!("Run `asktty install {name}`."));
        }
        Ok(Installed::Absent) if is_on_path(&name) => {
            report.fact(
                &name,
                format!("not set up; `asktty install {name}` does it"),
            );
        }
        Ok(Installed::Absent) => report.fact(&name, "not set up, and not on the PATH"),
        Err(problem) => {
            report.fact(&name, "unknown: its settings can't be read");
            report.problem(problem);
        }
    }
}
