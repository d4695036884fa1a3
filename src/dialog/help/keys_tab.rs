//! The keys, as the keymap has them.

use super::guide::KeyGuide;
use crate::config::Context;
use crate::render::Size;
use crate::style::Role;
use crate::text::{Line, width};
use crate::view::{Brush, Item};

/// No one text of the keys tab takes more rows than this.
const MOST_ROWS: usize = 100;

/// The width of the column of keys. With none, keys stand above what they do.
fn key_cols(cols: usize) -> usize {
    match cols {
        76.. => 36,
        50.. => 22,
        _ => 0,
    }
}

pub fn key_lines(brush: Brush<'_>, guide: &dyn KeyGuide, cols: usize) -> Vec<Line> {
    let mut page = Item::default();
    for context in guide.sections() {
        add_section(brush, guide, &mut page, context, cols);
    }
    page.lines
}

fn add_section(
    brush: Brush<'_>,
    guide: &dyn KeyGuide,
    page: &mut Item,
    context: Context,
    cols: usize,
) {
    if !page.lines.is_empty() {
        page.lines.push(Line::default());
    }
    let heading_key = format!("context.{}", context.name());
    let heading = brush.locale.text(&heading_key);
    let size = Size {
        cols,
        rows: MOST_ROWS,
    };
    page.add_text(
        Line::default(),
        heading,
        Role::Heading.into(),
        size,
        brush.glyphs,
    );
    for (action, keys) in brush.config.settings.keys.bindings(context) {
        let pressed = keys
            .iter()
            .filter(|key| guide.lists(context, action, **key));
        let names: Vec<String> = pressed.map(ToString::to_string).collect();
        if !names.is_empty() {
            let about = format!("action.{}", guide.name(context, action));
            add_binding(brush, page, &names.join(", "), &about, size);
        }
    }
    // These keys can't be rebound, so the keymap doesn't have them.
    match context {
        Context::List if guide.do_digits_answer() => {
            add_binding(brush, page, "1-9", "action.digits", size);
        }
        Context::Review if guide.do_digits_answer() => {
            add_binding(brush, page, "1, 2, 3", "action.endings", size);
        }
        Context::Editor if cfg!(feature = "paths") => {
            add_binding(brush, page, "@", "action.complete", size);
        }
        _ => {}
    }
}

/// `about` is a key of the locale.
fn add_binding(brush: Brush<'_>, page: &mut Item, keys: &str, about: &str, size: Size) {
    let key_cols = key_cols(size.cols);
    let lead = if width(keys) < key_cols {
        Line::styled(keys, Role::Key).then(&" ".repeat(key_cols - width(keys)), Role::Text)
    } else {
        page.add_text(Line::default(), keys, Role::Key.into(), size, brush.glyphs);
        Line::spaces(key_cols.max(2).min(size.cols / 2))
    };
    page.add_text(
        lead,
        brush.locale.text(about),
        Role::Text.into(),
        size,
        brush.glyphs,
    );
}
