//! Colours, attributes, and the roles that a theme gives them to.

mod attrs;
mod color;
mod role;

pub use attrs::Attrs;
pub use color::{Color, Depth};
pub use role::Role;

/// What a terminal is asked to draw with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub fg: Color,
    pub bg: Color,
    pub attrs: Attrs,
}

impl Style {
    /// Reads words such as `bold yellow on #202020`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut style = Self::default();
        let mut is_background = false;
        for word in text.split_whitespace() {
            if word == "on" {
                is_background = true;
            } else if let Some(attr) = Attrs::named(word) {
                style.attrs |= attr;
            } else if let Some(color) = Color::parse(word) {
                if is_background {
                    style.bg = color;
                } else {
                    style.fg = color;
                }
            } else {
                return Err(format!("`{word}` is no colour or attribute"));
            }
        }
        Ok(style)
    }

    /// Whether a space in this style differs from an erased cell.
    pub fn shows_on_space(self) -> bool {
        let visible = Attrs::UNDERLINE | Attrs::REVERSE | Attrs::STRIKE;
        self.bg != Color::Default || self.attrs.intersects(visible)
    }

    fn degraded(self, depth: Depth) -> Self {
        let mut attrs = self.attrs;
        // A background is what sets such a role apart, so something has to stand in for it.
        if depth == Depth::None && self.bg != Color::Default {
            attrs |= Attrs::REVERSE;
        }
        Self {
            fg: self.fg.degraded(depth),
            bg: self.bg.degraded(depth),
            attrs,
        }
    }
}

/// A role with extra attributes: what text carries until a palette turns it into a style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink {
    pub role: Role,
    pub attrs: Attrs,
    pub colors: OwnColors,
}

/// The colours that another program gave a text, as indexes of the 256. They outrank those of its role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OwnColors {
    pub fg: Option<u8>,
    pub bg: Option<u8>,
}

impl OwnColors {
    pub const NONE: Self = Self { fg: None, bg: None };
}

impl Ink {
    pub const PLAIN: Self = Self {
        role: Role::Text,
        attrs: Attrs::empty(),
        colors: OwnColors::NONE,
    };

    pub const fn with(self, attrs: Attrs) -> Self {
        Self {
            attrs: self.attrs.union(attrs),
            ..self
        }
    }

    /// With another program's style laid over it.
    pub fn under(self, style: Style) -> Self {
        let colors = OwnColors {
            fg: style.fg.index(),
            bg: style.bg.index(),
        };
        Self {
            colors,
            ..self.with(style.attrs)
        }
    }
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        Self {
            role,
            ..Self::PLAIN
        }
    }
}

/// A style for every role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    styles: [Style; Role::ALL.len()],
    /// The attributes that the terminal can show.
    allowed: Attrs,
    depth: Depth,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            styles: [Style::default(); Role::ALL.len()],
            allowed: Attrs::all(),
            depth: Depth::True,
        }
    }
}

impl Palette {
    pub fn set(&mut self, role: Role, style: Style) {
        self.styles[role as usize] = style;
    }

    pub fn style(&self, ink: Ink) -> Style {
        let mut style = self.styles[ink.role as usize];
        if ink.colors != OwnColors::NONE {
            style.fg = ink.colors.fg.map_or(style.fg, Color::Index);
            style.bg = ink.colors.bg.map_or(style.bg, Color::Index);
            style = style.degraded(self.depth);
        }
        style.attrs |= ink.attrs;
        // Emphasis must still show on a terminal without italics.
        if style.attrs.contains(Attrs::ITALIC) && !self.allowed.contains(Attrs::ITALIC) {
            style.attrs |= Attrs::UNDERLINE;
        }
        style.attrs &= self.allowed;
        style
    }

    /// The nearest palette that a terminal with this depth and these attributes can show.
    pub fn degraded(&self, depth: Depth, allowed: Attrs) -> Self {
        Self {
            styles: self.styles.map(|style| style.degraded(depth)),
            allowed,
            depth,
        }
    }
}
