//! Lines and arguments to options: the header, colours, values and defaults.

use std::borrow::Cow;
use std::collections::HashSet;
use std::os::unix::ffi::OsStrExt;

use memchr::memmem;

use super::args::Choose;
use crate::form::{Choice, Issue, OptionBatch};
use crate::style::Style;
use crate::text::{self_contained, spelled_out, spelled_out_head, width, without_escapes};

/// No column is as wide as so many bytes.
const LONGEST_VALUE: usize = 1024;

pub struct ItemReader {
    has_colors: bool,
    shows_values: bool,
    /// Colours go on from one line to the next, as they would on a terminal.
    style: Style,
    delimiter: Option<String>,
    header_lines_left: usize,
    /// Those that no option has had so far.
    defaults: HashSet<Vec<u8>>,
    /// Blank options are skipped, but where NUL ends them, a space may be a file's name.
    keeps_spaces: bool,
    batch: OptionBatch,
}

impl ItemReader {
    pub fn new(choose: &Choose) -> Self {
        let defaults = choose.default.iter().filter(|value| !value.is_empty());
        Self {
            has_colors: choose.ansi,
            shows_values: choose.show_values,
            style: Style::default(),
            delimiter: choose.delimiter.clone(),
            header_lines_left: choose.header_lines.into(),
            defaults: defaults.map(|value| value.as_bytes().to_vec()).collect(),
            keeps_spaces: choose.null || !choose.options.is_empty(),
            batch: OptionBatch::default(),
        }
    }

    pub fn add(&mut self, item: &[u8]) -> Result<(), Issue> {
        let plain = if self.has_colors {
            Cow::Owned(without_escapes(item))
        } else {
            Cow::Borrowed(item)
        };
        let (value, label_start) = self.split(&plain);
        let label = if self.has_colors {
            Cow::Owned(self_contained(item, label_start, &mut self.style))
        } else {
            Cow::Borrowed(&item[label_start..])
        };
        let label = if self.shows_values && label_start > 0 {
            Cow::Owned(self.behind_value(value, &label))
        } else {
            label
        };
        if self.header_lines_left > 0 {
            self.header_lines_left -= 1;
            self.batch.header.push(spelled_out(&label).into_owned());
            return Ok(());
        }
        if plain.is_empty() || (!self.keeps_spaces && plain.trim_ascii().is_empty()) {
            return Ok(());
        }
        if value.is_empty() {
            return Err(no_value(&plain));
        }
        if !self.defaults.is_empty() && self.defaults.remove(value) {
            self.batch.defaults.push(self.batch.options.len());
        }
        let has_label = label_start == 0 || !plain[label_start..].trim_ascii().is_empty();
        let mut choice = Choice::labelled(if has_label { &label } else { value });
        if self.has_colors || label_start > 0 {
            choice.value = value;
        }
        self.batch.options.push(choice);
        Ok(())
    }

    /// The value becomes part of the label, so that it is read and searched as the rest is.
    fn behind_value(&mut self, value: &[u8], label: &[u8]) -> Vec<u8> {
        let cols = width(&spelled_out_head(value, LONGEST_VALUE));
        self.batch.value_cols = self.batch.value_cols.max(Some(cols));
        [value, b"\t", label].concat()
    }

    /// The value, and where the label starts. Without a delimiter in it, the item is both.
    fn split<'a>(&self, plain: &'a [u8]) -> (&'a [u8], usize) {
        if let Some(delimiter) = &self.delimiter
            && let Some(at) = memmem::find(plain, delimiter.as_bytes())
        {
            return (&plain[..at], at + delimiter.len());
        }
        (plain, 0)
    }

    pub fn waiting_options(&self) -> usize {
        self.batch.options.len()
    }

    /// What has been added since the last call.
    pub fn take_batch(&mut self) -> OptionBatch {
        self.batch.lacks_default = !self.defaults.is_empty();
        std::mem::take(&mut self.batch)
    }
}

fn no_value(item: &[u8]) -> Issue {
    let item = crate::form::quote(&spelled_out(item));
    let message = format!("{item} has no value before its delimiter");
    Issue::new("options", "no_value", message)
}
