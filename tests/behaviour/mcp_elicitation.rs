//! Asking through an MCP client's own form.

use std::time::Duration;

use crate::channel::reply;
use crate::harness::*;
use crate::mcp::says;
use crate::mcp_client::{Lines, REVISIONS, Sdk};

fn client(home: &Home, revision: &str, flags: &[&str]) -> Sdk {
    Sdk::start(
        home,
        revision,
        json!({"elicitation": {"form": {"applyDefaults": true}}}),
        flags,
    )
}

#[test]
#[ignore = "needs the MCP SDK"]
fn a_form_becomes_fields_and_a_reply_that_does_not_fit_is_asked_again_with_what_was_typed() {
    for revision in REVISIONS {
        let (home, mut form) = (Home::new(), storage());
        form["questions"][2] = json!({"id": "note", "prompt": "How many?", "format": "integer", "maximum": 9, "default": "3"});
        form["questions"][0]["options"][0]["preview"] = json!("a-\u{1b}[2Jpreview");
        let mut client = client(&home, revision, &[]);
        let request = client.ask("call", form).hears("elicit");
        assert_eq!(request["message"], "Storage\n\nSQLite:\na-preview");
        let titled = |values: &[&str]| {
            values
                .iter()
                .map(|value| json!({"const": value, "title": value}))
                .collect::<Value>()
        };
        assert_eq!(
            request["requestedSchema"],
            json!({"type": "object", "properties": {
                "db": {"type": "string", "title": "Which database?", "description": "SQLite: One file.", "oneOf": [
                    {"const": "sqlite", "title": "SQLite (recommended)"}, {"const": "PostgreSQL", "title": "PostgreSQL"}]},
                "db_other": {"type": "string", "title": "Which database? - Type your own"},
                "tables": {"type": "array", "title": "Which tables?", "items": {"anyOf": titled(&["users", "orders", "logs"])}},
                "tables_other": {"type": "string", "title": "Which tables? - Type your own"},
                "note": {"type": "integer", "title": "How many?", "description": "3 (recommended)", "maximum": 9},
                "note_": {"type": "string", "title": "Note on the whole form"}}})
        );
        let again = client
            .accept(
                json!({"db": "Oracle", "tables": ["logs"], "tables_other": "events", "note": 12}),
            )
            .hears("elicit");
        assert!(
            ["Oracle", "9 or less"]
                .iter()
                .all(|word| again["message"].as_str().unwrap().contains(word)),
            "{again}"
        );
        let defaults = ["db", "tables", "tables_other"]
            .map(|key| again["requestedSchema"]["properties"][key]["default"].clone());
        assert_eq!(defaults, [json!(null), json!(["logs"]), json!("events")]);
        let content = json!({"db": "sqlite", "tables": ["logs"], "tables_other": "events", "note": 4, "note_": "soon"});
        let result = client.accept(content).result("call");
        assert_eq!(
            answers_of(&result),
            json!([["sqlite"], ["logs", "events"], ["4"]])
        );
        assert_eq!(
            [&result["outcome"], &result["via"], &result["note"]],
            ["submitted", "host", "soon"]
        );
        assert_eq!(
            home.run(&["wait", result["id"].as_str().unwrap()], "")
                .json(),
            result
        );
    }
}

#[test]
#[ignore = "needs the MCP SDK"]
fn nothing_that_a_client_does_by_itself_is_an_answer() {
    for revision in REVISIONS {
        let (home, form) = (
            Home::new(),
            one(
                json!({"prompt": "Delete?", "options": ["Yes", "No"], "default": "Yes", "required": false}),
            ),
        );
        let mut client = client(&home, revision, &[]);
        for content in [json!({}), json!({"q1_other": " ", "stray": "Yes"})] {
            client.ask("empty", form.clone()).hears("elicit");
            assert_eq!(
                client.accept(content).result("empty")["outcome"],
                "unavailable"
            );
        }
        client.ask("stubborn", form.clone());
        for _ in 0..3 {
            client.hears("elicit");
            client.accept(json!({"q1": "Maybe"}));
        }
        assert_eq!(client.result("stubborn")["outcome"], "aborted");

        client.ask("declined", form).hears("elicit");
        // Only a decline that took a person's time is the person's.
        std::thread::sleep(Duration::from_millis(600));
        assert_eq!(
            client
                .order(json!({"reply": {"action": "decline"}}))
                .result("declined")["outcome"],
            "cancelled"
        );
        client.ask("blank", storage()).hears("elicit");
        assert_eq!(
            client
                .accept(json!({"name": "shop", "tables": []}))
                .result("blank")["outcome"],
            "needs_discussion"
        );
        let secret = client
            .ask("secret", one(json!({"prompt": "Key?", "secret": true})))
            .result("secret");
        assert!(
            secret["outcome"] == "unavailable" && says(&secret, "secret"),
            "{secret}"
        );
    }
}

#[test]
#[ignore = "needs the MCP SDK"]
fn the_clients_form_outlasts_pending_and_is_dismissed_by_an_answer_from_elsewhere() {
    let home = Home::new();
    let mut client = client(
        &home,
        REVISIONS[0],
        &["--via", "elicitation", "--wait", "0.2"],
    );
    let pending = client.ask("call", colours()).result("call");
    client.hears("elicit");
    client.accept(json!({"q1": "Blue"}));
    home.open_ids(0);
    assert_eq!(
        answers_of(&client.wait("wait", &pending["id"]).result("wait")),
        json!([["Blue"]])
    );
    client.ask("other", colours()).hears("elicit");
    assert_eq!(
        home.run(&["answer", &home.open_ids(1)[0]], reply("Red"))
            .status,
        0
    );
    client.hears("dismissed");
}

#[test]
fn the_oldest_revision_with_forms_gets_no_arrays_and_a_broken_store_still_asks() {
    let home = Home::new().env("ASKTTY_STATE_DIR", "/dev/null/x");
    let mut server = Lines::server(
        &home,
        &[],
        ("robot", "2025-06-18"),
        json!({"elicitation": {}}),
    );
    let request = server
        .ask("call", storage())
        .next("method", "elicitation/create");
    let fields = request["params"]["requestedSchema"]["properties"]
        .as_object()
        .unwrap();
    assert_eq!(
        Vec::from_iter(fields.keys()),
        [
            "db",
            "db_other",
            "tables_1",
            "tables_2",
            "tables_3",
            "tables_other",
            "name",
            "note"
        ]
    );
    assert_eq!(
        fields["db"]["enumNames"],
        json!(["SQLite (recommended)", "PostgreSQL"])
    );
    let content = json!({"db": "sqlite", "tables_1": false, "tables_2": true, "name": "shop"});
    server.send(json!({"jsonrpc": "2.0", "id": request["id"], "result": {"action": "accept", "content": content}}));
    assert_eq!(
        answers_of(&server.result("call")),
        json!([["sqlite"], ["orders"], ["shop"]])
    );

    for (key, reply) in [
        ("error", json!({"code": -32601, "message": "no"})),
        ("result", json!({"action": "decline"})),
    ] {
        let request = server
            .ask("call", colours())
            .next("method", "elicitation/create");
        let result = server
            .send(json!({"jsonrpc": "2.0", "id": request["id"], key: reply}))
            .result("call");
        assert!(
            result["answers"] == json!([]) && result["outcome"] != "submitted",
            "{result}"
        );
    }
}

#[test]
fn codex_gets_only_the_fields_that_it_can_show() {
    let (home, mut form) = (Home::new(), storage());
    form["questions"][2]["format"] = json!("integer");
    let mut server = Lines::server(
        &home,
        &[],
        ("codex-mcp-client", REVISIONS[0]),
        json!({"elicitation": {}}),
    );
    let request = server
        .ask("call", form)
        .next("method", "elicitation/create");
    let fields = request["params"]["requestedSchema"]["properties"]
        .as_object()
        .unwrap();
    assert!(fields.keys().is_sorted());
    assert!(
        fields
            .values()
            .all(|field| field["type"] == "string" || field["type"] == "boolean"),
        "{request}"
    );
    server.send(
        json!({"jsonrpc": "2.0", "id": request["id"], "result": {"action": "accept", "content": {"0006_name": "7"}}}),
    );
    assert_eq!(server.result("call")["answers"][2]["value"], 7);
}

#[test]
#[ignore = "needs the MCP SDK"]
fn a_follow_up_says_when_it_counts_and_is_skipped_otherwise() {
    let home = Home::new();
    let mut client = client(&home, REVISIONS[0], &[]);
    let form = crate::follow_ups::network();
    let request = client.ask("call", form).hears("elicit");
    let port = &request["requestedSchema"]["properties"]["port"];
    assert_eq!(port["description"], "Only counts if: Mode = static");
    let content = json!({"mode": "dhcp", "dns": "Yes", "name": "gw"});
    let result = client.accept(content).result("call");
    assert_eq!(result["outcome"], "submitted");
    assert_eq!(answers_of(&result), json!([["dhcp"], [], [], [], ["gw"]]));
    assert_eq!(result["answers"][2]["skipped"], true);
}
