//! The default keys, in the order that the keys screen lists them.

use super::context::Context;
use crate::input::Action::*;
use crate::input::{Action, Code, Key};

/// Each action with its keys, parted by spaces.
type KeyTable = &'static [(Action, &'static str)];

const GLOBAL: KeyTable = &[
    (Settings, "? f1"),
    (Collapse, "ctrl+] ctrl+o"),
    (Later, "ctrl+x"),
    (Dismiss, "ctrl+c"),
    (Repaint, "ctrl+l"),
    (Suspend, "ctrl+z"),
];

const MOVEMENT: KeyTable = &[
    (Up, "up k ctrl+p"),
    (Down, "down j ctrl+n"),
    (PageUp, "pgup"),
    (PageDown, "pgdn"),
    (First, "home"),
    (Last, "end"),
];

const TABS: KeyTable = &[(NextTab, "tab right"), (PreviousTab, "shift+tab left")];

const LIST: KeyTable = &[
    (Filter, "/"),
    (OptionNote, "n c"),
    (QuestionNote, "N"),
    (SwitchKind, "t"),
    (ScrollDown, "ctrl+d shift+down"),
    (ScrollUp, "ctrl+u shift+up"),
    (Read, "p ctrl+r"),
    (Cancel, "esc"),
];

const EDITOR: KeyTable = &[
    // The second key is for clients that send a line feed for Enter.
    (Accept, "enter ctrl+r"),
    (Newline, "ctrl+j shift+enter alt+enter"),
    (Close, "esc"),
    (Clear, "ctrl+u"),
    (ExternalEditor, "ctrl+g"),
    (Read, "alt+r"),
    (Undo, "ctrl+_ ctrl+/ ctrl+-"),
    (Redo, "alt+_ alt+/"),
    (ScrollDown, "shift+down pgdn"),
    (ScrollUp, "shift+up pgup"),
    (Left, "left ctrl+b"),
    (Right, "right ctrl+f"),
    (Up, "up ctrl+p"),
    (Down, "down ctrl+n"),
    (WordLeft, "alt+b ctrl+left alt+left"),
    (WordRight, "alt+f ctrl+right alt+right"),
    (LineStart, "home ctrl+a"),
    (LineEnd, "end ctrl+e"),
    (First, "ctrl+home alt+<"),
    (Last, "ctrl+end alt+>"),
    (DeleteBack, "backspace ctrl+h shift+backspace"),
    (DeleteForward, "delete ctrl+d"),
    (DeleteWordBack, "ctrl+w alt+backspace ctrl+backspace"),
    (DeleteWordForward, "alt+d ctrl+delete"),
    (DeleteToEnd, "ctrl+k"),
    (Yank, "ctrl+y"),
    (Transpose, "ctrl+t"),
    (NextTabWhenEmpty, "tab right"),
    (PreviousTabWhenEmpty, "shift+tab left"),
    (DownWhenEmpty, "down"),
    (UpWhenEmpty, "up"),
];

const READER: KeyTable = &[
    (Left, "left h"),
    (Right, "right l"),
    (ScrollDown, "ctrl+d shift+down space"),
    (ScrollUp, "ctrl+u shift+up"),
    (Search, "/"),
    (NextMatch, "n"),
    (PreviousMatch, "N"),
    (NextHeading, "]"),
    (PreviousHeading, "["),
    (NextPreview, "tab"),
    (PreviousPreview, "shift+tab"),
    (LineNote, "c"),
    (SelectLines, "v"),
    (Source, "s"),
    (Wrap, "w"),
    (Close, "esc q p ctrl+r"),
];

const IN_A_REVIEW: KeyTable = &[
    (Verdict, "enter ctrl+j"),
    (Files, "f"),
    (NextFile, "}"),
    (PreviousFile, "{"),
    (Viewed, "m"),
    (Expand, "e"),
    (NextNote, ")"),
    (PreviousNote, "("),
    (SendAgain, "."),
    (ExternalEditor, "ctrl+g"),
];

/// Default keys that settings of version 1 may have put to other uses. They give way without a warning.
pub fn yields_quietly(context: Context, action: Action, key: Key) -> bool {
    match action {
        _ if context == Context::Reader && action.is_for_reviews() => true,
        Up => !context.is_editor() && key == Key::ctrl('p'),
        Down => !context.is_editor() && key == Key::ctrl('n'),
        Accept | Close => key == Key::ctrl('r'),
        Read => key.text().is_none(),
        Settings => key.code == Code::Function(1),
        ToggleAll => key == Key::ctrl('a'),
        Later => key == Key::ctrl('x'),
        Search | NextMatch | PreviousMatch | NextHeading | PreviousHeading | NextPreview
        | PreviousPreview | LineNote | SelectLines | Source | Wrap => true,
        _ => false,
    }
}

/// Default keys that are only what some terminals send for another key of the same action. Nobody presses them.
pub fn is_stand_in(action: Action, key: Key) -> bool {
    match action {
        Confirm | Verdict => key == Key::ctrl('j'),
        DeleteBack => key != Key::plain(Code::Backspace),
        Undo => key == Key::ctrl('/') || key == Key::ctrl('-'),
        _ => false,
    }
}

pub fn defaults(context: Context) -> &'static [KeyTable] {
    match context {
        Context::Global => &[GLOBAL],
        Context::List => &[
            &[
                (Confirm, "enter ctrl+j"),
                (Toggle, "space"),
                (ToggleAll, "ctrl+a"),
            ],
            MOVEMENT,
            TABS,
            LIST,
        ],
        Context::Editor | Context::Note => &[EDITOR],
        Context::Review => &[
            &[
                (Confirm, "enter ctrl+j"),
                (FormNote, "n"),
                (Read, "p ctrl+r"),
            ],
            MOVEMENT,
            TABS,
            &[(Cancel, "esc")],
        ],
        Context::Reader => &[IN_A_REVIEW, MOVEMENT, READER],
        Context::Settings => &[
            &[(Toggle, "enter space")],
            MOVEMENT,
            TABS,
            &[(Close, "esc q")],
        ],
    }
}
