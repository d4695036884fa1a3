//! The MCP server's JSON-RPC: broken lines, batches, and repeated calls.

use crate::channel::reply;
use crate::harness::*;
use crate::mcp::says;
use crate::mcp_client::Lines;

const PARSE_ERROR: i64 = -32700;
const INVALID_REQUEST: i64 = -32600;
const INVALID_PARAMS: i64 = -32602;

fn server(home: &Home, revision: &str) -> Lines {
    Lines::server(home, &["--via", "inbox"], ("robot", revision), json!({}))
}

fn request(id: impl Into<Value>, method: &str, params: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id.into(), "method": method, "params": params})
}

fn ping(id: impl Into<Value>) -> Value {
    request(id, "ping", json!({}))
}

fn cancel(id: &str) -> Value {
    json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}})
}

/// A call with its id first, and one with its id last, as the TypeScript SDK writes it.
fn calls_with(arguments: &[u8]) -> [Vec<u8>; 2] {
    let call = br#""method":"tools/call","params":{"name":"ask_user","arguments":"#;
    let id = br#""jsonrpc":"2.0","id":7"#;
    [
        [b"{", &id[..], b",", call, arguments, b"}}"].concat(),
        [b"{", &call[..], arguments, b"},", id, b"}"].concat(),
    ]
}

fn nested(depth: usize) -> String {
    "[".repeat(depth) + &"]".repeat(depth)
}

#[test]
fn a_form_that_only_the_tolerant_reader_takes_is_asked() {
    let home = Home::new();
    let mut server = server(&home, "2025-11-25");
    let forms: [(&[u8], &str); 5] = [
        (b"{\"question\":\"Caf\xe9?\"}", "Café?"),
        (br#"{"question":"Big?","weight":1e999}"#, "Big?"),
        (br#"{"question":"Comma?", /* so */ }"#, "Comma?"),
        (br#""{\"question\":\"Quoted?\"}""#, "Quoted?"),
        (br#"[{"question":"List?"}]"#, "List?"),
    ];
    for (arguments, prompt) in forms {
        for line in calls_with(arguments) {
            server.send_bytes(&line);
            let id = home.open_ids(1).remove(0);
            let shown = home.run(&["show", &id], "").json();
            assert_eq!(shown["questions"][0]["prompt"], prompt);
            assert_eq!(home.run(&["cancel", &id], "").status, 0);
            let reply = server.any();
            assert_eq!(reply["id"], 7);
            assert_eq!(reply["result"]["structuredContent"]["outcome"], "cancelled");
        }
    }
}

#[test]
fn a_broken_form_is_a_tool_error_that_names_the_cause() {
    let home = Home::new();
    let mut server = server(&home, "2025-11-25");
    let deep = format!(r#"{{"question":"A?","x":{}}}"#, nested(200));
    let deeper = format!(r#"{{"question":"A?","x":{}}}"#, nested(200_000));
    let forms = [
        (r#"{"question":"A?" "options":[]}"#, "broken JSON"),
        (&deep, "nested deeper"),
        (&deeper, "nested deeper"),
        (r#"{"question":"A?","timeout_ms":1e999}"#, "timeout_ms"),
    ];
    for (arguments, cause) in forms {
        for line in calls_with(arguments.as_bytes()) {
            let reply = server.send_bytes(&line).any();
            assert_eq!(reply["id"], 7);
            assert_eq!(reply["result"]["isError"], true);
            assert!(
                says(&reply["result"]["structuredContent"], cause),
                "{reply}"
            );
        }
    }
}

#[test]
fn a_form_that_breaks_its_line_is_refused_with_the_id_of_the_request() {
    let home = Home::new();
    let mut server = server(&home, "2025-11-25");
    for arguments in [
        r#"{"questions":[{"id":"q1","prompt":"A "stray quote?"}]}"#,
        r#"{"questions":[{"id":"q1","prompt":"A?"}"#,
        r#"{"question":"A?"}},"id":"q1","options":[]}"#,
    ] {
        for line in calls_with(arguments.as_bytes()) {
            let reply = server.send_bytes(&line).any();
            assert_eq!(reply["id"], 7, "{arguments}");
            assert_eq!(reply["error"]["code"], PARSE_ERROR, "{arguments}");
        }
    }
}

#[test]
fn any_other_broken_request_gets_an_error_with_its_id() {
    let home = Home::new();
    let mut server = server(&home, "2025-11-25");
    let deep = format!(
        r#"{{"method":"ping","params":{{"x":{}}},"jsonrpc":"2.0","id":"deep"}}"#,
        nested(200)
    );
    let lines = [
        (
            r#"{"jsonrpc":"2.0","id":1,"method":"pi"#,
            json!(1),
            PARSE_ERROR,
            "broken JSON",
        ),
        (&deep, json!("deep"), PARSE_ERROR, "nested deeper"),
        (
            r#"{"id":2,"method":"ping"}"#,
            json!(2),
            INVALID_REQUEST,
            "`jsonrpc`",
        ),
        (
            r#"{"jsonrpc":"2.0","id":3}"#,
            json!(3),
            INVALID_REQUEST,
            "`method`",
        ),
        (
            r#"{"jsonrpc":"2.0","id":4.5,"method":"ping"}"#,
            json!(4.5),
            INVALID_REQUEST,
            "`id`",
        ),
        (
            r#"{"jsonrpc":"2.0","id":5,"method":"ping","params":[]}"#,
            json!(5),
            INVALID_REQUEST,
            "`params`",
        ),
        (
            r#"{"jsonrpc":"2.0","id":6,"method":"tools/list","params":{"cursor":"x"}}"#,
            json!(6),
            INVALID_PARAMS,
            "cursor",
        ),
    ];
    for (line, id, code, cause) in lines {
        let reply = server.send(line).any();
        assert_eq!(reply["id"], id);
        assert_eq!(reply["error"]["code"], code, "{reply}");
        let message = reply["error"]["message"].as_str().unwrap();
        assert!(message.contains(cause), "{reply}");
    }
    let odd = b"\xef\xbb\xbf{\"jsonrpc\":\"2.0\",\"id\":8,\"method\":\"ping\",\"params\":{\"\xe9\":1e999}}\r";
    assert_eq!(
        server.send_bytes(odd).any(),
        json!({"jsonrpc": "2.0", "id": 8, "result": {}})
    );
}

#[test]
fn an_unknown_id_is_null_until_the_revision_that_leaves_it_out() {
    for (revision, id) in [("2025-06-18", Some(&Value::Null)), ("2025-11-25", None)] {
        let home = Home::new();
        let mut server = server(&home, revision);
        for (line, code) in [("not JSON", PARSE_ERROR), ("5", INVALID_REQUEST)] {
            let reply = server.send(line).any();
            assert_eq!(reply.get("id"), id);
            assert_eq!(reply["error"]["code"], code);
        }
    }
}

#[test]
fn what_is_no_request_gets_no_reply_even_before_the_handshake() {
    let home = Home::new();
    let mut server = Lines::start(&mut home.detached(BINARY, &["mcp"]));
    server
        .send("")
        .send(r#"{"jsonrpc":"2.0","id":1,"result":{}}"#)
        .send(r#"{"jsonrpc":"2.0","id":2,"result":{"#)
        .send(r#"{"jsonrpc":"2.0","method":"notifications/progress","params":{"#)
        .send(ping("last"));
    assert_eq!(server.any()["id"], "last");
}

#[test]
fn a_broken_reply_to_an_elicitation_ends_the_call() {
    let home = Home::new();
    let capabilities = json!({"elicitation": {}});
    let mut server = Lines::server(&home, &[], ("robot", "2025-11-25"), capabilities);
    let id = server.ask("call", colours()).any()["id"].take();
    server.send(format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{{"act"#));
    assert_eq!(server.result("call")["outcome"], "unavailable");
}

#[test]
fn a_line_over_the_limit_is_refused_with_its_id_and_the_next_is_served() {
    let home = Home::new();
    let mut server = server(&home, "2025-11-25");
    let mebibyte = "a".repeat(1 << 20);
    for line in calls_with(br#"{"question":"@"}"#) {
        let (start, end) = str::from_utf8(&line).unwrap().split_once('@').unwrap();
        server.write(start.as_bytes());
        for _ in 0..257 {
            server.write(mebibyte.as_bytes());
        }
        let reply = server.send(end).any();
        assert_eq!(reply["id"], 7);
        assert_eq!(
            reply["error"]["message"],
            "the line is longer than the limit of 256 MiB"
        );
    }
    assert_eq!(server.send(ping("next")).any()["id"], "next");
}

fn by_id(batch: &Value, id: impl Into<Value>) -> &Value {
    let id = id.into();
    let mut replies = batch.as_array().unwrap().iter();
    replies.find(|reply| reply["id"] == id).unwrap()
}

fn ask(id: &str) -> Value {
    request(
        id,
        "tools/call",
        json!({"name": "ask_user", "arguments": colours()}),
    )
}

#[test]
fn a_batch_gets_one_list_with_a_reply_to_each_request() {
    let home = Home::new();
    let mut server = server(&home, "2025-03-26");
    let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let unknown = request(2, "nothing", json!({}));
    server.send(json!([ask("ask"), ping(1), notification, unknown, 5]));
    let id = home.open_ids(1).remove(0);
    assert_eq!(server.send(ping("alone")).any()["id"], "alone");
    assert_eq!(home.run(&["answer", &id], reply("Red")).status, 0);
    let batch = server.any();
    assert_eq!(batch.as_array().unwrap().len(), 4);
    let result = &by_id(&batch, "ask")["result"]["structuredContent"];
    assert_eq!(answers_of(result), json!([["Red"]]));
    assert_eq!(by_id(&batch, 1)["result"], json!({}));
    assert_eq!(by_id(&batch, 2)["error"]["code"], -32601);
    assert_eq!(by_id(&batch, Value::Null)["error"]["code"], INVALID_REQUEST);

    let twins = server.send(json!([ping(3), ping(3)])).any();
    assert_eq!(twins.as_array().unwrap().len(), 2);
    assert_eq!(server.send("[]").any()["error"]["code"], INVALID_REQUEST);
    server.send(json!([notification])).send(ping("next"));
    assert_eq!(server.any()["id"], "next");
}

#[test]
fn a_cancelled_call_does_not_hold_up_its_batch() {
    let home = Home::new();
    let mut server = server(&home, "2025-03-26");
    server.send(json!([ask("ask"), ping(1)]));
    home.open_ids(1);
    assert_eq!(
        server.send(cancel("ask")).any(),
        json!([{"jsonrpc": "2.0", "id": 1, "result": {}}])
    );
    home.open_ids(0);
}

/// The result of a call in 2026-07-28. `retry` has what a repeated call adds.
fn call_statelessly(server: &mut Lines, form: &Value, mut retry: Value) -> Value {
    retry["name"] = json!("ask_user");
    retry["arguments"] = form.clone();
    retry["_meta"] = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {"elicitation": {}},
    });
    server.request("call", "tools/call", retry).any()["result"].take()
}

fn accepting(state: &Value, colour: &str) -> Value {
    let reply = json!({"action": "accept", "content": {"q1": colour}});
    json!({"requestState": state, "inputResponses": {"form": reply}})
}

#[test]
fn a_retry_without_a_reply_is_asked_again_but_not_forever() {
    let home = Home::new();
    let mut server = Lines::start(&mut home.detached(BINARY, &["mcp"]));
    let mut call = |retry| call_statelessly(&mut server, &colours(), retry);
    let first = call(json!({}));
    assert_eq!(first["resultType"], "input_required");
    let state = &first["requestState"];
    assert_eq!(call(json!({"requestState": state})), first);
    assert_eq!(
        call(json!({"requestState": state, "inputResponses": {}})),
        first
    );
    let last = call(accepting(state, "Blue"));
    assert_eq!(answers_of(&last["structuredContent"]), json!([["Blue"]]));
    assert_eq!(
        last["_meta"]["io.modelcontextprotocol/serverInfo"]["name"],
        "asktty"
    );

    let empty = json!({"requestState": call(json!({}))["requestState"]});
    call(empty.clone());
    call(empty.clone());
    assert_eq!(call(empty)["structuredContent"]["outcome"], "unavailable");
}

#[test]
fn a_reply_counts_only_for_the_form_that_it_was_asked_for() {
    let home = Home::new();
    let mut server = Lines::start(&mut home.detached(BINARY, &["mcp"]));
    let state = call_statelessly(&mut server, &storage(), json!({}))["requestState"].take();
    let again = call_statelessly(&mut server, &colours(), accepting(&state, "Blue"));
    assert_eq!(again["resultType"], "input_required");
    assert_ne!(again["requestState"], state);
    let fields = &again["inputRequests"]["form"]["params"]["requestedSchema"]["properties"];
    assert_eq!(fields["q1"]["default"], Value::Null);
}

#[test]
fn a_reply_that_was_meant_for_an_earlier_server_is_filled_in() {
    let home = Home::new();
    let mut server = Lines::start(&mut home.detached(BINARY, &["mcp"]));
    let again = call_statelessly(&mut server, &colours(), accepting(&json!("gone"), "Blue"));
    let fields = &again["inputRequests"]["form"]["params"]["requestedSchema"]["properties"];
    assert_eq!(fields["q1"]["default"], "Blue");
}

#[test]
fn no_description_names_the_tool_that_gemini_cli_has_itself() {
    let home = Home::new();
    let mut server = server(&home, "2025-06-18");
    let reply = server.request("list", "tools/list", json!({})).any();
    let [ask, review, wait] = [0, 1, 2].map(|at| {
        reply["result"]["tools"][at]["description"]
            .as_str()
            .unwrap()
    });
    assert!(ask.contains("Use this tool only for"), "{ask}");
    assert!(!ask.contains("ask_user"), "{ask}");
    assert!(!review.contains("ask_user"), "{review}");
    assert!(!wait.contains("ask_user"), "{wait}");
}
