//! Asking on this process's own terminal.

use std::io;
use std::ops::ControlFlow::Break;
use std::sync::Arc;
use std::time::Instant;

use crate::answers::{Response, Via};
use crate::config::Config;
use crate::dialog::OpenScreen;
use crate::driver::{
    self, Completed, Content, FrontEnd, Leaving, OpenForm, Port, Settled, Subject, Visit,
};
use crate::frontend::{Awaited, LineMode, Terminal, keep_open_until};
use crate::input::{Action, Typist};
use crate::render::{Capabilities, Tier};
use crate::terminal::{Tty, TtyHandle};

/// How a form is shown on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Display {
    /// A dumb terminal gets lines all the same.
    Dialog,
    Lines,
}

impl Display {
    /// What it comes to here.
    pub(super) fn on_this_terminal(self) -> Self {
        if Capabilities::from_environment().tier == Tier::Dumb {
            Self::Lines
        } else {
            self
        }
    }
}

fn no_terminal(error: &io::Error) -> Response {
    Response::unavailable(format!("no terminal could be opened: {error}"))
}

pub(super) fn open_terminal(config: &mut Config) -> io::Result<Tty> {
    let tty = Tty::open(config.tty())?;
    if !tty.is_controlling() {
        config.settings.keys.unbind(Action::Suspend);
    }
    Ok(tty)
}

/// In the process that wants the answer.
pub fn ask_here(open: OpenForm, content: Content, display: Display, via: Option<Via>) -> Completed {
    // A clone would make every batch of options that streams in copy the form.
    show_here(open, content, display, via).or_aborted(Arc::default())
}

/// `via` is the result's name for this terminal, if it is neither `tty` nor `plain`.
pub fn show_here(
    mut open: OpenForm,
    mut content: Content,
    display: Display,
    via: Option<Via>,
) -> Visit {
    let is_in_lines = display.on_this_terminal() == Display::Lines;
    if let Err(error) = open.listen_for_signals() {
        return Visit::Ended(open.end_unasked(content.form, no_terminal(&error)));
    }
    if is_in_lines
        && let Break(response) = keep_open_until(&mut open, &mut content, Awaited::AllOptions)
    {
        return Visit::Ended(open.end_unasked(content.form, *response));
    }
    if let Ok(handle) = TtyHandle::find(content.config.tty())
        && let Some(response) = open.wait_for_foreground(&handle)
    {
        return Visit::Ended(open.end_unasked(content.form, response));
    }
    let tty = match open_terminal(&mut content.config) {
        Ok(tty) => tty,
        Err(error) => return Visit::Ended(open.end_unasked(content.form, no_terminal(&error))),
    };
    let info = tty.info();
    info.note_in_trace();
    if is_in_lines {
        let mut lines = LineMode::new(content, &info, Instant::now());
        let via = via.unwrap_or(Via::Plain);
        driver::show(open, &mut lines, Port::Terminal(tty), Some(via))
    } else {
        let mut terminal = Terminal::new(Subject::Form(content), &info, Instant::now());
        let via = via.unwrap_or(Via::Tty);
        driver::show(open, &mut terminal, Port::Terminal(tty), Some(via))
    }
}

/// Prints the record of a form whose dialog has gone already.
pub(super) fn leave_record(content: Content, settled: &Settled) -> io::Result<()> {
    let tty = Tty::open(content.config.tty())?;
    let now = Instant::now();
    let mut record = Vec::new();
    let mut terminal = Terminal::new(Subject::Form(content), &tty.info(), now);
    terminal.leave(Leaving::ForGood(Some(settled)), &mut record, now);
    tty.write_whole(&record)
}

/// Shows a screen that has no form. Returns it as the person has left it.
pub(super) fn show_screen(
    open: OpenForm,
    mut config: Config,
    screen: impl FnOnce(Config) -> OpenScreen,
) -> io::Result<(Visit, OpenScreen)> {
    let tty = open_terminal(&mut config)?;
    let subject = Subject::Screen(screen(config), Typist::Expectant);
    let info = tty.info();
    info.note_in_trace();
    let mut terminal = Terminal::new(subject, &info, Instant::now());
    let visit = driver::show(open, &mut terminal, Port::Terminal(tty), Some(Via::Tty));
    Ok((visit, terminal.into_screen()))
}

/// As `show_screen`, for a command that does nothing else. `on_dumb_terminal` says what to do where there is no screen.
pub fn show_alone(
    config: Config,
    on_dumb_terminal: &str,
    screen: impl FnOnce(Config) -> OpenScreen,
) -> Result<OpenScreen, Box<Response>> {
    if Display::Dialog.on_this_terminal() == Display::Lines {
        return Err(Response::unavailable(on_dumb_terminal).into());
    }
    let show = || {
        let mut open = OpenForm::without_form()?;
        open.listen_for_signals()?;
        show_screen(open, config, screen)
    };
    match show() {
        Ok((Visit::Closed, screen)) => Ok(screen),
        Ok((Visit::Ended(completed), _)) => Err(completed.response.into()),
        Err(error) => Err(no_terminal(&error).into()),
    }
}
