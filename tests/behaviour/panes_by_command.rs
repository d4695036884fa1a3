//! `open_command`, and the commands for terminals that can't be run here. A script stands in for each program.

use std::os::unix::fs::PermissionsExt;

use crate::harness::*;
use crate::inbox::attached_tmux;

/// Puts a script first on the PATH.
fn with_program(home: Home, name: &str, script: &str) -> Home {
    let path = home.write(&format!("bin/{name}"), format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    let search_path = format!(
        "{}:{}",
        home.path("bin").display(),
        std::env::var("PATH").unwrap()
    );
    home.env("PATH", search_path)
}

/// Leaves its arguments in `opened`, one to a line.
const RECORD: &str = r#"printf '%s\n' "$@" >new; mv new opened"#;

fn opened(home: &Home) -> Vec<String> {
    let text = eventually("a pane", || {
        Some(home.read("opened")).filter(|text| !text.is_empty())
    });
    std::fs::remove_file(home.path("opened")).unwrap();
    text.lines().map(str::to_owned).collect()
}

fn ask(home: &Home) -> Background {
    home.background(&["ask", "--via", "auto"], colours().to_string())
}

/// Runs the line on a terminal, as the real program would, and answers there.
fn answer_in(home: &Home, line: &str, mut asker: Background) {
    assert!(!line.contains("colour"), "{line}");
    let mut pane = home.shell(line);
    pane.sees("Green").press(&[UNLOCK, "2"]);
    let ended = asker.ended();
    assert_eq!(
        (ended.answers(), &ended.json()["via"]),
        (json!([["Green"]]), &json!("pane"))
    );
    assert_eq!(pane.ended().status, 0);
}

fn by_open_command() -> Home {
    let settings = json!({"open_command": ["terminal", "two words", "-e"]});
    with_program(Home::new().settings(settings), "terminal", RECORD)
}

#[test]
fn open_command_gets_our_words_behind_its_own() {
    let home = by_open_command().env("KITTY_WINDOW_ID", "1");
    let asker = ask(&home);
    let words = opened(&home);
    assert_eq!(words[..4], ["two words", "-e", BINARY, "pane"]);
    answer_in(&home, &words[2..].join(" "), asker);
}

#[test]
fn later_says_how_to_get_the_form_back_and_lets_the_next_one_through() {
    let home = by_open_command();
    let _first = ask(&home);
    let mut pane = home.shell(&opened(&home)[2..].join(" "));
    pane.sees("Green");
    let second = ask(&home);
    home.open_ids(2);
    assert!(!home.path("opened").exists());
    pane.press(&[UNLOCK, ctrl('x')]);
    pane.sees("`asktty inbox` opens the question: Which colour?");
    answer_in(&home, &opened(&home)[2..].join(" "), second);
    home.open_ids(1);
}

#[test]
fn a_pane_outlasts_an_interrupt_in_the_editor() {
    let home = with_program(by_open_command(), "editor", "echo editing; exec cat");
    let home = home.env("EDITOR", "editor");
    let mut asker = ask(&home);
    let mut pane = home.shell(&format!("exec {}", opened(&home)[2..].join(" ")));
    pane.sees("Green").press(&[UP, "teal", ctrl('g')]);
    pane.sees("editing").press(&[ctrl('c')]);
    pane.sees("teal").press(&[ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));
    assert_eq!(pane.ended().status, 0);
}

#[test]
fn a_project_cannot_set_open_command() {
    let home = with_program(Home::new(), "terminal", RECORD);
    home.write(".asktty.json", r#"{"open_command": ["terminal"]}"#);
    assert_eq!(home.run(&["config", "trust"], "").status, 0);
    let ended = ask(&home).ended();
    assert_eq!(ended.outcome(), (3, "unavailable"));
    assert!(
        ended.stderr.contains("`open_command` is ignored"),
        "{ended:?}"
    );
    assert!(!home.path("opened").exists());
}

#[test]
fn a_pane_that_does_not_open_leaves_nobody_waiting() {
    let cases = [
        (
            json!(["sh", "-c", "echo no display >&2; exit 1"]),
            "sh: no display",
        ),
        (
            json!(["no-such-terminal"]),
            "no-such-terminal: No such file",
        ),
        (json!(["env"]), "the dialog failed"),
        (json!(["true"]), "asktty never started"),
    ];
    for (command, reason) in cases {
        let home = Home::new().settings(json!({"open_command": command}));
        let ended = ask(&home).ended();
        assert_eq!(ended.outcome(), (3, "unavailable"));
        assert!(ended.stderr.contains(reason), "{ended:?}");
    }
    let home = Home::new().settings(json!({"open_command": ["false"]}));
    let input = json!({"questions": [{"question": "Go on?", "options": ["Yes", "No"]}]});
    let event = json!({"tool_name": "AskUserQuestion", "tool_input": input});
    assert_eq!(home.run(&["hook", "claude"], event.to_string()).stdout, "");
    let doctor = home.run(&["doctor", "--try"], "");
    assert_eq!(doctor.status, 1);
    assert!(
        doctor.stdout.contains("no pane could be opened: false"),
        "{doctor:?}"
    );
}

#[test]
fn wezterm_is_split_once_the_askers_pane_has_the_focus() {
    let script = format!(r#"if [ "$3" = list-clients ]; then cat clients; else {RECORD}; fi"#);
    let home = with_program(Home::new(), "wezterm", &script).env("WEZTERM_PANE", "7");
    home.write("clients", r#"[{"pid": 1, "focused_pane_id": 3}]"#);
    let asker = ask(&home);
    let doctor = home.run(&["doctor"], "").stdout;
    assert!(
        doctor.contains("in a split of WezTerm, once you come"),
        "{doctor}"
    );
    assert!(!home.path("opened").exists());
    home.write("clients", r#"[{"pid": 1, "focused_pane_id": 7}]"#);
    let words = opened(&home).join(" ");
    let (split, command) = words.split_once(" -- ").unwrap();
    assert_eq!(
        split,
        "cli --no-auto-start split-pane --pane-id 7 --bottom --percent 60"
    );
    answer_in(&home, command, asker);
}

#[test]
fn a_form_that_was_put_aside_comes_back_when_the_person_leaves_and_returns() {
    // Each look takes the next focus from a list, and the last one stays.
    let look = r#"echo "[{\"focused_pane_id\": $(head -n 1 focus)}]"
        if [ "$(wc -l <focus)" -gt 1 ]; then tail -n +2 focus >rest; mv rest focus; fi"#;
    let script = format!(r#"if [ "$3" = list-clients ]; then {look}; else {RECORD}; fi"#);
    let home = with_program(Home::new(), "wezterm", &script).env("WEZTERM_PANE", "7");
    home.write("focus", "7\n");
    let asker = ask(&home);
    let mut pane = home.shell(&opened(&home)[9..].join(" "));
    pane.sees("Green");
    home.write("focus", "8\n7\n7\n3\n7\n");
    pane.press(&[UNLOCK, ctrl('x')]);
    let command = opened(&home)[9..].join(" ");
    assert_eq!(home.read("focus"), "7\n");
    answer_in(&home, &command, asker);
}

#[test]
fn the_terminals_of_macos_get_a_fixed_script_and_a_quoted_line() {
    let cases = [
        (
            "iTerm.app",
            "iTerm2",
            "split horizontally with default profile command commandLine",
        ),
        (
            "ghostty",
            "Ghostty",
            "direction down with configuration setup",
        ),
        ("Apple_Terminal", "Terminal", "do script commandLine"),
    ];
    let osascript = format!("if [ $# = 2 ]; then echo ABC-1; else {RECORD}; fi");
    for (program, application, statement) in cases {
        let home = with_program(Home::new(), "osascript", &osascript);
        let state = home.path("it's \"a\" $(folder)");
        let home = home
            .env("TERM_PROGRAM", program)
            .env("ITERM_SESSION_ID", "w0t1p0:ABC-1")
            .env("ASKTTY_STATE_DIR", state);
        let asker = ask(&home);
        let mut lines = opened(&home);
        let command = lines.pop().unwrap();
        let tell = format!("tell application \"{application}\"");
        assert_eq!(lines[..3], ["-e", "on run {commandLine}", &tell]);
        assert!(
            lines.iter().any(|line| line.ends_with(statement)),
            "{lines:?}"
        );
        answer_in(&home, &command, asker);
    }
}

/// The packaged tmux has no floating panes, so this one claims to have them, and splits the window instead.
/// Once there is a file `panes`, that is its next list of them.
const FLOATING_TMUX: &str = r#"PATH=${PATH#*:}
    case "$*" in
    *list-commands*) echo %0; cat usage ;;
    *list-panes*asktty-room*) cat panes && rm panes ;;
    *new-pane*)
        while [ "$1" != new-pane ]; do shift; done
        printf '%s\n' "$@" >new; mv new opened
        shift 11; exec tmux split-window -l 20 "$@" ;;
    *) exec tmux "$@" ;;
    esac"#;

#[test]
#[ignore = "needs tmux"]
fn a_floating_pane_keeps_keys_to_itself_and_opens_anew_once_it_is_cut_off() {
    let (tmux, mut client, home) = attached_tmux();
    tmux.run(&["set-option", "-w", "synchronize-panes", "on"]);
    let home = with_program(home, "tmux", FLOATING_TMUX);
    home.write("usage", "new-pane (newp) [-x width]");
    let mut asker = ask(&home);
    opened(&home);
    client.sees("Green").press(&[UP, "teal"]).sees("teal");
    let beside = tmux.run(&["capture-pane", "-p", "-t", "%0"]);
    assert!(!beside.contains("teal"), "{beside}");

    home.write("panes", "80 23 50 14 78 16\n");
    opened(&home);
    client
        .sees("drafts are back")
        .sees("teal")
        .press(&[UNLOCK, ENTER]);
    assert_eq!(asker.ended().answers(), json!([["teal"]]));
}

#[test]
#[ignore = "needs tmux"]
fn a_tmux_with_floating_panes_gets_one_in_the_middle_of_the_window() {
    let versions = [
        ("new-pane (newp) [-x width]", "-x 78 -y 11 -X 1 -Y 6"),
        (
            "new-pane (newp) [-B border-lines] [-x width]",
            "-x 80 -y 13 -X 0 -Y 5",
        ),
    ];
    for (usage, frame) in versions {
        let (_tmux, mut client, home) = attached_tmux();
        let home = with_program(home, "tmux", FLOATING_TMUX);
        home.write("usage", usage);
        let mut asker = ask(&home);
        assert_eq!(
            opened(&home)[..11].join(" "),
            format!("new-pane -t @0 {frame}")
        );
        client.sees("Green").press(&[UP, "teal", ctrl('x')]);
        client
            .sees("C-b a brings the question back")
            .sees_no("Green");
        client
            .press(&[ctrl('b'), "a"])
            .sees("teal")
            .press(&[UNLOCK, ENTER]);
        assert_eq!(asker.ended().json()["via"], "tmux");
    }
}
