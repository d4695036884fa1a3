//! Floating panes, which came with tmux 3.7. Unlike a popup, one belongs to a window and leaves the prefix key working.

use super::command::run;
use crate::render::Size;
use crate::route::place::interface::Asking;
use crate::trace;

#[derive(Clone, Copy, Debug)]
pub struct Floating {
    /// The cells on each side that `new-pane` leaves out of a pane's size and position.
    uncounted_border: usize,
}

impl Floating {
    /// From the usage of `new-pane`. The border counts since it can be chosen, with 3.8.
    pub fn of_usage(usage: &str) -> Self {
        let uncounted_border = usize::from(!usage.contains("border-lines"));
        Self { uncounted_border }
    }

    pub fn open(self, window: &str, command: &[String], asking: &Asking) -> Result<(), String> {
        let room = window_size(window)?;
        let Size { cols, rows } = asking.frame(room).size;
        trace::note!("popup", cols = cols, rows = rows);
        let border = self.uncounted_border;
        let [width, height] =
            [cols, rows].map(|cells| cells.saturating_sub(2 * border).to_string());
        let left = ((room.cols - cols) / 2 + border).to_string();
        let top = ((room.rows - rows) / 2 + border).to_string();
        let mut new_pane = vec![
            "new-pane", "-t", window, "-x", &width, "-y", &height, "-X", &left, "-Y", &top,
        ];
        new_pane.extend(command.iter().map(String::as_str));
        // Before 3.7c, a floating pane in a zoomed window crashes tmux.
        let unzoom = format!("resize-pane -Z -t {window}");
        let opened_in = format!("{} {}", room.cols, room.rows);
        let set = |option, value| ["set-option", "-p", "-t", window, option, value];
        run(&[
            &[
                "if-shell",
                "-F",
                "-t",
                window,
                "#{window_zoomed_flag}",
                &unzoom,
            ],
            &new_pane,
            &set("remain-on-exit", "off"),
            // Or a secret would be typed into every other pane too.
            &set("synchronize-panes", "off"),
            &set("@asktty-room", &opened_in),
        ])
        .map(drop)
    }
}

/// A floating pane keeps its place when its window shrinks, and no command moves it.
pub fn has_cut_off_pane(window: &str) -> bool {
    let format = "#{@asktty-room} #{window_width} #{window_height} #{pane_right} #{pane_bottom}";
    let panes = run(&[&["list-panes", "-t", window, "-F", format]]);
    panes.is_ok_and(|panes| panes.lines().any(is_cut_off))
}

/// One that the person has only dragged over the edge is not.
fn is_cut_off(pane: &str) -> bool {
    let [first_cols, first_rows, cols, rows, right, bottom] = numbers_in(pane)[..] else {
        return false;
    };
    (cols < first_cols && right >= cols) || (rows < first_rows && bottom >= rows)
}

fn numbers_in(printed: &str) -> Vec<usize> {
    printed.split_whitespace().flat_map(str::parse).collect()
}

fn window_size(window: &str) -> Result<Size, String> {
    let printed = run(&[&[
        "display-message",
        "-p",
        "-t",
        window,
        "#{window_width} #{window_height}",
    ]])?;
    match numbers_in(&printed)[..] {
        [cols, rows] => Ok(Size { cols, rows }),
        _ => Err(format!("tmux has no window {window}")),
    }
}
