//! The tools as a client sees them.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult, MetaObject,
    PaginatedRequestParams, ProtocolVersion, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};

use super::call::{Retry, ToolCall};
use super::message::FormJson;
use super::result::add_late_answers;
use super::state::{ASK_TOOL, Server};
use crate::config::Config;
use crate::dialect::Dialect;
use crate::form::quote;
use crate::server::late::WAIT_TOOL;
use crate::server::review_tool::{self, REVIEW_TOOL};

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(server_info())
    }

    async fn list_tools(
        &self,
        page: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let cursor = page.and_then(|page| page.cursor);
        if cursor.is_some_and(|cursor| !cursor.is_empty()) {
            let message = "there is no such cursor: all tools are on the first page";
            return Err(ErrorData::invalid_params(message, None));
        }
        let config = Config::load(self.forms.options.overrides.clone());
        let definition = config
            .settings
            .tool
            .edit(Dialect::Native.definition().without_own_name());
        // Without these hints, some hosts ask the person for leave to ask them.
        let hints = json!({"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false});
        // Claude Code would otherwise hide the tools behind a search.
        let meta = json!({"anthropic/alwaysLoad": true});
        let review = review_tool::definition();
        let tools = json!([{
            "name": ASK_TOOL, "title": "Ask the user", "description": definition.whole_description(),
            "inputSchema": definition.input_schema, "annotations": hints, "_meta": meta,
        }, {
            "name": REVIEW_TOOL, "title": "Request a review", "description": review["description"],
            "inputSchema": review["input_schema"], "annotations": hints, "_meta": meta,
        }, {
            "name": WAIT_TOOL, "title": "Wait for the answer",
            "description": "Go on waiting for a form or a review whose outcome was `pending`. Call it again for as long as that is the outcome.",
            "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
            "annotations": hints, "_meta": meta,
        }]);
        let tools = serde_json::from_value(tools).map_err(internal_error)?;
        let mut result = ListToolsResult::with_all_items(tools);
        result.meta = result_meta(&context);
        Ok(result)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let form_json = context.extensions.remove::<FormJson>();
        let meta = result_meta(&context);
        let call = ToolCall::new(self, context);
        let arguments = request.arguments.unwrap_or_default();
        let result = match &*request.name {
            ASK_TOOL => {
                // No form is set aside from a call without arguments, or with escapes in its keys.
                let parsed_form = || FormJson(Value::Object(arguments).to_string().into_bytes());
                let retry = Retry {
                    form_id: request.request_state,
                    replies: request.input_responses.unwrap_or_default(),
                };
                call.ask(form_json.unwrap_or_else(parsed_form), retry).await
            }
            REVIEW_TOOL => call.review(&Value::Object(arguments)).await,
            WAIT_TOOL => call.wait_for_answer(&arguments).await,
            name => {
                let name = quote(name);
                let message = format!(
                    "there is no tool {name}; there are {ASK_TOOL}, {REVIEW_TOOL} and {WAIT_TOOL}"
                );
                return Err(ErrorData::invalid_params(message, None));
            }
        };
        let mut response = result.map_err(internal_error)?;
        match &mut response {
            CallToolResponse::Complete(result) => {
                result.meta = meta;
                add_late_answers(result, call.take_late_answers().await);
            }
            CallToolResponse::InputRequired(result) => result.meta = meta,
            _ => {}
        }
        Ok(response)
    }
}

fn server_info() -> Implementation {
    Implementation::new("asktty", env!("CARGO_PKG_VERSION"))
}

/// From 2026-07-28 there is no handshake, and each result names the server.
fn result_meta(context: &RequestContext<RoleServer>) -> Option<MetaObject> {
    if context.protocol_version()?.as_str() < ProtocolVersion::V_2026_07_28.as_str() {
        return None;
    }
    let mut meta = MetaObject::default();
    let key = "io.modelcontextprotocol/serverInfo".to_owned();
    meta.insert(key, json!(server_info()));
    Some(meta)
}

fn internal_error(error: serde_json::Error) -> ErrorData {
    ErrorData::internal_error(error.to_string(), None)
}
