//! The list of a diff's files, beside the diff or in its place.

use super::rows::{file_status, shortened_path};
use super::subject::Subject;
use crate::dialog::form::FormState;
use crate::input::{Action, Mouse};
use crate::render::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, width};
use crate::view::{Brush, Canvas, Item, ListBounds, ListMeasures, ListWindow, Regions};

/// A file's name keeps so many columns, whatever its counts need.
const LEAST_NAME_COLS: usize = 8;

#[derive(Debug, Default)]
pub struct FileList {
    measures: ListMeasures,
}

/// What the list shows.
#[derive(Clone, Copy)]
pub struct Listing<'a> {
    pub subject: &'a Subject,
    pub state: &'a FormState,
    /// The file that the diff's pointer is in or near.
    pub current: usize,
    pub has_keys: bool,
}

impl FileList {
    /// The file that an action leads to, if it is a movement.
    pub fn moved(&self, subject: &Subject, current: usize, action: Action) -> Option<usize> {
        let count = subject.work.files().len();
        let bounds = ListBounds {
            count,
            last: count - 1,
            page: self.measures.page(),
        };
        match action {
            Action::NextFile => bounds.moved(current, Action::Down),
            Action::PreviousFile => bounds.moved(current, Action::Up),
            _ => bounds.moved(current, action),
        }
    }

    pub fn file_under(&self, mouse: Mouse) -> Option<usize> {
        self.measures.items.under(mouse)
    }

    pub fn hide(&mut self) {
        self.measures.items = Regions::default();
    }

    /// Returns the arrow that points to more files.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas<'_>,
        area: Rect,
        listing: Listing<'_>,
    ) -> Option<&'static str> {
        let brush = canvas.brush;
        let size = Size {
            cols: area.cols,
            rows: area.rows,
        };
        let count = listing.subject.work.files().len();
        let build = |index: usize| listing.item(brush, index, size);
        let window = ListWindow::new(count, listing.current, self.measures.top, area.rows, build);
        self.measures = canvas.window(&window, area, listing.has_keys);
        brush.glyphs.more(window.more_above, window.more_below)
    }
}

/// A path's folder with its slash, and its name.
fn split_path(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

impl Listing<'_> {
    /// A folder's name stands above the first of its files.
    fn item(self, brush: Brush<'_>, index: usize, size: Size) -> Item {
        let files = self.subject.work.files();
        let (folder, name) = split_path(&files[index].path);
        let folder_above = index
            .checked_sub(1)
            .map_or("", |above| split_path(&files[above].path).0);
        let cols = size.cols.saturating_sub(brush.margin());
        let mut item = Item::default();
        if folder != folder_above && size.rows > 1 {
            let shown = if folder.is_empty() { "./" } else { folder };
            let words = shortened_path(brush, shown, cols.saturating_sub(brush.margin()));
            item.lines
                .push(Line::spaces(brush.margin()).then(&words, Role::Muted));
        }

        let is_current = index == self.current;
        let mut line = brush.pointer(is_current && self.has_keys);
        if is_current && !self.has_keys {
            line = Line::styled(brush.glyphs.right, Role::Focus).then(" ", Ink::PLAIN);
        }
        let is_viewed = self.state.sheet.viewed.contains(&index);
        let ink = brush.focus_ink(is_current, if is_viewed { Role::Muted } else { Role::Text });
        let status = file_status(brush, self.subject, self.state, index);
        let room = cols
            .saturating_sub(line.width() + status.width())
            .max(LEAST_NAME_COLS);
        let name = shortened_path(brush, name, room);
        line.push(&name, ink);
        line.pad(room.saturating_sub(width(&name)));
        line.append(&status);
        item.lines.push(line);
        item
    }
}
