//! Whole flows in a real tmux, whose emulation differs from the other tests'.

use crate::harness::*;
use crate::tmux_server::Tmux;

#[test]
#[ignore = "needs tmux"]
fn the_demo_works_at_four_sizes() {
    for (cols, rows) in [(120, 40), (80, 24), (40, 12), (20, 6)] {
        let home = Home::new().size(cols, rows);
        let tmux = Tmux::start(&home, "asktty demo >result.json; echo status $?");
        tmux.sees("Token bucket")
            .keys(&["Down"])
            .sees("Sliding window")
            .keys(&["Enter"])
            .sees("How should people");
        tmux.keys(&["Tab"])
            .sees("How many")
            .keys(&["9", "0", "Enter"])
            .sees("Submit")
            .keys(&["Enter"])
            .sees("status 0");
        let result = serde_json::from_str(&home.read("result.json")).unwrap();
        assert_eq!(
            answers_of(&result),
            json!([["sliding-window"], ["headers"], ["90"]])
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn resizing_and_leaving_put_nothing_in_the_history() {
    let home = Home::new().size(100, 40);
    home.write("form.json", storage().to_string());
    let tmux = Tmux::start(&home, "seq 20; asktty ask form.json >/dev/null");
    for cols in [100, 50, 110, 35] {
        tmux.run(&["resize-window", "-x", &cols.to_string(), "-y", "40"]);
        let rule = format!("\n {}\n", "─".repeat(cols - 2));
        tmux.until("one whole dialog", |text| {
            text.contains(&rule) && text.matches("Storage").count() == 1
        });
    }
    tmux.keys(&["C-c"]).until("only the record", |text| {
        text == format!("{}\n- Storage: cancelled", numbered("", 20).join("\n"))
    });
}

#[test]
#[ignore = "needs tmux"]
fn a_long_list_scrolls_with_emoji_in_it() {
    let tmux = Tmux::start(
        &Home::new().size(40, 8),
        "seq 50 | sed 's/.*/👍🏽 界 &/' | asktty choose Which?",
    );
    tmux.sees("Which?")
        .keys(&["Down"; 20])
        .until("rows 17 to 21", |text| {
            let numbers: Vec<&str> = text
                .lines()
                .filter_map(|line| Some(line.split_once("界 ")?.1))
                .collect();
            numbers.ends_with(&["17", "18", "19", "20", "21"]) && text.contains("21/50")
        });
}
