//! Asking through the client's own form. Some clients reply without showing it, so a reply proves little.

use std::pin::pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rmcp::model::{ElicitRequest, ServerRequest};
use rmcp::service::PeerRequestOptions;
use rmcp::{Peer, RoleServer, ServiceError};
use serde_json::{Map, Value, json};

use super::fields::{ElicitedFields, FieldStyle};
use crate::answers::{Features, Intent, Outcome, Response, Sheet, Via};
use crate::config::Locale;
use crate::dialect::read_reply;
use crate::form::{Form, Issue};

/// Nobody reads a form and turns it down this fast. Claude Code and Codex cancel in about 20 ms when they run without a UI.
const TOO_QUICK: Duration = Duration::from_millis(500);
const MOST_ROUNDS: usize = 3;
const MOST_OPTIONS: usize = 1000;
const NOT_SHOWN: &str = "the client didn't show its own form";

pub struct Elicitation {
    fields: ElicitedFields,
    sent: Instant,
    rounds: usize,
    /// The last reply, if it didn't fit, and why not.
    entered: Map<String, Value>,
    problems: Vec<Issue>,
}

pub enum ReplyEffect {
    End(Box<Response>),
    /// The next request holds what was entered, and says what is wrong with it.
    AskAgain,
}

impl ReplyEffect {
    fn end(mut response: Response) -> Self {
        response.via = Some(Via::Host);
        Self::End(Box::new(response))
    }
}

impl Elicitation {
    pub fn new(form: Arc<Form>, locale: Locale, style: FieldStyle) -> Result<Self, &'static str> {
        if form.has_secret() {
            return Err("a secret must not be asked in the client's own form");
        }
        // A host may cut a long message short, and the person would approve what they haven't seen.
        if form.review.is_some() {
            return Err("a review can't be shown in the client's own form");
        }
        let option_counts = form.questions.iter().map(|question| question.options.len());
        if option_counts.sum::<usize>() > MOST_OPTIONS {
            return Err("more than 1,000 options are too many for the client's own form");
        }
        Ok(Self {
            fields: ElicitedFields::new(form, locale, style),
            sent: Instant::now(),
            rounds: 0,
            entered: Map::new(),
            problems: Vec::new(),
        })
    }

    pub fn next_request(&mut self) -> Result<ElicitRequest, Box<Response>> {
        self.sent = Instant::now();
        self.rounds += 1;
        let message = self.fields.message(&self.problems);
        let schema = self.fields.schema(&self.entered);
        match serde_json::from_value(json!({"message": message, "requestedSchema": schema})) {
            Ok(params) => Ok(ElicitRequest::new(params)),
            Err(error) => {
                let reason = format!("it doesn't suit the client's own form: {error}");
                Err(Response::unavailable(reason).into())
            }
        }
    }

    /// The next request holds what was entered in this reply, for the person to confirm.
    pub fn fill_in(&mut self, reply: &Value) {
        self.entered = reply["content"].as_object().cloned().unwrap_or_default();
    }

    /// The client has repeated its call without a reply.
    pub fn miss_reply(&self) -> ReplyEffect {
        if self.rounds < MOST_ROUNDS {
            return ReplyEffect::AskAgain;
        }
        ReplyEffect::end(Response::unavailable(NOT_SHOWN))
    }

    pub fn take_reply(&mut self, reply: &Value) -> ReplyEffect {
        let response = match reply["action"].as_str() {
            Some("accept") => {
                let content = reply["content"].as_object().cloned();
                return self.take_content(content.unwrap_or_default());
            }
            Some("decline" | "cancel") if self.is_too_quick() => {
                Response::unavailable("the client turned its own form down by itself")
            }
            Some("decline" | "cancel") => Response::bare(Outcome::Cancelled),
            _ => Response::unavailable(NOT_SHOWN),
        };
        ReplyEffect::end(response)
    }

    fn is_too_quick(&self) -> bool {
        self.sent.elapsed() < TOO_QUICK
    }

    fn take_content(&mut self, content: Map<String, Value>) -> ReplyEffect {
        let Some(reply) = self.fields.reply(&content) else {
            return ReplyEffect::end(self.response_to_blank(&content));
        };
        let features = Features {
            switch_kind: false,
            ..Features::default()
        };
        match read_reply(&reply.to_string(), &self.fields.form, features) {
            Ok(response) => ReplyEffect::end(response),
            Err(problems) if self.rounds < MOST_ROUNDS => {
                self.entered = content;
                self.problems = problems;
                ReplyEffect::AskAgain
            }
            Err(problems) => ReplyEffect::end(Response {
                reason: Some(format!("the client's replies didn't fit: {}", problems[0])),
                ..Response::aborted(None)
            }),
        }
    }

    /// Unticked boxes may be the person's "none", or what the client put there.
    fn response_to_blank(&self, content: &Map<String, Value>) -> Response {
        let is_unticked = |value: &Value| *value == false || *value == json!([]);
        if self.is_too_quick() || !content.values().any(is_unticked) {
            return Response::unavailable("the client sent its own form back empty");
        }
        let form = &self.fields.form;
        Response {
            outcome: Outcome::NeedsDiscussion,
            ..Sheet::blank(form).unchecked_response(form, Intent::Submit)
        }
    }

    /// For the revisions in which a server sends requests. `None` if the form has `ended` some other way first.
    pub async fn run(
        mut self,
        peer: Peer<RoleServer>,
        ended: impl Future<Output = ()>,
    ) -> Option<Response> {
        let mut ended = pin!(ended);
        loop {
            let request = match self.next_request() {
                Ok(request) => ServerRequest::ElicitRequest(request),
                Err(response) => return Some(*response),
            };
            let options = PeerRequestOptions::no_options();
            let mut sent = match peer.send_cancellable_request(request, options).await {
                Ok(sent) => sent,
                Err(error) => return Some(failure(&error)),
            };
            let reply = tokio::select! {
                Ok(reply) = &mut sent.rx => reply,
                () = &mut ended => {
                    // A client that has gone has no form to close.
                    let _ = sent.cancel(Some("the form has ended".to_owned())).await;
                    return None;
                }
            };
            let reply = match reply {
                Ok(reply) => serde_json::to_value(reply).unwrap_or_default(),
                Err(error) => return Some(failure(&error)),
            };
            if let ReplyEffect::End(response) = self.take_reply(&reply) {
                return Some(*response);
            }
        }
    }
}

fn failure(error: &ServiceError) -> Response {
    Response::unavailable(format!("the client's own form failed: {error}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn response_to(form: &str, style: FieldStyle, sent: Instant, reply: &Value) -> Response {
        let form = crate::dialect::read(&mut form.as_bytes()).unwrap().form;
        let mut elicitation = Elicitation::new(form.into(), Locale::built_in("en"), style).unwrap();
        elicitation.sent = sent;
        match elicitation.take_reply(reply) {
            ReplyEffect::End(response) => *response,
            ReplyEffect::AskAgain => panic!("{reply} did not end the form"),
        }
    }

    #[test]
    fn a_refusal_is_the_persons_only_if_it_took_a_persons_time() {
        let form = r#"{"questions": ["Why?"]}"#;
        let unseen = Instant::now() + Duration::from_secs(3600);
        let seen = Instant::now() - TOO_QUICK;
        for action in ["decline", "cancel"] {
            let reply = json!({"action": action});
            let outcome = |sent| response_to(form, FieldStyle::Rich, sent, &reply).outcome;
            assert_eq!(outcome(unseen), Outcome::Unavailable);
            assert_eq!(outcome(seen), Outcome::Cancelled);
        }
    }

    #[test]
    fn boxes_left_unticked_by_a_person_are_a_blank() {
        let form = r#"{"question": "Which?", "multiSelect": true, "options": ["a"]}"#;
        let reply = json!({"action": "accept", "content": {"q1_1": false}});
        let response = response_to(form, FieldStyle::Plain, Instant::now() - TOO_QUICK, &reply);
        assert_eq!(response.outcome, Outcome::NeedsDiscussion);
        assert!(!response.answers[0].is_answered());
    }
}
