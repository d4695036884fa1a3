//! The user's changes to what the tool says of itself to a model. Each settings file edits what the one beneath left.

use serde::Deserialize;
use serde_json::Value;

use super::settings::{typed, unknown};
use crate::dialect::{Definition, Dialect};

const PARTS: [&str; 3] = ["description", "snippet", "guidance"];

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "wanted a string or a list of strings")]
enum Lines {
    One(String),
    Many(Vec<String>),
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Edit {
    reset: bool,
    replace: Option<Lines>,
    prepend: Option<Lines>,
    append: Option<Lines>,
}

#[derive(Clone, Debug, Default)]
pub struct Wording {
    edits: [Vec<Edit>; PARTS.len()],
}

fn lines(lines: &Option<Lines>) -> &[String] {
    match lines {
        Some(Lines::One(line)) => std::slice::from_ref(line),
        Some(Lines::Many(lines)) => lines,
        None => &[],
    }
}

impl Wording {
    pub(super) fn apply(&mut self, tool: &Value) -> Vec<String> {
        let Some(parts) = tool.as_object() else {
            return vec!["`tool`: wanted an object".to_owned()];
        };
        let mut add = |(name, value): (&String, &Value)| {
            let part = PARTS
                .iter()
                .position(|part| part == name)
                .ok_or_else(|| unknown("key", name, PARTS.into_iter()));
            let edit = if value.is_object() {
                typed(value)
            } else {
                typed(value).map(|replace| Edit {
                    replace,
                    ..Edit::default()
                })
            };
            part.and_then(|part| edit.map(|edit| self.edits[part].push(edit)))
                .err()
                .map(|problem| format!("`tool.{name}`: {problem}"))
        };
        parts.iter().filter_map(&mut add).collect()
    }

    pub fn definition(&self, dialect: Dialect) -> Definition {
        let built_in = dialect.definition();
        let edited = |part: usize, original: &[String]| {
            self.edits[part]
                .iter()
                .fold(original.to_vec(), |text, edit| {
                    let kept = if edit.reset { original } else { &text };
                    [
                        lines(&edit.prepend),
                        if edit.replace.is_some() {
                            lines(&edit.replace)
                        } else {
                            kept
                        },
                        lines(&edit.append),
                    ]
                    .concat()
                })
        };
        Definition {
            description: edited(0, std::slice::from_ref(&built_in.description)).join(" "),
            snippet: crate::text::one_line(
                &edited(1, std::slice::from_ref(&built_in.snippet)).join(" "),
            ),
            guidance: edited(2, &built_in.guidance),
            ..built_in
        }
    }
}
