//! One cell, packed into a word so that rows compare and hash quickly.

use crate::style::{Attrs, Ink, Role};

/// Low to high: 32 bits of glyph, 8 of role, 8 of attributes, then flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell(u64);

const WIDE: u64 = 1 << 48;
const TAIL: u64 = 1 << 49;
const DOUBTFUL: u64 = 1 << 50;
const INTERNED: u64 = 1 << 51;

pub(super) enum Glyph {
    Letter(char),
    /// An index into the grid's table of longer clusters.
    Interned(usize),
}

impl Cell {
    pub const BLANK: Self = Self(b' ' as u64);
    /// The second half of a wide cell.
    pub const TAIL: Self = Self(TAIL);

    #[inline]
    pub fn ascii(byte: u8, ink: Ink) -> Self {
        Self(u64::from(byte) | (ink.role as u64) << 32 | u64::from(ink.attrs.bits()) << 40)
    }

    pub fn new(glyph: Glyph, ink: Ink, wide: bool, doubtful: bool) -> Self {
        let glyph = match glyph {
            Glyph::Letter(letter) => u64::from(letter),
            Glyph::Interned(index) => index as u64 | INTERNED,
        };
        Self(
            Self::ascii(0, ink).0
                | glyph
                | if wide { WIDE } else { 0 }
                | if doubtful { DOUBTFUL } else { 0 },
        )
    }

    pub fn glyph(self) -> Glyph {
        match char::from_u32(self.0 as u32) {
            Some(letter) if self.0 & INTERNED == 0 => Glyph::Letter(letter),
            _ => Glyph::Interned(self.0 as u32 as usize),
        }
    }

    pub fn ink(self) -> Ink {
        Ink {
            role: Role::ALL[usize::from((self.0 >> 32) as u8)],
            attrs: Attrs::from_bits_retain((self.0 >> 40) as u8),
        }
    }

    pub fn is_space(self) -> bool {
        self.0 & (INTERNED | 0xffff_ffff) == Self::BLANK.0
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

    pub fn any_doubtful(row: &[Self]) -> bool {
        row.iter().fold(0, |all, cell| all | cell.0) & DOUBTFUL != 0
    }

    /// How many cells differ. Without an early exit, the loop vectorises.
    pub fn differences(one: &[Self], other: &[Self]) -> usize {
        one.iter().zip(other).filter(|(a, b)| a != b).count()
    }

    pub fn same(one: &[Self], other: &[Self]) -> bool {
        one.iter()
            .zip(other)
            .fold(0, |all, (a, b)| all | (a.0 ^ b.0))
            == 0
    }

    /// Good enough to guess at shifted rows: a wrong guess costs bytes, never correctness.
    pub fn hash(row: &[Self]) -> u64 {
        let (sum, weighted) = row.iter().fold((0u64, 0u64), |(sum, weighted), cell| {
            let sum = sum.wrapping_add(cell.0);
            (sum, weighted.wrapping_add(sum))
        });
        sum.rotate_left(20) ^ weighted
    }
}
