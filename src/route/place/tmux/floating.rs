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
            &["set-option", "-p", "-t", window, "remain-on-exit", "off"],
        ])
        .map(drop)
    }
}

fn window_size(window: &str) -> Result<Size, String> {
    let printed = run(&[&[
        "display-message",
        "-p",
        "-t",
        window,
        "#{window_width} #{window_height}",
    ]])?;
    let numbers: Vec<usize> = printed.split_whitespace().flat_map(str::parse).collect();
    match numbers[..] {
        [cols, rows] => Ok(Size { cols, rows }),
        _ => Err(format!("tmux has no window {window}")),
    }
}
