//! The list of a diff's files, beside the diff or in its place.

use super::rows::{counts, shortened_path};
use super::subject::{Subject, notes_in};
use crate::dialog::form::FormState;
use crate::input::{Action, Mouse};
use crate::render::{Rect, Size};
use crate::style::{Ink, Role};
use crate::text::{Line, source_line, width};
use crate::view::{Brush, Canvas, Item, ListBounds, ListMeasures, ListWindow};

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
        self.measures.items = Default::default();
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

impl Listing<'_> {
    fn item(self, brush: Brush<'_>, index: usize, size: Size) -> Item {
        let file = &self.subject.work.files()[index];
        let is_current = index == self.current;
        let is_viewed = self.state.sheet.viewed.contains(&index);
        let mut line = brush.pointer(is_current && self.has_keys);
        if is_current && !self.has_keys {
            line = Line::styled(brush.glyphs.right, Role::Focus).then(" ", Ink::PLAIN);
        }
        let mut status = Line::default();
        let notes = notes_in(self.state, &file.lines);
        if notes > 0 {
            status.push(&format!(" {}{notes}", brush.glyphs.note), Role::Note);
        }
        status.pad(1);
        status.append(&counts(file.added, file.removed));
        if is_viewed {
            status.push(&format!(" {}", brush.glyphs.answered), Role::Chosen);
        }
        let ink = brush.focus_ink(is_current, if is_viewed { Role::Muted } else { Role::Text });
        let cols = size.cols.saturating_sub(brush.margin());
        let room = cols
            .saturating_sub(line.width() + status.width())
            .max(LEAST_NAME_COLS);
        let mut item = Item::default();
        let path = source_line(&file.path);
        if is_current && self.has_keys && path.width() > room {
            let mut whole = path.restyled(|_| ink);
            whole.append(&status);
            item.add_styled(line, &whole, size, brush.glyphs);
            return item;
        }
        let name = shortened_path(brush, &file.path, room);
        line.push(&name, ink);
        line.pad(room.saturating_sub(width(&name)));
        line.append(&status);
        item.lines.push(line);
        item
    }
}
