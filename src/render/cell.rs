//! One cell, packed into a word so that rows compare and hash quickly.

use std::collections::HashMap;

use super::links::LinkId;
use crate::style::{Attrs, Ink, OwnColors, Role};
use crate::text::{Cluster, WIDEST_CLUSTER};

/// Low to high: 24 bits of glyph, 6 of role, 2 flags, 8 of attributes, 16 of link, 4 of width less one, then flags.
///
/// A cell with colours of its own has them in place of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cell(u64);

const GLYPH: u64 = 0xff_ffff;
const ROLE_SHIFT: u32 = 24;
const ROLE: u64 = 0x3f;
const HAS_FG: u64 = 1 << 30;
const HAS_BG: u64 = 1 << 31;
const FG_SHIFT: u32 = LINK_SHIFT;
const BG_SHIFT: u32 = LINK_SHIFT + 8;
const ATTRS_SHIFT: u32 = 32;
const LINK_SHIFT: u32 = 40;
const WIDTH_SHIFT: u32 = 56;
const TAIL: u64 = 1 << 60;
const DOUBTFUL: u64 = 1 << 61;
const MAY_SPILL: u64 = 1 << 62;
/// The glyph is an index into a `ClusterTable`, and not a character.
const INTERNED: u64 = 1 << 63;

impl Cell {
    pub const BLANK: Self = Self(b' ' as u64);
    /// What follows the first cell of a wide cluster.
    pub const TAIL: Self = Self(TAIL);

    #[inline]
    pub fn ascii(byte: u8, ink: Ink) -> Self {
        let role = (ink.role as u64) << ROLE_SHIFT;
        let attrs = u64::from(ink.attrs.bits()) << ATTRS_SHIFT;
        let fg = ink
            .colors
            .fg
            .map_or(0, |fg| HAS_FG | u64::from(fg) << FG_SHIFT);
        let bg = ink
            .colors
            .bg
            .map_or(0, |bg| HAS_BG | u64::from(bg) << BG_SHIFT);
        Self(u64::from(byte) | role | attrs | fg | bg)
    }

    pub fn ink(self) -> Ink {
        Ink {
            role: Role::ALL[(self.0 >> ROLE_SHIFT & ROLE) as usize],
            attrs: Attrs::from_bits_retain((self.0 >> ATTRS_SHIFT) as u8),
            colors: OwnColors {
                fg: (self.0 & HAS_FG != 0).then_some((self.0 >> FG_SHIFT) as u8),
                bg: (self.0 & HAS_BG != 0).then_some((self.0 >> BG_SHIFT) as u8),
            },
        }
    }

    fn has_own_colors(self) -> bool {
        self.0 & (HAS_FG | HAS_BG) != 0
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
        1 + ((self.0 >> WIDTH_SHIFT) as usize & WIDEST_CLUSTER)
    }

    pub fn may_spill(self) -> bool {
        self.0 & MAY_SPILL != 0
    }

    pub fn link(self) -> Option<LinkId> {
        if self.has_own_colors() {
            return None;
        }
        LinkId::new((self.0 >> LINK_SHIFT) as u16)
    }

    /// For a cell that has no link yet.
    pub fn set_link(&mut self, link: LinkId) {
        if !self.is_tail() && !self.has_own_colors() {
            self.0 |= u64::from(link.get()) << LINK_SHIFT;
        }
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
        bits |= (cluster.width as u64 - 1) << WIDTH_SHIFT;
        if cluster.is_doubtful() {
            bits |= DOUBTFUL;
            if cluster.may_spill() {
                bits |= MAY_SPILL;
            }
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

    #[inline(never)]
    fn write_beyond_ascii(&self, cell: Cell, out: &mut Vec<u8>) {
        let glyph = cell.0 & GLYPH;
        if cell.0 & INTERNED != 0 {
            out.extend_from_slice(self.texts[glyph as usize].as_bytes());
        } else if let Some(letter) = char::from_u32(glyph as u32) {
            out.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
}
