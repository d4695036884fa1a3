//! One tool call: where its form is asked, and how long it waits.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use rmcp::RoleServer;
use rmcp::model::{
    CallToolResponse, InputRequest, InputRequiredResult, InputResponses, JsonObject,
    ProgressNotificationParam, ProtocolVersion,
};
use rmcp::service::RequestContext;
use serde_json::Value;
use tokio::time::Instant;

use super::elicitation::{Elicitation, ReplyEffect};
use super::fields::FieldStyle;
use super::forms::AskedForm;
use super::message::FormJson;
use super::result::{text_only_result, tool_result, tool_result_from};
use super::state::{McpRoute, Server};
use crate::answers::{Outcome, Response};
use crate::config::{Config, variable};
use crate::dialect;
use crate::form::{Form, Issue, Recipient, quote};
use crate::route::{Caller, Destination, Route};
use crate::server::review_tool;
use crate::store::{Cancellation, Store, Waited, asker_name, lock};

const PROGRESS_EVERY: Duration = Duration::from_secs(5);
/// The key of our one input request, under which the client's reply comes back.
const INPUT_KEY: &str = "form";
const NO_FORMS: &str = "the client has no forms of its own";
/// How the names of the clients start that are known to give their model a result's structured content.
const PASS_ON_STRUCTURED_CONTENT: [&str; 2] = ["claude-code", "codex"];

type CallResult = serde_json::Result<CallToolResponse>;

/// What a client of 2026-07-28 adds when it repeats a call. A first call has neither.
pub struct Retry {
    pub form_id: Option<String>,
    pub replies: InputResponses,
}

pub struct ToolCall<'a> {
    server: &'a Server,
    context: RequestContext<RoleServer>,
    started: Instant,
}

impl<'a> ToolCall<'a> {
    pub fn new(server: &'a Server, context: RequestContext<RoleServer>) -> Self {
        Self {
            server,
            context,
            started: Instant::now(),
        }
    }

    pub async fn ask(&self, json: FormJson, retry: Retry) -> CallResult {
        let reading = dialect::read(&mut json.0.as_slice());
        // The text may be large, and the wait long.
        drop(json);
        let reading = match reading {
            Ok(reading) => reading,
            Err(issues) => return tool_result(&Form::default(), &Response::invalid(issues)),
        };
        let mut form = reading.form;
        form.send_secrets_to(|| Recipient::Agent(asker_name(self.asker())));
        let form = Arc::new(form);
        let mut reply = retry.replies.get(INPUT_KEY);
        if let Some(served) = retry.form_id.and_then(|id| self.server.forms.get(&id)) {
            if served.form == form {
                return self.take_input(&served, reply).await;
            }
            // An answer to one form must not pass for the answer to another.
            reply = None;
        }
        if let Some(served) = self.server.forms.find_retried(&form) {
            return self.result_of(&served).await;
        }
        self.ask_anew(form, reply, &reading.warnings).await
    }

    pub async fn review(&self, arguments: &Value) -> CallResult {
        let config = Config::load(self.server.forms.options.overrides.clone());
        let request = review_tool::read_request(arguments);
        let form = match request.and_then(|request| request.form(&config.locale)) {
            Ok(form) => Arc::new(form),
            Err(issue) => return tool_result(&Form::default(), &Response::invalid(vec![issue])),
        };
        match self.server.forms.find_retried(&form) {
            Some(served) => self.result_of(&served).await,
            None => self.ask_anew(form, None, &[]).await,
        }
    }

    async fn ask_anew(
        &self,
        form: Arc<Form>,
        reply: Option<&Value>,
        warnings: &[Issue],
    ) -> CallResult {
        let route = match self.server.route {
            McpRoute::Auto => Route::Auto,
            McpRoute::Inbox => Route::Inbox,
            McpRoute::Pane => Route::Pane,
            McpRoute::Tmux => Route::Tmux,
            McpRoute::Tty => Route::Tty,
            McpRoute::Plain => Route::Plain,
            McpRoute::Elicitation => return self.elicit(form, None, reply).await,
        };
        let config = Config::load(self.server.forms.options.overrides.clone());
        let mut response = match route.destination(Caller::McpServer, &config) {
            Ok(destination) => self.ask_at(destination, &form).await,
            Err(reason) => Response::unavailable(reason),
        };
        if response.outcome == Outcome::Unavailable && self.server.route == McpRoute::Auto {
            return self.elicit(form, response.reason, reply).await;
        }
        if response.outcome == Outcome::TimedOut {
            // A deadline that was meant in seconds would pass for the person's absence.
            let is_about_timeout = |warning: &&Issue| warning.path.contains("timeout");
            let warning = warnings.iter().find(is_about_timeout);
            response.reason = warning.map(Issue::to_string);
        }
        self.result_for_client(&form, &response)
    }

    /// Structured content came with 2025-06-18, and many hosts don't pass it on even so.
    fn result_for_client(&self, form: &Form, response: &Response) -> CallResult {
        let client = self.context.client_info();
        let is_known = client.is_some_and(|client| {
            let mut names = PASS_ON_STRUCTURED_CONTENT.iter();
            names.any(|name| client.name.starts_with(name))
        });
        if is_known && self.speaks_at_least(&ProtocolVersion::V_2025_06_18) {
            tool_result(form, response)
        } else {
            text_only_result(form, response)
        }
    }

    /// The result of a cancelled call is never sent, so it takes none.
    pub async fn take_late_answers(&self) -> Vec<String> {
        if self.context.ct.is_cancelled() {
            return Vec::new();
        }
        self.server.unawaited.take_late_answers().await
    }

    async fn ask_at(&self, destination: Destination, form: &Arc<Form>) -> Response {
        match self.open(form, Some(destination)) {
            Ok(served) => self.wait(&served).await,
            Err(response) => *response,
        }
    }

    fn open(
        &self,
        form: &Arc<Form>,
        destination: Option<Destination>,
    ) -> Result<Arc<AskedForm>, Box<Response>> {
        let forms = &self.server.forms;
        forms.open(form.clone(), destination, self.asker())
    }

    fn asker(&self) -> Option<String> {
        let client = self.context.client_info();
        let client_name = client.map(|client| client.title.unwrap_or(client.name));
        variable("ASKTTY_ASKER").or(client_name)
    }

    fn client_has_forms(&self) -> bool {
        let capabilities = self.context.client_capabilities();
        let modes = capabilities.and_then(|capabilities| capabilities.elicitation);
        // A client that names no mode has forms.
        modes.is_some_and(|modes| modes.form.is_some() || modes.url.is_none())
    }

    fn speaks_at_least(&self, revision: &ProtocolVersion) -> bool {
        let spoken = self.context.protocol_version().unwrap_or_default();
        spoken.as_str() >= revision.as_str()
    }

    /// The error says why the client's own form won't do.
    fn new_elicitation(&self, form: &Arc<Form>) -> Result<Elicitation, &'static str> {
        if !self.client_has_forms() {
            return Err(NO_FORMS);
        }
        let client = self.context.client_info();
        let style = if client.is_some_and(|client| client.name.starts_with("codex")) {
            FieldStyle::Codex
        } else if self.speaks_at_least(&ProtocolVersion::V_2025_11_25) {
            FieldStyle::Rich
        } else {
            FieldStyle::Plain
        };
        let config = Config::load(self.server.forms.options.overrides.clone());
        Elicitation::new(form.clone(), config.locale, style)
    }

    /// `why_not_elsewhere` is why the better routes led nowhere. `stale_reply` is one to a form that this server doesn't
    /// have open, as after a restart.
    async fn elicit(
        &self,
        form: Arc<Form>,
        why_not_elsewhere: Option<String>,
        stale_reply: Option<&Value>,
    ) -> CallResult {
        let mut elicitation = match self.new_elicitation(&form) {
            Ok(elicitation) => elicitation,
            Err(why_not_here) => {
                let reason = match why_not_elsewhere {
                    Some(why_not_elsewhere) => format!("{why_not_elsewhere}; {why_not_here}"),
                    None => why_not_here.to_owned(),
                };
                return tool_result(&form, &Response::unavailable(reason));
            }
        };
        if let Some(reply) = stale_reply {
            elicitation.fill_in(reply);
        }
        let served = match self.open(&form, None) {
            Ok(served) => served,
            Err(response) => return tool_result(&form, &response),
        };
        if self.speaks_at_least(&ProtocolVersion::V_2026_07_28) {
            return self.require_input(&served, elicitation).await;
        }
        let peer = self.context.peer.clone();
        let elicited = served.clone();
        tokio::spawn(async move {
            if let Some(response) = elicitation.run(peer, elicited.ended()).await {
                elicited.propose(response);
            }
        });
        self.result_of(&served).await
    }

    /// From 2026-07-28 a server sends no requests: the call ends with one, and the client repeats the call with the reply.
    async fn require_input(
        &self,
        served: &Arc<AskedForm>,
        mut elicitation: Elicitation,
    ) -> CallResult {
        match elicitation.next_request() {
            Ok(request) => {
                *lock(&served.elicitation) = Some(elicitation);
                let requests = [(INPUT_KEY.to_owned(), InputRequest::Elicitation(request))];
                let state = served.id.clone();
                Ok(InputRequiredResult::new(Some(requests.into()), Some(state)).into())
            }
            Err(response) => {
                served.propose(*response);
                self.result_of(served).await
            }
        }
    }

    /// The repeated call that follows `require_input`.
    async fn take_input(&self, served: &Arc<AskedForm>, reply: Option<&Value>) -> CallResult {
        let elicitation = lock(&served.elicitation).take();
        if let Some(mut elicitation) = elicitation
            && !served.has_ended()
        {
            let effect = match reply {
                Some(reply) => elicitation.take_reply(reply),
                None => elicitation.miss_reply(),
            };
            match effect {
                ReplyEffect::End(response) => served.propose(*response),
                // Each call declares its capabilities anew.
                ReplyEffect::AskAgain if !self.client_has_forms() => {
                    served.propose(Response::unavailable(NO_FORMS));
                }
                ReplyEffect::AskAgain => return self.require_input(served, elicitation).await,
            }
        }
        self.result_of(served).await
    }

    pub async fn wait_for_answer(&self, arguments: &JsonObject) -> CallResult {
        let id = match arguments.get("id") {
            Some(Value::String(id)) => id.trim().to_owned(),
            Some(other) => other.to_string(),
            None => String::new(),
        };
        if let Some(served) = self.server.forms.get(&id) {
            return self.result_of(&served).await;
        }
        let cancellation = Cancellation::default();
        let lookup = tokio::task::spawn_blocking({
            let id = id.clone();
            let wait_limit = self.server.wait_limit;
            let cancellation = cancellation.clone();
            move || stored_result(&id, wait_limit, &cancellation)
        });
        let looked_up = self.wait_with_progress(lookup).await;
        // Dropping a blocking task doesn't stop it, so it would keep its thread and socket until the form ends.
        cancellation.cancel();
        let response = match looked_up {
            Some(Ok(Ok(result))) => return Ok(result),
            Some(_) => {
                let message = format!("found {}, wanted the id from a pending result", quote(&id));
                Response::invalid(vec![Issue::new("id", "unknown_id", message)])
            }
            None => pending(&id),
        };
        tool_result(&Form::default(), &response)
    }

    async fn result_of(&self, served: &Arc<AskedForm>) -> CallResult {
        let response = self.wait(served).await;
        self.result_for_client(&served.form, &response)
    }

    async fn wait(&self, served: &Arc<AskedForm>) -> Response {
        served.mark_awaited();
        self.server.unawaited.remove(served);
        if let Some(response) = self.wait_with_progress(served.response()).await {
            // Another call for it may have returned `pending` meanwhile.
            self.server.unawaited.remove(served);
            served.mark_delivered();
            return response;
        }
        if self.context.ct.is_cancelled() {
            served.withdraw();
        } else {
            served.mark_pending();
            self.server.unawaited.add(served);
        }
        pending(&served.id)
    }

    /// `None` if the call's time is up first, or it is cancelled.
    async fn wait_with_progress<T>(&self, awaited: impl Future<Output = T>) -> Option<T> {
        tokio::select! {
            biased;
            output = awaited => Some(output),
            () = self.context.ct.cancelled() => None,
            () = self.time_is_up() => None,
            () = self.send_progress_forever() => None,
        }
    }

    async fn time_is_up(&self) {
        let wait_limit = self.server.wait_limit;
        match wait_limit.and_then(|limit| self.started.checked_add(limit)) {
            Some(deadline) => tokio::time::sleep_until(deadline).await,
            None => std::future::pending().await,
        }
    }

    async fn send_progress_forever(&self) {
        let Some(token) = self.context.meta.get_progress_token() else {
            return std::future::pending().await;
        };
        loop {
            let seconds = self.started.elapsed().as_secs_f64();
            let progress = ProgressNotificationParam::new(token.clone(), seconds)
                .with_message("Waiting for your answer");
            // The answer is still wanted if progress can't be sent.
            let _ = self.context.peer.notify_progress(progress).await;
            tokio::time::sleep(PROGRESS_EVERY).await;
        }
    }
}

fn pending(id: &str) -> Response {
    Response {
        id: Some(id.to_owned()),
        ..Response::bare(Outcome::Pending)
    }
}

/// For a form of an earlier server, which the person may have resumed since.
fn stored_result(
    id: &str,
    wait_limit: Option<Duration>,
    cancellation: &Cancellation,
) -> io::Result<CallToolResponse> {
    let store = Store::locate()?;
    if let Waited::StillOpen = store.wait_unless_cancelled(id, wait_limit, cancellation)? {
        return Ok(tool_result(&Form::default(), &pending(id))?);
    }
    let record = store.record(id)?;
    if let Some(stored) = record.result()? {
        store.take_unawaited(id);
        if record.card.is_review {
            return Ok(tool_result(&record.form()?, &stored.response()?)?);
        }
        return Ok(tool_result_from(&stored.result)?);
    }
    let aborted = Response {
        id: Some(id.to_owned()),
        ..Response::aborted(None)
    };
    Ok(tool_result(&Form::default(), &aborted)?)
}
