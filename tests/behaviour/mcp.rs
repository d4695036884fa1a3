//! The MCP server: where it asks, how long it waits, and what withdraws a form.

use rustix::process::Signal;

use crate::channel::reply;
use crate::harness::*;
use crate::inbox::{attached_tmux, inbox};
use crate::mcp_client::{Lines, REVISIONS, Sdk};
use crate::pi_host::Pi;

pub fn says(result: &Value, words: &str) -> bool {
    result["summary"].as_str().unwrap().contains(words)
}

#[test]
#[ignore = "needs the MCP SDK"]
fn calls_overlap_in_the_inbox_and_a_bad_form_is_an_error_to_mend() {
    for revision in REVISIONS {
        let home = Home::new();
        let mut client = Sdk::start(&home, revision, json!({}), &[]);
        let tools = client.hears("tools");
        assert_eq!(
            [&tools[0]["name"], &tools[1]["name"], &tools[2]["name"]],
            ["ask_user", "request_review", "wait_for_answer"]
        );
        assert_eq!(
            tools[0]["inputSchema"],
            home.run(&["schema"], "").json()["input_schema"]
        );
        let nowhere = client.ask("nowhere", colours()).result("nowhere");
        assert!(
            nowhere["outcome"] == "unavailable" && says(&nowhere, "ask in chat"),
            "{nowhere}"
        );
        let bad = client
            .ask("bad", one(json!({"options": ["a", "b"]})))
            .result("bad");
        assert!(
            bad["outcome"] == "invalid" && says(&bad, "questions[0]"),
            "{bad}"
        );

        let (mut term, bent) = (
            inbox(&home),
            json!([{"question": "Size?", "options": [{"label": "S"}, {"label": "L"}]}]),
        );
        client.ask("first", colours());
        term.sees("robot asks").sees("Red");
        assert_eq!(
            client
                .ask("second", json!({"questions": bent.to_string()}))
                .hears("progress")["message"],
            "Waiting for your answer"
        );
        term.sees("1 more waits");
        assert_eq!(
            home.run(&["answer", &home.open_ids(2)[1]], reply("L"))
                .status,
            0
        );
        assert_eq!(answers_of(&client.result("second")), json!([["L"]]));
        term.press(&[UNLOCK, "2"]);
        let first = client.result("first");
        assert_eq!(
            (answers_of(&first), &first["via"]),
            (json!([["Green"]]), &json!("inbox"))
        );
    }
}

#[test]
#[ignore = "needs the MCP SDK"]
fn a_pending_form_stays_open_with_its_drafts_until_it_is_answered_or_the_call_is_cancelled() {
    for revision in REVISIONS {
        let home = Home::new();
        let (mut term, mut client) = (
            inbox(&home),
            Sdk::start(&home, revision, json!({}), &["--wait", "0.2"]),
        );
        let pending = client.ask("first", colours()).result("first");
        let id = &pending["id"];
        assert!(
            pending["outcome"] == "pending"
                && says(&pending, &format!(r#"wait_for_answer with {{"id": {id}}}"#)),
            "{pending}"
        );
        term.sees("Red").press(&[UP, "te"]).sees("te");
        assert_eq!(client.wait("second", id).result("second"), pending);
        assert_eq!(
            client.ask("asked again", colours()).result("asked again"),
            pending
        );
        term.press(&["al", ENTER]).sees("✓ Which colour? teal");
        let answered = eventually("the answer", || {
            Some(client.wait("third", id).result("third")).filter(|result| *result != pending)
        });
        assert_eq!(answers_of(&answered), json!([["teal"]]));
        assert_eq!(
            client.wait("wrong", &json!("../x")).result("wrong")["issues"][0]["code"],
            "unknown_id"
        );

        let mut client = Sdk::start(&home, revision, json!({}), &[]);
        assert_eq!(
            client.wait("from the store", id).result("from the store"),
            answered
        );
        client.ask("cancelled", storage());
        term.sees("SQLite");
        client.order(json!({"cancel": "cancelled"}));
        term.sees("interrupted\nWaiting for questions");
        home.open_ids(0);
    }
}

#[test]
#[ignore = "needs tmux and the MCP SDK"]
fn a_popup_comes_before_elicitation_and_gives_way_to_it_if_it_cannot_open() {
    for revision in REVISIONS {
        let (tmux, mut screen, home) = attached_tmux();
        let mut client = Sdk::start(
            &home,
            revision,
            json!({"elicitation": {}}),
            &["--lang", "de"],
        );
        client.ask("withdrawn", storage());
        screen.sees("SQLite").sees("Tasten");
        client.order(json!({"cancel": "withdrawn"}));
        screen.sees_no("SQLite");
        client.ask("popup", colours());
        screen.sees("Red").press(&[UNLOCK, "3"]);
        let result = client.result("popup");
        assert_eq!(
            (answers_of(&result), &result["via"]),
            (json!([["Blue"]]), &json!("tmux"))
        );
        tmux.run(&["kill-pane", "-a", "-t", &tmux.run(&["split-window", "-P"])]);
        client.ask("no pane", colours()).hears("elicit");
        assert_eq!(
            client.accept(json!({"q1": "Red"})).result("no pane")["via"],
            "host"
        );
    }
}

#[test]
fn a_closed_stdin_or_a_signal_withdraws_every_form_and_keeps_the_drafts() {
    for (revision, signal) in [("2024-11-05", None), ("2025-03-26", Some(Signal::TERM))] {
        let home = Home::new();
        let (mut term, mut server) = (
            inbox(&home),
            Lines::server(&home, &["--wait", "0"], ("robot", revision), json!({})),
        );
        server.ask("first", colours());
        term.sees("Red").press(&[UP, "teal"]).sees("teal");
        eventually("the draft", || {
            home.contents(".local").contains("teal").then_some(())
        });
        server.ask("second", storage());
        let ids = home.open_ids(2);
        match signal {
            Some(signal) => server.process.signal(signal),
            None => drop(server.process.0.stdin.take()),
        }
        assert_eq!(
            server.status(),
            Some(if signal.is_some() { 143 } else { 0 })
        );
        assert!(
            ids.iter()
                .all(|id| home.run(&["wait", id], "").outcome() == (143, "aborted"))
        );
        let mut server = Lines::server(&home, &[], ("robot", revision), json!({}));
        term.sees("interrupted\nWaiting for questions");
        server.ask("again", colours());
        term.sees("drafts are back").press(&[UNLOCK, ENTER]);
        assert_eq!(answers_of(&server.result("again")), json!([["teal"]]));
    }
}

#[test]
fn the_hosts_terminal_is_left_alone_unless_via_names_it() {
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "robot", "version": "1"}});
    let lines = [
        ("initialize", hello),
        (
            "tools/call",
            json!({"name": "ask_user", "arguments": colours()}),
        ),
    ]
    .map(|(method, params)| {
        format!(
            "{}\n",
            json!({"jsonrpc": "2.0", "id": method, "method": method, "params": params})
        )
    });
    for (flags, outcome) in [("", "unavailable"), ("--via tty", "submitted")] {
        let home = Home::new();
        home.write("in", lines.concat());
        let mut term = home.shell(&format!(
            "mkfifo held; cat in held | asktty mcp {flags} >out"
        ));
        if outcome == "submitted" {
            term.sees("Red").press(&["1"]);
        }
        term.wait_until("the result", |_| home.read("out").contains(outcome));
        home.write("held", "");
        assert_eq!(
            (term.finish().status, term.raw.is_empty()),
            (0, outcome == "unavailable")
        );
    }
}

#[test]
#[ignore = "needs pi"]
fn pis_own_client_gets_pending_and_then_the_answer() {
    for protocol in ["auto", "2026-07-28"] {
        let form = one(
            json!({"prompt": "Which colour?", "options": [{"label": "Red"}, {"label": "Green"}]}),
        );
        let (home, ask) = (
            Home::new(),
            json!([{"tool": "mcp__asktty__ask_user", "args": form}]),
        );
        let (pi, mut person) = (Pi::new(home.clone(), json!([ask])), inbox(&home));
        assert_eq!(pi.home.run(&["uninstall", "pi"], "").status, 0);
        let server = json!({"command": BINARY, "args": ["mcp", "--wait", "3"], "exposure": "direct", "protocol": protocol});
        home.write(
            "agent/mcp.json",
            json!({"mcpServers": {"asktty": server}}).to_string(),
        );
        let mut term = pi.start(&["go"]);
        term.sees("Reply 1.");
        assert!(
            pi.last_messages().contains("still open"),
            "{}",
            pi.last_messages()
        );
        let id = home.open_ids(1).remove(0);

        let wait = json!([{"tool": "mcp__asktty__wait_for_answer", "args": {"id": id}}]);
        home.write(
            "script.json",
            json!([null, null, wait, null, ask]).to_string(),
        );
        person
            .sees("pi asks")
            .press(&[UNLOCK, "2"])
            .sees("✓ Which colour? Green");
        term.press(&["more", ENTER]).sees("Reply 3.");
        assert!(
            pi.last_messages().contains(r#"Which colour? -> \"Green\""#),
            "{}",
            pi.last_messages()
        );

        term.press(&["again", ENTER]).sees("again");
        // A form that ends before the inbox has shown it leaves no line there.
        person.sees("pi asks");
        term.press(&[ESC]);
        person.sees("interrupted\nWaiting for questions");
    }
}

#[test]
fn a_form_sent_again_gets_the_answer_that_came_in_between_but_only_once() {
    let home = Home::new();
    let mut server = Lines::server(
        &home,
        &["--via", "inbox", "--wait", "0.1"],
        ("robot", "2025-06-18"),
        json!({}),
    );
    let pending = server.ask("first", colours()).result("first");
    assert_eq!(
        home.run(&["answer", pending["id"].as_str().unwrap()], reply("Red"))
            .status,
        0
    );
    let answered = eventually("the end", || {
        Some(server.ask("again", colours()).result("again")).filter(|result| *result != pending)
    });
    assert_eq!(answers_of(&answered), json!([["Red"]]));
    assert_eq!(
        server.ask("anew", colours()).result("anew")["outcome"],
        "pending"
    );
}

#[test]
fn half_an_emoji_is_asked_and_a_deadline_meant_in_seconds_is_explained() {
    let home = Home::new();
    let mut server = Lines::server(
        &home,
        &["--via", "inbox"],
        ("robot", "2025-06-18"),
        json!({}),
    );
    let params = r#"{"name": "ask_user", "arguments": {"question": "a\ud83d \ud83d\ude00 \\ud83d", "timeout": 60}}"#;
    let result = server
        .send(format!(
            r#"{{"jsonrpc": "2.0", "id": "cut", "method": "tools/call", "params": {params}}}"#
        ))
        .result("cut");
    assert!(
        result["outcome"] == "timed_out" && says(&result, "milliseconds"),
        "{result}"
    );
    let shown = home
        .run(&["show", result["id"].as_str().unwrap()], "")
        .json();
    assert_eq!(shown["questions"][0]["prompt"], "a\u{fffd} 😀 \\ud83d");
}

const ROBOT: (&str, &str) = ("robot", "2025-11-25");

#[test]
fn cancelled_calls_leave_no_descriptor_behind() {
    let home = Home::new();
    let script = "ulimit -n 256 && exec asktty mcp --via inbox";
    let mut server = Lines::greeted(&mut home.detached("sh", &["-c", script]), ROBOT, json!({}));
    for number in 0..260 {
        let id = format!("call {number}");
        let call =
            json!({"name": "ask_user", "arguments": colours(), "_meta": {"progressToken": id}});
        // Progress begins once the form is open.
        server
            .request(&id, "tools/call", call)
            .next("method", "notifications/progress");
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}));
    }
    home.open_ids(0);
    server.ask("last", colours());
    home.run(&["answer", &home.open_ids(1)[0]], reply("Red"));
    assert_eq!(answers_of(&server.result("last")), json!([["Red"]]));
}

#[cfg(target_os = "linux")]
fn count_sockets(server: &Lines) -> usize {
    let descriptors = std::fs::read_dir(format!("/proc/{}/fd", server.process.0.id())).unwrap();
    descriptors
        .filter_map(|entry| std::fs::read_link(entry.ok()?.path()).ok())
        .filter(|target| target.to_string_lossy().starts_with("socket:"))
        .count()
}

#[test]
#[cfg(target_os = "linux")]
fn a_cancelled_wait_for_the_form_of_another_asker_hangs_up_and_leaves_it_open() {
    let home = Home::new();
    let mut asker = home.background(&["ask", "--via", "inbox"], colours().to_string());
    let id = home.open_ids(1).remove(0);
    let mut server = Lines::server(&home, &["--wait", "0"], ROBOT, json!({}));
    server
        .request("ready", "ping", json!({}))
        .next("id", "ready");
    let idle = count_sockets(&server);
    let call = json!({"name": "wait_for_answer", "arguments": {"id": id}});
    let cancel_a_wait = |server: &mut Lines, name: &str| {
        server.request(name, "tools/call", call.clone());
        eventually("the wait's socket", || {
            (count_sockets(server) > idle).then_some(())
        });
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": name}}));
        eventually("the socket to close", || {
            (count_sockets(server) == idle).then_some(())
        });
    };
    cancel_a_wait(&mut server, "running asker");
    asker.signal(Signal::STOP);
    cancel_a_wait(&mut server, "stopped asker");
    asker.signal(Signal::CONT);

    server.request("last", "tools/call", call);
    assert_eq!(home.run(&["answer", &id], reply("Red")).status, 0);
    assert_eq!(answers_of(&server.result("last")), json!([["Red"]]));
    assert_eq!(asker.ended().answers(), json!([["Red"]]));
}

/// The most data that a server has held so far, in bytes.
#[cfg(target_os = "linux")]
fn peak_memory(server: &Lines) -> usize {
    let status =
        std::fs::read_to_string(format!("/proc/{}/status", server.process.0.id())).unwrap();
    let kibibytes = |name: &str| -> usize {
        let line = status.lines().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    // The unoptimised program's own code would outweigh its data.
    (kibibytes("VmHWM:") - kibibytes("RssFile:")) * 1024
}

#[cfg(target_os = "linux")]
#[track_caller]
fn assert_memory_suits(server: &Lines, json_bytes: usize) {
    let peak = peak_memory(server);
    let allowed = 4 * json_bytes + (8 << 20);
    assert!(peak <= allowed, "{peak} bytes for {json_bytes} of JSON");
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_form_and_a_large_result_take_a_few_times_their_size() {
    let home = Home::new();
    let labels = numbered("option ", 100_000);
    let options: Vec<Value> = labels.iter().map(|label| json!({"label": label})).collect();
    let form = one(json!({"id": "q", "prompt": "Which?", "kind": "multi", "options": options}));
    let form_bytes = form.to_string().len();
    let mut server = Lines::server(&home, &["--via", "inbox"], ROBOT, json!({}));
    server.ask("large", form);
    let id = home.open_ids(1).remove(0);
    assert_memory_suits(&server, form_bytes);

    let all = json!({"answers": [{"id": "q", "values": labels}]}).to_string();
    assert_eq!(home.run(&["answer", &id], &all).status, 0);
    let result = server.result("large");
    assert_eq!(answers_of(&result), json!([labels]));
    let result_bytes = result.to_string().len();
    assert_memory_suits(&server, form_bytes + result_bytes);

    let mut later_server = Lines::server(&home, &[], ROBOT, json!({}));
    let call = json!({"name": "wait_for_answer", "arguments": {"id": id}});
    assert_eq!(
        later_server
            .request("stored", "tools/call", call)
            .result("stored"),
        result
    );
    assert_memory_suits(&later_server, result_bytes);
}

#[test]
fn a_bad_line_is_refused_and_the_next_is_served() {
    let home = Home::new();
    let mut server = Lines::server(&home, &[], ROBOT, json!({}));
    server.send("not JSON").ask("list", json!([]));
    assert_eq!(server.result("list")["outcome"], "invalid");
    server.request("bare", "tools/call", json!({"name": "ask_user"}));
    assert_eq!(server.result("bare")["outcome"], "invalid");
    assert_eq!(
        server.ask("next", colours()).result("next")["outcome"],
        "unavailable"
    );
}
