//! Showing one of whiptail's boxes. It is no form: it opens on this process's terminal, and the store never sees it.

use std::io;
use std::time::Instant;

use super::here::{Display, open_terminal};
use crate::answers::{Response, Via};
use crate::config::Config;
use crate::dialog::OpenScreen;
use crate::dialog::whiptail::{BoxRequest, BoxScreen, infobox_lines};
use crate::driver::{self, OpenForm, Port, Subject, Visit};
use crate::frontend::Terminal;
use crate::input::Typist;
use crate::render::{Grid, Renderer, Size};
use crate::terminal::{Tty, TtyHandle};

/// whiptail's. So Esc twice leaves one box, and an arrow key that a link has split leaves none.
const ESC_DELAY_MS: u16 = 500;

pub enum BoxEnd {
    /// By the person, or by the end of a gauge's input.
    Closed(Box<BoxScreen>),
    /// By a signal, or with its terminal.
    Aborted(Box<Response>),
}

fn open_screen_terminal(config: &mut Config) -> io::Result<Tty> {
    if Display::Dialog.on_this_terminal() == Display::Lines {
        return Err(io::Error::other("TERM names one that can't show a box"));
    }
    open_terminal(config)
}

pub fn show_box(mut open: OpenForm, request: BoxRequest, mut config: Config) -> io::Result<BoxEnd> {
    // As in whiptail, a key counts however fast it comes, and before the box can be seen.
    config.settings.type_ahead_ms = 0;
    config.settings.esc_delay_ms = config.settings.esc_delay_ms.max(ESC_DELAY_MS);
    open.listen_for_signals()?;
    if let Some(response) = open.wait_for_foreground(&TtyHandle::find(None)?) {
        return Ok(BoxEnd::Aborted(Box::new(response)));
    }
    let tty = open_screen_terminal(&mut config)?;
    let info = tty.info();
    info.note_in_trace();
    let screen = OpenScreen::Whiptail(Box::new(BoxScreen::new(request, config, info.size)));
    let subject = Subject::Screen(screen, Typist::AtBoxes);
    let mut terminal = Terminal::new(subject, &info, Instant::now());
    let visit = driver::show(open, &mut terminal, Port::Terminal(tty), Some(Via::Tty));
    Ok(match (visit, terminal.into_screen()) {
        (Visit::Ended(completed), _) => BoxEnd::Aborted(Box::new(completed.response)),
        (Visit::Closed, OpenScreen::Whiptail(screen)) => BoxEnd::Closed(screen),
        (Visit::Closed, _) => unreachable!("a terminal gives back the screen that it was given"),
    })
}

/// Prints it under the cursor, and reads nothing.
pub fn print_infobox(request: &BoxRequest, mut config: Config) -> io::Result<()> {
    let tty = open_screen_terminal(&mut config)?;
    let info = tty.info();
    let mut renderer = Renderer::new(info.capabilities, &config.palette, info.size);
    renderer.open();
    let mut grid = Grid::default();
    for lines in infobox_lines(request, info.size.cols).chunks(info.size.rows) {
        grid.reset(Size {
            rows: lines.len(),
            ..info.size
        });
        grid.put_lines(grid.area(), lines, 0);
        renderer.print(&grid);
    }
    renderer.close(None);
    tty.write_whole(renderer.output())
}
