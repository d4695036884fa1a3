//! Which keys the help lists, which depends on the screen under it.

use crate::answers::{Features, ShownIn};
use crate::config::Context;
use crate::dialog::basics::Basics;
use crate::input::{Action, Key};

/// The sections of the keys tab, in their usual order.
pub const SECTIONS: [Context; 6] = [
    Context::List,
    Context::Global,
    Context::Review,
    Context::Editor,
    Context::Note,
    Context::Reader,
];

pub trait KeyGuide {
    fn sections(&self) -> Vec<Context>;

    /// Whether this is a key that people press for the action here.
    fn lists(&self, context: Context, action: Action, key: Key) -> bool;

    /// The name under which the locale says what an action does here.
    fn name(&self, context: Context, action: Action) -> &'static str;

    fn do_digits_answer(&self) -> bool;
}

/// The keys of a form with these features.
pub struct UsualKeys<'a> {
    pub basics: &'a Basics,
    pub features: Features,
}

impl KeyGuide for UsualKeys<'_> {
    fn sections(&self) -> Vec<Context> {
        let keys = self.basics.keys();
        let notes_differ = keys
            .bindings(Context::Note)
            .ne(keys.bindings(Context::Editor));
        let mut sections = SECTIONS.to_vec();
        sections.retain(|context| *context != Context::Note || notes_differ);
        sections
    }

    fn lists(&self, context: Context, action: Action, key: Key) -> bool {
        let keys = self.basics.keys();
        let is_for_line_feeds = action == Action::Accept
            && key == Key::ctrl('r')
            && !self.basics.lacks_enter()
            && !keys.is_rebound(context, key);
        let is_offered = match action {
            _ if context == Context::Reader && action.is_for_reviews() => false,
            Action::OptionNote
            | Action::QuestionNote
            | Action::FormNote
            | Action::LineNote
            | Action::SelectLines => self.features.notes,
            Action::SwitchKind => self.features.switch_kind,
            Action::Read => context != Context::Note,
            Action::Later => self.features.offers_later(),
            _ => true,
        };
        is_offered && keys.is_listed(context, action, key) && !is_for_line_feeds
    }

    fn name(&self, _context: Context, action: Action) -> &'static str {
        if action == Action::Dismiss && self.features.shown_in == ShownIn::Inbox {
            "leave_inbox"
        } else {
            action.name()
        }
    }

    fn do_digits_answer(&self) -> bool {
        true
    }
}
