//! The keys that a review's help lists.

use super::subject::Subject;
use crate::config::Context;
use crate::dialog::help::{KeyGuide, UsualKeys};
use crate::form::WorkKind;
use crate::input::{Action, Key};

pub struct ReviewKeys<'a> {
    pub usual: UsualKeys<'a>,
    pub subject: &'a Subject,
}

impl KeyGuide for ReviewKeys<'_> {
    fn sections(&self) -> Vec<Context> {
        vec![Context::Reader, Context::Global, Context::Note]
    }

    fn lists(&self, context: Context, action: Action, key: Key) -> bool {
        if context != Context::Reader {
            return self.usual.lists(context, action, key) && !action.needs_empty_editor();
        }
        let basics = self.usual.basics;
        let subject = self.subject;
        let is_of_use = match action {
            Action::Files | Action::NextFile | Action::PreviousFile | Action::Viewed => {
                subject.has_files()
            }
            Action::Expand => subject.has_spare_context,
            Action::NextPreview | Action::PreviousPreview | Action::SendAgain => {
                subject.changes.is_some()
            }
            Action::ExternalEditor => !subject.is_diff(),
            Action::Source => subject.work.kind != WorkKind::Source,
            Action::Close => basics.action(Context::List, key) != Some(Action::Read),
            _ => true,
        };
        is_of_use && basics.keys().is_listed(context, action, key)
    }

    fn name(&self, context: Context, action: Action) -> &'static str {
        match (context, action) {
            (Context::Reader, Action::NextPreview) => "next_change",
            (Context::Reader, Action::PreviousPreview) => "previous_change",
            (Context::Reader, Action::Source) if self.subject.is_diff() => "side_by_side",
            (Context::Reader, Action::Close) => "cancel",
            _ => self.usual.name(context, action),
        }
    }

    fn do_digits_answer(&self) -> bool {
        false
    }
}
