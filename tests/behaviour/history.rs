//! Counting open forms, picking from the log, and going back to a form whose asker has gone.

use rustix::process::Signal;

use crate::channel::reply;
use crate::harness::*;

/// Asks in a folder of the home, and answers over the channel.
fn decide(home: &Home, folder: &str, title: &str, colour: &str) {
    let mut form = colours();
    form["title"] = title.into();
    home.write(&format!("{folder}/form.json"), form.to_string());
    let mut ask = home.detached(BINARY, &["ask", "--via", "inbox", "form.json"]);
    let mut asker = Background(ask.current_dir(home.path(folder)).spawn().unwrap());
    home.run(&["answer", &home.open_ids(1)[0]], reply(colour));
    assert_eq!(asker.ended().status, 0);
}

#[test]
fn list_counts_the_open_forms() {
    let home = Home::new();
    assert_eq!(home.run(&["list", "--count"], "").stdout, "0\n");
    let _askers = [colours(), storage()]
        .map(|form| home.background(&["ask", "--via", "inbox"], form.to_string()));
    home.open_ids(2);
    assert_eq!(home.run(&["list", "--count"], "").stdout, "2\n");
}

#[test]
fn the_log_is_narrowed_by_folder_text_and_number() {
    let home = Home::new();
    decide(&home, "shop", "Tür", "Red");
    decide(&home, "shop/cart", "Button", "Green");
    decide(&home, "shopping", "Logo", "Red");
    let titles = |flags: &[&str]| -> Vec<String> {
        let mut log = home.command(BINARY, &[&["log"], flags].concat());
        let printed = log.current_dir(home.path("shop")).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        let heads = printed.lines().filter(|line| line.contains(" UTC  "));
        heads
            .map(|line| line.rsplit("  ").next().unwrap().to_owned())
            .collect()
    };
    assert_eq!(titles(&["--here"]), ["Tür", "Button"]);
    assert_eq!(titles(&["--limit", "2"]), ["Button", "Logo"]);
    assert_eq!(titles(&["--limit", "0"]), [""; 0]);
    assert_eq!(titles(&["--search", "TÜR"]), ["Tür"]);
    assert_eq!(titles(&["--search", "green"]), ["Button"]);
    assert_eq!(titles(&["--search", "Blue"]), [""; 0]);
    assert_eq!(
        titles(&["--here", "--search", "colour", "--limit", "1"]),
        ["Button"]
    );
    let newest = home.run(&["log", "--json", "--limit", "1"], "");
    assert_eq!(newest.answers(), json!([["Red"]]));
}

#[test]
fn resume_and_replay_say_that_the_asker_is_not_told() {
    let home = Home::new().env("ASKTTY_ASKER", "robot");
    let mut asker = home.background(&["ask", "--via", "inbox"], colours().to_string());
    home.open_ids(1);
    asker.signal(Signal::TERM);
    asker.ended();
    let unheard = "robot no longer waits, and won't be told. The result is only printed here";
    for command in ["resume", "replay"] {
        let mut term = home.start(&[command], "");
        let ended = term.sees(unheard).press(&["2"]).finish();
        assert_eq!(ended.answers(), json!([["Green"]]));
        assert_eq!(ended.stderr, format!("asktty: {unheard}\n"));
    }
}
