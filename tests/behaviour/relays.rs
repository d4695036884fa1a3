//! Inside real tmux and GNU screen, and under real mosh on loopback.

use std::time::Duration;

use crate::harness::*;
use crate::mosh::MoshServer;
use crate::tmux_server::Tmux;

const COLLAPSE: &str = "\x1d";
const TALL_FORM: &str = "seq 101 120; asktty choose Which? $(seq 99)";

/// A multiplexer hands its terminal on to its server, so it needs the device itself and not /dev/tty.
fn on_device(home: &Home, line: &str) -> Term {
    let pty = Pty::new(home.size.0, home.size.1);
    let mut command = home.command("sh", &["-c", &format!("exec >&0 2>&0; {line}")]);
    command.stdin(pty.slave.try_clone().unwrap());
    Term::start(home, &mut command, pty)
}

#[test]
#[ignore = "needs mosh"]
fn under_mosh_collapsing_shows_the_earlier_lines() {
    let home = Home::new();
    let server = MoshServer::start(home.command("mosh-server", &[]), TALL_FORM);
    let mut term = home.shell(&server.client(server.port));
    term.sees("? keys").press(&[COLLAPSE]).sees_no("? keys");
    term.sees("113\n114\n115\n116\n117\n118\n119\n120\n");
    term.press(&[ctrl('c')]).ended();
}

#[test]
#[ignore = "needs GNU screen"]
fn in_gnu_screen_by_another_name_collapsing_shows_the_earlier_lines() {
    let home = Home::new();
    home.write("screenrc", "term xterm-256color\nautodetach off\n");
    let line = format!("SCREENDIR=~/screens exec screen -c screenrc sh -c '{TALL_FORM}'");
    let mut term = on_device(&home, &line);
    term.sees("? keys").press(&[COLLAPSE]).sees_no("? keys");
    term.sees("118\n119\n120\n");
    term.press(&[ctrl('c')]).ended();
}

/// The pane was opened before the remote login, and has no variable that tells of it.
#[test]
#[ignore = "needs tmux"]
fn a_tmux_that_was_attached_over_ssh_sends_little_for_a_held_key() {
    let home = Home::new();
    let tmux = Tmux::start(
        &home,
        "seq -f 'an option numbered %g' 999 | asktty choose Which?",
    );
    tmux.sees("1/999");
    let line = format!(
        "SSH_CONNECTION=remote exec tmux -S {} attach",
        tmux.socket()
    );
    let mut term = on_device(&home, &line);
    let before = term.sees("1/999").raw.len();
    for _ in 0..90 {
        term.press(&[DOWN]).idle_for(Duration::from_millis(10));
    }
    let sent = term.sees("91/999").raw.len() - before;
    assert!(sent < 5000, "{sent} bytes");
}
