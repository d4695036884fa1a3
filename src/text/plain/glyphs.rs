//! The marks and borders that the dialog draws with. Each is one column wide unless it says otherwise.

#[derive(Debug, PartialEq, Eq)]
pub struct Glyphs {
    pub pointer: &'static str,
    pub answered: &'static str,
    /// A default that the person has not settled on.
    pub defaulted: &'static str,
    pub note: &'static str,
    /// Any width, as long as both have the same.
    pub radio_on: &'static str,
    pub radio_off: &'static str,
    pub separator: &'static str,
    /// Any width.
    pub ellipsis: &'static str,
    pub mask: &'static str,
    pub up: &'static str,
    pub down: &'static str,
    pub up_down: &'static str,
    pub left: &'static str,
    pub right: &'static str,
    pub horizontal: &'static str,
    pub vertical: &'static str,
    pub cross: &'static str,
    /// Stands before the rest of a line of code that was too long.
    pub wrapped: &'static str,
    /// Sets code off from the prose around it.
    pub code_bar: &'static str,
    /// What a gauge is filled with.
    pub bar: &'static str,
    /// Top left, top right, bottom left, bottom right.
    pub corners: [&'static str; 4],
}

impl Glyphs {
    pub const UNICODE: Self = Self {
        pointer: "❯",
        answered: "✓",
        defaulted: "~",
        note: "✎",
        radio_on: "●",
        radio_off: "○",
        separator: "·",
        ellipsis: "…",
        mask: "•",
        up: "↑",
        down: "↓",
        up_down: "↕",
        left: "‹",
        right: "›",
        horizontal: "─",
        vertical: "│",
        cross: "┼",
        wrapped: "↳",
        code_bar: "▏",
        bar: "█",
        corners: ["╭", "╮", "╰", "╯"],
    };

    /// What the fonts of the Linux console have.
    pub const CONSOLE: Self = Self {
        pointer: ">",
        answered: "*",
        note: "#",
        radio_on: "(*)",
        radio_off: "( )",
        ellipsis: "...",
        left: "<",
        right: ">",
        wrapped: "»",
        code_bar: "│",
        corners: ["┌", "┐", "└", "┘"],
        ..Self::UNICODE
    };

    pub const ASCII: Self = Self {
        separator: "|",
        mask: "*",
        up: "^",
        down: "v",
        up_down: "=",
        horizontal: "-",
        vertical: "|",
        cross: "+",
        wrapped: ">",
        code_bar: "|",
        bar: "#",
        corners: ["+"; 4],
        ..Self::CONSOLE
    };

    /// The arrow for content that goes on above, below or both.
    pub fn more(&self, above: bool, below: bool) -> Option<&'static str> {
        match (above, below) {
            (true, true) => Some(self.up_down),
            (true, false) => Some(self.up),
            (false, true) => Some(self.down),
            (false, false) => None,
        }
    }
}
