//! The two tools as a client sees them.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::{Value, json};

use super::call::ToolCall;
use super::state::{ASK_TOOL, Server, WAIT_TOOL};
use super::transport::FormJson;
use crate::config::Config;
use crate::dialect::Dialect;
use crate::form::quote;

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("asktty", env!("CARGO_PKG_VERSION")))
    }

    async fn list_tools(
        &self,
        _page: Option<PaginatedRequestParams>,
        _context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let config = Config::load(self.forms.options.overrides.clone());
        let definition = config.settings.tool.definition(Dialect::Native);
        // Without these hints, some hosts ask the person for leave to ask them.
        let hints = json!({"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false});
        // Claude Code would otherwise hide the tools behind a search.
        let meta = json!({"anthropic/alwaysLoad": true});
        let tools = json!([{
            "name": ASK_TOOL, "title": "Ask the user", "description": definition.whole_description(),
            "inputSchema": definition.input_schema, "annotations": hints, "_meta": meta,
        }, {
            "name": WAIT_TOOL, "title": "Wait for the answer",
            "description": format!("Go on waiting for a form that {ASK_TOOL} left pending. Call it again for as long as that is the outcome."),
            "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
            "annotations": hints, "_meta": meta,
        }]);
        serde_json::from_value(tools)
            .map(ListToolsResult::with_all_items)
            .map_err(internal_error)
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let form_json = context.extensions.remove::<FormJson>();
        let call = ToolCall::new(self, context);
        let arguments = request.arguments.unwrap_or_default();
        let elicited = request.request_state.and_then(|id| self.forms.get(&id));
        let result = match (&*request.name, elicited) {
            (ASK_TOOL, Some(served)) => {
                let replies = request.input_responses.unwrap_or_default();
                call.take_input(&served, &replies).await
            }
            (ASK_TOOL, None) => {
                // The transport sets no form aside from a call without arguments, or from a line that only the SDK reads.
                let parsed_form = || FormJson(Value::Object(arguments).to_string());
                call.ask(form_json.unwrap_or_else(parsed_form)).await
            }
            (WAIT_TOOL, _) => call.wait_for_answer(&arguments).await,
            (name, _) => {
                let name = quote(name);
                let message =
                    format!("there is no tool {name}; there are {ASK_TOOL} and {WAIT_TOOL}");
                return Err(ErrorData::invalid_params(message, None));
            }
        };
        result.map_err(internal_error)
    }
}

fn internal_error(error: serde_json::Error) -> ErrorData {
    ErrorData::internal_error(error.to_string(), None)
}
