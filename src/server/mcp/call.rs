//! One tool call: where its form is asked, and how long it waits.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{
    CallToolResponse, CallToolResult, ContentBlock, InputRequest, InputRequiredResult,
    InputResponses, JsonObject, ProgressNotificationParam, ProtocolVersion,
};
use rmcp::service::RequestContext;
use serde_json::Value;
use tokio::time::Instant;

use super::elicitation::Elicitation;
use super::fields::Style;
use super::forms::Opened;
use super::tools::WAIT;
use super::{Server, Way};
use crate::config::Config;
use crate::dialect::{self, native};
use crate::form::{Form, Issue, Outcome, Response, quote};
use crate::route::Route;
use crate::store::{self, Store, lock};

const PROGRESS_EVERY: Duration = Duration::from_secs(5);
const ROUND: &str = "form";

pub struct Call<'a> {
    server: &'a Server,
    context: RequestContext<RoleServer>,
    started: Instant,
}

fn reply(mut result: Value) -> CallToolResponse {
    let mut summary = result["summary"].as_str().unwrap_or_default().to_owned();
    if result["outcome"] == "pending" {
        summary += &format!(
            r#" Call {WAIT} with {{"id": {}}} now, and don't ask again."#,
            result["id"]
        );
        result["summary"] = summary.clone().into();
    }
    let content = vec![ContentBlock::text(summary)];
    let mut reply = if result["outcome"] == "invalid" {
        CallToolResult::error(content)
    } else {
        CallToolResult::success(content)
    };
    reply.structured_content = Some(result);
    reply.into()
}

fn respond(form: &Form, response: &Response) -> CallToolResponse {
    reply(serde_json::to_value(native::result_shape(form, response)).unwrap_or_default())
}

fn pending(id: &str) -> Response {
    Response {
        id: Some(id.to_owned()),
        ..Response::bare(Outcome::Pending)
    }
}

impl<'a> Call<'a> {
    pub fn new(server: &'a Server, context: RequestContext<RoleServer>) -> Self {
        Self {
            server,
            context,
            started: Instant::now(),
        }
    }

    pub async fn ask(&self, arguments: &JsonObject) -> CallToolResponse {
        let (form, warnings) = match dialect::read(
            &mut serde_json::to_vec(arguments).unwrap_or_default().as_slice(),
        ) {
            Ok(reading) => (Arc::new(reading.form), reading.warnings),
            Err(issues) => return respond(&Form::default(), &Response::invalid(issues)),
        };
        if let Some(opened) = self.server.forms.left_pending(&form) {
            return respond(&form, &self.wait(&opened).await);
        }
        let route = match self.server.way {
            Way::Auto => {
                Route::away_from_here().ok_or("no `asktty inbox` is running, and this is not tmux")
            }
            Way::Inbox => Ok(Route::Inbox),
            Way::Tmux => Route::Tmux.resolved(),
            Way::Tty => Route::Tty.resolved(),
            Way::Plain => Route::Plain.resolved(),
            Way::Elicitation => return self.elicit(form, None).await,
        };
        let opened = route
            .map_err(|reason| Response::unavailable(reason).into())
            .and_then(|route| self.open(&form, Some(route)));
        let response = match opened {
            Ok(opened) => self.wait(&opened).await,
            Err(response) => *response,
        };
        match response.outcome {
            Outcome::Unavailable if self.server.way == Way::Auto => {
                self.elicit(form, response.reason).await
            }
            // A deadline that was meant in seconds would pass for the person's absence.
            Outcome::TimedOut => {
                let reason = warnings
                    .iter()
                    .find(|warning| warning.path.contains("timeout"))
                    .map(Issue::to_string);
                respond(&form, &Response { reason, ..response })
            }
            _ => respond(&form, &response),
        }
    }

    fn open(&self, form: &Arc<Form>, route: Option<Route>) -> Result<Arc<Opened>, Box<Response>> {
        let client = self
            .context
            .client_info()
            .map(|client| client.title.unwrap_or(client.name));
        self.server.forms.open(
            form.clone(),
            route,
            crate::config::variable("ASKTTY_ASKER").or(client),
        )
    }

    /// `why_not_elsewhere` is why the better ways led nowhere.
    async fn elicit(&self, form: Arc<Form>, why_not_elsewhere: Option<String>) -> CallToolResponse {
        let version = self.context.protocol_version().unwrap_or_default();
        let is_since = |first: ProtocolVersion| version.as_str() >= first.as_str();
        let capability = self
            .context
            .client_capabilities()
            .and_then(|capabilities| capabilities.elicitation);
        let style = match self.context.client_info() {
            Some(client) if client.name.starts_with("codex") => Style::Codex,
            _ if is_since(ProtocolVersion::V_2025_11_25) => Style::Rich,
            _ => Style::Plain,
        };
        let locale = Config::load(self.server.forms.options.overrides.clone()).locale;
        let elicitation = capability
            .filter(|modes| modes.form.is_some() || modes.url.is_none())
            .ok_or("the client has no forms of its own")
            .and_then(|_| Elicitation::new(form.clone(), locale, style));
        let opened = elicitation
            .map_err(|reason| {
                why_not_elsewhere
                    .map_or(reason.to_owned(), |earlier| format!("{earlier}; {reason}"))
            })
            .map_err(|reason| Box::new(Response::unavailable(reason)))
            .and_then(|elicitation| Ok((self.open(&form, None)?, elicitation)));
        match opened {
            Err(response) => respond(&form, &response),
            Ok((opened, elicitation)) if is_since(ProtocolVersion::V_2026_07_28) => {
                self.hand_over(&opened, elicitation).await
            }
            Ok((opened, elicitation)) => {
                tokio::spawn(elicitation.run(self.context.peer.clone(), opened.clone()));
                respond(&form, &self.wait(&opened).await)
            }
        }
    }

    /// From 2026-07-28 a server sends no requests: the call ends with one, and the client repeats the call with the reply.
    async fn hand_over(&self, opened: &Opened, mut elicitation: Elicitation) -> CallToolResponse {
        match elicitation.request() {
            Ok(request) => {
                *lock(&opened.elicitation) = Some(elicitation);
                let requests = [(ROUND.to_owned(), InputRequest::Elicitation(request))].into();
                InputRequiredResult::new(Some(requests), Some(opened.id.clone())).into()
            }
            Err(response) => {
                opened.propose(*response);
                respond(&opened.form, &self.wait(opened).await)
            }
        }
    }

    /// The repeated call.
    pub async fn go_on(
        &self,
        opened: &Opened,
        replies: Option<InputResponses>,
    ) -> CallToolResponse {
        let elicitation = lock(&opened.elicitation)
            .take()
            .filter(|_| !opened.has_ended());
        if let Some(mut elicitation) = elicitation {
            match elicitation.take(
                replies
                    .as_ref()
                    .and_then(|replies| replies.get(ROUND))
                    .unwrap_or(&Value::Null),
            ) {
                Some(response) => opened.propose(response),
                None => return self.hand_over(opened, elicitation).await,
            }
        }
        respond(&opened.form, &self.wait(opened).await)
    }

    pub async fn wait_for_answer(&self, arguments: &JsonObject) -> CallToolResponse {
        let id = match arguments.get("id") {
            Some(Value::String(id)) => id.trim().to_owned(),
            other => other.map(Value::to_string).unwrap_or_default(),
        };
        if let Some(opened) = self.server.forms.get(&id) {
            return respond(&opened.form, &self.wait(&opened).await);
        }
        let (stored_id, patience) = (id.clone(), self.server.patience);
        match self
            .while_waiting(tokio::task::spawn_blocking(move || {
                stored_result(&stored_id, patience)
            }))
            .await
        {
            Some(Ok(Ok(result))) => reply(result),
            None => respond(&Form::default(), &pending(&id)),
            Some(_) => {
                let message = format!("found {}, wanted the id from a pending result", quote(&id));
                respond(
                    &Form::default(),
                    &Response::invalid(vec![Issue::new("id", "unknown_id", message)]),
                )
            }
        }
    }

    async fn wait(&self, opened: &Opened) -> Response {
        *lock(&opened.left_pending) = None;
        let response = self.while_waiting(opened.end()).await;
        match response {
            Some(_) => opened.is_delivered.store(true, Ordering::SeqCst),
            None if self.context.ct.is_cancelled() => opened.withdraw(),
            None => *lock(&opened.left_pending) = Some(std::time::Instant::now()),
        }
        response.unwrap_or_else(|| pending(&opened.id))
    }

    /// Sends progress until `end` comes. `None` if the call's time is up first, or it is cancelled.
    async fn while_waiting<T>(&self, end: impl Future<Output = T>) -> Option<T> {
        let time_is_up = async {
            match self
                .server
                .patience
                .and_then(|patience| self.started.checked_add(patience))
            {
                Some(limit) => tokio::time::sleep_until(limit).await,
                None => std::future::pending().await,
            }
        };
        let progress = async {
            let Some(token) = self.context.meta.get_progress_token() else {
                return std::future::pending().await;
            };
            loop {
                let progress = ProgressNotificationParam::new(
                    token.clone(),
                    self.started.elapsed().as_secs_f64(),
                );
                drop(
                    self.context
                        .peer
                        .notify_progress(progress.with_message("Waiting for your answer"))
                        .await,
                );
                tokio::time::sleep(PROGRESS_EVERY).await;
            }
        };
        tokio::select! {
            biased;
            end = end => Some(end),
            () = self.context.ct.cancelled() => None,
            () = time_is_up => None,
            () = progress => None,
        }
    }
}

/// For a form of an earlier server, which the person may have resumed since.
fn stored_result(id: &str, patience: Option<Duration>) -> std::io::Result<Value> {
    let store = Store::locate()?;
    let response = match store.wait(id, patience)? {
        store::Waited::StillOpen => pending(id),
        _ => match store.record(id)?.result()? {
            Some(stored) => return Ok(serde_json::from_str(stored.result.get())?),
            None => Response {
                id: Some(id.to_owned()),
                ..Response::aborted(None)
            },
        },
    };
    Ok(serde_json::to_value(native::result_shape(
        &Form::default(),
        &response,
    ))?)
}
