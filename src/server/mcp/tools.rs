//! The two tools as a client sees them.

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
    PaginatedRequestParams, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use serde_json::json;

use super::Server;
use super::call::Call;
use crate::config::Config;
use crate::dialect::Dialect;

const ASK: &str = "ask_user";
pub const WAIT: &str = "wait_for_answer";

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
        let definition = Config::load(self.forms.options.overrides.clone())
            .settings
            .tool
            .definition(Dialect::Native);
        // Without these hints, some hosts ask the person for leave to ask them.
        let hints = json!({"readOnlyHint": true, "destructiveHint": false, "openWorldHint": false});
        // Claude Code would otherwise hide the tools behind a search.
        let meta = json!({"anthropic/alwaysLoad": true});
        let tools = json!([{
            "name": ASK, "title": "Ask the user", "description": definition.whole_description(),
            "inputSchema": definition.input_schema, "annotations": hints, "_meta": meta,
        }, {
            "name": WAIT, "title": "Wait for the answer",
            "description": format!("Go on waiting for a form that {ASK} left pending. Call it again for as long as that is the outcome."),
            "inputSchema": {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]},
            "annotations": hints, "_meta": meta,
        }]);
        serde_json::from_value(tools)
            .map(ListToolsResult::with_all_items)
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let (call, arguments) = (
            Call::new(self, context),
            request.arguments.unwrap_or_default(),
        );
        match (
            &*request.name,
            request.request_state.and_then(|id| self.forms.get(&id)),
        ) {
            (ASK, Some(opened)) => Ok(call.go_on(&opened, request.input_responses).await),
            (ASK, None) => Ok(call.ask(&arguments).await),
            (WAIT, _) => Ok(call.wait_for_answer(&arguments).await),
            (name, _) => {
                let message = format!(
                    "there is no tool {}; there are {ASK} and {WAIT}",
                    crate::form::quote(name)
                );
                Err(ErrorData::invalid_params(message, None))
            }
        }
    }
}
