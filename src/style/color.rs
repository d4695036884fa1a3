//! Colours, and their nearest match on a terminal with fewer of them.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Color {
    #[default]
    Default,
    Index(u8),
    Rgb(u8, u8, u8),
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    Ansi16,
    Ansi256,
    True,
}

const NAMES: [&str; 8] = [
    "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
];
/// What is added to a colour's index for its bright twin.
const BRIGHT: u8 = 8;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

impl Color {
    /// Reads `red`, `bright-red`, `default`, an index up to 255, or `#rrggbb`.
    pub fn parse(word: &str) -> Option<Self> {
        if let Some(hex) = word.strip_prefix('#') {
            if hex.len() != 6 {
                return None;
            }
            let [_, r, g, b] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
            return Some(Self::Rgb(r, g, b));
        }
        if let Some(name) = word.strip_prefix("bright-") {
            return Some(Self::Index(index_named(name)? + BRIGHT));
        }
        if word == "default" {
            return Some(Self::Default);
        }
        let index = index_named(word).or_else(|| word.parse().ok())?;
        Some(Self::Index(index))
    }

    /// The nearest of the 256; `None` for the terminal's own colour.
    pub fn index(self) -> Option<u8> {
        match self {
            Self::Default => None,
            Self::Index(index) => Some(index),
            Self::Rgb(r, g, b) => Some(nearest_of_256([r, g, b])),
        }
    }

    pub fn degraded(self, depth: Depth) -> Self {
        match (self, depth) {
            (_, Depth::None) => Self::Default,
            (Self::Rgb(r, g, b), Depth::Ansi256) => Self::Index(nearest_of_256([r, g, b])),
            (Self::Rgb(r, g, b), Depth::Ansi16) => Self::Index(nearest_of_16([r, g, b])),
            (Self::Index(index @ 16..), Depth::Ansi16) => Self::Index(nearest_of_16(rgb_of(index))),
            _ => self,
        }
    }
}

fn index_named(name: &str) -> Option<u8> {
    let index = NAMES.iter().position(|known| *known == name)?;
    Some(index as u8)
}

/// Indexes from 16 are a cube of colours, and those from 232 a ramp of greys.
fn rgb_of(index: u8) -> [u8; 3] {
    if index >= 232 {
        return [8 + (index - 232) * 10; 3];
    }
    let cube = usize::from(index - 16);
    [
        CUBE_LEVELS[cube / 36],
        CUBE_LEVELS[cube / 6 % 6],
        CUBE_LEVELS[cube % 6],
    ]
}

fn nearest_of_256(rgb: [u8; 3]) -> u8 {
    let distance = |index: &u8| -> u32 {
        rgb_of(*index)
            .iter()
            .zip(rgb)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    };
    let nearest_level = |part: u8| {
        let levels = 0..CUBE_LEVELS.len() as u8;
        let nearest = levels.min_by_key(|level| CUBE_LEVELS[usize::from(*level)].abs_diff(part));
        nearest.unwrap_or(0)
    };
    let [r, g, b] = rgb.map(nearest_level);
    let in_cube = 16 + 36 * r + 6 * g + b;
    let candidates = std::iter::once(in_cube).chain(232..=255);
    candidates.min_by_key(distance).unwrap_or(in_cube)
}

/// Goes by hue, because the nearest of sixteen by distance turns every pastel grey.
fn nearest_of_16(rgb: [u8; 3]) -> u8 {
    let [r, g, b] = rgb;
    let low = r.min(g).min(b);
    let high = r.max(g).max(b);
    let is_grey = high - low < 40;
    if is_grey {
        return match high {
            0..=63 => 0,
            64..=159 => 8,
            160..=223 => 7,
            _ => 15,
        };
    }
    let middle = low + (high - low) / 2;
    // The eight basic colours have one bit each for red, green and blue.
    let hue = u8::from(r > middle) | u8::from(g > middle) << 1 | u8::from(b > middle) << 2;
    let is_bright = high > 220 && low > 70;
    if is_bright { hue + BRIGHT } else { hue }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_keep_their_hue_as_they_degrade() {
        let salmon = Color::parse("#ff8787").unwrap();
        assert_eq!(salmon.degraded(Depth::Ansi256), Color::Index(210));
        assert_eq!(salmon.degraded(Depth::Ansi16), Color::Index(9));
        assert_eq!(Color::Index(28).degraded(Depth::Ansi16), Color::Index(2));
        assert_eq!(salmon.degraded(Depth::None), Color::Default);
    }
}
