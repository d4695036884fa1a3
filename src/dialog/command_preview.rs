//! The preview that a command prints for the focused option, as far as it has come.

use super::{Dialog, Row};
use crate::screen::Size;
use crate::text::Scroll;

/// Tells one run of the command from those before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct RunId(u64);

impl RunId {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunState {
    #[default]
    Running,
    Finished,
    /// It printed more than is kept.
    Cut,
}

/// The next bytes of a run's output.
#[derive(Debug)]
pub struct PreviewOutput {
    pub run: RunId,
    pub bytes: Vec<u8>,
    pub state: RunState,
}

/// Equal for equal previews. The default is that of a run that has not begun.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PreviewVersion {
    run: RunId,
    length: usize,
    state: RunState,
}

#[derive(Debug, Default)]
pub struct CommandPreview {
    /// `None` while no option has the focus.
    pub option: Option<usize>,
    pub run: RunId,
    pub text: Vec<u8>,
    pub state: RunState,
}

static NOT_BEGUN: CommandPreview = CommandPreview {
    option: None,
    run: RunId(0),
    text: Vec::new(),
    state: RunState::Running,
};

impl CommandPreview {
    pub fn version(&self) -> PreviewVersion {
        PreviewVersion {
            run: self.run,
            length: self.text.len(),
            state: self.state,
        }
    }
}

impl Dialog {
    /// The focused option, if a command previews it.
    fn option_to_preview(&self) -> Option<usize> {
        self.question()?.list.preview_script.as_ref()?;
        match self.focused()? {
            Row::Option(index) => Some(index),
            Row::Own | Row::Next => None,
        }
    }

    /// The focused option's, and never another's.
    pub fn command_preview(&self) -> Option<&CommandPreview> {
        let option = self.option_to_preview()?;
        if self.command_preview.option == Some(option) {
            Some(&self.command_preview)
        } else {
            Some(&NOT_BEGUN)
        }
    }

    /// Starts the preview afresh if the focus has moved, and returns it then.
    pub fn renew_preview(&mut self) -> Option<&CommandPreview> {
        let option = self.option_to_preview();
        if option == self.command_preview.option {
            return None;
        }
        self.command_preview = CommandPreview {
            option,
            run: self.command_preview.run.next(),
            ..CommandPreview::default()
        };
        self.tabs.place_mut().preview_scroll = Scroll::default();
        Some(&self.command_preview)
    }

    pub fn append_preview(&mut self, output: &PreviewOutput) {
        if output.run != self.command_preview.run {
            return;
        }
        self.command_preview.text.extend_from_slice(&output.bytes);
        self.command_preview.state = output.state;
        // A search that is under way counts in the rows of the shorter text.
        self.reader.seeking = None;
    }

    /// The room inside the preview's box, if the last frame had one.
    pub fn preview_room(&self) -> Option<Size> {
        self.measures.preview_room
    }
}
