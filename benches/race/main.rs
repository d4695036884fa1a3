//! Races asktty against fzy, whiptail, dialog, skim and fzf on a real pty at 80x24. Linux only, for it reads /proc.
//!
//! `benches/run --bench race [keys|instructions|start|scale|filter|review|link|wizard|inbox|pi]`. Contestants take turns, so that noise hits them alike.

mod contestant;
#[path = "../../tests/support/emulator.rs"]
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
mod emulator;
mod filter;
mod in_pi;
mod keys;
mod labels;
mod links;
#[path = "../../tests/support/pi.rs"]
mod pi_program;
#[path = "../../tests/support/pty.rs"]
mod pty;
mod remote_inbox;
mod review;
#[path = "../../tests/support/sshd.rs"]
#[allow(dead_code, reason = "shared with the tests, which use the rest")]
mod sshd;
mod wizard;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use contestant::{Contestant, Link};
use labels::labels;
use serde_json::json;

const ASKTTY: &str = env!("CARGO_BIN_EXE_asktty");
const MILLION: usize = 1_000_000;

struct Race {
    folder: tempfile::TempDir,
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

fn settle_all(running: &mut [Contestant]) {
    for contestant in running {
        contestant.settle(Duration::from_millis(400));
    }
}

fn heading(title: &str, columns: &[&str]) {
    println!(
        "\n{title}\n\n| | {} |\n|---|{}",
        columns.join(" | "),
        "--:|".repeat(columns.len())
    );
}

impl Race {
    fn file(&self, name: &str, count: usize) -> PathBuf {
        let path = self.folder.path().join(format!("{name}-{count}"));
        let each = |line: fn(&String) -> String, between: &str| {
            labels(count)
                .iter()
                .map(line)
                .collect::<Vec<_>>()
                .join(between)
        };
        if !path.exists() {
            let content = match name {
                "lines" => each(String::clone, "\n") + "\n",
                "menu" => each(|label| format!("\"{label}\" \"\""), "\n"),
                "text" => json!({"prompt": labels(1)[0]}).to_string(),
                "questions" => {
                    let options = labels(4 * count);
                    let question = |options: &[String]| json!({"prompt": format!("Is it {}?", options[0]), "options": options});
                    json!({"questions": options.chunks(4).map(question).collect::<Vec<_>>()})
                        .to_string()
                }
                "code" => {
                    let option = |label: &String| json!({"label": label, "preview": "```ts\nconst a: number = f(1);\n```"});
                    json!({"prompt": "Which one?", "options": labels(count).iter().map(option).collect::<Vec<_>>()})
                        .to_string()
                }
                _ => format!(
                    r#"{{"prompt": "Which one?", "options": [{}]}}"#,
                    each(|label| format!(r#"{{"label": "{label}"}}"#), ", ")
                ),
            };
            std::fs::write(&path, content).unwrap();
        }
        path
    }

    /// Starts a contestant, and waits for its first option.
    fn start(&self, name: &str, count: usize, link: Option<Link>) -> Contestant {
        let (first, path) = (labels(1).remove(0), |kind: &str| {
            self.file(kind, count).display().to_string()
        });
        let words = |words: &[&str]| -> Vec<String> {
            words.iter().map(|word| (*word).to_owned()).collect()
        };
        let menu = |program: &str| words(&[program, "--menu", "Which one?", "24", "80", "16"]);
        let command = match name {
            "cat" => words(&[
                "sh",
                "-c",
                &format!("stty raw -echo; printf {first}; exec cat"),
            ]),
            "ask" => words(&[ASKTTY, "ask", &path("form")]),
            "ask, for text" => words(&[ASKTTY, "ask", &path("text")]),
            "ask, many questions" => words(&[ASKTTY, "ask", &path("questions")]),
            "demo" => words(&[ASKTTY, "demo"]),
            "choose --multi" => words(&[ASKTTY, "choose", "--multi", "Which one?"]),
            "ask, with code" => words(&[ASKTTY, "ask", &path("code")]),
            "choose" => words(&[ASKTTY, "choose", "Which one?"]),
            "choose --lean" => words(&[ASKTTY, "choose", "--lean", "Which one?"]),
            "fzy" => words(&["fzy", "--lines=16"]),
            "fzf" | "sk" => words(&[name, "--layout=reverse", "--height=18"]),
            "dialog" => [menu(name), words(&["--file", &path("menu")])].concat(),
            _ => [
                menu(name),
                labels(count)
                    .into_iter()
                    .flat_map(|label| [label, String::new()])
                    .collect(),
            ]
            .concat(),
        };
        let reads_lines = matches!(name, "fzy" | "sk" | "fzf") || name.starts_with("choose");
        let input = reads_lines.then(|| self.file("lines", count));
        let first = if name == "demo" { "Review" } else { &first };
        let mut contestant = Contestant::start(&command, input.as_deref(), link);
        contestant.wait_for(|screen| screen.contains(first));
        contestant
    }

    fn openings(&self, title: &str, field: &[(&str, usize)], rounds: usize) {
        heading(
            title,
            &["first frame, ms", "peak memory, MiB", "input, MiB"],
        );
        let mut samples = vec![(Vec::new(), 0.0); field.len()];
        for round in 0..rounds {
            for ((name, count), (times, memory)) in field.iter().zip(&mut samples) {
                let mut contestant = self.start(name, *count, None);
                times.push(milliseconds(contestant.read_at - contestant.started));
                if round == 0 {
                    contestant.settle(Duration::from_millis(1500));
                    *memory = contestant.peak_mib();
                }
            }
        }
        for ((name, count), (times, memory)) in field.iter().zip(samples) {
            let input = self
                .file(if *name == "ask" { "form" } else { "lines" }, *count)
                .metadata()
                .unwrap()
                .len();
            println!(
                "| {name}, {count} | {:.1} | {memory:.1} | {:.1} |",
                median(times),
                input as f64 / f64::from(1 << 20)
            );
        }
    }
}

fn main() {
    if let Some(peer) = ["fzy", "whiptail", "dialog", "sk", "fzf", "valgrind"]
        .iter()
        .find(|peer| Command::new(peer).arg("--version").output().is_err())
    {
        return println!(
            "The race was not run: {peer} is missing. benches/run installs the peers."
        );
    }
    let (race, named) = (
        Race {
            folder: tempfile::tempdir().unwrap(),
        },
        std::env::args()
            .skip(1)
            .filter(|word| !word.starts_with('-')),
    );
    let named: Vec<String> = named.collect();
    for heat in [
        "keys",
        "instructions",
        "start",
        "scale",
        "filter",
        "review",
        "link",
        "wizard",
        "inbox",
        "pi",
    ]
    .into_iter()
    .filter(|heat| named.is_empty() || named.iter().any(|name| name == heat))
    {
        match heat {
            "keys" => keys::times(&race),
            "instructions" => keys::instructions(&race),
            "start" => {
                let small = [
                    ("cat", 1),
                    ("ask", 10),
                    ("ask, with code", 10),
                    ("choose", MILLION),
                    ("fzf", MILLION),
                ];
                race.openings(
                    "Starting: medians of 15",
                    &[&small[..], &[("whiptail", 10_000), ("dialog", 10_000)]].concat(),
                    15,
                );
            }
            "scale" => race.openings(
                "Large forms: medians of 7",
                &[
                    ("ask", MILLION),
                    ("ask", 5 * MILLION),
                    ("choose", 5 * MILLION),
                ],
                7,
            ),
            "filter" => filter::times(&race),
            "review" => review::times(&race),
            "link" => race.link(),
            "wizard" => wizard::times(),
            "inbox" => remote_inbox::keys(),
            _ => in_pi::keys(),
        }
    }
}
