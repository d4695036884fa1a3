//! Over a real `ssh -t`, to an sshd of the test's own on loopback, through a relay that throttles the way back.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::Child;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::harness::*;

const BYTES_A_SECOND: f64 = 960.0;

fn relay(mut from: TcpStream, mut to: TcpStream, is_slow: Arc<AtomicBool>) {
    std::thread::spawn(move || {
        let mut piece = [0; 32];
        while let Ok(count @ 1..) = from.read(&mut piece) {
            if is_slow.load(Ordering::Relaxed) {
                std::thread::sleep(Duration::from_secs_f64(count as f64 / BYTES_A_SECOND));
            }
            if to.write_all(&piece[..count]).is_err() {
                break;
            }
        }
        drop(to.shutdown(Shutdown::Write));
    });
}

/// `ssh -t` on a pty, running a script at the other end. The flag slows the way back down.
fn connect(home: &Home, script: &str) -> (Term, Child, Arc<AtomicBool>) {
    let path = |name: &str| home.path(name).display().to_string();
    for key in ["host_key", "user_key"] {
        assert!(
            home.command("ssh-keygen", &["-q", "-t", "ed25519", "-N", "", "-f", key])
                .status()
                .unwrap()
                .success()
        );
    }
    let settings = format!(
        "HostKey {}\nAuthorizedKeysFile {}\nStrictModes no\nUsePAM no\nPidFile none\n",
        path("host_key"),
        path("user_key.pub")
    );
    home.write("sshd_config", settings);
    // As root, sshd insists on the empty folder that its package's service would have made.
    drop(std::fs::create_dir_all("/run/sshd"));
    let folder = std::path::Path::new(BINARY).parent().unwrap().display();
    home.write(
        "remote.sh",
        format!(
            "cd {0}; export HOME={0} LANG=C.UTF-8 PATH={folder}:$PATH; {script}",
            path("")
        ),
    );

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let (to_sshd, (sshd_end, _)) = (
        TcpStream::connect(address).unwrap(),
        listener.accept().unwrap(),
    );
    let sshd_program = String::from_utf8(
        home.command("sh", &["-c", "PATH=$PATH:/usr/sbin; command -v sshd"])
            .output()
            .unwrap()
            .stdout,
    )
    .unwrap();
    let mut sshd = home.command(
        sshd_program.trim(),
        &["-i", "-f", &path("sshd_config"), "-E", &path("sshd.log")],
    );
    let sshd = sshd
        .stdin(OwnedFd::from(sshd_end.try_clone().unwrap()))
        .stdout(OwnedFd::from(sshd_end))
        .spawn()
        .unwrap();
    let options = "-F none -i user_key -o BatchMode=yes -o StrictHostKeyChecking=no -o UserKnownHostsFile=known -o LogLevel=error";
    let term = home.shell(&format!(
        "ssh -t {options} -p {} 127.0.0.1 sh {}",
        address.port(),
        path("remote.sh")
    ));
    let (to_client, is_slow) = (
        listener.accept().unwrap().0,
        Arc::new(AtomicBool::new(false)),
    );
    for stream in [&to_client, &to_sshd] {
        stream.set_nodelay(true).unwrap();
    }
    relay(
        to_client.try_clone().unwrap(),
        to_sshd.try_clone().unwrap(),
        Arc::default(),
    );
    relay(to_sshd, to_client, is_slow.clone());
    (term, sshd, is_slow)
}

#[test]
#[ignore = "needs ssh and sshd"]
fn sshs_escape_works_while_a_dialog_is_open() {
    let home = Home::new();
    let (mut term, mut sshd, _) = connect(&home, "asktty choose --multi Which? a b");
    term.sees("Which?")
        .press(&[DOWN])
        .sees("❯ 2")
        .idle_for(Duration::from_millis(200));
    term.press(&[ENTER])
        .sees("[x] b")
        .idle_for(Duration::from_millis(200))
        .press(&["~", "."]);
    assert_eq!(term.ended().status, 255);
    sshd.wait().unwrap();
}

#[test]
#[ignore = "needs ssh and sshd"]
fn no_key_is_lost_and_no_reply_reaches_the_shell_on_a_slow_ssh_link() {
    let home = Home::new();
    let script = "echo connected; read go; seq 1000 | asktty choose Which? >chosen; echo ended; read rest; echo \"rest [$rest]\"";
    let (mut term, mut sshd, is_slow) = connect(&home, script);
    term.sees("connected");
    is_slow.store(true, Ordering::Relaxed);
    let before = term.press(&[ENTER]).sees("1/1000 ").raw.len();
    for _ in 0..90 {
        term.press(&[DOWN]).idle_for(Duration::from_millis(33));
    }
    term.sees("❯   91");
    let frames = String::from_utf8_lossy(&term.raw[before..])
        .matches("\x1b[5n")
        .count();
    assert!(frames < 70, "{frames} frames for 90 keys");
    term.press(&[DOWN, DOWN, ENTER])
        .sees("ended")
        .press(&[ENTER])
        .sees("rest []")
        .ended();
    assert_eq!(home.read("chosen"), "93\n");
    sshd.wait().unwrap();
}
