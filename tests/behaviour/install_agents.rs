//! `install` and `uninstall` for the hosts that use the MCP server.

use std::os::unix::fs::PermissionsExt;

use crate::harness::*;

const GEMINI: &str = ".gemini/settings.json";
const CODEX: &str = ".codex/config.toml";

fn succeeds(home: &Home, args: &[&str]) -> String {
    let ended = home.run(args, "");
    assert_eq!(ended.status, 0, "{ended:?}");
    ended.stdout
}

fn parsed(home: &Home, name: &str) -> Value {
    serde_json::from_str(&home.read(name)).unwrap()
}

#[test]
fn files_keep_everything_else_and_come_back_byte_for_byte() {
    let jsonc = "// Mine\n{\n\t\"token\": \"hunter2\", /* keep */\n\t\"big\": 1.50,\n\t\"SERVERS\": {\n\t\t// Theirs\n\t\t\"other\": {\"command\": \"x\"},\n\t},\n}\n";
    let hooks = json!({"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "check"}]}]}, "token": "hunter2"});
    let toml = "# Mine\ntoken = 'hunter2' # keep\n\n[mcp_servers.other]\ncommand = \"x\"\n\n# Theirs\n[tui]\nanimations = false\n";
    for (host, name, text) in [
        (
            "claude",
            ".claude.json",
            format!(
                "{:#}",
                json!({"token": "hunter2", "projects": {"/a": {"mcpServers": {}}}})
            ),
        ),
        ("claude", ".claude/settings.json", format!("{hooks:#}\n")),
        ("codex", CODEX, toml.to_owned()),
        ("gemini", GEMINI, jsonc.replace("SERVERS", "mcpServers")),
        (
            "opencode",
            ".config/opencode/opencode.jsonc",
            jsonc.replace("SERVERS", "mcp"),
        ),
    ] {
        for text in [format!("\u{feff}{}", text.replace('\n', "\r\n")), text] {
            let home = Home::new();
            home.write(name, &text);
            let planned = succeeds(&home, &["install", host, "--dry-run"]);
            assert!(
                planned.contains("Would change")
                    && planned.contains(BINARY)
                    && !planned.contains("hunter2"),
                "{planned}"
            );
            assert_eq!(home.read(name), text);
            succeeds(&home, &["install", host]);
            let installed = home.read(name);
            assert!(
                installed.contains(BINARY) && text.lines().all(|line| installed.contains(line)),
                "{installed}"
            );
            assert_eq!(
                installed.contains("\r\n"),
                !installed.replace("\r\n", "").contains('\n')
            );
            assert_eq!(succeeds(&home, &["install", host]), "Nothing to change.\n");
            succeeds(&home, &["uninstall", host]);
            assert_eq!(home.read(name), text);
            assert_eq!(
                succeeds(&home, &["uninstall", host]),
                "Nothing to change.\n"
            );
        }
    }
}

#[test]
fn each_host_gets_its_own_shape_in_the_folder_that_its_variable_names() {
    let home = Home::new();
    let home = [
        "CLAUDE_CONFIG_DIR",
        "CODEX_HOME",
        "GEMINI_CLI_HOME",
        "XDG_CONFIG_HOME",
    ]
    .iter()
    .fold(home.clone(), |with, name| with.env(name, home.path("x")));
    for host in ["claude", "codex", "gemini", "opencode"] {
        assert_eq!(
            succeeds(&home, &["uninstall", host]),
            "Nothing to change.\n"
        );
        succeeds(&home, &["install", host]);
    }
    let server = json!({"type": "stdio", "command": BINARY, "args": ["mcp", "--wait", "110"], "timeout": 3_600_000});
    assert_eq!(
        parsed(&home, "x/.claude.json"),
        json!({"mcpServers": {"asktty": server}})
    );
    let hook =
        json!({"type": "command", "command": format!("{BINARY} hook claude"), "timeout": 30});
    assert_eq!(
        parsed(&home, "x/settings.json")["hooks"]["UserPromptSubmit"],
        json!([{"hooks": [hook]}])
    );
    let group = &parsed(&home, "x/settings.json")["hooks"]["PreToolUse"][0];
    assert_eq!(
        (&group["matcher"], &group["hooks"][0]["timeout"]),
        (&json!("AskUserQuestion"), &json!(86_400))
    );
    assert_eq!(
        home.shell(&format!(
            "echo | {}",
            group["hooks"][0]["command"].as_str().unwrap()
        ))
        .finish()
        .status,
        0
    );
    let server =
        json!({"command": BINARY, "args": ["mcp", "--wait", "3500"], "timeout": 3_600_000});
    assert_eq!(
        parsed(&home, "x/.gemini/settings.json")["mcpServers"],
        json!({"asktty": server})
    );
    let server = json!({"type": "local", "command": [BINARY, "mcp", "--wait", "3500"], "timeout": 3_600_000});
    assert_eq!(
        parsed(&home, "x/opencode/opencode.json"),
        json!({"mcp": {"asktty": server}})
    );
    let start = format!(
        "[mcp_servers.asktty]\ncommand = \"{BINARY}\"\nargs = [\"mcp\", \"--wait\", \"3500\"]\ntool_timeout_sec = 3600\n"
    );
    assert!(home.read("x/config.toml").starts_with(&format!(
        r#"{start}env_vars = ["TMUX", "TMUX_PANE", "ASKTTY_STATE_DIR""#
    )));
}

#[test]
fn a_moved_binary_is_followed_and_the_users_own_changes_stay() {
    let home = Home::new();
    let entry = json!({"command": "/old/asktty", "args": ["mcp", "--via", "inbox"], "timeout": 9_000_000, "trust": true});
    home.write(GEMINI, json!({"mcpServers": {"asktty": entry}}).to_string());
    let theirs = json!({"type": "command", "command": "other hook claude"});
    let hooks =
        json!([{"type": "command", "command": "'/old one/asktty' hook claude --lang de"}, theirs]);
    home.write(
        ".claude/settings.json",
        json!({"hooks": {"PreToolUse": [{"hooks": hooks}]}}).to_string(),
    );
    home.write(
        CODEX,
        "mcp_servers = { asktty = { command = 'old', env_vars = ['MINE'] } }\n",
    );
    for host in ["gemini", "claude", "codex"] {
        succeeds(&home, &["install", host]);
    }
    assert_eq!(
        parsed(&home, GEMINI)["mcpServers"]["asktty"].to_string(),
        entry.to_string().replace("/old/asktty", BINARY)
    );
    assert!(home.read(CODEX).contains(r#"['MINE', "TMUX""#) && !home.read(CODEX).contains("'old'"));
    let groups = || parsed(&home, ".claude/settings.json")["hooks"]["PreToolUse"].take();
    let ours = json!({"type": "command", "command": format!("{BINARY} hook claude --lang de"), "timeout": 86_400});
    assert_eq!(groups(), json!([{"hooks": [ours, theirs]}]));
    succeeds(&home, &["uninstall", "claude"]);
    assert_eq!(groups(), json!([{"hooks": [theirs]}]));
}

#[test]
fn a_file_that_cannot_be_parsed_or_written_is_refused_and_no_other_is_touched() {
    for (host, name, text, mode, cause) in [
        (
            "claude",
            ".claude/settings.json",
            "{\"a\": 1\n\"b\": 2}",
            0o600,
            "line 1",
        ),
        (
            "claude",
            ".claude/settings.json",
            r#"{"hooks": {"PreToolUse": {}}}"#,
            0o600,
            "wanted a list",
        ),
        ("claude", ".claude/settings.json", "{}", 0o400, "read-only"),
        ("gemini", GEMINI, "[]", 0o600, "wanted a JSON object"),
        (
            "gemini",
            GEMINI,
            r#"{"mcpServers": []}"#,
            0o600,
            "`mcpServers`: wanted an object",
        ),
        (
            "gemini",
            GEMINI,
            r#"{"mcpServers": {}, "mcpServers": {}}"#,
            0o600,
            "twice",
        ),
        ("codex", CODEX, "a = 1\n[oops\n", 0o600, "line 2"),
        ("codex", CODEX, "mcp_servers = 1", 0o600, "wanted a table"),
    ] {
        let home = Home::new();
        std::fs::set_permissions(home.write(name, text), PermissionsExt::from_mode(mode)).unwrap();
        let ended = home.run(&["install", host], "");
        assert!(
            ended.status == 2 && ended.stderr.contains(name) && ended.stderr.contains(cause),
            "{ended:?}"
        );
        assert!(home.read(name) == text && !home.path(".claude.json").exists());
    }
}

#[test]
fn a_link_stays_a_link_and_a_private_file_stays_private() {
    let home = Home::new();
    let target = home.write("dotfiles/claude.json", "");
    std::fs::set_permissions(&target, PermissionsExt::from_mode(0o600)).unwrap();
    std::os::unix::fs::symlink(&target, home.path(".claude.json")).unwrap();
    succeeds(&home, &["install", "claude"]);
    assert!(
        home.path(".claude.json").is_symlink()
            && parsed(&home, "dotfiles/claude.json")["mcpServers"]["asktty"].is_object()
    );
    assert_eq!(
        target.metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
}

#[test]
fn a_section_that_holds_only_a_comment_outlives_uninstall() {
    let (home, text) = (
        Home::new(),
        "{\n  \"mcpServers\": {\n    // None yet\n  }\n}\n",
    );
    home.write(GEMINI, text);
    succeeds(&home, &["install", "gemini"]);
    succeeds(&home, &["uninstall", "gemini"]);
    assert_eq!(home.read(GEMINI), text);
}

/// Release 0.1.0 put every unusual path in single quotes, where shlex would write these two otherwise.
#[test]
fn a_hook_is_known_however_its_path_is_quoted() {
    const SETTINGS: &str = ".claude/settings.json";
    for name in ["v1+2/asktty", "Ann's $tools/ask"] {
        let home = Home::new();
        let program = home.path("").canonicalize().unwrap().join(name);
        std::fs::create_dir(program.parent().unwrap()).unwrap();
        // A copy that this process wrote could still be open in another test's child.
        let copied = home.command("cp", &[BINARY]).arg(&program).status();
        assert!(copied.unwrap().success());
        let run = |args: &[&str]| {
            let output = home.detached(&program, args).output().unwrap();
            assert!(output.status.success(), "{output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        run(&["install", "claude"]);
        let mut settings = parsed(&home, SETTINGS);
        let command = &mut settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"];
        let by_shell = home
            .detached("sh", &["-c", command.as_str().unwrap()])
            .output();
        assert!(by_shell.unwrap().status.success());

        let escaped = program.to_str().unwrap().replace('\'', r"'\''");
        *command = json!(format!("'{escaped}' hook claude"));
        home.write(SETTINGS, settings.to_string());
        assert!(run(&["doctor"]).contains("claude      set up\n"));
        assert_eq!(run(&["install", "claude"]), "Nothing to change.\n");
        run(&["uninstall", "claude"]);
        assert_eq!(parsed(&home, SETTINGS), json!({}));
    }
}

#[test]
fn install_and_doctor_say_that_gemini_cli_needs_a_trusted_folder() {
    let home = Home::new();
    let caveat = "no MCP server in a folder that it doesn't trust";
    assert!(!home.run(&["doctor"], "").stdout.contains(caveat));
    assert!(home.run(&["install", "gemini"], "").stdout.contains(caveat));
    assert!(home.run(&["doctor"], "").stdout.contains(caveat));
}
