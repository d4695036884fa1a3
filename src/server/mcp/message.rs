//! The bytes of one message, as what the SDK is to get or as the error that is due.

use rmcp::ErrorData;
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, JsonRpcMessage};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::outline::{last_members, members, value_of};
use super::state::ASK_TOOL;
use crate::dialect::{read_object, read_raw_object};

/// The arguments of an `ask_user` call, unparsed. They reach the tool among the request's extensions.
///
/// The SDK would hold them as a tree of many times their size, and would refuse much that the form's reader forgives.
#[derive(Clone)]
pub struct FormJson(pub Vec<u8>);

pub enum Incoming {
    Message(Box<ClientJsonRpcMessage>),
    Refused(Refusal),
    /// It can't be read, and no reply is allowed.
    Ignored,
}

pub struct Refusal {
    /// A string or a number, which need not be one that the SDK would take.
    pub id: Option<Value>,
    pub error: ErrorData,
}

pub fn read(json: &[u8]) -> Incoming {
    let parsed = match find_form(json) {
        Some(form) => parse_around(json, form),
        None => parse(json),
    };
    match parsed {
        Ok(message) => Incoming::Message(Box::new(message)),
        Err(error) => refuse(json, json, error),
    }
}

fn parse(json: &[u8]) -> Result<ClientJsonRpcMessage, ErrorData> {
    let object = read_object(json).map_err(|problem| {
        if !json.starts_with(b"{") && serde_json::from_slice::<serde::de::IgnoredAny>(json).is_ok()
        {
            ErrorData::invalid_request(problem, None)
        } else {
            ErrorData::parse_error(problem, None)
        }
    })?;
    let object = Value::Object(object);
    let problem = envelope_problem(&object);
    serde_json::from_value(object).map_err(|_| ErrorData::invalid_request(problem, None))
}

/// What to say if the SDK doesn't take this for a message. Its own error names no cause.
fn envelope_problem(message: &Value) -> &'static str {
    if message["jsonrpc"] != "2.0" {
        r#"`jsonrpc` must be "2.0""#
    } else if !message["method"].is_string() {
        "`method` must be a string"
    } else if !message["id"].is_string() && !message["id"].is_i64() {
        "`id` must be a string, or an integer of at most 64 bits"
    } else if message.get("result").is_some() || message.get("error").is_some() {
        "a request must have no `result` or `error`"
    } else {
        "`params` and its `_meta` must be objects"
    }
}

fn scalar<T: DeserializeOwned>(json: Option<&[u8]>) -> Option<T> {
    serde_json::from_slice(json?).ok()
}

/// The arguments, if this is a call of `ask_user`.
fn find_form(json: &[u8]) -> Option<&[u8]> {
    let method: String = scalar(value_of(members(json), "method"))?;
    let params = value_of(members(json), "params")?;
    let tool: String = scalar(value_of(members(params), "name"))?;
    if method != "tools/call" || tool != ASK_TOOL {
        return None;
    }
    value_of(members(params), "arguments")
}

/// `form` is a slice of `json`. The SDK gets an empty object in its place.
fn parse_around(json: &[u8], form: &[u8]) -> Result<ClientJsonRpcMessage, ErrorData> {
    let start = form.as_ptr().addr() - json.as_ptr().addr();
    let envelope = [&json[..start], b"{}", &json[start + form.len()..]].concat();
    let mut message = match parse(&envelope) {
        Ok(message) => message,
        // The damage may be in the form, and its place is to be counted in the line as it was sent.
        Err(error) => {
            return Err(match read_raw_object(json) {
                Err(problem) => ErrorData::parse_error(problem, None),
                Ok(_) => error,
            });
        }
    };
    if let JsonRpcMessage::Request(request) = &mut message {
        let form = FormJson(form.to_vec());
        request.request.extensions_mut().insert(form);
    }
    Ok(message)
}

/// For a message that can't be read. Only its `start` and its `end` need be known.
pub fn refuse(start: &[u8], end: &[u8], error: ErrorData) -> Incoming {
    let has = |key| value_of(members(start), key).is_some();
    let id = find_id(start, end);
    if !has("method") && (has("result") || has("error")) {
        // It replies to a request of ours, which must not go on waiting.
        return match id.and_then(|id| serde_json::from_value(id).ok()) {
            Some(id) => Incoming::Message(Box::new(JsonRpcMessage::error(error, Some(id)))),
            None => Incoming::Ignored,
        };
    }
    let method: Option<String> = scalar(value_of(members(start), "method"));
    if id.is_none() && method.is_some_and(|method| method.starts_with("notifications/")) {
        return Incoming::Ignored;
    }
    Incoming::Refused(Refusal { id, error })
}

/// Where brackets don't pair up, a question's id can pass for the request's. So the surest places come first.
fn find_id(start: &[u8], end: &[u8]) -> Option<Value> {
    let first_members = members(start).take_while(|member| !member.is_nested());
    let json = value_of(first_members, "id")
        .or_else(|| value_of(last_members(end), "id"))
        .or_else(|| value_of(members(start), "id"));
    scalar(json).filter(|id: &Value| id.is_string() || id.is_number())
}
