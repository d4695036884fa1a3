//! A review's screen, on any work, at any size, under any keys.

use std::sync::Arc;
use std::time::Instant;

use asktty::internals::{
    Baseline, Config, Content, Event, Glyphs, Key, Look, Pastes, Request, ReviewRequest, Session,
    Sight, Size, Space, Subject, WorkSource, review_result,
};
use fastrand::Rng;

use crate::dialog::{random_event, random_space};
use crate::{awkward_text, for_seeds, pick};

const KEYS: &str = "up up down down down down pgdn pgup home end left right tab shift+tab space c c v x x enter enter esc / n N ] [ } { ) ( \
                    f m e . s w ? ctrl+] backspace";

/// Each line of the work has a word of its own, such as `w17.`.
fn random_work(rng: &mut Rng) -> (String, usize) {
    let mut count = 0;
    let mut line = |rng: &mut Rng, start: &str| {
        count += 1;
        let most = pick(rng, &[0, 3, 30]);
        format!("{start}w{count}. {}\n", awkward_text(rng, most))
    };
    let mut text = String::new();
    if rng.bool() {
        for _ in 0..rng.usize(1..30) {
            let start = pick(
                rng,
                &[
                    "",
                    "",
                    "\n",
                    "\n",
                    "- ",
                    "  ",
                    "> ",
                    "# ",
                    "```\n",
                    "| a |\n|-|\n| ",
                    "---\n",
                ],
            );
            text += &line(rng, start);
        }
        return (text, count);
    }
    for file in 0..rng.usize(1..4) {
        text += &format!(
            "diff --git a/d/f{file}.rs b/d/f{file}.rs\n--- a/d/f{file}.rs\n+++ b/d/f{file}.rs\n"
        );
        for hunk in 0..rng.usize(1..3) {
            let signs: Vec<&str> = (0..rng.usize(1..14))
                .map(|_| pick(rng, &[" ", " ", "-", "+"]))
                .collect();
            let count_without = |sign: &str| signs.iter().filter(|own| **own != sign).count();
            let start = hunk * 50 + 1;
            text += &format!(
                "@@ -{start},{} +{start},{} @@\n",
                count_without("+"),
                count_without("-")
            );
            for sign in signs {
                text += &line(rng, sign);
            }
        }
        if rng.u8(..4) == 0 {
            text += &line(rng, "");
        }
    }
    (text, count)
}

fn open(rng: &mut Rng, text: &str, space: Space, has_spare_context: bool) -> Session {
    let mut config = Config::built_in("en");
    config.settings.mouse = true;
    let earlier = tempfile::NamedTempFile::new().unwrap();
    let mut request = ReviewRequest::new(WorkSource::Text(text.to_owned()));
    if rng.bool() {
        let lines = text.lines().map(|line| {
            if rng.u8(..5) == 0 {
                line.replace('w', "old")
            } else {
                line.to_owned()
            }
        });
        std::fs::write(&earlier, lines.collect::<Vec<_>>().join("\n")).unwrap();
        request.baseline = Baseline::File(earlier.path().to_owned());
    }
    let mut form = request.form(&config.locale).unwrap();
    form.review.as_mut().unwrap().has_spare_context = has_spare_context;
    let look = Look {
        glyphs: &Glyphs::UNICODE,
        lean: rng.bool(),
    };
    let content = Content::new(Arc::new(form), config);
    Session::new(
        Subject::Form(content),
        look,
        space,
        Pastes::Bracketed,
        Instant::now(),
    )
}

fn screen(session: &mut Session) -> String {
    let grid = session.frame(Instant::now());
    let rows = (0..grid.size().rows).map(|y| grid.line(y, 0..grid.size().cols).text().to_owned());
    rows.collect::<Vec<_>>().join("\n")
}

fn send(session: &mut Session, events: Vec<Event>) -> Option<Request> {
    let now = Instant::now();
    session.receive(events, Sight::Since(now), now);
    std::iter::from_fn(|| session.next_request(now)).last()
}

#[test]
fn no_keys_at_any_size_panic_or_approve_and_an_open_note_is_always_visible() {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    for_seeds(200, |rng| {
        let (text, _) = random_work(rng);
        let space = random_space(rng);
        let has_spare_context = rng.bool();
        let mut session = open(rng, &text, space, has_spare_context);
        for _ in 0..120 {
            if rng.u8(..12) == 0 {
                session.resize(random_space(rng), Instant::now());
            }
            let events = (0..pick(rng, &[1, 1, 4]))
                .map(|_| random_event(rng, &keys))
                .collect();
            if let Some(Request::Finish(response)) = send(&mut session, events) {
                let result = review_result(session.form().unwrap(), &response);
                for note in result["line_notes"].as_array().unwrap() {
                    assert!(note["from"].as_u64() <= note["to"].as_u64(), "{note}");
                }
                return;
            }
            let shown = screen(&mut session);
            let state = session.screen.answering().unwrap().state();
            let is_in_editor = matches!(state.mode, asktty::internals::Mode::Edit(_))
                && !state.basics.is_collapsed;
            let size = session.space().size;
            if is_in_editor && size.cols > 5 {
                assert!(
                    session.frame(Instant::now()).cursor.is_some(),
                    "{size:?}\n{shown}"
                );
            }
        }
    });
}

#[test]
fn each_way_of_moving_brings_every_line_into_sight() {
    for_seeds(60, |rng| {
        let (text, count) = random_work(rng);
        let size = Size {
            cols: pick(rng, &[20, 40, 80, 130, 180]),
            rows: pick(rng, &[2, 4, 6, 12, 30]),
        };
        let space = Space {
            size,
            inline_rows: size.rows,
        };
        let mut session = open(rng, &text, space, false);
        for (start, key) in [
            ("home", "down"),
            ("home", "pgdn"),
            ("end", "pgup"),
            ("end", "up"),
        ] {
            let mut press = |key: &str| {
                send(&mut session, vec![Event::Key(Key::parse(key).unwrap())]);
                screen(&mut session)
            };
            let mut seen = press(start);
            let is_missing = |seen: &str, line: usize| !seen.contains(&format!("w{line}."));
            for _ in 0..count * 20 {
                if !(1..=count).any(|line| is_missing(&seen, line)) {
                    break;
                }
                seen += &press(key);
            }
            let missing = (1..=count).find(|line| is_missing(&seen, *line));
            assert_eq!(missing, None, "{key} at {size:?} in\n{text}");
        }
    });
}
