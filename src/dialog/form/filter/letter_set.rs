//! Which letters a text has, whatever their case. It rules most options out at a fraction of what matching them costs.

#[derive(Clone, Copy, Debug, Default)]
pub struct LetterSet(u64);

/// By byte. Signs share bits, which only lets more options through.
const BITS: [u64; 256] = {
    // Folding can turn anything but plain ASCII into any letters.
    let mut bits = [u64::MAX; 256];
    let mut byte = b' ';
    while byte <= b'~' {
        bits[byte as usize] = 1 << ((byte.to_ascii_uppercase() - b' ') % 64);
        byte += 1;
    }
    bits
};

impl LetterSet {
    /// All that the text may have once it is folded.
    pub fn possible_in(text: &[u8]) -> Self {
        Self(
            text.iter()
                .fold(0, |set, byte| set | BITS[usize::from(*byte)]),
        )
    }

    /// Those of a folded text that are in the set's reach.
    pub fn certain_in(folded: &str) -> Self {
        let plain: Vec<u8> = folded.bytes().filter(u8::is_ascii_graphic).collect();
        Self::possible_in(&plain)
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
