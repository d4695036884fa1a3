//! What ships beside the binary: completions, the man page and licences.

use crate::harness::*;

#[test]
#[ignore = "needs bash"]
fn bash_completes_commands_and_values() {
    let home = Home::new();
    let script = r#"source <(asktty completions bash)
        COMP_WORDS=(asktty do); COMP_CWORD=1; _asktty asktty do asktty; echo "${COMPREPLY[*]}"
        COMP_WORDS=(asktty ask --via t); COMP_CWORD=3; _asktty asktty t --via; echo "${COMPREPLY[*]}""#;
    assert_eq!(
        home.command("bash", &["-c", script])
            .output()
            .unwrap()
            .stdout,
        b"doctor\ntty tmux\n"
    );
    assert!(["zsh", "fish"].iter().all(|shell| {
        home.run(&["completions", shell], "")
            .stdout
            .contains("no-store")
    }));
}

#[test]
fn the_man_page_has_every_command_that_the_help_lists() {
    let home = Home::new();
    let (help, page) = (
        home.run(&["--help"], "").stdout,
        home.run(&["man"], "").stdout,
    );
    let commands: Vec<&str> = help
        .lines()
        .take_while(|line| *line != "Options:")
        .filter_map(|line| line.strip_prefix("  ")?.split_whitespace().next())
        .collect();
    assert!(commands.len() > 20 && page.contains(".TH asktty 1"));
    for command in commands {
        assert!(
            page.contains(&format!(".SS \"asktty {command}")),
            "{command}"
        );
    }
}

#[test]
fn the_notices_of_the_bundled_syntaxes_are_inside() {
    let notices = Home::new().run(&["licenses"], "").stdout;
    assert!(notices.contains("Apache License"));
    assert_eq!(
        notices.contains("Bundled syntax: syntaxes/02_Extra/TypeScript"),
        cfg!(feature = "highlight")
    );
}

/// `tests/installing` runs this on the copies that `cargo install` makes.
#[test]
fn an_installed_copy_has_its_themes_locales_and_pi_adapter_inside() {
    let home = Home::new();
    let program = home.path("asktty").display().to_string();
    let original = std::env::var("ASKTTY_INSTALLED").unwrap_or(BINARY.to_owned());
    assert!(
        home.command("cp", &[&original, &program])
            .status()
            .unwrap()
            .success()
    );
    let mut term = home
        .shell("./asktty install pi >/dev/null && ./asktty demo --lang de --theme dark >result");
    term.sees("Tasten").press(&[BACK_TAB, ENTER]);
    assert_eq!(term.finish().status, 1);
    assert!(home.read("result").contains("needs_discussion") && !term.text().contains("warning"));
    assert!(
        home.read(".pi/agent/extensions/asktty/installed.json")
            .contains(&program)
    );
    assert!(!home.read(".pi/agent/extensions/asktty/index.ts").is_empty());
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub const SMALL: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/target/unoptimised/x86_64-unknown-linux-gnu/small/asktty"
);

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
pub const SMALL_ARM: &str = concat!(
    env!("CARGO_MANIFEST_DIR"),
    "/target/unoptimised/aarch64-unknown-linux-gnu/small/asktty"
);

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs the build that tests/run makes"]
fn the_small_build_names_the_feature_that_it_lacks() {
    let cases: [(&[&str], &[u8], i32, &str); 14] = [
        (&["relay"], b"", 2, "remote"),
        (&["inbox", "--remote", "true"], b"", 2, "remote"),
        (&["doctor", "--remote", "true"], b"", 2, "remote"),
        (&["inbox"], b"", 2, "inbox"),
        (&["confirm", "--via", "tmux", "Go?"], b"", 3, "inbox"),
        (&["mcp"], b"", 2, "mcp"),
        (&["embed"], b"", 2, "hosts"),
        (&["install", "pi"], b"", 2, "hosts"),
        (&["man"], b"", 2, "manual"),
        (&["schema", "--dialect", "claude"], b"", 2, "dialects"),
        (&["check"], b"[\0]\0", 2, "encodings"),
        (&["check"], b"[\"caf\xe9?\"]", 2, "encodings"),
        (&["message", "--file", "-"], b"caf\xe9", 2, "encodings"),
        (&["choose", "Which?"], b"\xff\xfea\0", 2, "encodings"),
    ];
    let home = Home::new();
    let tmux = format!("{},1,0", home.path("tmux").display());
    for (args, input, status, feature) in cases {
        let mut command = home.command(SMALL, args);
        command.env("TMUX", &tmux).stdin(file_of(input));
        let output = command.output().unwrap();
        let printed = [output.stdout, output.stderr].concat();
        let printed = String::from_utf8_lossy(&printed);
        let words = format!("needs a build with the `{feature}` feature");
        assert!(printed.contains(&words), "{args:?}: {printed}");
        assert_eq!(output.status.code(), Some(status), "{args:?}");
    }
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs the build that tests/run makes"]
fn the_small_build_stands_in_for_whiptail() {
    let line = format!("{SMALL} install whiptail --dir . && ./whiptail --menu Disk? 0 0 0 sda SSD");
    let mut term = Home::new().shell(&line);
    term.sees("❯ sda  SSD")
        .press(&[ENTER])
        .sees("\nsda")
        .finish();
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs the build that tests/run makes"]
fn the_small_build_reads_a_byte_order_mark_and_takes_an_at_sign_as_text() {
    let home = Home::new();
    home.write("form.json", "\u{feff}[\"Which file?\"]");
    let mut command = home.command(SMALL, &["ask", "form.json"]);
    let mut term = Term::start(&home, &mut command, Pty::new(80, 24));
    term.sees("Which file?").press(&["@fo"]).sees("@fo");
    assert_eq!(term.press(&[ENTER]).finish().answers(), json!([["@fo"]]));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs unshare, and the build that tests/run makes"]
fn the_small_build_asks_in_an_empty_chroot() {
    let home = Home::new();
    let line = r#"mkdir empty && cp "$SMALL" empty && unshare --map-root-user --root empty /asktty choose Which? one two >chosen 2<>/dev/tty"#;
    let mut term = home.clone().env("SMALL", SMALL).shell(line);
    term.sees("two").press(&[DOWN, ENTER]);
    assert_eq!(
        (term.finish().status, home.read("chosen").as_str()),
        (0, "two\n")
    );
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs qemu-user, and the build that tests/run makes"]
fn the_arm_build_asks_a_whole_form() {
    // Without a sysroot, qemu can run only a static binary.
    let home = Home::new();
    home.write("form.json", storage().to_string());
    let mut command = home.command("qemu-aarch64", &[SMALL_ARM, "ask", "form.json"]);
    let mut term = Term::start(&home, &mut command, Pty::new(80, 24));
    term.sees("Which database?")
        .press(&[DOWN])
        .sees("❯ 2 ○ PostgreSQL");
    term.press(&[ENTER])
        .sees("Which tables?")
        .press(&[" ", DOWN, DOWN, " ", TAB]);
    term.sees("Name it")
        .resize(50, 20)
        .sees(&format!("\n {}\n", "─".repeat(48)));
    term.press(&["größe界", ENTER]).sees("Submit");
    let ended = term.press(&[ENTER]).finish();
    assert_eq!(ended.outcome(), (0, "submitted"));
    assert_eq!(
        ended.answers(),
        json!([["PostgreSQL"], ["users", "logs"], ["größe界"]])
    );
    assert!(home.run(&["log"], "").stdout.contains("größe界"));
}
