//! One cell, packed into a word so that rows compare and hash quickly.

use std::collections::HashMap;

use crate::style::{Attrs, Ink, Role};
use crate::text::Cluster;

/// Low to high: 32 bits of glyph, 8 of role, 8 of attributes, then flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell(u64);

const GLYPH: u64 = 0xffff_ffff;
const ROLE_SHIFT: u32 = 32;
const ATTRS_SHIFT: u32 = 40;
const WIDE: u64 = 1 << 48;
const TAIL: u64 = 1 << 49;
const DOUBTFUL: u64 = 1 << 50;
/// The glyph is an index into a `ClusterTable`, and not a character.
const INTERNED: u64 = 1 << 51;

impl Cell {
    pub const BLANK: Self = Self(b' ' as u64);
    /// The second half of a wide cell.
    pub const TAIL: Self = Self(TAIL);

    #[inline]
    pub fn ascii(byte: u8, ink: Ink) -> Self {
        let role = (ink.role as u64) << ROLE_SHIFT;
        let attrs = u64::from(ink.attrs.bits()) << ATTRS_SHIFT;
        Self(u64::from(byte) | role | attrs)
    }

    pub fn ink(self) -> Ink {
        Ink {
            role: Role::ALL[usize::from((self.0 >> ROLE_SHIFT) as u8)],
            attrs: Attrs::from_bits_retain((self.0 >> ATTRS_SHIFT) as u8),
        }
    }

    /// Its glyph, if that is one byte.
    pub fn as_ascii(self) -> Option<u8> {
        let glyph = self.0 & (GLYPH | INTERNED | TAIL);
        (glyph < 0x80).then_some(glyph as u8)
    }

    /// Whether the two differ in nothing but their glyph.
    pub fn is_kin_of(self, other: Self) -> bool {
        (self.0 ^ other.0) & !GLYPH == 0
    }

    pub fn is_space(self) -> bool {
        self.as_ascii() == Some(b' ')
    }

    pub fn is_tail(self) -> bool {
        self == Self::TAIL
    }

    pub fn is_doubtful(self) -> bool {
        self.0 & DOUBTFUL != 0
    }

    pub fn width(self) -> usize {
        1 + usize::from(self.0 & WIDE != 0)
    }

    /// Without an early exit, the loop vectorises.
    pub fn any_doubtful(row: &[Self]) -> bool {
        row.iter().fold(0, |all, cell| all | cell.0) & DOUBTFUL != 0
    }
}

/// Turns clusters into cells and back. Those of several characters don't fit in a cell, and are numbered.
#[derive(Debug, Default)]
pub(super) struct ClusterTable {
    texts: Vec<String>,
    indexes: HashMap<String, usize>,
}

impl ClusterTable {
    pub fn cell(&mut self, cluster: Cluster<'_>, ink: Ink) -> Cell {
        let mut bits = Cell::ascii(0, ink).0;
        bits |= match cluster.text.parse::<char>() {
            Ok(letter) => u64::from(letter),
            Err(_) => self.glyph_bits(cluster.letters().collect()),
        };
        if cluster.width == 2 {
            bits |= WIDE;
        }
        if cluster.is_doubtful() {
            bits |= DOUBTFUL;
        }
        Cell(bits)
    }

    fn glyph_bits(&mut self, text: String) -> u64 {
        if let Ok(letter) = text.parse::<char>() {
            return u64::from(letter);
        }
        let fresh = self.texts.len();
        let index = *self.indexes.entry(text.clone()).or_insert(fresh);
        if index == fresh {
            self.texts.push(text);
        }
        index as u64 | INTERNED
    }

    #[inline]
    pub fn write(&self, cell: Cell, out: &mut Vec<u8>) {
        match cell.as_ascii() {
            Some(byte) => out.push(byte),
            None => self.write_beyond_ascii(cell, out),
        }
    }

    fn write_beyond_ascii(&self, cell: Cell, out: &mut Vec<u8>) {
        let glyph = cell.0 & GLYPH;
        if cell.0 & INTERNED != 0 {
            out.extend_from_slice(self.texts[glyph as usize].as_bytes());
        } else if let Some(letter) = char::from_u32(glyph as u32) {
            out.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
