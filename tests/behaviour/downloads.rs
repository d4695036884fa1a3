//! What `.ci/release` has built, installed as a user would. Only `tests/downloads` runs these.

use std::path::Path;

use crate::harness::*;
use crate::install_by_ssh::Machines;

const DIST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/dist");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Runs a shell line that has to succeed, and returns what it has printed.
#[track_caller]
fn run(home: &Home, line: &str) -> String {
    let mut command = home.command("sh", &["-ec", line]);
    let output = command
        .env("DIST", DIST)
        .env("VERSION", VERSION)
        .output()
        .unwrap();
    let ended = Ended::new(output.status, output.stdout, &output.stderr);
    assert_eq!(ended.status, 0, "{ended:?}");
    ended.stdout
}

/// Returns the folder that it makes.
fn unpack(home: &Home, platform: &str) -> String {
    let name = format!("asktty-{VERSION}-{platform}");
    run(home, &format!(r#"tar -xf "$DIST/{name}.tar.gz""#));
    name
}

/// A home whose PATH has only this folder, and so neither Rust nor Node.
fn with_only(home: &Home, folder: &str) -> Home {
    home.clone().env("PATH", home.path(folder))
}

#[track_caller]
fn runs_the_demo(home: &Home, command: &str) {
    let mut term = home.shell(&format!("{command} demo >result"));
    term.sees("keys").press(&[BACK_TAB, ENTER]);
    assert_eq!(term.finish().status, 1);
    assert!(home.read("result").contains("needs_discussion"));
}

#[test]
#[ignore = "needs .ci/release"]
fn every_download_has_its_checksum() {
    let home = Home::new();
    let checked = run(&home, r#"cd "$DIST"; sha256sum --check SHA256SUMS"#);
    let files = Path::new(DIST).read_dir().unwrap();
    assert_eq!(checked.lines().count() + 1, files.count());
}

#[test]
#[ignore = "needs .ci/release"]
fn the_x86_64_archives_run_the_demo() {
    for platform in ["linux-x86_64", "linux-x86_64-small"] {
        let home = Home::new();
        let folder = unpack(&home, platform);
        runs_the_demo(&with_only(&home, &folder), "asktty");
        for (file, words) in [
            ("asktty.1", ".TH asktty 1"),
            ("completions/asktty.bash", "complete -F _asktty"),
            ("completions/asktty.fish", "complete -c asktty"),
            ("completions/_asktty", "#compdef asktty"),
            ("LICENSE-APACHE", "Apache License"),
            ("LICENSE-MIT", "Permission is hereby granted"),
            ("NOTICES", "Bundled syntax"),
        ] {
            assert!(
                home.read(&format!("{folder}/{file}")).contains(words),
                "{file}"
            );
        }
    }
}

#[test]
#[ignore = "needs .ci/release and qemu-user"]
fn the_arm_archives_run_the_demo_under_qemu() {
    for platform in ["linux-aarch64", "linux-aarch64-small"] {
        let home = Home::new();
        let folder = unpack(&home, platform);
        runs_the_demo(&home, &format!("qemu-aarch64 {folder}/asktty"));
    }
}

#[test]
#[ignore = "needs .ci/release and dpkg"]
fn the_deb_installs_and_runs_the_demo() {
    let home = Home::new();
    let line = r#"mkdir root; dpkg --root="$PWD/root" --log=log --force-not-root --install "$DIST"/asktty_*_amd64.deb"#;
    run(&home, line);
    runs_the_demo(&with_only(&home, "root/usr/bin"), "asktty");
    let page = run(&home, "zcat root/usr/share/man/man1/asktty.1.gz");
    assert!(page.contains(".TH asktty 1"));
}

#[test]
#[ignore = "needs .ci/release and npm"]
fn the_npm_command_runs_the_demo_without_node_and_agents_get_the_binary() {
    let home = Home::new();
    let packages = r#""$DIST/asktty-$VERSION.tgz" "$DIST/asktty-linux-x64-$VERSION.tgz""#;
    run(
        &home,
        &format!("npm install --global --prefix npm --offline --ignore-scripts {packages}"),
    );
    let user = with_only(&home, "npm/bin");
    runs_the_demo(&user, "asktty");
    assert_eq!(user.shell("asktty install pi").finish().status, 0);
    let binary = home.path("npm/lib/node_modules/asktty-linux-x64/asktty");
    let installed = home.read(".pi/agent/extensions/asktty/installed.json");
    assert!(installed.contains(binary.to_str().unwrap()), "{installed}");
}

#[test]
#[ignore = "needs .ci/release, ssh and sshd"]
fn the_x86_64_archive_installs_on_a_server() {
    let machines = Machines::new();
    let folder = unpack(&machines.near, "linux-x86_64");
    let binary = machines.near.path(&folder).join("asktty");
    let archive = format!("{DIST}/{folder}.tar.gz");
    let ended = machines.install(&binary, &["--from", &archive]);
    assert_eq!(ended.status, 0, "{ended:?}");
    assert!(machines.has_installed(binary));
}
