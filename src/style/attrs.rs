//! Text attributes, such as bold.

bitflags::bitflags! {
    /// A set of text attributes.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Attrs: u8 {
        const BOLD = 1;
        const DIM = 1 << 1;
        const ITALIC = 1 << 2;
        const UNDERLINE = 1 << 3;
        const REVERSE = 1 << 4;
        const STRIKE = 1 << 5;
    }
}

/// Each attribute's name in a theme and in the embed protocol.
const NAMES: [(Attrs, &str); 6] = [
    (Attrs::BOLD, "bold"),
    (Attrs::DIM, "dim"),
    (Attrs::ITALIC, "italic"),
    (Attrs::UNDERLINE, "underline"),
    (Attrs::REVERSE, "reverse"),
    (Attrs::STRIKE, "strike"),
];

impl Attrs {
    pub fn named(wanted: &str) -> Option<Self> {
        let (attr, _) = NAMES.into_iter().find(|(_, name)| *name == wanted)?;
        Some(attr)
    }

    #[cfg(feature = "hosts")]
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        NAMES
            .into_iter()
            .filter(move |(attr, _)| self.contains(*attr))
            .map(|(_, name)| name)
    }
}
