//! A preview command's output in line mode, where it is read out line by line as it comes.

use crate::config::Locale;
use crate::dialog::{PreviewOutput, RunId, RunState};
use crate::text::{spelled_out, without_escapes};

#[derive(Debug, Default)]
pub(super) struct LinePreview {
    run: RunId,
    /// The start of a line whose end has not come yet.
    held: Vec<u8>,
    has_output: bool,
}

impl LinePreview {
    /// From now on, the output of earlier runs is ignored.
    pub fn renew(&mut self) -> RunId {
        *self = Self {
            run: self.run.next(),
            ..Self::default()
        };
        self.run
    }

    /// The whole lines to say; `None` for output that is no longer wanted.
    pub fn take(&mut self, output: &PreviewOutput, locale: &Locale) -> Option<String> {
        if output.run != self.run {
            return None;
        }
        self.has_output |= !output.bytes.is_empty();
        self.held.extend_from_slice(&output.bytes);
        if output.state != RunState::Running && !self.held.is_empty() {
            self.held.push(b'\n');
        }
        let whole = memchr::memrchr(b'\n', &self.held).map_or(0, |at| at + 1);
        let mut text = spelled_out(&without_escapes(&self.held[..whole])).into_owned();
        self.held.drain(..whole);
        let remark = match output.state {
            RunState::Cut => "preview.cut",
            RunState::Finished if !self.has_output => "preview.none",
            RunState::Finished | RunState::Running => return Some(text),
        };
        text.push_str(locale.text(remark));
        text.push('\n');
        Some(text)
    }
}
