//! The dialects by name, and what each one changes.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::definition::{Definition, native_schema};
use super::foreign::tool::Tool;
use super::foreign::{
    claude, codex, elicitation, gemini, geoqiao, mazli, opencode, pi9, qmahyar, rpiv,
    with_line_notes_as_text,
};
use super::native;
use super::review::review_result;
use super::strict::Strict;
use crate::answers::{Features, Response};
use crate::form::{Form, Kind};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Dialect {
    #[default]
    Native,
    Geoqiao,
    Qmahyar,
    Pi9,
    Mazli,
    Rpiv,
    Claude,
    Codex,
    Gemini,
    Opencode,
    Elicitation,
}

impl Dialect {
    fn tool(self) -> Option<&'static Tool> {
        Some(match self {
            _ if cfg!(not(feature = "dialects")) => return None,
            Self::Native => return None,
            Self::Geoqiao => &geoqiao::TOOL,
            Self::Qmahyar => &qmahyar::TOOL,
            Self::Pi9 => &pi9::TOOL,
            Self::Mazli => &mazli::TOOL,
            Self::Rpiv => &rpiv::TOOL,
            Self::Claude => &claude::TOOL,
            Self::Codex => &codex::TOOL,
            Self::Gemini => &gemini::TOOL,
            Self::Opencode => &opencode::TOOL,
            Self::Elicitation => &elicitation::TOOL,
        })
    }

    pub fn definition(self) -> Definition {
        match self.tool() {
            Some(tool) => Definition::new(tool.name, tool.advice, (tool.schema)()),
            None => Definition::new(
                "ask_user",
                "They can always type their own answer.",
                native_schema(),
            ),
        }
    }

    pub(super) fn enforce(self, strict: &mut Strict<'_>) {
        if let Some(tool) = self.tool() {
            (tool.strict)(strict);
        }
    }

    /// An elicitation's result holds only values of the types that were asked for.
    fn has_room_for_more(self) -> bool {
        self != Self::Elicitation
    }

    pub fn features(self) -> Features {
        Features {
            notes: self.has_room_for_more(),
            switch_kind: self.has_room_for_more(),
            ..Features::default()
        }
    }

    /// Stops the form from offering what the result could not hold.
    pub(super) fn adapt(self, form: &mut Form) {
        if self.has_room_for_more() {
            return;
        }
        for question in &mut form.questions {
            question.allow_text = question.kind == Kind::Text;
        }
    }

    pub fn result<'a>(self, form: &'a Form, response: &'a Response) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Shape<N> {
            Native(N),
            Foreign(Value),
        }
        match self.tool() {
            Some(tool) => {
                let response = with_line_notes_as_text(form, response);
                Shape::Foreign((tool.result)(form, &response))
            }
            None if form.review.is_some() => Shape::Foreign(review_result(form, response)),
            None => Shape::Native(native::result_shape(form, response)),
        }
    }
}
