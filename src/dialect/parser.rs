//! Tokens to nodes, in one pass. Options go straight into their arena.

use super::lexer::{Lexed, Lexer, Token};
use super::node::{Content, Entry, Node, OptionList, flag, mend_line_breaks, shows};
use super::report::{Report, join};
use super::vocabulary::{FIELDS, Field, OPTION_FIELDS, OptionField, look_up, unknown_key_message};
use crate::form::{Choice, Issue, limits, quote};

/// No honest object has more keys than this; the rest are read and dropped, to bound memory.
const MOST_KEYS: usize = 64;

#[derive(Default)]
pub(super) struct Parser {
    pub report: Report,
    options_read: usize,
    nodes_read: usize,
    /// Label, value, description and preview of the option being read, each with its synonym's rank.
    parts: [(String, usize); 4],
    warned_option_keys: Vec<String>,
}

impl Parser {
    /// The objects that the whole input holds, and whether they came as a list.
    pub fn document(&mut self, lexer: &mut Lexer<'_>) -> Lexed<(Vec<Node>, bool)> {
        if !lexer.skip_fence()? {
            return Err(Issue::new(
                "",
                "no_questions",
                format!("the input is empty; wanted {}", super::EXAMPLE),
            )
            .into());
        }
        let token = lexer.value()?;
        let read = match token {
            Token::String if holds_json(&lexer.text) => {
                self.within_string(lexer, "", Self::document)?
            }
            Token::Object | Token::List => {
                Some((self.nodes(lexer, token, "")?, token == Token::List))
            }
            _ => {
                self.report.error(
                    "",
                    "wrong_type",
                    format!("found {}, wanted {}", token.name(), super::EXAMPLE),
                );
                None
            }
        };
        lexer.finish()?;
        Ok(read.unwrap_or_default())
    }

    /// Reads JSON that was sent as a string. If it is broken, that is one problem among others, and reading goes on.
    fn within_string<T>(
        &mut self,
        outer: &mut Lexer<'_>,
        path: &str,
        read: impl FnOnce(&mut Self, &mut Lexer<'_>) -> Lexed<T>,
    ) -> Lexed<Option<T>> {
        let text = std::mem::take(&mut outer.text);
        let mut bytes = text.as_bytes();
        let mut lexer = Lexer::new(&mut bytes, outer.depth + 1);
        match lexer
            .skip_fence()
            .and_then(|_| read(self, &mut lexer))
            .and_then(|read| lexer.finish().map(|()| read))
        {
            Ok(read) => Ok(Some(read)),
            Err(issue) if issue.code == "invalid_json" => {
                let name = if path.is_empty() { "the form" } else { path };
                let message = format!(
                    "{name} is a string that holds {}. Send it as JSON itself",
                    issue.message
                );
                self.report.error(path, "invalid_json", message);
                Ok(None)
            }
            Err(issue) => Err(issue),
        }
    }

    /// A list of objects, one object, or either as a string. Any other string is a prompt.
    fn nodes(&mut self, lexer: &mut Lexer<'_>, token: Token, path: &str) -> Lexed<Vec<Node>> {
        match token {
            Token::Object => Ok(vec![self.node(lexer, path)?]),
            Token::List => {
                let (mut nodes, mut index) = (Vec::new(), 0);
                while let Some(item) = lexer.item()? {
                    nodes.extend(
                        self.nodes(lexer, item, &format!("{path}[{index}]"))
                            .map_err(at(path))?,
                    );
                    index += 1;
                    check_question_count(nodes.len(), path)?;
                }
                Ok(nodes)
            }
            Token::String if holds_json(&lexer.text) => {
                let read = |parser: &mut Self, inner: &mut Lexer<'_>| {
                    let token = inner.value()?;
                    parser.nodes(inner, token, path)
                };
                Ok(self.within_string(lexer, path, read)?.unwrap_or_default())
            }
            Token::String if shows(&lexer.text) => {
                let content = Content::Scalar(token, lexer.text.clone());
                let entry = Entry {
                    field: Field::Prompt,
                    rank: 0,
                    key: "prompt".to_owned(),
                    content,
                };
                Ok(vec![Node {
                    path: path.to_owned(),
                    entries: vec![entry],
                    ..Node::default()
                }])
            }
            Token::String | Token::Null => Ok(Vec::new()),
            Token::Number | Token::Bool => {
                self.report.error(
                    path,
                    "wrong_type",
                    format!("found {}, wanted an object", lexer.text),
                );
                Ok(Vec::new())
            }
        }
    }

    fn node(&mut self, lexer: &mut Lexer<'_>, path: &str) -> Lexed<Node> {
        // Lists within lists could otherwise hold millions of objects, with no one list over the limit.
        self.nodes_read += 1;
        check_question_count(self.nodes_read / 3, path)?;
        let mut node = Node {
            path: path.to_owned(),
            ..Node::default()
        };
        while lexer.key().map_err(at(path))? {
            let key = crate::text::fit(&lexer.text, 60).to_owned();
            let here = join(path, &key);
            let token = lexer.value().map_err(at(&here))?;
            let known = look_up(FIELDS, &key).filter(|_| node.keys.len() < MOST_KEYS);
            let Some((field, rank)) = known else {
                lexer.skip(token).map_err(at(&here))?;
                if node.unknown_keys.len() < MOST_KEYS {
                    node.unknown_keys.push(key);
                }
                continue;
            };
            if token == Token::Null || (token == Token::String && lexer.text.trim().is_empty()) {
                continue;
            }
            let content = self
                .content(lexer, token, field, &here)
                .map_err(at(&here))?;
            node.keys.push((field, key.clone()));
            if field != Field::Unused {
                node.entries.push(Entry {
                    field,
                    rank,
                    key,
                    content,
                });
            }
        }
        Ok(node)
    }

    fn content(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        field: Field,
        path: &str,
    ) -> Lexed<Content> {
        Ok(match (field, token) {
            (Field::Questions | Field::Envelope | Field::Schema | Field::Items, _) => {
                Content::Nodes(self.nodes(lexer, token, path)?)
            }
            (Field::Properties, Token::Object) => Content::Nodes(self.properties(lexer, path)?),
            (Field::Options, _) => {
                let mut list = OptionList::default();
                self.options(lexer, token, path, &mut list)?;
                Content::Options(list)
            }
            (Field::Default | Field::Required | Field::OptionNames | Field::Kind, Token::List) => {
                self.scalars(lexer, path)?
            }
            (_, Token::Object | Token::List) => {
                lexer.skip(token)?;
                Content::Misplaced(token)
            }
            _ => Content::Scalar(token, std::mem::take(&mut lexer.text)),
        })
    }

    fn properties(&mut self, lexer: &mut Lexer<'_>, path: &str) -> Lexed<Vec<Node>> {
        let mut nodes = Vec::new();
        while lexer.key()? {
            let name = lexer.text.clone();
            let token = lexer.value()?;
            let read = self.nodes(lexer, token, &join(path, &name))?;
            nodes.extend(read.into_iter().map(|node| Node {
                name: Some(name.clone()),
                ..node
            }));
            check_question_count(nodes.len(), path)?;
        }
        Ok(nodes)
    }

    fn scalars(&mut self, lexer: &mut Lexer<'_>, path: &str) -> Lexed<Content> {
        let (mut scalars, mut misplaced) = (Vec::new(), None);
        while let Some(item) = lexer.item()? {
            match item {
                Token::Object | Token::List => {
                    lexer.skip(item)?;
                    misplaced = Some(item);
                }
                Token::Null => {}
                _ if scalars.len() >= limits::OPTIONS => return Err(too_many_options(path).into()),
                _ => scalars.push(lexer.text.clone()),
            }
        }
        Ok(misplaced.map_or(Content::Scalars(scalars), Content::Misplaced))
    }

    fn options(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        path: &str,
        list: &mut OptionList,
    ) -> Lexed<()> {
        match token {
            Token::List => {
                while let Some(item) = lexer.item()? {
                    self.option(lexer, item, path, list)?;
                }
                Ok(())
            }
            Token::String if holds_json(&lexer.text) => self.options_in_string(lexer, path, list),
            Token::String if lexer.text.contains([',', '\n']) => {
                self.report.warn(
                    path,
                    "one_option",
                    "this string is read as one option; send a list for several",
                );
                self.option(lexer, token, path, list)
            }
            _ => self.option(lexer, token, path, list),
        }
    }

    fn options_in_string(
        &mut self,
        lexer: &mut Lexer<'_>,
        path: &str,
        list: &mut OptionList,
    ) -> Lexed<()> {
        let read = |parser: &mut Self, inner: &mut Lexer<'_>| {
            let token = inner.value()?;
            parser.options(inner, token, path, list)
        };
        let was_read = self.within_string(lexer, path, read)?.is_some();
        list.had_errors |= !was_read;
        Ok(())
    }

    fn option(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        path: &str,
        list: &mut OptionList,
    ) -> Lexed<()> {
        self.options_read += 1;
        if self.options_read > limits::OPTIONS {
            return Err(too_many_options(path).into());
        }
        let (before, index) = (list.options.len(), list.options.len() + list.gaps.len());
        let here = || format!("{path}[{index}]");
        match token {
            Token::Object => self
                .option_object(lexer, &here, list)
                .map_err(|issue| at(&here())(issue))?,
            Token::String if holds_option_object(&lexer.text) => {
                return self.options_in_string(lexer, path, list);
            }
            Token::List => {
                lexer.skip(token)?;
                list.had_errors = true;
                self.report.error(
                    here(),
                    "wrong_type",
                    "found a list, wanted a string or an object with a `label`",
                );
            }
            Token::Null => {}
            _ => {
                drop_carriage_returns(&mut lexer.text);
                if shows(&lexer.text) {
                    let choice = Choice::labelled(lexer.text.as_bytes());
                    list.options.push(Choice {
                        recommended: choice.label_recommends(),
                        ..choice
                    });
                }
            }
        }
        if list.options.len() == before {
            list.gaps.push(before);
        }
        Ok(())
    }

    fn option_object(
        &mut self,
        lexer: &mut Lexer<'_>,
        path: &dyn Fn() -> String,
        list: &mut OptionList,
    ) -> Lexed<()> {
        self.parts.iter_mut().for_each(|part| part.0.clear());
        let mut recommended = false;
        while lexer.key()? {
            let known = look_up(OPTION_FIELDS, &lexer.text);
            if known.is_none() {
                self.warn_of_option_key(&lexer.text, path, "unknown_key");
            }
            let (field, rank) = known.unwrap_or((OptionField::Unused, 0));
            let key = OPTION_FIELDS[field as usize].1[rank];
            let token = lexer.value()?;
            match (field, token) {
                (OptionField::Unused, _) | (_, Token::Null) => lexer.skip(token)?,
                (_, Token::Object | Token::List) => {
                    lexer.skip(token)?;
                    self.report.error(
                        join(&path(), key),
                        "wrong_type",
                        format!("found {}, wanted a string", token.name()),
                    );
                }
                _ if lexer.text.trim_start().is_empty() => {}
                (OptionField::Recommended, _) => {
                    if let Some(flag) = flag(&lexer.text) {
                        recommended = flag
                    } else {
                        let message = format!("found {}, wanted true or false", quote(&lexer.text));
                        self.report.error(join(&path(), key), "wrong_type", message);
                    }
                }
                _ => {
                    let (text, held_rank) = &mut self.parts[field as usize];
                    let loser =
                        (!text.is_empty() && *text != lexer.text).then_some(rank.max(*held_rank));
                    if text.is_empty() || rank <= *held_rank {
                        std::mem::swap(text, &mut lexer.text);
                        *held_rank = rank;
                    }
                    if let Some(loser) = loser {
                        self.warn_of_option_key(
                            OPTION_FIELDS[field as usize].1[loser],
                            path,
                            "ignored_key",
                        );
                    }
                }
            }
        }
        let [(label, _), (value, _), (description, _), (preview, _)] = &mut self.parts;
        [&mut *label, &mut *description, &mut *preview]
            .into_iter()
            .for_each(drop_carriage_returns);
        if !preview.is_empty() {
            *preview = mend_line_breaks(preview);
        }
        let Some(label) = [&*label, &*value].into_iter().find(|text| shows(text)) else {
            list.had_errors = true;
            self.report.error(
                path(),
                "missing_label",
                r#"found an option with no `label`, wanted a list such as [{"label": "A"}, "B"]"#,
            );
            return Ok(());
        };
        let [description, preview] =
            [description, preview].map(|text| if shows(text) { text.as_bytes() } else { b"" });
        let choice = Choice {
            label: label.as_bytes(),
            value: value.as_bytes(),
            description,
            preview,
            recommended,
        };
        list.options.push(Choice {
            recommended: recommended || choice.label_recommends(),
            ..choice
        });
        Ok(())
    }

    /// Warns once of each key, however many options have it.
    fn warn_of_option_key(&mut self, key: &str, path: &dyn Fn() -> String, code: &str) {
        if self.warned_option_keys.len() < MOST_KEYS
            && !self.warned_option_keys.iter().any(|warned| warned == key)
        {
            self.warned_option_keys.push(key.to_owned());
            let message = match code {
                "unknown_key" => unknown_key_message(OPTION_FIELDS, key),
                _ => "ignored: another key of this option has the same meaning".to_owned(),
            };
            self.report.warn(join(&path(), key), code, message);
        }
    }
}

fn drop_carriage_returns(text: &mut String) {
    if text.as_bytes().contains(&b'\r') {
        text.retain(|letter| letter != '\r');
    }
}

/// Tells JSON from text that merely starts with a bracket, such as `[draft] Which one?`.
fn holds_json(text: &str) -> bool {
    let text = text.trim_start();
    let body = if text.starts_with("```") {
        text.trim_start_matches('`').trim_start_matches("json")
    } else {
        text
    };
    let mut marks = body.chars().filter(|letter| !letter.is_whitespace());
    match (marks.next(), marks.next()) {
        (Some('{'), Some('"' | '\'' | '}' | '/'))
        | (Some('['), Some('{' | '"' | '\'' | ']' | '/')) => true,
        (Some('['), Some('0'..='9' | '-')) => text.trim_end().ends_with(']'),
        _ => false,
    }
}

/// A label may well be JSON, so only what clearly is an option is unpacked.
fn holds_option_object(text: &str) -> bool {
    text.starts_with('{')
        && serde_json::from_str::<serde_json::Map<String, serde_json::Value>>(text).is_ok_and(
            |object| {
                object.contains_key("label")
                    && object
                        .keys()
                        .all(|key| look_up(OPTION_FIELDS, key).is_some())
            },
        )
}

/// Gives an error the path of the innermost place that knows one.
fn at(path: &str) -> impl Fn(Box<Issue>) -> Box<Issue> {
    move |mut issue| {
        if issue.path.is_empty() && issue.code != "input_too_large" {
            path.clone_into(&mut issue.path);
        }
        issue
    }
}

fn check_question_count(count: usize, path: &str) -> Lexed<()> {
    if count > limits::QUESTIONS {
        let message = "more questions than the limit of 1,000; ask the most important ones first";
        return Err(Issue::new(path, "too_many_questions", message).into());
    }
    Ok(())
}

pub fn too_many_options(path: &str) -> Issue {
    Issue::new(
        path,
        "too_many_options",
        "more options than the limit of 5,000,000 in one form; narrow the list down",
    )
}
