//! What each line of a diff is, and which files it has.

use std::ops::Range;

#[derive(Debug, Default)]
pub struct Diff {
    /// One for each line of the text.
    pub lines: Vec<DiffLine>,
    pub files: Vec<File>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineKind {
    Text,
    /// All that it says is in its `File`.
    FileHeader,
    HunkHeader,
    Context,
    Removed,
    Added,
    /// `\ No newline at end of file`.
    Remark,
}

#[derive(Clone, Copy, Debug)]
pub struct DiffLine {
    pub kind: LineKind,
    /// Its number in the old file and in the new one, from 1. Where it isn't in that file, it is the next line's.
    pub old: u32,
    pub new: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum FileChange {
    #[default]
    Modified,
    Added,
    Deleted,
    /// From this path.
    Renamed(String),
    Copied(String),
}

#[derive(Clone, Debug, Default)]
pub struct File {
    /// The new one, unless the file is deleted.
    pub path: String,
    pub change: FileChange,
    pub is_binary: bool,
    pub old_mode: Option<String>,
    pub new_mode: Option<String>,
    /// Those of the diff's text, with the header.
    pub lines: Range<usize>,
    pub added: usize,
    pub removed: usize,
    /// Some of its lines end in CR LF and others don't, so that has to be shown.
    pub has_mixed_line_ends: bool,
}

impl LineKind {
    pub fn is_change(self) -> bool {
        matches!(self, Self::Removed | Self::Added)
    }

    /// Whether it is a line of a file, behind a sign.
    pub fn is_in_file(self) -> bool {
        self.is_change() || self == Self::Context
    }
}
