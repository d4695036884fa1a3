//! Colours, attributes, and the roles that a theme gives them to.

mod color;
mod role;

pub use color::{Color, Depth};
pub use role::Role;

/// A set of text attributes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attrs(u8);

impl Attrs {
    pub const NONE: Self = Self(0);
    pub const BOLD: Self = Self(1);
    pub const DIM: Self = Self(2);
    pub const ITALIC: Self = Self(4);
    pub const UNDERLINE: Self = Self(8);
    pub const REVERSE: Self = Self(16);
    pub const STRIKE: Self = Self(32);
    pub const ALL: Self = Self(63);

    /// Each attribute with its name in a theme, and the SGR codes that turn it on and off.
    pub const TABLE: [(Self, &'static str, u8, u8); 6] = [
        (Self::BOLD, "bold", 1, 22),
        (Self::DIM, "dim", 2, 22),
        (Self::ITALIC, "italic", 3, 23),
        (Self::UNDERLINE, "underline", 4, 24),
        (Self::REVERSE, "reverse", 7, 27),
        (Self::STRIKE, "strike", 9, 29),
    ];

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub const fn within(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn bits(self) -> u8 {
        self.0
    }

    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }
}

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
        let mut background = false;
        for word in text.split_whitespace() {
            if word == "on" {
                background = true;
            } else if let Some((attr, ..)) = Attrs::TABLE.iter().find(|entry| entry.1 == word) {
                style.attrs = style.attrs.with(*attr);
            } else {
                let color = Color::parse(word)
                    .ok_or_else(|| format!("`{word}` is no colour or attribute"))?;
                *(if background {
                    &mut style.bg
                } else {
                    &mut style.fg
                }) = color;
            }
        }
        Ok(style)
    }

    /// Whether a space in this style differs from an erased cell.
    pub fn shows_on_space(self) -> bool {
        self.bg != Color::Default
            || self
                .attrs
                .overlaps(Attrs::UNDERLINE.with(Attrs::REVERSE).with(Attrs::STRIKE))
    }
}

/// A role with extra attributes: what text carries until a palette turns it into a style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ink {
    pub role: Role,
    pub attrs: Attrs,
}

impl Ink {
    pub const PLAIN: Self = Self {
        role: Role::Text,
        attrs: Attrs::NONE,
    };

    pub const fn with(self, attrs: Attrs) -> Self {
        Self {
            role: self.role,
            attrs: self.attrs.with(attrs),
        }
    }
}

impl From<Role> for Ink {
    fn from(role: Role) -> Self {
        Self {
            role,
            attrs: Attrs::NONE,
        }
    }
}

/// A style for every role.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Palette {
    styles: [Style; Role::ALL.len()],
    allowed: Attrs,
}

impl Default for Palette {
    fn default() -> Self {
        Self {
            styles: [Style::default(); Role::ALL.len()],
            allowed: Attrs::ALL,
        }
    }
}

impl Palette {
    pub fn set(&mut self, role: Role, style: Style) {
        self.styles[role as usize] = style;
    }

    pub fn style(&self, ink: Ink) -> Style {
        let style = self.styles[ink.role as usize];
        let mut attrs = style.attrs.with(ink.attrs);
        if attrs.overlaps(Attrs::ITALIC) && !self.allowed.overlaps(Attrs::ITALIC) {
            attrs = attrs.with(Attrs::UNDERLINE);
        }
        Style {
            attrs: attrs.within(self.allowed),
            ..style
        }
    }

    /// The nearest palette that a terminal with this depth and these attributes can show.
    pub fn degraded(&self, depth: Depth, allowed: Attrs) -> Self {
        let styles = self.styles.map(|style| {
            // A background is what sets such a role apart, so something has to stand in for it.
            let lost_background = depth == Depth::None && style.bg != Color::Default;
            let attrs = if lost_background {
                style.attrs.with(Attrs::REVERSE)
            } else {
                style.attrs
            };
            Style {
                fg: style.fg.degraded(depth),
                bg: style.bg.degraded(depth),
                attrs,
            }
        });
        Self { styles, allowed }
    }
}
