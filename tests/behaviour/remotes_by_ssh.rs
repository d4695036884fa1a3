//! `inbox --ssh`, over a real ssh to sshds of the test's own on loopback.

use std::path::Path;
use std::time::Duration;

use crate::harness::*;
use crate::queue::ask_as;
use crate::remotes::{FORM_IS_OPEN, say, stand_in};
use crate::ssh::BYTES_A_SECOND;
use crate::sshd::{Sshd, Way, make_client};

fn machine(passphrase: &str) -> (Home, Sshd) {
    let home = Home::new();
    let sshd = Sshd::start(&home.path(""), BINARY, passphrase);
    (home, sshd)
}

/// A home whose `ssh` knows these hosts.
pub fn laptop(hosts: &[(&str, &Sshd)]) -> Home {
    let home = Home::new();
    make_client(&home.path("bin"), hosts);
    let path = format!(
        "{}:{}:/usr/bin:/bin",
        home.path("bin").display(),
        Path::new(BINARY).parent().unwrap().display()
    );
    home.env("PATH", path)
}

#[test]
#[ignore = "needs ssh and sshd"]
fn two_slow_remotes_and_this_machine_share_one_queue() {
    let (build, build_sshd) = machine("");
    let (gpu, gpu_sshd) = machine("");
    let near = laptop(&[("build", &build_sshd), ("gpu", &gpu_sshd)]);
    let mut term = near.start(&["inbox", "--ssh", "build", "--ssh", "gpu"], "");
    term.sees("● build  connected").sees("● gpu  connected");
    for sshd in [&build_sshd, &gpu_sshd] {
        let mut line = sshd.line();
        line.rate = Some(BYTES_A_SECOND);
        line.round_trip = Duration::from_millis(600);
    }
    let mut first = ask_as(&build, "claude", &[], &storage());
    term.sees(FORM_IS_OPEN).sees("build: claude asks");
    let mut second = ask_as(&gpu, "codex", &[], &colours());
    term.sees("1 more waits");
    let mut third = ask_as(&near, "pi", &[], &say("Here?"));
    term.sees("2 more wait").press(&[UNLOCK, "1", ctrl('x')]);
    term.sees("3 forms wait")
        .sees("gpu: codex asks")
        .sees("❯ 2 Which colour?")
        .press(&[ENTER]);
    term.sees("Red").press(&[UNLOCK, "2"]);
    term.sees("Here?\n")
        .sees("accept")
        .press(&[UNLOCK, "yes", ENTER]);
    term.sees("✓ Which colour? Green").sees("1 form waits");
    term.press(&[ENTER]).sees("Which tables?");
    term.press(&[UNLOCK, "3", TAB, "shop", ENTER, ENTER])
        .sees("✓ Name: shop");
    assert_eq!(
        first.ended().answers(),
        json!([["sqlite"], ["logs"], ["shop"]])
    );
    assert_eq!(second.ended().answers(), json!([["Green"]]));
    assert_eq!(third.ended().answers(), json!([["yes"]]));
    assert!(!gpu.contents(".local").contains("shop"));
}

#[test]
#[ignore = "needs ssh and sshd"]
fn keys_need_no_link_and_one_that_dies_without_a_word_is_replaced() {
    let (far, sshd) = machine("");
    let mut asker = ask_as(&far, "claude", &[], &storage());
    let mut term = laptop(&[("far", &sshd)]).start(&["inbox", "--ssh", "far"], "");
    term.sees("SQLite");
    sshd.line().is_stalled = true;
    term.press(&[UNLOCK, "2"]).sees("Which tables?");
    term.press(&["1", TAB, "shop"]).sees("shop");
    term.sees("far (reconnecting)");
    sshd.line().is_stalled = false;
    term.press(&[ENTER, ENTER]).sees("✓ Name: shop");
    assert_eq!(
        asker.ended().answers(),
        json!([["PostgreSQL"], ["users"], ["shop"]])
    );
}

#[test]
#[ignore = "needs ssh and sshd"]
fn no_answer_is_lost_or_doubled_wherever_the_link_is_cut() {
    const ROUNDS: usize = 16;
    let (far, sshd) = machine("");
    let near = laptop(&[("far", &sshd)]).size(80, 60);
    let mut term = near.start(&["inbox", "--ssh", "far"], "");
    let mut random = fastrand::Rng::with_seed(7);
    for round in 0..ROUNDS {
        let flags: &[&str] = if round % 2 == 0 { &[] } else { &["--no-store"] };
        let way = [Way::There, Way::Back][round / 2 % 2];
        let stage_of_cut = round / 4;
        let bytes = random.usize(..100);
        let cut_at = |stage| {
            if stage == stage_of_cut.min(2) {
                sshd.line().cut_after = Some((way, bytes));
            }
        };
        term.sees("● far  connected");
        cut_at(0);
        let mut asker = ask_as(&far, "a", flags, &say(&format!("Round {round}?")));
        term.sees(FORM_IS_OPEN);
        cut_at(1);
        term.press(&[UNLOCK, "one", " two"]);
        if flags.is_empty() {
            let saved = r#""own":"one two""#;
            term.wait_until(saved, |_| far.contents(".local").contains(saved));
        }
        cut_at(2);
        term.press(&[ENTER]);
        term.sees(&format!("✓ Round {round}? one two"));
        assert_eq!(asker.ended().answers(), json!([["one two"]]));
        sshd.line().cut_after = None;
    }
    assert_eq!(term.text().matches('✓').count(), ROUNDS);
    assert!(far.read("sshd.log").matches("Accepted").count() > ROUNDS / 2);
}

#[test]
#[ignore = "needs ssh and sshd"]
fn a_login_gets_the_terminal_at_first_and_later_only_when_the_person_says() {
    let (far, sshd) = machine("open sesame");
    far.write("banner", "Authorised use only\n");
    let near = laptop(&[("far", &sshd)]);
    let mut term = near.start(&["inbox", "--ssh", "far"], "");
    term.sees("Connecting to far")
        .sees("Authorised use only")
        .sees("Enter passphrase")
        .press(&["open sesame\r"])
        .sees("● far  connected");
    let mut asker = ask_as(&far, "claude", &[], &say("Say?"));
    term.sees(FORM_IS_OPEN);
    sshd.line().cut_after = Some((Way::There, 0));
    term.press(&[UNLOCK, "hello"])
        .sees("far (needs your login)")
        .press(&[" there", ENTER])
        .sees("enter connect now");
    let prompts = |term: &mut Term| term.text().matches("Enter passphrase").count();
    assert_eq!(prompts(&mut term), 1);

    term.press(&[ENTER])
        .wait_until("a prompt", |term| prompts(term) == 2);
    term.press(&[ctrl('c')]).sees("needs your login");
    term.press(&[ENTER])
        .wait_until("a prompt", |term| prompts(term) == 3);
    term.press(&["open sesame\r"]).sees("✓ Say? hello there");
    assert_eq!(asker.ended().answers(), json!([["hello there"]]));
}

#[test]
#[ignore = "needs ssh and sshd"]
fn a_far_side_that_sends_nonsense_leaves_the_other_at_work() {
    let (sound, sound_sshd) = machine("");
    let (odd, odd_sshd) = machine("");
    stand_in(&odd, "\u{1b}[2J{{{", "");
    let near = laptop(&[("sound", &sound_sshd), ("odd", &odd_sshd)]);
    let command = "ssh odd 'cd; sh stand-in'";
    let mut term = near.start(&["inbox", "--ssh", "sound", "--remote", command], "");
    term.sees("What it sent makes no sense");
    let mut asker = ask_as(&sound, "claude", &[], &colours());
    term.sees("Red")
        .press(&[UNLOCK, "3"])
        .sees("✓ Which colour? Blue");
    assert_eq!(asker.ended().answers(), json!([["Blue"]]));

    let ended = near.run(&["doctor", "--ssh", "sound"], "");
    assert!(ended.stdout.contains("sound: asktty"), "{ended:?}");
}

/// Adds settings for all hosts to the laptop's `ssh`.
fn configure(near: &Home, settings: &str) {
    let hosts = near.read("bin/ssh_config");
    near.write("bin/ssh_config", format!("{settings}\n{hosts}"));
}

#[test]
#[ignore = "needs ssh and sshd"]
fn the_link_never_becomes_a_master_and_gets_past_a_dead_one() {
    let (far, sshd) = machine("");
    let near = laptop(&[("far", &sshd)]);
    let socket = near.path("master");
    configure(
        &near,
        &format!("ControlMaster auto\nControlPath {}", socket.display()),
    );
    let mut term = near.start(&["inbox", "--ssh", "far"], "");
    term.sees("● far  connected");
    assert!(!socket.exists());
    term.press(&[ctrl('c')]).finish();

    let master = Background(
        near.detached(near.path("bin/ssh"), &["-N", "far"])
            .spawn()
            .unwrap(),
    );
    eventually("the master", || socket.exists().then_some(()));
    master.signal(rustix::process::Signal::STOP);
    let mut asker = ask_as(&far, "claude", &[], &colours());
    let mut term = near.start(&["inbox", "--ssh", "far"], "");
    term.sees("Red").press(&[UNLOCK, "2"]);
    assert_eq!(asker.ended().answers(), json!([["Green"]]));
}

#[test]
#[ignore = "needs ssh and sshd"]
fn too_many_authentication_failures_wait_for_the_person() {
    let (far, sshd) = machine("");
    far.write("sshd_config", far.read("sshd_config") + "MaxAuthTries 1\n");
    let accepted = far.read("user_key.pub");
    let near = laptop(&[("far", &sshd)]).size(160, 24);
    // ssh offers this key first, and the server doesn't know it.
    configure(
        &near,
        &format!("IdentityFile {}", far.path("host_key").display()),
    );
    let mut term = near.start(&["inbox", "--ssh", "far"], "");
    term.sees("needs your login")
        .sees("Too many authentication failures");
    let attempts = || far.read("sshd.log").matches("Disconnecting").count();
    // One attempt is made unasked, and one with the terminal.
    term.wait_until("both attempts", |_| attempts() == 2);
    term.idle_for(Duration::from_secs(3));
    assert_eq!(attempts(), 2);

    far.write("user_key.pub", accepted + &far.read("host_key.pub"));
    term.sees("enter connect now")
        .press(&[ENTER])
        .sees("● far  connected");
}

#[test]
#[ignore = "needs ssh and sshd"]
fn asktty_is_found_in_a_folder_of_homebrew() {
    let far = Home::new();
    let sshd = Sshd::start(&far.path(""), "/nowhere/asktty", "");
    std::fs::create_dir_all(far.path(".linuxbrew/bin")).unwrap();
    std::os::unix::fs::symlink(BINARY, far.path(".linuxbrew/bin/asktty")).unwrap();
    let ended = laptop(&[("far", &sshd)]).run(&["doctor", "--ssh", "far"], "");
    let found = format!("far: asktty {}, open forms: 0", env!("CARGO_PKG_VERSION"));
    assert!(ended.stdout.contains(&found), "{ended:?}");
}
