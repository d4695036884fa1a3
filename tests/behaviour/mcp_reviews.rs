//! The MCP server's `request_review`.

use crate::harness::*;
use crate::inbox::inbox;
use crate::mcp_client::Lines;
use crate::plan_hooks::give_verdict;

const PLAN: &str = "# Limits\n\nKeep counts in Redis.\n";

fn server(home: &Home, flags: &[&str]) -> Lines {
    Lines::server(
        home,
        flags,
        ("host", "2025-11-25"),
        json!({"elicitation": {}}),
    )
}

fn send<'a>(server: &'a mut Lines, tool: &str, arguments: Value) -> &'a mut Lines {
    server.request(
        "call",
        "tools/call",
        json!({"name": tool, "arguments": arguments}),
    )
}

fn call(server: &mut Lines, tool: &str, arguments: Value) -> Value {
    send(server, tool, arguments).result("call")
}

#[test]
fn a_file_is_reviewed_and_a_text_of_the_same_name_is_its_next_round() {
    let home = Home::new();
    home.write("plan.md", PLAN);
    let mut term = inbox(&home);
    let mut server = server(&home, &[]);
    let arguments = json!({"path": "plan.md", "text": "", "title": "The plan", "name": "limits"});
    send(&mut server, "request_review", arguments);
    term.sees("The plan")
        .press(&[UNLOCK, END, "c", "No Redis", ENTER, ENTER])
        .sees("Request changes")
        .press(&["r", ENTER]);
    let reply = server.next("id", "call")["result"].take();
    let result = &reply["structuredContent"];
    assert_eq!(
        (&result["outcome"], &reply["isError"]),
        (&json!("changes_requested"), &json!(false))
    );
    assert_eq!(
        result["line_notes"],
        json!([{"path": "plan.md", "side": null, "from": 3, "to": 3, "quote": "Keep counts in Redis.", "note": "No Redis"}])
    );
    assert_eq!(reply["content"][0]["text"], result["summary"]);

    let revised = PLAN.replace("Redis", "memory");
    send(
        &mut server,
        "request_review",
        json!({"text": revised, "name": "limits"}),
    );
    term.sees("+ Keep counts in memory.").sees("Earlier note");
    give_verdict(&home, json!({"outcome": "approved"}));
    assert_eq!(server.result("call")["outcome"], "approved");
}

#[test]
fn bad_arguments_are_a_tool_error_that_says_what_is_wrong() {
    let home = Home::new();
    home.write("empty.md", "");
    let mut server = server(&home, &["--via", "inbox"]);
    for (arguments, why) in [
        (json!({}), "either `text` or `path`"),
        (json!({"text": "a", "path": "b"}), "either `text` or `path`"),
        (json!({"text": ["a"]}), "text: wanted a string"),
        (json!({"path": "missing.md"}), "No such file"),
        (json!({"path": "/dev/stdin"}), "not a file"),
        (json!({"path": "empty.md"}), "nothing to review"),
    ] {
        let reply = send(&mut server, "request_review", arguments).next("id", "call");
        let text = reply["result"]["content"][0]["text"].as_str().unwrap();
        assert!(
            reply["result"]["isError"] == true && text.contains(why),
            "{reply}"
        );
    }
}

#[test]
fn a_pending_review_gives_its_verdict_to_a_wait_a_retry_or_the_next_call() {
    let home = Home::new();
    let flags = ["--via", "inbox", "--wait", "0.1"];
    let mut first_server = server(&home, &flags);
    let server = &mut first_server;
    let arguments = json!({"text": PLAN, "name": "limits"});
    let answer_late = |server: &mut Lines, note: &str| {
        let pending = call(server, "request_review", arguments.clone());
        assert_eq!(pending["outcome"], "pending");
        assert!(
            pending["summary"]
                .as_str()
                .unwrap()
                .contains("Call wait_for_answer")
        );
        give_verdict(&home, json!({"outcome": "approved", "note": note}));
        json!({"id": pending["id"]})
    };
    let is_approved_with = |result: Value, note: &str| {
        assert_eq!([&result["outcome"], &result["note"]], ["approved", note]);
    };

    let id = answer_late(server, "waited");
    is_approved_with(call(server, "wait_for_answer", id.clone()), "waited");
    let mut next_server = self::server(&home, &flags);
    is_approved_with(call(&mut next_server, "wait_for_answer", id), "waited");

    answer_late(server, "retried");
    is_approved_with(call(server, "request_review", arguments.clone()), "retried");

    answer_late(server, "brought along");
    let late = &server.ask("ask", colours()).result("ask")["late_answers"][0];
    assert!(late.as_str().unwrap().ends_with("brought along"), "{late}");
}

#[test]
fn a_review_is_never_squeezed_into_the_clients_own_form() {
    let home = Home::new();
    let result = call(
        &mut server(&home, &[]),
        "request_review",
        json!({"text": PLAN}),
    );
    assert_eq!(result["outcome"], "unavailable");
    let summary = result["summary"].as_str().unwrap();
    assert!(
        summary.contains("client's own form") && summary.contains("ask in chat"),
        "{summary}"
    );
}
