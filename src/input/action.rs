//! What a key can be bound to.

macro_rules! actions {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Action {
            $($variant,)*
        }

        impl Action {
            /// The action's key in the settings file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

actions! {
    Dismiss "dismiss",
    Later "later",
    Collapse "collapse",
    Repaint "repaint",
    Suspend "suspend",
    Settings "settings",
    Confirm "confirm",
    Cancel "cancel",
    Toggle "toggle",
    ToggleAll "toggle_all",
    Up "up",
    Down "down",
    Left "left",
    Right "right",
    PageUp "page_up",
    PageDown "page_down",
    First "first",
    Last "last",
    NextTab "next_tab",
    PreviousTab "previous_tab",
    Filter "filter",
    OptionNote "option_note",
    QuestionNote "question_note",
    FormNote "form_note",
    SwitchKind "switch_kind",
    ScrollDown "scroll_down",
    ScrollUp "scroll_up",
    Read "read",
    Search "search",
    NextMatch "next_match",
    PreviousMatch "previous_match",
    NextHeading "next_heading",
    PreviousHeading "previous_heading",
    NextPreview "next_preview",
    PreviousPreview "previous_preview",
    LineNote "line_note",
    SelectLines "select_lines",
    Source "source",
    Wrap "wrap",
    Verdict "verdict",
    Files "files",
    NextFile "next_file",
    PreviousFile "previous_file",
    NextNote "next_note",
    PreviousNote "previous_note",
    Viewed "viewed",
    Expand "expand",
    SendAgain "send_again",
    Accept "accept",
    Close "close",
    Newline "newline",
    Clear "clear",
    ExternalEditor "external_editor",
    Undo "undo",
    Redo "redo",
    LineStart "line_start",
    LineEnd "line_end",
    WordLeft "word_left",
    WordRight "word_right",
    DeleteBack "delete_back",
    DeleteForward "delete_forward",
    DeleteWordBack "delete_word_back",
    DeleteWordForward "delete_word_forward",
    DeleteToEnd "delete_to_end",
    Yank "yank",
    Transpose "transpose",
    NextTabWhenEmpty "next_tab_when_empty",
    PreviousTabWhenEmpty "previous_tab_when_empty",
    DownWhenEmpty "down_when_empty",
    UpWhenEmpty "up_when_empty",
}

impl Action {
    /// Whether the reader has it only in a review.
    pub fn is_for_reviews(self) -> bool {
        matches!(
            self,
            Self::Verdict
                | Self::Files
                | Self::NextFile
                | Self::PreviousFile
                | Self::NextNote
                | Self::PreviousNote
                | Self::Viewed
                | Self::Expand
                | Self::SendAgain
                | Self::ExternalEditor
        )
    }

    /// Whether the action holds only in an empty editor, so that its key may have a second meaning.
    pub fn needs_empty_editor(self) -> bool {
        matches!(
            self,
            Self::NextTabWhenEmpty
                | Self::PreviousTabWhenEmpty
                | Self::DownWhenEmpty
                | Self::UpWhenEmpty
        )
    }
}
