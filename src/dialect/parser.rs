//! Tokens to nodes, in one pass. Options go straight into their arena.

use super::lexer::{LexResult, Lexer, Token};
use super::mend::{drop_carriage_returns, is_visible};
use super::node::{Content, MOST_KEYS, Member, Node, OptionList, WrittenKey};
use super::option::{OptionParser, holds_option_object};
use super::report::{Report, join};
use super::vocabulary::{FIELDS, Field, KnownKey, look_up};
use crate::form::{Choice, Issue, limits};

/// What is wanted, when the input is no form at all.
pub(super) const EXAMPLE: &str =
    r#"a form such as {"questions": [{"prompt": "Which one?", "options": ["A", "B"]}]}"#;

/// A generous count of the objects that one question takes, with its envelope or its schema's `items`.
const NODES_PER_QUESTION: usize = 3;

/// The objects that the whole input holds.
#[derive(Default)]
pub(super) struct Document {
    pub nodes: Vec<Node>,
    /// Whether they came as a list.
    pub is_list: bool,
}

#[derive(Default)]
pub(super) struct Parser {
    pub report: Report,
    options_read: usize,
    nodes_read: usize,
    option_parser: OptionParser,
}

impl Parser {
    pub fn document(&mut self, lexer: &mut Lexer<'_>) -> LexResult<Document> {
        if !lexer.skip_fence()? {
            let message = format!("the input is empty; wanted {EXAMPLE}");
            return Err(Issue::new("", "no_questions", message).into());
        }
        let token = lexer.value()?;
        let document = match token {
            Token::String if holds_json(&lexer.text) => self
                .within_string(lexer, "", Self::document)?
                .unwrap_or_default(),
            Token::Object | Token::List => Document {
                nodes: self.nodes(lexer, token, "")?,
                is_list: token == Token::List,
            },
            _ => {
                let message = format!("found {}, wanted {EXAMPLE}", token.name());
                self.report.error("", "wrong_type", message);
                Document::default()
            }
        };
        lexer.finish()?;
        Ok(document)
    }

    /// Reads JSON that was sent as a string. If it is broken, that is one problem among others, and reading goes on.
    fn within_string<T>(
        &mut self,
        outer: &mut Lexer<'_>,
        path: &str,
        read: impl FnOnce(&mut Self, &mut Lexer<'_>) -> LexResult<T>,
    ) -> LexResult<Option<T>> {
        let text = std::mem::take(&mut outer.text);
        match self.read_to_end(outer.nested(&text), read) {
            Ok(value) => Ok(Some(value)),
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

    fn read_to_end<T>(
        &mut self,
        mut lexer: Lexer<'_>,
        read: impl FnOnce(&mut Self, &mut Lexer<'_>) -> LexResult<T>,
    ) -> LexResult<T> {
        lexer.skip_fence()?;
        let value = read(self, &mut lexer)?;
        lexer.finish()?;
        Ok(value)
    }

    /// A list of objects, one object, or either as a string. Any other string is a prompt.
    fn nodes(&mut self, lexer: &mut Lexer<'_>, token: Token, path: &str) -> LexResult<Vec<Node>> {
        match token {
            Token::Object => Ok(vec![self.node(lexer, path)?]),
            Token::List => {
                let mut nodes = Vec::new();
                let mut index = 0;
                while let Some(item) = lexer.item()? {
                    let item_path = format!("{path}[{index}]");
                    let item_nodes = self
                        .nodes(lexer, item, &item_path)
                        .map_err(with_path(path))?;
                    nodes.extend(item_nodes);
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
            Token::String if is_visible(&lexer.text) => Ok(vec![prompt_node(path, &lexer.text)]),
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

    fn node(&mut self, lexer: &mut Lexer<'_>, path: &str) -> LexResult<Node> {
        // Lists within lists could otherwise hold millions of objects, with no one list over the limit.
        self.nodes_read += 1;
        check_question_count(self.nodes_read / NODES_PER_QUESTION, path)?;
        let mut node = Node {
            path: path.to_owned(),
            ..Node::default()
        };
        while lexer.key().map_err(with_path(path))? {
            let key = crate::text::fit(&lexer.text, 60).to_owned();
            let key_path = join(path, &key);
            self.member(lexer, &mut node, key, &key_path)
                .map_err(with_path(&key_path))?;
        }
        Ok(node)
    }

    /// Reads the value of `key` into `node`.
    fn member(
        &mut self,
        lexer: &mut Lexer<'_>,
        node: &mut Node,
        key: String,
        path: &str,
    ) -> LexResult<()> {
        let token = lexer.value()?;
        let known = if node.keys.len() < MOST_KEYS {
            look_up(FIELDS, &key)
        } else {
            None
        };
        let Some(KnownKey { field, rank, .. }) = known else {
            if node.unknown_keys.len() < MOST_KEYS {
                node.unknown_keys.push(key);
            }
            return lexer.skip(token);
        };
        let is_blank = token == Token::String && lexer.text.trim().is_empty();
        if token == Token::Null || is_blank {
            return Ok(());
        }
        let content = self.content(lexer, token, field, path)?;
        node.keys.push(WrittenKey {
            field,
            key: key.clone(),
        });
        if field != Field::Unused {
            node.members.push(Member {
                field,
                rank,
                key,
                content,
            });
        }
        Ok(())
    }

    fn content(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        field: Field,
        path: &str,
    ) -> LexResult<Content> {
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
                Content::WrongType(token)
            }
            _ => Content::Scalar(token, std::mem::take(&mut lexer.text)),
        })
    }

    fn properties(&mut self, lexer: &mut Lexer<'_>, path: &str) -> LexResult<Vec<Node>> {
        let mut nodes = Vec::new();
        while lexer.key()? {
            let name = lexer.text.clone();
            let token = lexer.value()?;
            for mut node in self.nodes(lexer, token, &join(path, &name))? {
                node.name = Some(name.clone());
                nodes.push(node);
            }
            check_question_count(nodes.len(), path)?;
        }
        Ok(nodes)
    }

    fn scalars(&mut self, lexer: &mut Lexer<'_>, path: &str) -> LexResult<Content> {
        let mut scalars = Vec::new();
        let mut wrong_type = None;
        while let Some(item) = lexer.item()? {
            match item {
                Token::Object | Token::List => {
                    lexer.skip(item)?;
                    wrong_type = Some(item);
                }
                Token::Null => {}
                _ if scalars.len() >= limits::OPTIONS => return Err(too_many_options(path).into()),
                _ => scalars.push(lexer.text.clone()),
            }
        }
        Ok(match wrong_type {
            Some(token) => Content::WrongType(token),
            None => Content::Scalars(scalars),
        })
    }

    fn options(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        path: &str,
        list: &mut OptionList,
    ) -> LexResult<()> {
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
    ) -> LexResult<()> {
        let read = |parser: &mut Self, inner: &mut Lexer<'_>| {
            let token = inner.value()?;
            parser.options(inner, token, path, list)
        };
        if self.within_string(lexer, path, read)?.is_none() {
            list.had_errors = true;
        }
        Ok(())
    }

    fn option(
        &mut self,
        lexer: &mut Lexer<'_>,
        token: Token,
        path: &str,
        list: &mut OptionList,
    ) -> LexResult<()> {
        self.options_read += 1;
        if self.options_read > limits::OPTIONS {
            return Err(too_many_options(path).into());
        }
        let count_before = list.options.len();
        let written_index = count_before + list.gaps.len();
        let option_path = || format!("{path}[{written_index}]");
        match token {
            Token::Object => {
                let parsed = self
                    .option_parser
                    .parse(lexer, &option_path, list, &mut self.report);
                parsed.map_err(|issue| with_path(&option_path())(issue))?;
            }
            Token::String if holds_option_object(&lexer.text) => {
                return self.options_in_string(lexer, path, list);
            }
            Token::List => {
                lexer.skip(token)?;
                list.had_errors = true;
                self.report.error(
                    option_path(),
                    "wrong_type",
                    "found a list, wanted a string or an object with a `label`",
                );
            }
            Token::Null => {}
            _ => {
                drop_carriage_returns(&mut lexer.text);
                if is_visible(&lexer.text) {
                    list.push(Choice::labelled(lexer.text.as_bytes()));
                }
            }
        }
        if list.options.len() == count_before {
            list.gaps.push(count_before);
        }
        Ok(())
    }
}

/// The question that a bare string stands for.
fn prompt_node(path: &str, prompt: &str) -> Node {
    let member = Member {
        field: Field::Prompt,
        rank: 0,
        key: "prompt".to_owned(),
        content: Content::Scalar(Token::String, prompt.to_owned()),
    };
    Node {
        path: path.to_owned(),
        members: vec![member],
        ..Node::default()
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

/// Gives an error the path of the innermost place that knows one.
fn with_path(path: &str) -> impl Fn(Box<Issue>) -> Box<Issue> {
    move |mut issue| {
        if issue.path.is_empty() && issue.code != "input_too_large" {
            path.clone_into(&mut issue.path);
        }
        issue
    }
}

fn check_question_count(count: usize, path: &str) -> LexResult<()> {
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
