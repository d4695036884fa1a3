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

const FAR_QUERY: &str = "\x1b[1;8H\x1b[6n";

fn far_queries(term: &Term) -> usize {
    String::from_utf8_lossy(&term.raw)
        .matches(FAR_QUERY)
        .count()
}

/// The pane was opened before the remote login, and has no variable that tells of it.
fn attach_over_ssh(home: &Home) -> (Tmux, Term) {
    let tmux = Tmux::start(home, "seq -f 'option %g' 9999 | asktty choose Which?");
    tmux.sees("1/9999");
    let socket = tmux.socket();
    let mut term = on_device(
        home,
        &format!("SSH_CONNECTION=remote exec tmux -S {socket} attach"),
    );
    term.sees("1/9999");
    (tmux, term)
}

#[test]
#[ignore = "needs tmux"]
fn a_held_key_measures_the_link_behind_tmux_and_the_replies_are_no_keys() {
    let home = Home::new();
    let (tmux, mut term) = attach_over_ssh(&home);
    let mut place = 1;
    eventually("both queries", || {
        term.press(&[DOWN]).idle_for(Duration::from_millis(10));
        place += 1;
        (far_queries(&term) == 2).then_some(())
    });
    let answer = format!("\noption {place}");
    term.press(&[ENTER]).sees(&answer).press(&["next", ENTER]);
    tmux.sees(&format!("{answer}\nnext\nnext"));
}

#[test]
#[ignore = "needs tmux"]
fn no_query_goes_past_tmux_while_another_pane_has_the_keyboard() {
    let home = Home::new();
    let (tmux, mut term) = attach_over_ssh(&home);
    tmux.run(&["split-window", "-l", "2", "cat"]);
    for _ in 0..30 {
        tmux.keys(&["-t", "%0", "Down", "Down", "Down"]);
    }
    term.sees("91/9999");
    assert_eq!(far_queries(&term), 0);
}
