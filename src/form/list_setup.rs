//! What only `choose` gives a question: how its list is shown, and options that arrive while it is open.

use serde::{Deserialize, Serialize};

use super::options::Options;
use super::preview_command::PreviewCommand;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ListSetup {
    /// Lines that stay above the options.
    pub header: Vec<String>,
    /// Colour codes in labels and in the header are shown, and not dropped.
    pub shows_colors: bool,
    /// A label takes one row, and the rest of it is in the reader.
    pub cuts_labels: bool,
    /// The options come from stdin, so nobody knows their positions.
    pub is_piped: bool,
    /// What the filter holds at first.
    pub query: String,
    /// The filter leaves its matches in the list's order.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub keeps_order: bool,
    /// Labels and header lines start with a value and a tab. The widest of those values has this width.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value_cols: Option<usize>,
    /// Its one option only says that the prompt has been read.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_message: bool,
    /// Its output is the focused option's preview. It is never stored, so only its asker can run it.
    #[serde(skip)]
    pub preview: Option<PreviewCommand>,
}

impl ListSetup {
    pub fn is_plain(&self) -> bool {
        *self == Self::default()
    }
}

/// The options that one read of the input has brought.
#[derive(Debug, Default)]
pub struct OptionBatch {
    pub header: Vec<String>,
    pub options: Options,
    /// Positions in this batch, ascending.
    pub defaults: Vec<usize>,
    /// The width of its widest value, if values are shown.
    pub value_cols: Option<usize>,
    /// A value that was named as a default has not come so far.
    pub lacks_default: bool,
}
