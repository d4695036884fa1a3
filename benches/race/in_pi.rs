//! Key to screen inside real pi: our extension beside the rpiv one, on the same question.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::contestant::Contestant;
use crate::{ASKTTY, heading, labels, median, milliseconds, pi_program};

fn start(is_ours: bool, mode: &str) -> Contestant {
    let option = |label: &String| json!({"label": label, "description": "What choosing it means."});
    let options: Vec<_> = labels(4).iter().map(option).collect();
    let form =
        json!({"questions": [{"question": "Which one?", "header": "Pick", "options": options}]});
    let script =
        json!([[{"tool": if is_ours { "ask_user" } else { "ask_user_question" }, "args": form}]]);
    let rpiv = format!(
        "{}/node_modules/@juicesharp/rpiv-ask-user-question/index.ts",
        pi_program::NODE
    );
    let (install, extension) = if is_ours {
        (ASKTTY, &[][..])
    } else {
        ("true", &["-e", &rpiv][..])
    };
    let line = r#"cd && printf %s "$1" >script.json && "$2" install pi >/dev/null && shift 2 && exec "$@""#;
    let words = [
        "sh",
        "-c",
        line,
        "sh",
        &script.to_string(),
        install,
        &pi_program::program(),
    ]
    .map(str::to_owned);
    let arguments = pi_program::arguments(&[extension, &["--tui-mode", mode, "go"]].concat());
    let mut contestant = Contestant::start(&[&words[..], &arguments].concat(), None, None);
    contestant.wait_for(|screen| screen.contains("What choosing it means."));
    contestant
}

pub fn keys() {
    if !std::path::Path::new(&pi_program::program()).exists() {
        return println!("\nThe heat in pi was not run: pi is missing. benches/run installs it.");
    }
    heading(
        "Key to screen in pi, 200 keys: medians",
        &["asktty, ms", "rpiv, ms"],
    );
    for mode in ["fullscreen", "regular"] {
        let (mut running, mut samples) = (
            [start(true, mode), start(false, mode)],
            [Vec::new(), Vec::new()],
        );
        for turn in 0..400 {
            let (at, key) = (turn % 2, if turn % 8 < 4 { b"\x1b[B" } else { b"\x1b[A" });
            samples[at].push(milliseconds(running[at].time_focus(key)));
            // pi holds a frame back until 16 ms after the one before.
            let until = Instant::now() + Duration::from_millis(fastrand::u64(20..40));
            while Instant::now() < until {
                for contestant in &mut running {
                    contestant.run_until(Instant::now() + Duration::from_millis(1));
                }
            }
        }
        let [ours, theirs] = samples.map(median);
        println!("| {mode} | {ours:.1} | {theirs:.1} |");
    }
}
