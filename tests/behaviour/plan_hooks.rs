//! Plans in `hook claude` and `hook gemini`, and Claude Code's `/ask-review`.

use std::io::Write;

use rustix::process::Signal;

use crate::harness::*;
use crate::inbox::{attached_tmux, inbox};

const PLAN: &str = "# Limits\n\nKeep counts in Redis.\n\nReturn 403.\n";
const REVISED: &str = "# Limits\n\nKeep counts in memory.\n\nReturn 403.\n";
const CLAUDE: [&str; 2] = ["hook", "claude"];
const GEMINI: [&str; 2] = ["hook", "gemini"];

fn event(name: &str, plan: &str) -> String {
    let input = json!({"plan": plan, "planFilePath": "/plans/a.md", "unseen": true});
    json!({"hook_event_name": name, "session_id": "one", "tool_name": "ExitPlanMode", "tool_input": input})
        .to_string()
}

/// Null if the hook leaves the matter to the agent.
fn printed(ended: Ended) -> Value {
    assert_eq!(ended.status, 0, "{ended:?}");
    if ended.stdout.is_empty() {
        Value::Null
    } else {
        ended.json()
    }
}

fn propose(home: &Home, plan: &str) -> Background {
    home.background(&CLAUDE, event("PreToolUse", plan))
}

fn permission(home: &Home, plan: &str) -> Value {
    printed(home.run(&CLAUDE, event("PermissionRequest", plan)))
}

/// Answers the one open review.
pub fn give_verdict(home: &Home, reply: Value) {
    let ended = home.run(&["answer", &home.open_ids(1)[0]], reply.to_string());
    assert_eq!(ended.status, 0, "{ended:?}");
}

fn decide(home: &Home, mut hook: Background, reply: Value) -> Value {
    give_verdict(home, reply);
    printed(hook.ended())
}

fn no_redis() -> Value {
    json!({"outcome": "changes_requested", "line_notes": [{"from": 3, "note": "No Redis"}]})
}

/// Makes the home folder a repository with one new file.
pub fn untracked_file(home: &Home) {
    assert!(
        home.command("git", &["init", "-q"])
            .status()
            .unwrap()
            .success()
    );
    home.write(".git/info/exclude", "*\n!new.txt\n");
    home.write("new.txt", "first line\n");
}

#[test]
fn a_plan_is_sent_back_with_its_notes_and_the_next_one_is_a_round() {
    let home = Home::new();
    let mut term = inbox(&home);
    let mut hook = propose(&home, PLAN);
    term.sees("Claude Code asks")
        .press(&[UNLOCK, "/", "Redis", ENTER, "c", "No Redis", ENTER, ENTER])
        .sees("Request changes")
        .press(&["r", ENTER]);
    let reason = "The user requests changes. That is not approval: address each note below, then ask for another review.\n\n\
        ## line 3\n\nUnder: # Limits\n\n> Keep counts in Redis.\n\nNo Redis";
    assert_eq!(
        printed(hook.ended())["hookSpecificOutput"],
        json!({"permissionDecision": "deny", "permissionDecisionReason": reason, "hookEventName": "PreToolUse"})
    );
    assert_eq!(permission(&home, PLAN), Value::Null);

    let hook = propose(&home, REVISED);
    term.sees("+ Keep counts in memory.").sees("Earlier note");
    decide(&home, hook, json!({"outcome": "approved"}));
    let _hook = propose(&home, "# Afresh\n");
    assert!(!term.sees("# Afresh").text().contains("Keep counts"));
}

#[test]
fn rounds_belong_to_a_session_wherever_its_model_goes_and_end_with_any_approval() {
    let home = Home::new();
    let home = home.clone().env("CLAUDE_PROJECT_DIR", home.path(""));
    let mut term = inbox(&home);
    decide(&home, propose(&home, PLAN), no_redis());
    let mut follows_a_round = |mut hook: Background, heading: &str| {
        let is_round = term.sees(heading).text().contains("Earlier note");
        home.run(&["cancel", &home.open_ids(1)[0]], "");
        assert_eq!(printed(hook.ended()), Value::Null);
        is_round
    };
    let other_session = event("PreToolUse", "# Other").replace("\"one\"", "\"two\"");
    assert!(!follows_a_round(
        home.background(&CLAUDE, other_session),
        "# Other"
    ));

    let mut in_subfolder = home.detached(BINARY, &CLAUDE);
    in_subfolder
        .current_dir(home.write("src/a", "").parent().unwrap())
        .stdin(file_of(event("PreToolUse", "# Deeper").as_bytes()));
    assert!(follows_a_round(
        Background(in_subfolder.spawn().unwrap()),
        "# Deeper"
    ));

    assert_eq!(
        printed(home.run(&CLAUDE, event("PostToolUse", ""))),
        Value::Null
    );
    assert!(!follows_a_round(propose(&home, "# Afresh"), "# Afresh"));
}

#[test]
fn an_approval_sets_the_mode_that_its_label_names_and_counts_once() {
    let home = Home::new();
    let mut term = inbox(&home);
    for (keys, label, mode) in [
        (
            &["a"][..],
            "❯ a Approve, and be asked before each edit",
            "default",
        ),
        (
            &["a", DOWN],
            "❯ ↓ Approve, and accept edits without being asked",
            "acceptEdits",
        ),
    ] {
        let mut hook = propose(&home, PLAN);
        term.sees("Return 403")
            .press(&[UNLOCK, ENTER])
            .press(keys)
            .sees(label)
            .press(&[ENTER]);
        // An allow here would return to the mode before plan mode.
        assert_eq!(printed(hook.ended()), Value::Null);
        let decision = json!({
            "behavior": "allow",
            "updatedInput": {"plan": PLAN, "planFilePath": "/plans/a.md"},
            "updatedPermissions": [{"type": "setMode", "mode": mode, "destination": "session"}],
        });
        assert_eq!(
            permission(&home, PLAN)["hookSpecificOutput"],
            json!({"decision": decision, "hookEventName": "PermissionRequest"})
        );
        assert_eq!(permission(&home, PLAN), Value::Null);
        term.sees("Waiting for questions");
    }
}

#[test]
fn an_approval_counts_for_no_other_plan_session_or_call() {
    let home = Home::new();
    let _inbox = inbox(&home);
    let approve = || decide(&home, propose(&home, PLAN), json!({"outcome": "approved"}));
    approve();
    let other_session = event("PermissionRequest", PLAN).replace("\"one\"", "\"two\"");
    assert_eq!(printed(home.run(&CLAUDE, other_session)), Value::Null);
    assert_eq!(permission(&home, REVISED), Value::Null);

    approve();
    let mut again = propose(&home, PLAN);
    home.run(&["cancel", &home.open_ids(1)[0]], "");
    assert_eq!(printed(again.ended()), Value::Null);
    assert_eq!(permission(&home, PLAN), Value::Null);
}

#[test]
fn notes_and_edits_reach_the_model_with_an_approval() {
    let home = Home::new();
    let editor = home.write("edit.sed", "s/403/429/");
    let home = home.env("EDITOR", format!("sed -i.old -f {}", editor.display()));
    let mut term = inbox(&home);
    let mut hook = propose(&home, PLAN);
    term.sees("Return 403")
        .press(&[UNLOCK, ctrl('g')])
        .sees("✎1")
        .press(&[ENTER, "Log it too", DOWN, DOWN])
        .sees("❯ a Approve")
        .press(&[ENTER]);
    let output = printed(hook.ended())["hookSpecificOutput"].take();
    let context = output["additionalContext"].as_str().unwrap();
    for words in [
        "The user approved, with notes",
        "Log it too",
        "-Return 403.\n+Return 429.",
    ] {
        assert!(context.contains(words), "{context}");
    }
    assert_eq!(output["permissionDecision"], Value::Null);
}

#[test]
fn without_a_verdict_the_agents_own_dialog_decides() {
    let home = Home::new();
    let leaves_it = |ended: Ended| {
        assert_eq!(printed(ended), Value::Null);
        assert_eq!(permission(&home, PLAN), Value::Null);
    };
    leaves_it(propose(&home, PLAN).ended());
    let mut term = inbox(&home);
    leaves_it(propose(&home, " \n").ended());
    leaves_it(home.run(
        &CLAUDE,
        event("PreToolUse", PLAN).replace("\"plan\"", "\"none\""),
    ));
    leaves_it(home.run(
        &["hook", "claude", "--timeout", "0.05"],
        event("PreToolUse", PLAN),
    ));
    leaves_it(home.run(&["hook", "gemini", "--unknown"], ""));

    let mut hook = propose(&home, "# Cancelled");
    term.sees("# Cancelled").press(&[UNLOCK, ESC, ESC]);
    leaves_it(hook.ended());

    let mut hook = propose(&home, "# Stopped");
    term.sees("# Stopped");
    hook.signal(Signal::TERM);
    leaves_it(hook.ended());
    term.sees("Waiting for questions");
}

/// On macOS, nothing tells of a pipe's end.
#[test]
#[cfg(target_os = "linux")]
fn a_review_is_withdrawn_once_its_agent_has_gone() {
    let home = Home::new();
    let mut term = inbox(&home);
    let mut hook = propose(&home, PLAN);
    let id = home.open_ids(1).remove(0);
    term.sees("Return 403");
    drop(hook.0.stdout.take());
    term.sees("Waiting for questions");
    let late = home.run(&["answer", &id], r#"{"outcome": "approved"}"#);
    assert_ne!(late.status, 0);
}

#[test]
#[ignore = "needs tmux"]
fn keys_that_follow_a_reviews_end_stay_in_its_popup() {
    let (tmux, mut client, home) = attached_tmux();
    let mut hook = propose(&home, PLAN);
    client
        .sees("Return 403")
        .press(&[UNLOCK, "c", "half a no"])
        .sees("half a no");
    hook.signal(Signal::TERM);
    assert_eq!(printed(hook.ended()), Value::Null);
    client
        .sees("interrupted")
        .press(&["stray", ENTER])
        .sees_no("interrupted")
        .press(&["later"]);
    tmux.sees("later");
    assert!(!tmux.run(&["capture-pane", "-p"]).contains("stray"));
}

struct Gemini(Home);

impl Gemini {
    fn new() -> Self {
        let home = Home::new();
        home.write("plans/a.md", PLAN);
        Self(home.clone().env("GEMINI_PLANS_DIR", home.path("plans")))
    }

    fn hook(&self, name: &str, file: &str, shown: &str) -> Background {
        let event = json!({"hook_event_name": name, "session_id": "one", "cwd": self.0.path(""), "tool_name": "exit_plan_mode",
            "transcript_path": self.0.path("chat.jsonl"), "tool_input": {"plan_filename": file}, "tool_response": {"returnDisplay": shown}});
        self.0.background(&GEMINI, event.to_string())
    }

    fn before(&self, file: &str) -> Background {
        self.hook("BeforeTool", file, "")
    }

    fn after(&self, shown: &str) -> Value {
        printed(self.hook("AfterTool", "a.md", shown).ended())
    }
}

#[test]
fn gemini_is_denied_with_the_notes_and_gets_those_of_an_approval_afterwards() {
    let gemini = Gemini::new();
    let home = &gemini.0;
    let mut term = inbox(home);
    let denial = decide(home, gemini.before("a.md"), no_redis());
    assert_eq!(denial["decision"], "deny");
    assert!(denial["reason"].as_str().unwrap().ends_with("No Redis"));

    home.write("plans/a.md", REVISED);
    let mut hook = gemini.before("plans/a.md");
    term.sees("Gemini CLI asks")
        .sees("+ Keep counts in memory.")
        .press(&[UNLOCK, ENTER, "Log it too", DOWN, DOWN])
        .sees("❯ a Approve\n");
    assert!(!term.text().contains("accept edits"));
    term.press(&[ENTER]);
    assert_eq!(printed(hook.ended()), Value::Null);
    let output = gemini.after("Plan approved: a.md")["hookSpecificOutput"].take();
    assert_eq!(output["hookEventName"], "AfterTool");
    assert!(
        output["additionalContext"]
            .as_str()
            .unwrap()
            .ends_with("Log it too")
    );
    assert_eq!(gemini.after("Plan approved: a.md"), Value::Null);
}

#[test]
fn geminis_rounds_outlast_a_rejection_in_its_own_dialog_but_not_an_approval() {
    let gemini = Gemini::new();
    let home = &gemini.0;
    let mut term = inbox(home);
    decide(home, gemini.before("a.md"), no_redis());
    for (shown, heading, is_round) in [
        ("Feedback: no", "# Second", true),
        ("Plan approved: a.md", "# Third", false),
    ] {
        gemini.after(shown);
        home.write("plans/a.md", heading);
        let mut hook = gemini.before("a.md");
        assert_eq!(term.sees(heading).text().contains("Earlier note"), is_round);
        home.run(&["cancel", &home.open_ids(1)[0]], "");
        assert_eq!(printed(hook.ended()), Value::Null);
    }
}

#[test]
fn a_review_is_withdrawn_once_geminis_transcript_says_that_its_call_is_cancelled() {
    let gemini = Gemini::new();
    let home = &gemini.0;
    let cancelled = json!({"toolCalls": [{"name": "exit_plan_mode", "status": "cancelled"}]});
    let transcript = home.write("chat.jsonl", format!("{cancelled}\n"));
    let _inbox = inbox(home);
    let after_an_earlier_cancel = decide(home, gemini.before("a.md"), no_redis());
    assert_eq!(after_an_earlier_cancel["decision"], "deny");

    let mut hook = gemini.before("a.md");
    home.open_ids(1);
    let mut transcript = std::fs::File::options()
        .append(true)
        .open(transcript)
        .unwrap();
    writeln!(transcript, "{cancelled}").unwrap();
    assert_eq!(printed(hook.ended()), Value::Null);
    home.open_ids(0);
}

#[test]
fn gemini_decides_by_itself_on_a_file_that_is_no_plan() {
    let gemini = Gemini::new();
    let _inbox = inbox(&gemini.0);
    gemini.0.write("outside.md", PLAN);
    gemini.0.write("plans/empty.md", "");
    for file in ["missing.md", "empty.md", "outside.md", "../outside.md", ""] {
        assert_eq!(printed(gemini.before(file).ended()), Value::Null);
    }
}

#[test]
fn the_slash_command_sends_notes_on_the_working_tree_or_says_why_not() {
    let home = Home::new();
    let command = |name: &str, revision: &str| {
        let event = json!({"hook_event_name": "UserPromptExpansion", "session_id": "one", "command_name": name, "command_args": revision});
        home.background(&CLAUDE, event.to_string())
    };
    let is_blocked = |mut hook: Background, why: &str| {
        let output = printed(hook.ended());
        assert_eq!(output["decision"], "block");
        assert!(output["reason"].as_str().unwrap().contains(why), "{output}");
    };
    untracked_file(&home);
    is_blocked(command("ask-review", ""), "no `asktty inbox` is running");
    let _inbox = inbox(&home);
    is_blocked(command("ask-review", "no-such-branch"), "no-such-branch");
    assert_eq!(printed(command("other", "").ended()), Value::Null);

    let hook = command("ask-review", "");
    home.run(&["cancel", &home.open_ids(1)[0]], "");
    is_blocked(hook, "cancelled");

    let note = json!({"path": "new.txt", "from": 1, "note": "Say more"});
    let reply = json!({"outcome": "changes_requested", "line_notes": [note]});
    let output = decide(&home, command("ask-review", ""), reply)["hookSpecificOutput"].take();
    let context = output["additionalContext"].as_str().unwrap();
    assert!(
        context.contains("## new.txt:1") && context.ends_with("Say more"),
        "{context}"
    );
}
