//! The SDK's messages on stdin and stdout.
//!
//! The SDK holds a tool's arguments and its result as `Value` trees, which take many times the size of their
//! JSON. So both pass through it as text: see `FormJson` and `ResultJson`.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use rmcp::RoleServer;
use rmcp::model::{
    CallToolResult, ClientJsonRpcMessage, GetExtensions, JsonRpcMessage, JsonRpcResponse,
    ServerJsonRpcMessage, ServerResult,
};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Stdin};
use tokio::sync::{Mutex, mpsc};

use super::state::ASK_TOOL;
use crate::form::limits;

/// The arguments of an `ask_user` call, unparsed. They reach the tool among the request's extensions.
#[derive(Clone)]
pub struct FormJson(pub String);

/// A tool's structured content, already serialized.
pub struct ResultJson(pub String);

impl ResultJson {
    /// It travels through the SDK as a string under this key, since the SDK rewrites content that is no object.
    const KEY: &str = "json";

    /// `write_message` takes it out again, and writes it as the whole of the structured content.
    pub fn attach_to(self, result: &mut CallToolResult) {
        let wrapper = Map::from_iter([(Self::KEY.to_owned(), Value::String(self.0))]);
        result.structured_content = Some(Value::Object(wrapper));
    }

    fn detach_from(result: &mut CallToolResult) -> Option<Self> {
        let mut wrapper = result.structured_content.take()?;
        match wrapper.get_mut(Self::KEY)?.take() {
            Value::String(json) => Some(Self(json)),
            _ => None,
        }
    }
}

pub struct StdioTransport {
    incoming: mpsc::Receiver<ClientJsonRpcMessage>,
    /// Keeps the messages in order, though each is written on a thread of the runtime's pool.
    turn_to_write: Arc<Mutex<()>>,
}

impl StdioTransport {
    pub fn new(incoming: mpsc::Receiver<ClientJsonRpcMessage>) -> Self {
        Self {
            incoming,
            turn_to_write: Arc::default(),
        }
    }
}

impl Transport<RoleServer> for StdioTransport {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let turn_to_write = self.turn_to_write.clone();
        async move {
            let turn = turn_to_write.lock_owned().await;
            // A line that has begun is finished, even if the SDK drops this future.
            let writing = tokio::task::spawn_blocking(move || {
                let _turn = turn;
                write_message(message)
            });
            writing.await?
        }
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        self.incoming.recv().await
    }

    async fn close(&mut self) -> io::Result<()> {
        let _after_the_last_write = self.turn_to_write.lock().await;
        Ok(())
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SerializedToolResult<'a> {
    #[serde(flatten)]
    rest: &'a CallToolResult,
    structured_content: &'a RawValue,
}

fn write_message(mut message: ServerJsonRpcMessage) -> io::Result<()> {
    if let JsonRpcMessage::Response(response) = &mut message
        && let ServerResult::CallToolResult(result) = &mut response.result
        && let Some(ResultJson(json)) = ResultJson::detach_from(result)
    {
        return write_line(&JsonRpcResponse {
            jsonrpc: response.jsonrpc,
            id: response.id.clone(),
            result: SerializedToolResult {
                rest: result,
                structured_content: serde_json::from_str(&json)?,
            },
        });
    }
    write_line(&message)
}

fn write_line(message: &impl Serialize) -> io::Result<()> {
    let mut stdout = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    serde_json::to_writer(&mut stdout, message)?;
    stdout.write_all(b"\n")?;
    stdout.flush()
}

/// Returns when stdin ends, or the SDK stops listening.
pub async fn read_stdin(sender: &mpsc::Sender<ClientJsonRpcMessage>) {
    let mut stdin = BufReader::new(tokio::io::stdin());
    while let Some(line) = next_line(&mut stdin).await {
        if let Some(message) = parse_line(line).await
            && sender.send(message).await.is_err()
        {
            return;
        }
    }
}

/// Of a line that is over the limit, only enough is kept for the SDK to refuse it.
async fn next_line(stdin: &mut BufReader<Stdin>) -> Option<Vec<u8>> {
    let mut line = read_up_to_limit(stdin).await?;
    if !line.ends_with(b"\n") {
        while !read_up_to_limit(stdin).await?.ends_with(b"\n") {}
        line.push(b'\n');
    }
    Some(line)
}

/// Stops after a line break. `None` once stdin has ended or failed.
async fn read_up_to_limit(stdin: &mut BufReader<Stdin>) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut limited = stdin.take(limits::INPUT_BYTES);
    match limited.read_until(b'\n', &mut bytes).await {
        Ok(0) | Err(_) => None,
        Ok(_) => Some(bytes),
    }
}

/// `None` for a line that is no message. The SDK has then replied with an error, if one is due.
async fn parse_line(mut line: Vec<u8>) -> Option<ClientJsonRpcMessage> {
    replace_lone_surrogates(&mut line);
    let form = take_form(&mut line);
    let mut parser = AsyncRwTransport::new_server(line.as_slice(), tokio::io::stdout())
        .with_max_line_length(limits::INPUT_BYTES as usize);
    let mut message = parser.receive().await?;
    if let Some(form) = form
        && let JsonRpcMessage::Request(request) = &mut message
    {
        request.request.extensions_mut().insert(form);
    }
    Some(message)
}

#[derive(Deserialize)]
struct RawToolCall<'a> {
    method: String,
    #[serde(borrow)]
    params: RawToolParams<'a>,
}

#[derive(Deserialize)]
struct RawToolParams<'a> {
    name: String,
    #[serde(borrow)]
    arguments: &'a RawValue,
}

/// If the line is a call of `ask_user`, takes its arguments out and leaves an empty object in their place.
fn take_form(line: &mut Vec<u8>) -> Option<FormJson> {
    if line.len() as u64 > limits::INPUT_BYTES {
        return None;
    }
    let call: RawToolCall = serde_json::from_slice(line).ok()?;
    let arguments = call.params.arguments.get();
    if call.method != "tools/call" || call.params.name != ASK_TOOL || !arguments.starts_with('{') {
        return None;
    }
    let form = FormJson(arguments.to_owned());
    // `arguments` is a slice of the line.
    let start = arguments.as_ptr().addr() - line.as_ptr().addr();
    let end = start + arguments.len();
    *line = [&line[..start], b"{}", &line[end..]].concat();
    Some(form)
}

/// The length of an escape such as `\ud83d`.
const ESCAPE_LENGTH: usize = 6;

/// JavaScript writes half an emoji as a lone `\ud83d`, and the SDK would drop that request without a reply.
fn replace_lone_surrogates(json: &mut [u8]) {
    let mut at = 0;
    while let Some(offset) = json.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += offset;
        let unit = escaped_unit(json, at);
        let next_unit = escaped_unit(json, at + ESCAPE_LENGTH);
        match (unit, next_unit) {
            // A whole pair.
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += ESCAPE_LENGTH,
            (Some(0xd800..0xe000), _) => json[at..at + ESCAPE_LENGTH].copy_from_slice(br"\ufffd"),
            _ => {}
        }
        // The byte after a backslash may be a backslash, which starts no escape.
        at += 2;
    }
}

/// The UTF-16 unit, if a `\u` escape starts here.
fn escaped_unit(json: &[u8], at: usize) -> Option<u16> {
    let digits = json.get(at..at + ESCAPE_LENGTH)?.strip_prefix(br"\u")?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}
