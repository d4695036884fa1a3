//! What `install` adds for reviews: the hooks for plans, and Claude Code's slash command.

use crate::harness::*;

const CLAUDE: &str = ".claude/settings.json";
const GEMINI: &str = ".gemini/settings.json";
const COMMAND: &str = ".claude/commands/ask-review.md";

fn succeeds(home: &Home, args: &[&str]) -> String {
    let ended = home.run(args, "");
    assert_eq!(ended.status, 0, "{ended:?}");
    ended.stdout
}

/// The event, the matcher and the timeout of each group.
fn hooks(home: &Home, file: &str) -> Vec<String> {
    let settings: Value = serde_json::from_str(&home.read(file)).unwrap();
    let mut found = Vec::new();
    for (event, groups) in settings["hooks"].as_object().into_iter().flatten() {
        for group in groups.as_array().unwrap() {
            let matcher = group["matcher"].as_str().unwrap_or("*");
            found.push(format!(
                "{event} {matcher} {}",
                group["hooks"][0]["timeout"]
            ));
        }
    }
    found.sort();
    found
}

#[test]
fn the_hooks_for_plans_come_and_go_with_no_plans_and_doctor_says_so() {
    let others = [
        "PreToolUse AskUserQuestion 86400",
        "UserPromptExpansion ask-review 86400",
        "UserPromptSubmit * 30",
    ];
    let of_claude = [
        "PermissionRequest ExitPlanMode 30",
        "PostToolUse ExitPlanMode 30",
        "PreToolUse ExitPlanMode 86400",
    ];
    let of_gemini = [
        "AfterTool exit_plan_mode 30000",
        "BeforeTool exit_plan_mode 86400000",
    ];
    for (host, file, for_plans, others) in [
        ("claude", CLAUDE, &of_claude[..], &others[..]),
        ("gemini", GEMINI, &of_gemini, &[]),
    ] {
        let home = Home::new();
        let mut all = [for_plans, others].concat();
        all.sort_unstable();
        for (flags, wanted) in [
            (&["--no-plans"][..], others),
            (&[], &all),
            (&["--no-plans"], others),
            (&[], &all),
        ] {
            succeeds(&home, &[&["install", host], flags].concat());
            assert_eq!(hooks(&home, file), wanted);
            let report = succeeds(&home, &["doctor"]);
            assert!(
                report.contains(&format!("{host}      set up\n")),
                "{report}"
            );
            assert_eq!(
                report.contains("plans don't open as reviews"),
                !flags.is_empty()
            );
        }
        assert!(
            home.read(file)
                .contains(&format!("\"{BINARY} hook {host}\""))
        );
        succeeds(&home, &["uninstall", host]);
        assert!(hooks(&home, file).is_empty() && !home.path(COMMAND).exists());
    }
}

#[test]
fn doctor_reports_a_missing_hook_for_plans() {
    let home = Home::new();
    succeeds(&home, &["install", "claude"]);
    let mut settings: Value = serde_json::from_str(&home.read(CLAUDE)).unwrap();
    settings["hooks"]["PermissionRequest"] = json!([]);
    home.write(CLAUDE, settings.to_string());
    assert!(home.run(&["doctor"], "").stdout.contains("set up in part"));
}

#[test]
fn a_command_of_the_users_own_is_neither_replaced_nor_hooked_nor_removed() {
    let home = Home::new();
    succeeds(&home, &["install", "claude"]);
    assert!(
        home.read(COMMAND)
            .contains("disable-model-invocation: true")
    );
    home.write(COMMAND, "Mine\n");
    assert!(succeeds(&home, &["install", "claude"]).contains("is not asktty's"));
    assert!(!home.read(CLAUDE).contains("UserPromptExpansion"));
    assert!(succeeds(&home, &["doctor"]).contains("claude      set up\n"));
    succeeds(&home, &["uninstall", "claude"]);
    assert_eq!(home.read(COMMAND), "Mine\n");
}
