//! Asking through the client's own form. Some clients reply without showing it, so a reply proves little.

use std::sync::Arc;
use std::time::{Duration, Instant};

use rmcp::model::{ElicitRequest, ServerRequest};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleServer};
use serde_json::{Map, Value, json};

use super::fields::{Fields, Style};
use super::forms::Opened;
use crate::config::Locale;
use crate::dialect::read_reply;
use crate::form::{Answer, Form, Issue, Outcome, Response, Via};

/// Nobody reads a form and turns it down this fast. Claude Code and Codex cancel in about 20 ms when they run without a UI.
const TOO_QUICK: Duration = Duration::from_millis(500);
const MOST_ROUNDS: usize = 3;
const MOST_OPTIONS: usize = 1000;

pub struct Elicitation {
    fields: Fields,
    sent: Instant,
    rounds: usize,
    /// The last reply, if it didn't fit, and why not.
    entered: Map<String, Value>,
    problems: Vec<Issue>,
}

impl Elicitation {
    pub fn new(form: Arc<Form>, locale: Locale, style: Style) -> Result<Self, &'static str> {
        if form.questions.iter().any(|question| question.secret) {
            return Err("a secret must not be asked in the client's own form");
        }
        if form
            .questions
            .iter()
            .map(|question| question.options.len())
            .sum::<usize>()
            > MOST_OPTIONS
        {
            return Err("more than 1,000 options are too many for the client's own form");
        }
        let fields = Fields::new(form, locale, style);
        Ok(Self {
            fields,
            sent: Instant::now(),
            rounds: 0,
            entered: Map::new(),
            problems: Vec::new(),
        })
    }

    pub fn request(&mut self) -> Result<ElicitRequest, Box<Response>> {
        (self.sent, self.rounds) = (Instant::now(), self.rounds + 1);
        let (message, schema) = (
            self.fields.message(&self.problems),
            self.fields.schema(&self.entered),
        );
        serde_json::from_value(json!({"message": message, "requestedSchema": schema}))
            .map(ElicitRequest::new)
            .map_err(|error| {
                Response::unavailable(format!("it doesn't suit the client's own form: {error}"))
                    .into()
            })
    }

    /// How the client's reply ends the form. `None` asks again, with what was entered and what is wrong with it.
    pub fn take(&mut self, result: &Value) -> Option<Response> {
        let content = result["content"].as_object().cloned().unwrap_or_default();
        let response = match result["action"].as_str() {
            Some("accept") => {
                match self
                    .fields
                    .reply(&content)
                    .map(|reply| read_reply(&reply, &self.fields.form, true, false))
                {
                    // Unticked boxes may be the person's "none", or what the client put there.
                    None if self.sent.elapsed() >= TOO_QUICK
                        && content
                            .values()
                            .any(|value| *value == false || *value == json!([])) =>
                    {
                        let answers = self.fields.form.questions.iter().map(|question| Answer {
                            kind: question.kind,
                            ..Answer::default()
                        });
                        Response {
                            answers: answers.collect(),
                            ..Response::bare(Outcome::NeedsDiscussion)
                        }
                    }
                    None => Response::unavailable("the client sent its own form back empty"),
                    Some(Ok(response)) => response,
                    Some(Err(problems)) if self.rounds < MOST_ROUNDS => {
                        (self.entered, self.problems) = (content, problems);
                        return None;
                    }
                    Some(Err(problems)) => {
                        let reason = format!("the client's replies didn't fit: {}", problems[0]);
                        Response {
                            reason: Some(reason),
                            ..Response::aborted(None)
                        }
                    }
                }
            }
            Some("decline" | "cancel") if self.sent.elapsed() < TOO_QUICK => {
                Response::unavailable("the client turned its own form down by itself")
            }
            Some("decline" | "cancel") => Response::bare(Outcome::Cancelled),
            _ => Response::unavailable("the client didn't show its own form"),
        };
        Some(Response {
            via: Some(Via::Host),
            ..response
        })
    }

    /// For the revisions in which a server sends requests. It ends with the form, however that ends.
    pub async fn run(mut self, peer: Peer<RoleServer>, opened: Arc<Opened>) {
        let failed = |error: &dyn std::fmt::Display| {
            Response::unavailable(format!("the client's own form failed: {error}"))
        };
        let response = loop {
            let request = match self.request() {
                Ok(request) => ServerRequest::ElicitRequest(request),
                Err(response) => break *response,
            };
            let mut sent = match peer
                .send_cancellable_request(request, PeerRequestOptions::no_options())
                .await
            {
                Ok(sent) => sent,
                Err(error) => break failed(&error),
            };
            let result = tokio::select! {
                Ok(result) = &mut sent.rx => result,
                _ = opened.end() => return drop(sent.cancel(Some("the form has ended".to_owned())).await),
            };
            match result.map(|result| self.take(&serde_json::to_value(result).unwrap_or_default()))
            {
                Ok(Some(response)) => break response,
                Ok(None) => {}
                Err(error) => break failed(&error),
            }
        };
        opened.propose(response);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_the_persons_only_if_it_took_a_persons_time() {
        let form = crate::dialect::read(&mut &br#"{"questions": ["Why?"]}"#[..])
            .unwrap()
            .form;
        let mut elicitation =
            Elicitation::new(form.into(), Locale::built_in("en"), Style::Rich).unwrap();
        let (unseen, seen) = (
            Instant::now() + Duration::from_secs(3600),
            Instant::now() - TOO_QUICK,
        );
        for action in ["decline", "cancel"] {
            for (sent, outcome) in [(unseen, Outcome::Unavailable), (seen, Outcome::Cancelled)] {
                elicitation.sent = sent;
                assert_eq!(
                    elicitation
                        .take(&json!({"action": action}))
                        .unwrap()
                        .outcome,
                    outcome
                );
            }
        }
    }

    #[test]
    fn boxes_left_unticked_by_a_person_are_a_blank() {
        let form = crate::dialect::read(
            &mut &br#"{"question": "Which?", "multiSelect": true, "options": ["a"]}"#[..],
        )
        .unwrap()
        .form;
        let mut elicitation =
            Elicitation::new(form.into(), Locale::built_in("en"), Style::Plain).unwrap();
        elicitation.sent = Instant::now() - TOO_QUICK;
        let response = elicitation
            .take(&json!({"action": "accept", "content": {"q1_1": false}}))
            .unwrap();
        assert_eq!(
            (response.outcome, response.answers[0].answered),
            (Outcome::NeedsDiscussion, false)
        );
    }
}
