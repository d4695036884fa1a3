//! What text and how many ticks a question accepts.

use std::fmt;

use serde::Serialize;
use serde_json::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    Number,
    Integer,
    Email,
    Uri,
    Date,
    DateTime,
    /// A yes or no question whose answer also comes back as `true` or `false`.
    Boolean,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Rules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub format: Option<Format>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minimum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub maximum: Option<Number>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_selected: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_selected: Option<usize>,
}

/// Why an answer doesn't fit its question.
#[derive(Clone, Debug, PartialEq)]
pub enum ValidationError {
    Format(Format),
    Below(Number),
    Above(Number),
    TooShort(usize),
    TooLong(usize),
    TooFew(usize),
    TooMany(usize),
    TextRefused,
    WrongKind,
}

impl fmt::Display for ValidationError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Format(Format::Number) => write!(out, "wants a number, such as 2.5"),
            Self::Format(Format::Integer) => write!(out, "wants a whole number"),
            Self::Format(Format::Email) => write!(out, "wants an email address"),
            Self::Format(Format::Uri) => write!(
                out,
                "wants a URI with a scheme, such as https://example.com"
            ),
            Self::Format(Format::Date) => write!(out, "wants a date as YYYY-MM-DD"),
            Self::Format(Format::DateTime) => {
                write!(out, "wants a date and time such as 2030-01-31T09:00:00Z")
            }
            Self::Format(Format::Boolean) => write!(out, "wants yes or no"),
            Self::Below(least) => write!(out, "wants {least} or more"),
            Self::Above(most) => write!(out, "wants {most} or less"),
            Self::TooShort(least) => write!(out, "wants at least {least} characters"),
            Self::TooLong(most) => write!(out, "wants at most {most} characters"),
            Self::TooFew(least) => write!(out, "wants at least {least} of its options"),
            Self::TooMany(most) => write!(out, "wants at most {most} of its options"),
            Self::TextRefused => write!(out, "takes only its options, and no text"),
            Self::WrongKind => write!(out, "cannot be answered as that kind"),
        }
    }
}

impl Rules {
    pub fn is_numeric(&self) -> bool {
        matches!(self.format, Some(Format::Number | Format::Integer))
    }

    pub fn check_text(&self, text: &str) -> Result<(), ValidationError> {
        if let Some(format) = self
            .format
            .filter(|format| !format.accepts(&format.tidy(text)))
        {
            return Err(ValidationError::Format(format));
        }
        let number = self
            .format
            .and_then(|format| format.number(text))
            .and_then(|number| number.as_f64());
        if let Some(least) = self
            .minimum
            .as_ref()
            .filter(|least| number.is_some() && number < least.as_f64())
        {
            return Err(ValidationError::Below(least.clone()));
        }
        if let Some(most) = self.maximum.as_ref().filter(|most| number > most.as_f64()) {
            return Err(ValidationError::Above(most.clone()));
        }
        match (self.min_length, self.max_length) {
            (Some(least), _) if text.chars().count() < least => {
                Err(ValidationError::TooShort(least))
            }
            (_, Some(most)) if text.chars().count() > most => Err(ValidationError::TooLong(most)),
            _ => Ok(()),
        }
    }

    pub fn check_count(&self, count: usize) -> Result<(), ValidationError> {
        match (self.min_selected, self.max_selected) {
            (Some(least), _) if count < least => Err(ValidationError::TooFew(least)),
            (_, Some(most)) if count > most => Err(ValidationError::TooMany(most)),
            _ => Ok(()),
        }
    }
}

impl Format {
    /// The JSON number that `text` spells, for the two numeric formats.
    pub fn number(self, text: &str) -> Option<Number> {
        let text = self.tidy(text);
        let whole = || {
            text.parse::<i64>()
                .map(Number::from)
                .or(text.parse::<u64>().map(Number::from))
                .ok()
        };
        match self {
            Self::Integer => whole(),
            Self::Number => whole().or_else(|| Number::from_f64(text.parse().ok()?)),
            _ => None,
        }
    }

    /// Drops the space around a text. In numbers and dates, an input method's full-width signs become plain ones.
    pub fn tidy(self, text: &str) -> String {
        match self {
            Self::Number | Self::Integer | Self::Date | Self::DateTime => {
                crate::text::narrow(text.trim())
            }
            Self::Email | Self::Uri | Self::Boolean => text.trim().to_owned(),
        }
    }

    pub fn boolean(text: &str) -> Option<bool> {
        match text.trim().to_ascii_lowercase().as_str() {
            "yes" | "true" => Some(true),
            "no" | "false" => Some(false),
            _ => None,
        }
    }

    fn accepts(self, text: &str) -> bool {
        let is_one_word = !text.contains(char::is_whitespace);
        match self {
            Self::Number | Self::Integer => self.number(text).is_some(),
            Self::Boolean => Self::boolean(text).is_some(),
            Self::Email => text.split_once('@').is_some_and(|(user, host)| {
                let host_is_sound =
                    host.contains('.') && host.split('.').all(|part| !part.is_empty());
                is_one_word && !user.is_empty() && !host.contains(['@', ',']) && host_is_sound
            }),
            Self::Uri => text.split_once(':').is_some_and(|(scheme, rest)| {
                let scheme_is_sound = scheme
                    .starts_with(|letter: char| letter.is_ascii_alphabetic())
                    && scheme
                        .chars()
                        .all(|letter| letter.is_ascii_alphanumeric() || "+-.".contains(letter));
                is_one_word && scheme_is_sound && !matches!(rest, "" | "//")
            }),
            Self::Date => is_date(text),
            Self::DateTime => text
                .split_once(['T', 't'])
                .is_some_and(|(date, time)| is_date(date) && is_time(time)),
        }
    }
}

/// Numbers of exactly these many digits, between separators.
fn fields<const N: usize>(text: &str, separator: char, digits: [usize; N]) -> Option<[u32; N]> {
    let mut parts = text.split(separator);
    let mut numbers = [0; N];
    for (number, count) in numbers.iter_mut().zip(digits) {
        let part = parts
            .next()
            .filter(|part| part.len() == count && part.bytes().all(|byte| byte.is_ascii_digit()))?;
        *number = part.parse().ok()?;
    }
    parts.next().is_none().then_some(numbers)
}

fn is_date(text: &str) -> bool {
    let Some([year, month @ 1..=12, day]) = fields(text, '-', [4, 2, 2]) else {
        return false;
    };
    let leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = [
        31,
        28 + u32::from(leap),
        31,
        30,
        31,
        30,
        31,
        31,
        30,
        31,
        30,
        31,
    ];
    (1..=days[month as usize - 1]).contains(&day)
}

/// A time with its offset, as in RFC 3339.
fn is_time(text: &str) -> bool {
    let Some(at) = text.find(['Z', 'z', '+', '-']) else {
        return false;
    };
    let (time, zone) = text.split_at(at);
    let (time, fraction) = time.split_once('.').unwrap_or((time, "0"));
    let offset = zone
        .strip_prefix(['+', '-'])
        .and_then(|offset| fields(offset, ':', [2, 2]));
    matches!(fields(time, ':', [2, 2, 2]), Some([0..24, 0..60, 0..=60]))
        && !fraction.is_empty()
        && fraction.bytes().all(|byte| byte.is_ascii_digit())
        && (zone.eq_ignore_ascii_case("z") || matches!(offset, Some([0..24, 0..60])))
}

#[cfg(test)]
mod tests {
    use super::Format::*;

    #[test]
    fn formats_accept_what_they_name() {
        for (format, good, bad) in [
            (
                Number,
                &["2.5", "-3", "1e3"][..],
                &["1,5", "nan", "inf", "1e999", "two"][..],
            ),
            (Integer, &["7", "+7", "-0"], &["7.5", "1 000"]),
            (
                Email,
                &["a@b.co", "a+b@mail.example.org"],
                &["a@b", "@b.co", "a b@c.de", "a@b..c", "a@b@c.de"],
            ),
            (
                Uri,
                &["https://example.com/a?b", "mailto:a@b.co"],
                &["example.com", "https://", "1a:b"],
            ),
            (
                Date,
                &["2028-02-29", "2000-02-29"],
                &["2100-02-29", "2027-13-01", "2027-1-1", "01/02/2027"],
            ),
            (
                DateTime,
                &["2027-01-31T09:00:00Z", "2027-01-31T09:00:00.5+02:00"],
                &["2027-01-31T09:00", "2027-01-31"],
            ),
        ] {
            good.iter()
                .for_each(|text| assert!(format.accepts(text), "{text}"));
            bad.iter()
                .for_each(|text| assert!(!format.accepts(text), "{text}"));
        }
    }
}
