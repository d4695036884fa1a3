//! The real whiptail and ours get the same arguments and keys, and must give the same output and status.

use fastrand::Rng;

use crate::harness::*;

const REAL: &str = "/usr/bin/whiptail";
const F12: &str = "\x1b[24~";
const SEEDS_PER_TEST: u64 = 40;

/// Arrows are as a terminal sends them in the mode that whiptail sets.
const KEYS: &[&str] = &[
    "\x1bOA", "\x1bOB", "\x1bOB", "\x1bOB", "\x1bOC", "\x1bOD", "\x1bOH", "\x1b[4~", PAGE_UP,
    PAGE_DOWN, PAGE_DOWN, "\x1b[3~", TAB, BACK_TAB, BACKSPACE, " ", " ", "a", "A", "b", "s", "y",
    "n", "q", "j", "1", "é", "\x01", "\x02", "\x03", "\x04", "\x05", "\x06", "\x08", "\x0b",
    "\x0e", "\x10", "\x15", "\x16", "\x17",
];
const TAGS: &[&str] = &[
    "alpha",
    "Apple",
    "b b",
    "beta",
    "sda",
    "1 System",
    "2",
    "say \"hi\"",
    "äpfel",
    "$x",
    "",
    "n",
];
const STATUSES: &[&str] = &["on", "ON", "1", "yes", "off", "OFF", "0", "", "true"];

fn pick(rng: &mut Rng, words: &[&str]) -> String {
    (*rng.choice(words).unwrap()).to_owned()
}

fn random_flags(rng: &mut Rng) -> Vec<Vec<String>> {
    let default_item = pick(rng, TAGS);
    let flags: [&[&str]; 14] = [
        &["--title", "-A title-"],
        &["--backtitle=Setup"],
        &["--nocancel"],
        &["--defaultno"],
        &["--default-item", &default_item],
        &["--noitem"],
        &["--notags"],
        &["--separate-output"],
        &["--scrolltext"],
        &["--fb"],
        &["--topleft"],
        &["--clear"],
        &["--ok-button", "Select", "--cancel-button", "Back"],
        &["--yes-button", "Go", "--no-button", "Stay"],
    ];
    let chosen = flags.iter().filter(|_| rng.u8(..5) == 0);
    chosen
        .map(|flag| flag.iter().map(|word| (*word).to_owned()).collect())
        .collect()
}

fn random_arguments(rng: &mut Rng, boxes: &[&str]) -> Vec<String> {
    let name = pick(rng, boxes);
    let is_list = ["--menu", "--checklist", "--radiolist"].contains(&name.as_str());
    let flags = random_flags(rng);
    let lines = if is_list || rng.bool() {
        rng.usize(1..4)
    } else {
        rng.usize(12..22)
    };
    let mut words = vec![match name.as_str() {
        "--textbox" => "text".to_owned(),
        _ => "A line of text\\n".repeat(lines),
    }];
    words.extend([
        pick(rng, &["0", "20", "22", ""]),
        pick(rng, &["0", "60", "78"]),
    ]);
    if is_list {
        words.push(pick(rng, &["0", "3", "6", "10"]));
        let has_items = name == "--menu" || !flags.iter().any(|flag| flag[0] == "--noitem");
        let marked = rng.usize(..12);
        for number in 0..rng.usize(1..25) {
            words.push(pick(rng, TAGS));
            if has_items {
                words.push(pick(rng, &["first disk", "Backup", "a", "Some more"]));
            }
            // Of several marks in a radiolist, whiptail's Space takes only one away.
            match name.as_str() {
                "--menu" => {}
                "--radiolist" if number != marked => words.push("off".to_owned()),
                _ => words.push(pick(rng, STATUSES)),
            }
        }
    } else if rng.bool() {
        words.push(pick(rng, &["router", "a b", "né"]));
    }
    let mut parts: Vec<Vec<String>> = words.into_iter().map(|word| vec![word]).collect();
    for flag in flags.into_iter().chain([vec![name]]) {
        parts.insert(rng.usize(..=parts.len()), flag);
    }
    parts.concat()
}

fn random_keys(rng: &mut Rng) -> Vec<&'static str> {
    let count = rng.usize(..12);
    let mut keys: Vec<&str> = (0..count).map(|_| *rng.choice(KEYS).unwrap()).collect();
    let endings: [&[&str]; 5] = [
        &[ENTER, F12],
        &[ENTER, F12],
        &[TAB, ENTER, F12],
        &[F12],
        &["\x1b"],
    ];
    keys.extend(rng.choice(endings).unwrap());
    keys
}

/// The status, and what a script would have read.
fn outcome(program: &[&str], arguments: &[&str], keys: &[&str]) -> (i32, String) {
    let home = Home::new();
    home.write(
        "text",
        "A line of a file\n".repeat(17 + arguments.len() % 5),
    );
    let script = ["-c", "exec \"$@\" </dev/tty >/dev/tty", "sh"];
    let mut command = home.command("/bin/sh", &[&script, program, arguments].concat());
    let mut term = Term::start(&home, &mut command, Pty::new(80, 24));
    term.wait_until("a box", |term| !term.text().is_empty() || term.has_ended());
    let ended = term.press(keys).ended();
    (ended.status, ended.stderr)
}

fn compare_at_random(first_seed: u64, boxes: &[&str]) {
    let count =
        std::env::var("WHIPTAIL_SEEDS").map_or(SEEDS_PER_TEST, |count| count.parse().unwrap());
    for seed in first_seed..first_seed + count {
        let mut rng = Rng::with_seed(seed);
        let arguments = random_arguments(&mut rng, boxes);
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let keys = random_keys(&mut rng);
        assert_eq!(
            outcome(&[BINARY, "whiptail"], &arguments, &keys),
            outcome(&[REAL], &arguments, &keys),
            "seed {seed}: {arguments:?} with {keys:?}"
        );
    }
}

#[test]
#[ignore = "needs whiptail"]
fn menus_answer_alike() {
    compare_at_random(0, &["--menu"]);
}

#[test]
#[ignore = "needs whiptail"]
fn checklists_and_radiolists_answer_alike() {
    compare_at_random(10_000, &["--checklist", "--radiolist"]);
}

#[test]
#[ignore = "needs whiptail"]
fn fields_answer_alike() {
    compare_at_random(20_000, &["--inputbox", "--passwordbox"]);
}

#[test]
#[ignore = "needs whiptail"]
fn boxes_with_only_buttons_answer_alike() {
    compare_at_random(30_000, &["--yesno", "--yesno", "--msgbox", "--textbox"]);
}

#[test]
#[ignore = "needs whiptail"]
fn odd_command_lines_end_alike() {
    let lines: [&[&str]; 24] = [
        &[],
        &["--version"],
        &["-v"],
        &["--help"],
        &["-h"],
        &["--bogus", "--msgbox", "a", "8", "40"],
        &["--msgbox", "-dash", "8", "40"],
        &["--msgbox", "--", "-dash", "8", "40"],
        &["--msgbox", "--", "a", "-1", "-1"],
        &["--msgbox", "-", "8", "40", "more", "words"],
        &["--msgbox", "a", "8"],
        &["--msgbox", "a", "8", "wide"],
        &["--msgbox", "a", " 8", "+40"],
        &["--msgbox", "--yesno", "a", "8", "40"],
        &["--msgbox", "--msgbox", "a", "8", "40"],
        &["--msgbox", "a", "8", "40", "--title"],
        &[
            "--title", "--", "--title", "b", "--clear", "--clear", "--msgbox", "a", "8", "40",
        ],
        &["--output-fd", "x", "--msgbox", "a", "8", "40"],
        &["--output-fd", "9", "--msgbox", "a", "8", "40"],
        &["--textbox", "missing", "8", "40"],
        &["--menu", "a", "12", "40", "3"],
        &["--menu", "a", "12", "40", "3", "tag"],
        &["--checklist", "a", "12", "40", "3", "tag", "item"],
        &["--infobox", "a", "8", "40"],
    ];
    for arguments in lines {
        let (ours, _) = outcome(&[BINARY, "whiptail"], arguments, &[ENTER]);
        let (real, _) = outcome(&[REAL], arguments, &[ENTER]);
        assert_eq!(ours, real, "{arguments:?}");
    }
}
