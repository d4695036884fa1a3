//! From the arguments to the box that they ask for.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use super::args::{BoxName, Flags, Whiptail};
use super::words::{Reading, number, percent};
use crate::dialog::whiptail::{BoxKind, BoxRequest, ButtonLabels, Entry, ListKind, Sizes};
use crate::form::quote;

pub struct Call<'a> {
    pub name: BoxName,
    pub request: BoxRequest,
    pub given: Given<'a>,
}

/// What goes back to the script byte for byte, whatever it looked like on screen.
#[derive(Default)]
pub struct Given<'a> {
    pub tags: Vec<&'a [u8]>,
    pub initial: &'a [u8],
}

/// The arguments that are no flags, and have not been used yet.
struct Words<'a>(std::slice::Iter<'a, OsString>);

impl<'a> Words<'a> {
    fn optional(&mut self) -> Option<&'a [u8]> {
        self.0.next().map(|word| word.as_bytes())
    }

    fn required(&mut self, name: &str) -> Result<&'a [u8], String> {
        self.optional().ok_or_else(|| format!("{name} is missing"))
    }

    fn parsed(&mut self, name: &str, parse: fn(&[u8]) -> Option<usize>) -> Result<usize, String> {
        let word = self.required(name)?;
        parse(word).ok_or_else(|| {
            let found = quote(&String::from_utf8_lossy(word));
            format!("{name}: found {found}, wanted a whole number")
        })
    }

    fn size(&mut self, name: &str) -> Result<Option<usize>, String> {
        let size = self.parsed(name, number)?;
        Ok((size > 0).then_some(size))
    }
}

struct CallReader<'a> {
    flags: &'a Flags,
    words: Words<'a>,
    reading: Reading,
    given: Given<'a>,
}

pub fn read(args: &Whiptail) -> Result<Call<'_>, String> {
    let name = args.boxes.only_box();
    let name = name.ok_or("wanted exactly one box, such as --yesno or --menu")?;
    let reader = CallReader {
        flags: &args.flags,
        words: Words(args.words.iter()),
        reading: Reading::of_locale(),
        given: Given::default(),
    };
    reader.read(name)
}

fn is_on(status: &[u8]) -> bool {
    let words: [&[u8]; 3] = [b"1", b"on", b"yes"];
    words.iter().any(|on| status.eq_ignore_ascii_case(on))
}

impl<'a> CallReader<'a> {
    fn read(mut self, name: BoxName) -> Result<Call<'a>, String> {
        let flags = self.flags;
        let text = self.text(name)?;
        let is_list = matches!(
            name,
            BoxName::Menu | BoxName::Checklist | BoxName::Radiolist
        );
        let sizes = Sizes {
            height: self.words.size("HEIGHT")?,
            width: self.words.size("WIDTH")?,
            list_rows: if is_list {
                self.words.size("ROWS")?
            } else {
                None
            },
            has_full_buttons: flags.fullbuttons,
        };
        let (accept, decline) = if name == BoxName::YesNo {
            (&flags.yes_button, &flags.no_button)
        } else {
            (&flags.ok_button, &flags.cancel_button)
        };
        let request = BoxRequest {
            kind: self.kind(name)?,
            text,
            title: self.line(&flags.title).unwrap_or_default(),
            backtitle: self.line(&flags.backtitle).unwrap_or_default(),
            labels: ButtonLabels {
                accept: self.line(accept),
                decline: self.line(decline),
            },
            has_cancel: !flags.nocancel,
            scrolls_text: flags.scrolltext,
            is_top_left: flags.topleft,
            sizes,
        };
        Ok(Call {
            name,
            request,
            given: self.given,
        })
    }

    fn line(&self, flag: &Option<OsString>) -> Option<String> {
        let line = self.reading.line(flag.as_ref()?.as_bytes());
        Some(line.trim_start().to_owned())
    }

    fn text(&mut self, name: BoxName) -> Result<String, String> {
        let word = self.words.required("TEXT")?;
        if name != BoxName::Text {
            return Ok(self.reading.text(word));
        }
        let path = Path::new(OsStr::from_bytes(word));
        let content =
            std::fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(self.reading.text(&content))
    }

    fn kind(&mut self, name: BoxName) -> Result<BoxKind, String> {
        Ok(match name {
            BoxName::Message | BoxName::Info | BoxName::Text => BoxKind::Message {
                is_from_file: name == BoxName::Text,
            },
            BoxName::YesNo => BoxKind::YesNo {
                starts_on_no: self.flags.defaultno,
            },
            BoxName::Input | BoxName::Password => {
                self.given.initial = self.words.optional().unwrap_or_default();
                BoxKind::Input {
                    initial: self.reading.decoded(self.given.initial).into_owned(),
                    is_secret: name == BoxName::Password,
                }
            }
            BoxName::Menu => self.list(ListKind::Menu)?,
            BoxName::Checklist => self.list(ListKind::Checklist)?,
            BoxName::Radiolist => self.list(ListKind::Radiolist)?,
            BoxName::Gauge => BoxKind::Gauge {
                percent: self.words.parsed("PERCENT", percent)?,
            },
        })
    }

    fn list(&mut self, kind: ListKind) -> Result<BoxKind, String> {
        let mut entries = Vec::new();
        while let Some(tag) = self.words.optional() {
            self.given.tags.push(tag);
            entries.push(self.entry(kind, tag)?);
        }
        if entries.is_empty() && kind == ListKind::Menu {
            return Err("a menu needs at least one TAG and ITEM".to_owned());
        }
        let start = match (&self.flags.default_item, kind) {
            (Some(wanted), ListKind::Menu) => {
                let mut tags = self.given.tags.iter();
                tags.rposition(|tag| *tag == wanted.as_bytes())
            }
            _ => None,
        };
        Ok(BoxKind::List {
            kind,
            entries,
            start: start.unwrap_or(0),
        })
    }

    fn entry(&mut self, kind: ListKind, tag: &[u8]) -> Result<Entry, String> {
        let is_menu = kind == ListKind::Menu;
        let mut item = String::new();
        if is_menu || !self.flags.noitem {
            item = self.reading.line(self.words.required("the last ITEM")?);
        }
        let is_marked = !is_menu && is_on(self.words.required("the last on or off")?);
        let mut tag = self.reading.line(tag);
        if self.flags.notags {
            tag.clear();
        }
        if self.flags.noitem {
            item.clear();
        }
        let first_column = if self.flags.notags { &item } else { &tag };
        let initial = first_column.chars().next();
        Ok(Entry {
            initial: initial.map(|letter| letter.to_ascii_lowercase()),
            tag,
            item,
            is_marked,
        })
    }
}
