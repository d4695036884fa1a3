//! `install --ssh`, over a real ssh to an sshd of the test's own on loopback.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::harness::*;
use crate::packaging::{SMALL, SMALL_ARM};
use crate::queue::ask_as;
use crate::remotes_by_ssh::laptop;
use crate::sshd::{Sshd, Way};

/// The tests' own binary, linked statically.
const STATIC: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/unoptimised/asktty");
const INSTALLED: &str = ".local/bin/asktty";

/// A server called `far` without asktty, and a laptop that can log in there.
pub struct Machines {
    pub near: Home,
    pub far: Home,
    sshd: Sshd,
}

impl Machines {
    pub fn new() -> Self {
        Self::with_passphrase("")
    }

    fn with_passphrase(passphrase: &str) -> Self {
        let far = Home::new();
        let absent = far.path("programs/asktty").display().to_string();
        let sshd = Sshd::start(&far.path(""), &absent, passphrase);
        let near = laptop(&[("far", &sshd)]);
        Self { near, far, sshd }
    }

    pub fn install(&self, program: impl AsRef<Path>, flags: &[&str]) -> Ended {
        let mut command = self.near.detached(program, &["install", "--ssh", "far"]);
        let output = command.args(flags).output().unwrap();
        Ended::new(output.status, output.stdout, &output.stderr)
    }

    /// Installs from an archive that holds this binary.
    fn install_from(&self, binary: &str) -> Ended {
        self.near.write("release/asktty", fs::read(binary).unwrap());
        let line = "tar -cf - release | gzip -1 >release.tar.gz";
        let mut pack = self.near.command("sh", &["-c", line]);
        assert!(pack.status().unwrap().success());
        self.install(BINARY, &["--from", "release.tar.gz"])
    }

    /// Puts a script first on the server's PATH.
    fn replace_program(&self, name: &str, line: &str) {
        let script = format!("#!/bin/sh\n{line}\n");
        let path = self.far.write(&format!("programs/{name}"), script);
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    pub fn has_installed(&self, binary: impl AsRef<Path>) -> bool {
        fs::read(self.far.path(INSTALLED)).unwrap() == fs::read(binary).unwrap()
    }

    fn count_of_programs(&self) -> usize {
        fs::read_dir(self.far.path(".local/bin")).unwrap().count()
    }

    #[track_caller]
    fn refuses_and_keeps_the_old(&self, words: &str, install: impl FnOnce() -> Ended) {
        self.far.write(INSTALLED, "the old one");
        let ended = install();
        assert!(ended.stderr.contains(words), "{ended:?}");
        assert_eq!((ended.status, ended.stdout.as_str()), (2, ""));
        eventually("the copy to go", || {
            (self.count_of_programs() == 1).then_some(())
        });
        assert_eq!(self.far.read(INSTALLED), "the old one");
    }
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn the_inbox_names_the_command_and_connects_once_that_has_run() {
    let machines = Machines::new();
    let mut term = machines.near.start(&["inbox", "--ssh", "far"], "");
    term.sees("asktty can't be started there. Install it with `asktty install --ssh far`.");
    let doctor = machines.near.run(&["doctor", "--ssh", "far"], "");
    assert!(doctor.stdout.contains("`asktty install --ssh far`"));

    let ended = machines.install(STATIC, &[]);
    let version = env!("CARGO_PKG_VERSION");
    let done = format!("asktty {version} is now in ~/.local/bin on far.\n");
    assert_eq!((ended.status, &ended.stdout), (0, &done), "{ended:?}");
    assert!(machines.has_installed(STATIC));

    term.press(&[ENTER]).sees("● far  connected");
    let mut asker = ask_as(&machines.far, "claude", &[], &colours());
    term.sees("Red").press(&[UNLOCK, "2"]);
    assert_eq!(asker.ended().answers(), json!([["Green"]]));
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_build_from_an_archive_replaces_the_old_one() {
    let machines = Machines::new();
    machines.far.write(INSTALLED, "the old one");
    let ended = machines.install_from(STATIC);
    assert_eq!(ended.status, 0, "{ended:?}");
    assert!(machines.has_installed(STATIC));
    assert_eq!(machines.count_of_programs(), 1);
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_passphrase_is_asked_for_once_and_the_words_are_the_persons() {
    let machines = Machines::with_passphrase("open sesame");
    let near = machines.near.clone().env("STATIC", STATIC);
    let mut term = near.shell(r#"LANG=de_DE.UTF-8 "$STATIC" install --ssh far"#);
    term.sees("passphrase").press(&["open sesame\r"]);
    term.sees("liegt jetzt auf far in ~/.local/bin.");
    assert_eq!(term.finish().status, 0);
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_build_for_another_processor_is_refused() {
    let machines = Machines::new();
    machines.refuses_and_keeps_the_old(
        "release.tar.gz is for Linux aarch64, and far runs Linux x86_64. Name an archive that fits with --from.",
        || machines.install_from(SMALL_ARM),
    );
    machines.replace_program("uname", "echo Linux aarch64");
    machines.refuses_and_keeps_the_old(
        "This program is for Linux x86_64, and far runs Linux aarch64.",
        || machines.install(STATIC, &[]),
    );
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_build_that_is_not_static_or_not_full_is_refused() {
    let machines = Machines::new();
    machines.refuses_and_keeps_the_old("This program is not a static build", || {
        machines.install(BINARY, &[])
    });
    machines.refuses_and_keeps_the_old("release.tar.gz is not a static build", || {
        machines.install_from("/bin/sh")
    });
    machines.refuses_and_keeps_the_old("release.tar.gz leaves out features", || {
        machines.install_from(SMALL)
    });
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_link_that_drops_half_way_leaves_the_old_one() {
    let machines = Machines::new();
    machines.sshd.line().cut_after = Some((Way::There, 1 << 20));
    machines.refuses_and_keeps_the_old("Installing on far has failed", || {
        machines.install(STATIC, &[])
    });
    assert!(machines.sshd.line().cut_after.is_none());
}

#[test]
#[ignore = "needs ssh, sshd, and the builds that tests/run makes"]
fn a_disk_that_takes_only_a_part_leaves_the_old_one() {
    let machines = Machines::new();
    machines.replace_program("cat", "trap '' XFSZ; ulimit -f 100; exec /bin/cat");
    machines.refuses_and_keeps_the_old("File too large", || machines.install(STATIC, &[]));
}

#[test]
fn a_wrong_archive_or_flag_is_named() {
    let home = Home::new();
    home.write("notes.txt", "no archive");
    let mut pack = home.command("tar", &["-czf", "notes.tar.gz", "notes.txt"]);
    assert!(pack.status().unwrap().success());
    for (flags, words) in [
        ("--ssh far --from absent", "absent: No such file"),
        (
            "--ssh far --from notes.txt",
            "notes.txt is not a .tar.gz archive with asktty in it",
        ),
        (
            "--ssh far --from notes.tar.gz",
            "notes.tar.gz is not a .tar.gz archive with asktty in it",
        ),
        ("--from notes.tar.gz", "--ssh <HOST>"),
        ("pi --from notes.tar.gz", "cannot be used with"),
        ("--ssh far --from absent --dry-run", "cannot be used with"),
        ("", "<AGENT>"),
    ] {
        let args: Vec<&str> = ["install"]
            .into_iter()
            .chain(flags.split_whitespace())
            .collect();
        let ended = home.run(&args, "");
        assert!(ended.stderr.contains(words), "{ended:?}");
        assert_eq!(ended.status, 2);
    }
}
