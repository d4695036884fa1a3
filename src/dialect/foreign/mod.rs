//! Other tools' formats: each file has one tool's result, its definition for a model, and what `--strict` adds.

mod claude;
mod codex;
mod elicitation;
mod gemini;
mod geoqiao;
mod mazli;
mod opencode;
mod pi9;
mod qmahyar;
mod rpiv;
mod spill;

use serde::{Deserialize, Serialize};
use serde_json::Value;
pub use spill::without_nulls;

use super::definition::{Definition, native_schema};
use super::strict::Strict;
use crate::form::{Form, Kind, Response};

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

struct Tool {
    name: &'static str,
    /// What the description says of this tool's own limits and habits.
    advice: &'static str,
    schema: fn() -> Value,
    strict: fn(&mut Strict<'_>),
    result: fn(&Form, &Response) -> Value,
}

impl Dialect {
    fn tool(self) -> Option<&'static Tool> {
        Some(match self {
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
        self.tool().iter().for_each(|tool| (tool.strict)(strict));
    }

    /// An elicitation's result holds only values of the types that were asked for.
    pub fn has_room_for_more(self) -> bool {
        self != Self::Elicitation
    }

    pub(super) fn adapt(self, form: &mut Form) {
        for question in form
            .questions
            .iter_mut()
            .filter(|_| !self.has_room_for_more())
        {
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
            Some(tool) => Shape::Foreign((tool.result)(form, response)),
            None => Shape::Native(super::native::result_shape(form, response)),
        }
    }
}
