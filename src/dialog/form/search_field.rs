//! The field of a search, which takes the place of a footer.

use crate::dialog::editor::Editor;
use crate::render::Rect;
use crate::style::Role;
use crate::text::Line;
use crate::view::Canvas;

/// `earlier` are the words that an empty field stands for. `progress` stands at the right.
pub fn put_search_field(
    canvas: &mut Canvas<'_>,
    mut area: Rect,
    field: &Editor,
    earlier: &str,
    progress: Option<Line>,
) {
    if area.rows == 0 {
        return;
    }
    for status in progress.into_iter().chain(canvas.countdown()) {
        canvas.put_at_right(&mut area, &status);
    }
    let x = canvas
        .grid
        .put(area.x, area.y, area.right(), "/", Role::Key);
    let excerpt = field.excerpt(area.cols.saturating_sub(2), 1);
    canvas
        .grid
        .put(x, area.y, area.right(), excerpt.rows[0], Role::Text);
    canvas.grid.cursor = Some((x + excerpt.cursor_col, area.y));
    if field.text().is_empty() {
        let placeholder = match earlier {
            "" => canvas.brush.locale.text("hint.search"),
            earlier => earlier,
        };
        canvas
            .grid
            .put(x, area.y, area.right(), placeholder, Role::Muted);
    }
}
