//! Where the size that whiptail would give a box decides what a key does. We follow it, whatever size we draw.

use super::request::{BoxKind, BoxRequest};
use crate::render::Size;
use crate::text::width;

/// The columns of the screen that whiptail keeps from the text.
const SIDE_COLS: usize = 4;
const BORDER_ROWS: usize = 2;
/// Above and below the text.
const BLANK_ROWS: usize = 2;
/// What it keeps from a list, beside the rows of the text and the buttons.
const ROWS_AROUND_LIST: usize = 4;

#[derive(Clone, Copy, Debug)]
pub struct Habits {
    /// The text is a stop for Tab, and the first one.
    pub scrolls_text: bool,
    /// How many entries a list has on a page.
    pub page: usize,
}

impl Habits {
    pub fn of(request: &BoxRequest, screen: Size) -> Self {
        let sizes = request.sizes;
        let mut habits = Self {
            scrolls_text: request.scrolls_text,
            page: sizes.list_rows.unwrap_or(1),
        };
        let is_list = matches!(request.kind, BoxKind::List { .. });
        let lacks_list_rows = is_list && sizes.list_rows.is_none();
        if sizes.height.is_some() && sizes.width.is_some() && !lacks_list_rows {
            return habits;
        }
        let button_rows = if sizes.has_full_buttons { 4 } else { 2 };
        let rows = text_rows(&request.text, screen) + BLANK_ROWS;
        let rows_under_text = match &request.kind {
            BoxKind::List { entries, .. } => {
                let room = screen
                    .rows
                    .saturating_sub(rows + button_rows + ROWS_AROUND_LIST);
                habits.page = entries.len().min(room).max(1);
                return habits;
            }
            // It forgets the buttons of these two.
            BoxKind::Message { is_from_file: true }
            | BoxKind::Input {
                is_secret: true, ..
            } => 0,
            BoxKind::Input { .. } => button_rows + 1,
            BoxKind::Message { .. } | BoxKind::YesNo { .. } | BoxKind::Gauge { .. } => button_rows,
        };
        habits.scrolls_text |= rows + rows_under_text + BORDER_ROWS >= screen.rows;
        habits
    }
}

/// By whiptail's estimate, which wraps no words.
fn text_rows(text: &str, screen: Size) -> usize {
    let cols = screen.cols.saturating_sub(SIDE_COLS).max(1);
    text.lines().map(|line| 1 + width(line) / cols).sum()
}
