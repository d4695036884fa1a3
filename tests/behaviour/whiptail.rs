//! whiptail's boxes: how they look, what they leave behind, and what they add to the real one.

use rustix::process::Signal;

use crate::harness::*;

const DISKS: [&str; 6] = [
    "sda",
    "The SSD",
    "sdb",
    "A stick",
    "nvme0n1",
    "The fast one",
];

fn open(home: &Home, arguments: &[&[&str]]) -> Term {
    let mut term = home.start(&[&["whiptail"], &arguments.concat()[..]].concat(), "");
    term.wait_until("a box", |term| !term.text().is_empty());
    term
}

fn answer(term: &mut Term, keys: &[&str]) -> (i32, String) {
    let ended = term.press(keys).finish();
    assert_eq!(ended.stdout, "");
    (ended.status, ended.stderr)
}

fn zones(with_status: bool) -> Vec<String> {
    let names = numbered("zone", 40)
        .into_iter()
        .chain(["Europe/Berlin".to_owned()]);
    let entry = |name| [name, "A zone".to_owned(), "off".to_owned()];
    let width = 2 + usize::from(with_status);
    names
        .flat_map(|name| entry(name).into_iter().take(width))
        .collect()
}

fn words(owned: &[String]) -> Vec<&str> {
    owned.iter().map(String::as_str).collect()
}

#[test]
fn a_menu_has_its_titles_two_columns_and_the_scripts_buttons() {
    let flags = [
        "--backtitle",
        "Setup",
        "--title",
        "Disks",
        "--cancel-button",
        "Back",
    ];
    let menu = ["--menu", r"Which *one*?\nIt is `erased`.", "0", "0", "0"];
    let mut term = open(&Home::new(), &[&flags, &menu, &DISKS]);
    term.shows(&[
        " Setup",
        "  Disks",
        "",
        " Which *one*?",
        " It is `erased`.",
        "",
        " ❯ sda      The SSD",
        "   sdb      A stick",
        "   nvme0n1  The fast one",
        "",
        " <Ok>  <Back>",
    ]);
    assert_eq!(answer(&mut term, &["n", ENTER]), (0, "nvme0n1".into()));
    assert_eq!(term.text(), "");
    assert!(!term.raw.contains(&0x07));
    assert!(!term.home.path(".local").exists());
}

#[test]
fn boxes_that_fit_under_the_cursor_follow_each_other_without_a_change_of_screen() {
    let mut term = Home::new().shell(
        "echo Before; asktty whiptail --msgbox One 0 0; asktty whiptail --yesno Two 0 0; echo After",
    );
    term.sees("One").press(&[ENTER]).sees("Two");
    // A terminal that is slow to say where its cursor is, as under load, gets a screen of its own.
    let stayed = term.text().starts_with("Before");
    term.press(&[ENTER]).shows(&["Before", "After"]).finish();
    let switches = String::from_utf8_lossy(&term.raw).matches("?1049h").count();
    assert!(!stayed || switches < 2);
}

#[test]
fn a_full_screen_is_as_it_was_afterwards() {
    let mut term = Home::new().size(40, 10).shell(
        "seq 30; asktty whiptail --title T --yesno 'Go on?' 0 0; asktty whiptail --topleft --msgbox Done 0 0",
    );
    term.shows(&["", "", "   T", "", "  Go on?", "", "  <Yes>  <No>"]);
    term.press(&[ENTER]).shows(&[" Done", "", " <Ok>"]);
    term.press(&[ENTER]).finish();
    assert_eq!(term.text(), "22\n23\n24\n25\n26\n27\n28\n29\n30");
}

#[test]
fn an_infobox_stays_whole_however_small_the_screen() {
    let mut term = Home::new().size(12, 3).shell(
        r"asktty whiptail --title Wait --infobox 'Fetching the lists\nof packages' 3 5; echo Next",
    );
    term.finish();
    assert_eq!(
        term.screen.text_with_history(),
        "Wait\nFetching the\nlists\nof packages\nNext"
    );
}

#[test]
fn keys_that_are_typed_ahead_go_on_from_box_to_box() {
    let mut term = Home::new().shell(
        r#"ask() { asktty whiptail "$@" 3>&1 1>&2 2>&3; }
        disk=$(ask --menu Disk 0 0 0 sda one nvme two)
        name=$(ask --inputbox Name 0 0 pi)
        ask --yesno Sure 0 0
        echo "got $disk $name $?""#,
    );
    term.sees("nvme").pty().write(b"n\r-4\r\t\r");
    term.sees("got nvme pi-4 1").finish();
}

#[test]
fn keys_that_are_pressed_during_a_wait_answer_no_box() {
    for keys in ["\r", " ", "\x1b", "abc\r\r"] {
        let home = Home::new();
        let mut term = home.shell(
            "mkfifo work; asktty whiptail --gauge Copying 0 0 0 <work; asktty whiptail --yesno Reboot 0 0",
        );
        let work = home.path("work");
        let feed = eventually("the gauge", || {
            std::fs::File::options().write(true).open(&work).ok()
        });
        term.sees("Copying").pty().write(keys.as_bytes());
        drop(feed);
        term.sees("Reboot").sees("Early keys ignored");
        assert_eq!(term.press(&[TAB, ENTER]).finish().status, 1, "{keys:?}");
    }
}

#[test]
fn keys_behind_a_box_count_only_if_the_next_one_follows_within_a_second() {
    let mut term = Home::new().shell(
        "asktty whiptail --msgbox Starting 0 0; sleep 1; asktty whiptail --yesno Reboot 0 0",
    );
    term.sees("Starting").pty().write(b"\r\r");
    term.sees("Reboot").sees("Early keys ignored");
    assert_eq!(term.press(&[TAB, ENTER]).finish().status, 1);
}

#[test]
fn esc_twice_leaves_one_box() {
    let mut term =
        Home::new().shell("asktty whiptail --yesno First 0 0; asktty whiptail --yesno Second 0 0");
    term.sees("First").pty().write(b"\x1b\x1b");
    assert_eq!(term.sees("Second").press(&[ENTER]).finish().status, 0);
}

#[test]
fn an_empty_filter_marks_nothing() {
    let list = ["--radiolist", "Where?", "0", "0", "0"];
    let entries = ["/a", "A", "off", "/b", "B", "on"];
    let mut term = open(&Home::new(), &[&list, &entries]);
    assert_eq!(answer(&mut term, &["/", ENTER, ENTER]), (0, "/b".into()));
}

#[test]
fn an_infobox_without_a_terminal_prints_its_text() {
    let ended = Home::new().run(&["whiptail", "--infobox", "Working", "0", "0"], "");
    assert_eq!((ended.status, ended.stdout.as_str()), (0, "Working\n"));
    assert_eq!(ended.stderr, "");
}

#[test]
fn a_gauge_shows_that_its_text_is_cut() {
    let mut term = Home::new().size(20, 3).shell(
        "cat | asktty whiptail --gauge 'Fetching the lists of all the packages that there are' 0 0 50",
    );
    term.sees("50%").sees("…");
}

#[test]
fn a_gauge_follows_its_input_and_ends_with_it() {
    let home = Home::new().size(40, 8);
    let mut term = home.shell(
        "mkfifo feed; asktty whiptail --topleft --gauge Starting 6 30 10 <feed; echo ended $?",
    );
    eventually("the pipe", || home.path("feed").exists().then_some(()));
    let mut feed = std::fs::File::create(home.path("feed")).unwrap();
    let mut say = |text: &str| std::io::Write::write_all(&mut feed, text.as_bytes()).unwrap();
    term.shows(&[" Starting", "", " ███────────────────────────────  10%"]);
    say("Reading package lists\n50\n");
    term.shows(&[" Starting", "", " ███████████████────────────────  50%"]);
    say("XXX\n250\nNearly\\nthere\nXXX\n");
    term.shows(&[
        " Nearly",
        " there",
        "",
        " ███████████████████████████████ 100%",
    ]);
    drop(feed);
    term.shows(&["ended 0"]).finish();
}

#[test]
fn a_slash_filters_a_menu_and_esc_only_closes_the_filter() {
    let zones = zones(false);
    let mut term = open(
        &Home::new(),
        &[&["--menu", "Zone?", "20", "50", "5"], &words(&zones)],
    );
    term.sees("/ filter")
        .press(&["/", "qqq", ENTER])
        .sees("Nothing matches");
    term.press(&[ESC])
        .sees("❯ zone")
        .press(&["/", "berl"])
        .sees("❯ Europe/Berlin");
    assert_eq!(answer(&mut term, &[ENTER]), (0, "Europe/Berlin".into()));
}

#[test]
fn enter_in_a_filter_marks_its_match_and_a_second_one_is_ok() {
    let zones = zones(true);
    for (name, printed) in [
        ("--radiolist", "Europe/Berlin"),
        ("--checklist", "\"Europe/Berlin\""),
    ] {
        let mut term = open(
            &Home::new(),
            &[&[name, "Zone?", "20", "50", "5"], &words(&zones)],
        );
        term.press(&["/", "berl", ENTER]).sees("/ filter");
        assert_eq!(answer(&mut term, &[ENTER]), (0, printed.into()));
    }
}

#[test]
fn a_radiolist_with_several_marks_keeps_the_last() {
    let list = [
        "--noitem",
        "--radiolist",
        "Which?",
        "0",
        "0",
        "0",
        "a",
        "on",
        "b",
        "ON",
    ];
    let mut term = open(&Home::new(), &[&list]);
    term.sees("❯ ○ a\n   ● b");
    assert_eq!(answer(&mut term, &[" ", ENTER]), (0, "a".into()));
}

#[test]
fn all_of_a_box_can_be_read_on_a_tiny_screen() {
    let flags = [
        "--title",
        "A title that is far too long",
        "--backtitle",
        "Backtitle",
    ];
    let text = "The first line of it\\nand more\\nand more\\nand the last";
    let list = [
        "--menu",
        text,
        "5",
        "10",
        "1",
        "tag",
        "An item that takes five rows or more on this screen",
    ];
    let mut term = open(&Home::new().size(20, 6), &[&flags, &list]);
    term.shows(&[
        "A title that is far…",
        "The first line of it",
        "❯tag  An item that",
        "      takes five",
        "<Ok>  <Cancel>",
        "ctrl+r read        ↓",
    ]);
    term.press(&[ctrl('r')]).sees("too long");
    term.press(&[PAGE_DOWN]).sees("and the last");
    term.press(&[PAGE_DOWN]).sees("this screen");
    term.press(&[END]).sees("Backtitle");
    term.press(&[ENTER])
        .sees("<Ok>")
        .resize(1, 1)
        .resize(80, 24)
        .sees("on this screen");
    assert_eq!(answer(&mut term, &[ENTER]), (0, "tag".into()));
}

#[test]
fn a_short_list_is_shown_whole_where_whiptail_would_scroll_it() {
    let menu = ["--menu", "Which?", "0", "0", "0"];
    open(&Home::new().size(40, 10), &[&menu, &DISKS]).shows(&[
        " Which?",
        "",
        " ❯ sda      The SSD",
        "   sdb      A stick",
        "   nvme0n1  The fast one",
        "",
        " <Ok>  <Cancel>",
    ]);
}

#[test]
fn a_long_message_scrolls_without_being_asked_to() {
    let home = Home::new();
    home.write("log", numbered("line", 100).join("\n") + "\nThe \x1b[2Jend");
    let mut term = open(&home, &[&["--textbox", "log", "10", "40"]]);
    term.press(&[END]).sees("The end");
    assert_eq!(answer(&mut term, &[ENTER]), (0, String::new()));
}

#[test]
fn a_password_is_masked_and_a_paste_answers_nothing() {
    let home = Home::new().env("ASKTTY_LOG", "trace");
    let mut term = open(&home, &[&["--passwordbox", "Secret?", "8", "40"]]);
    term.press(&[&paste("hunter\r"), "2", LEFT])
        .sees("❯ •••••••\n");
    assert_eq!(answer(&mut term, &["-", ENTER]), (0, "hunter-2".into()));
    assert!(!String::from_utf8_lossy(&term.raw).contains("hunter"));
    assert!(home.read("trace").contains("hushed"));
}

#[test]
fn bytes_that_are_no_text_come_back_as_they_were() {
    let home = Home::new();
    let mut term = home.shell(
        r#"odd=$(printf 'caf\351')
        asktty whiptail --menu Tag 0 0 0 "$odd" item 2>got; asktty whiptail --inputbox Text 0 0 "$odd" 2>>got"#,
    );
    term.sees(r"caf\xE9  item")
        .press(&[ENTER])
        .sees("Text")
        .press(&["s", ENTER])
        .finish();
    assert_eq!(std::fs::read(home.path("got")).unwrap(), b"caf\xe9caf\xe9s");
}

#[test]
fn it_speaks_the_persons_language_and_keeps_warnings_off_stderr() {
    let home = Home::new()
        .env("LANG", "de_DE.UTF-8")
        .settings(json!({"colour": 1}));
    let mut term = open(&home, &[&["--inputbox", "Name?", "0", "0"]]);
    term.sees("<OK>  <Abbrechen>").sees("colour");
    assert_eq!(answer(&mut term, &["x", ENTER]), (0, "x".into()));
}

#[test]
fn esc_is_told_from_no_wherever_the_focus_is() {
    let question = ["--defaultno", "--yesno", "Erase it?", "0", "0"];
    let status_after = |key| answer(&mut open(&Home::new(), &[&question]), &[key]).0;
    assert_eq!(status_after(ESC), 255);
    assert_eq!(status_after(ENTER), 1);
}

#[test]
fn a_signal_is_no_answer() {
    let mut term = open(&Home::new(), &[&["--inputbox", "Name?", "0", "0", "pi"]]);
    assert_eq!(answer(term.signal(Signal::TERM), &[]), (143, String::new()));
}

#[test]
fn the_link_is_whiptail_to_a_script_until_it_is_uninstalled() {
    let home = Home::new();
    let run = |verb: &str, more: &[&str]| {
        home.run(&[&[verb, "whiptail", "--dir", "bin"], more].concat(), "")
    };
    assert!(
        run("install", &["--dry-run"])
            .stdout
            .starts_with("Would link bin/whiptail to ")
    );
    assert!(!home.path("bin").exists());
    assert!(run("install", &[]).stdout.contains("once bin is on PATH"));
    assert_eq!(run("install", &[]).stdout, "Nothing to change.\n");
    let mut term =
        home.shell("bin/whiptail --version; bin/whiptail --yesno Sure? 0 0; echo status $?");
    term.sees("<Yes>")
        .press(&[TAB, ENTER])
        .sees("whiptail (asktty)")
        .sees("status 1")
        .finish();
    assert_eq!(run("uninstall", &[]).stdout, "Removed bin/whiptail\n");
    assert!(!home.path("bin/whiptail").is_symlink());
}

#[test]
fn only_our_own_link_is_ever_replaced_or_removed() {
    let home = Home::new();
    home.write("file/whiptail", "the real one");
    for (folder, target) in [("other", "/bin/sh"), ("old", "/gone/asktty")] {
        std::fs::create_dir(home.path(folder)).unwrap();
        std::os::unix::fs::symlink(target, home.path(folder).join("whiptail")).unwrap();
    }
    for verb in ["install", "uninstall"] {
        for folder in ["file", "other"] {
            let ended = home.run(&[verb, "whiptail", "--dir", folder], "");
            assert_eq!(ended.status, 2);
            assert!(ended.stderr.contains("no link to asktty"), "{ended:?}");
        }
    }
    assert_eq!(home.read("file/whiptail"), "the real one");
    assert!(home.path("other/whiptail").exists());
    assert_eq!(
        home.run(&["install", "whiptail", "--dir", "old"], "")
            .status,
        0
    );
    assert!(home.path("old/whiptail").exists());
}
