//! The first-boot wizard of the manual, in busybox's shell, on a serial line that is not its controlling terminal.

use std::os::unix::fs::symlink;

use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};

use crate::harness::*;

const SPEED: u32 = 9600;

fn wizard() -> &'static str {
    let page = include_str!("../../docs/scripts.md");
    let script = &page[page.find("#!/bin/sh").unwrap()..];
    &script[..script.find("```").unwrap()]
}

/// A device on which asktty is the only program beside the shell.
fn device() -> Home {
    let home = Home::new().env("TERM", "vt100").env("LANG", "C");
    home.write("first-boot", wizard());
    std::fs::create_dir(home.path("bin")).unwrap();
    symlink(BINARY, home.path("bin/asktty")).unwrap();
    home
}

fn boot(home: &Home, arguments: &str) -> Term {
    let pty = Pty::new(80, 24);
    let mut modes = tcgetattr(&pty.slave).unwrap();
    modes.set_speed(SPEED).unwrap();
    tcsetattr(&pty.slave, OptionalActions::Now, &modes).unwrap();
    // A function comes before busybox's own `chpasswd`, which would change this machine's password.
    let line = format!(
        "PATH=$HOME/bin; chpasswd() {{ read -r line; echo \"$line\" >shadow; }}; set -- {arguments}; . ./first-boot 2>&0"
    );
    let mut command = home.command("busybox", &["sh", "-c", &line]);
    command.stdin(pty.slave.try_clone().unwrap());
    let mut term = Term::start_detached(home, &mut command, pty);
    term.bits_per_second = Some(SPEED);
    term
}

#[test]
#[ignore = "needs busybox"]
fn attended() {
    let home = device();
    let mut term = boot(&home, "");
    term.sees("Host name?").sees("router");
    assert!(rustix::termios::tcgetsid(&term.pty().master).is_err());
    term.press(&["2", ENTER]).sees("static");
    term.press(&[DOWN, ENTER]).sees("Which address?");
    term.press(&["10.0.0.300/24", ENTER, ctrl('u'), "10.0.0.3/24", ENTER]);
    term.sees("Asia/Tokyo")
        .press(&["b", "e", "r"])
        .sees_no("Asia/Tokyo");
    term.press(&[ENTER]).sees("Submit").press(&[ENTER]);
    term.sees("Password for root?")
        .press(&["it's $ecret", ENTER]);
    term.sees("Once more").press(&["it's $ecret", ENTER]);
    term.sees("Set up router2 now?").sees("No").press(&[ENTER]);
    assert_eq!(term.finish().status, 0);
    assert_eq!(
        home.read("first-boot.conf"),
        "name=router2\nmode=static\naddress=10.0.0.3/24\nzone=Europe/Berlin\n"
    );
    assert_eq!(home.read("shadow"), "root:it's $ecret\n");
    assert!(term.raw.is_ascii());
    assert!(!String::from_utf8_lossy(&term.raw).contains("$ecret"));
}

#[test]
#[ignore = "needs busybox"]
fn a_cancel_stops_it_before_anything_is_changed() {
    let home = device();
    let mut term = boot(&home, "");
    term.sees("Host name?").press(&[ctrl('c')]);
    assert_eq!(term.finish().status, 130);
    assert!(!home.path("first-boot.conf").exists());
}

#[test]
#[ignore = "needs busybox"]
fn unattended() {
    let home = device().env("ROOT_PASSWORD", "from the factory");
    home.write("site.json", r#"{"mode": "static", "zone": "UTC"}"#);
    let mut term = boot(&home, "site.json");
    assert_eq!(term.finish().status, 2);
    term.sees("\"address\" has no answer");

    home.write("site.json", r#"{"zone": "UTC"}"#);
    let mut term = boot(&home, "site.json");
    assert_eq!(term.finish().status, 0);
    assert_eq!(term.raw, b"");
    assert_eq!(
        home.read("first-boot.conf"),
        "name=router\nmode=dhcp\naddress=\nzone=UTC\n"
    );
    assert_eq!(home.read("shadow"), "root:from the factory\n");
}
