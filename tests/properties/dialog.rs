use std::sync::Arc;
use std::time::Instant;

use asktty::internals::{
    Config, Content, Delivery, Entry, Event, Glyphs, Key, Look, Mode, Mouse, MouseKind, Pastes,
    Request, Row, Session, Settled, Sight, Size, Space, Subject, Update, read,
};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{awkward_text, for_seeds, pick};

const KEYS: &str = "up up down down down down left right tab tab shift+tab pgup pgdn home end enter space esc backspace \
                    1 3 9 j k / n N t p ? a w 界 @ ctrl+d ctrl+u ctrl+] ctrl+j ctrl+w ctrl+_ shift+down";

pub fn random_form(rng: &mut Rng) -> Value {
    let markdown = |rng: &mut Rng| {
        let line = |rng: &mut Rng| {
            format!(
                "{}x{}",
                pick(rng, &["", "", "- ", "> ", "# ", "```\n", "| a |\n|-|\n| "]),
                awkward_text(rng, 20)
            )
        };
        (0..pick(rng, &[1, 1, 3, 30]))
            .map(|_| line(rng))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let question = |rng: &mut Rng| {
        let option = |index: usize, rng: &mut Rng| {
            let length = pick(rng, &[3, 3, 80]);
            json!({"label": format!("o{index}.{}", awkward_text(rng, length)), "description": awkward_text(rng, length),
                   "preview": (rng.u8(..4) == 0).then(|| markdown(rng)), "recommended": rng.u8(..5) == 0})
        };
        let options: Vec<Value> = (0..pick(rng, &[0, 1, 3, 12, 70]))
            .map(|index| option(index, rng))
            .collect();
        json!({"prompt": markdown(rng), "header": awkward_text(rng, 9), "multi": !options.is_empty() && rng.bool(), "options": options,
               "allow_text": rng.bool(), "secret": rng.u8(..5) == 0, "format": (rng.u8(..5) == 0).then_some("integer"),
               "max_selected": (rng.u8(..5) == 0).then_some(2)})
    };
    let questions: Vec<Value> = (0..pick(rng, &[1, 2, 3, 9]))
        .map(|_| question(rng))
        .collect();
    json!({"title": awkward_text(rng, 9), "intro": rng.bool().then(|| markdown(rng)), "questions": questions, "timeout_ms": pick(rng, &[0, 90_000])})
}

/// Mostly the reader's own, with enough others to get in and out of it and to Review.
const READER_KEYS: &str = "p p p c c c v x x enter enter esc up up down down down pgdn pgup home end right tab shift+tab \
                           / n N ] [ s w ? ctrl+] ctrl+u backspace";

pub fn random_space(rng: &mut Rng) -> Space {
    let (widest, tallest) = (pick(rng, &[3, 12, 45, 130]), pick(rng, &[3, 8, 30]));
    let size = Size {
        cols: rng.usize(1..=widest),
        rows: rng.usize(1..=tallest),
    };
    Space {
        size,
        inline_rows: size.rows * 2 / 3,
    }
}

pub fn random_event(rng: &mut Rng, keys: &[&str]) -> Event {
    match rng.u8(..40) {
        0 => Event::Paste(awkward_text(rng, 99).replace('-', "\r")),
        1 => Event::Unescape,
        2..5 => {
            let kind = pick(
                rng,
                &[MouseKind::Click, MouseKind::WheelUp, MouseKind::WheelDown],
            );
            Event::Mouse(Mouse {
                kind,
                col: rng.u16(..40),
                row: rng.u16(..15),
            })
        }
        _ => Event::Key(Key::parse(pick(rng, keys)).unwrap()),
    }
}

#[test]
fn no_keys_at_any_size_panic_and_the_focused_row_is_always_visible() {
    press_at_random(KEYS);
}

#[test]
fn no_keys_in_the_reader_panic_and_an_open_note_is_always_visible() {
    press_at_random(READER_KEYS);
}

fn press_at_random(keys: &str) {
    let keys: Vec<&str> = keys.split_whitespace().collect();
    for_seeds(250, |rng| {
        let form = Arc::new(
            read(&mut random_form(rng).to_string().as_bytes())
                .unwrap()
                .form,
        );
        let (mut config, now) = (Config::built_in("en"), Instant::now());
        config.settings.mouse = true;
        let look = Look {
            glyphs: pick(rng, &[&Glyphs::UNICODE, &Glyphs::ASCII]),
            lean: rng.bool(),
        };
        let mut session = Session::new(
            Subject::Form(Content::new(form.clone(), config)),
            look,
            random_space(rng),
            Pastes::Bracketed,
            now,
        );
        for _ in 0..150 {
            if rng.u8(..12) == 0 {
                session.resize(random_space(rng), now);
            }
            let events: Vec<Event> = (0..pick(rng, &[1, 1, 1, 5]))
                .map(|_| random_event(rng, &keys))
                .collect();
            session.receive(events, Sight::Since(now), now);
            if let Some(Request::Finish(response)) =
                std::iter::from_fn(|| session.next_request(now)).last()
            {
                for (question, answer) in response.pairs(&form) {
                    assert_eq!(Entry::from_answer(answer).check(question), Ok(()));
                }
                session.record(&Settled {
                    response: *response,
                    delivery: Delivery::LeftOpen,
                    is_resumable: true,
                });
                break;
            }
            let rows = session.screen.form().unwrap().rows();
            let (state, size) = (rows.state, session.space().size);
            let is_browsing = state.mode == Mode::Browse
                && !state.basics.is_collapsed
                && (rows.row_count() > 0 || state.current().is_none());
            let is_editing = matches!(state.mode, Mode::Edit(_)) && !state.basics.is_collapsed;
            let label = match rows.focused() {
                Some(Row::Option(index)) => Some(format!("o{index}.")),
                _ => None,
            };
            let grid = session.frame(now);
            let screen: Vec<String> = (0..grid.size().rows)
                .map(|y| grid.line(y, 0..size.cols).text().to_owned())
                .collect();
            assert!(grid.size().rows <= size.rows && grid.size().cols == size.cols);
            assert!(
                !is_editing || grid.cursor.is_some_and(|(_, y)| y < screen.len()),
                "{screen:#?}"
            );
            if is_browsing {
                let row = &screen[grid.focus.unwrap_or_else(|| panic!("{screen:#?}")).1];
                assert!(
                    size.cols < 2 || row.trim_start().starts_with(look.glyphs.pointer),
                    "{screen:#?}"
                );
                assert!(
                    size.cols < 20 || label.is_none_or(|label| row.contains(&label)),
                    "{screen:#?}"
                );
            }
        }
    });
}

#[test]
fn a_frame_that_reuses_earlier_ones_equals_one_worked_out_whole() {
    let keys: Vec<&str> = KEYS.split_whitespace().collect();
    for_seeds(150, |rng| {
        let form = read(&mut random_form(rng).to_string().as_bytes())
            .unwrap()
            .form;
        let config = Config::built_in("en");
        let look = Look {
            glyphs: &Glyphs::UNICODE,
            lean: rng.bool(),
        };
        let now = Instant::now();
        let content = Content::new(Arc::new(form), config.clone());
        let mut session = Session::new(
            Subject::Form(content),
            look,
            random_space(rng),
            Pastes::Bracketed,
            now,
        );
        let picture = |session: &mut Session| {
            let grid = session.frame(now);
            let lines: Vec<_> = (0..grid.size().rows)
                .map(|y| grid.line(y, 0..grid.size().cols))
                .collect();
            (lines, grid.cursor, grid.focus)
        };
        for _ in 0..20 {
            for _ in 0..rng.usize(1..12) {
                session.receive([random_event(rng, &keys)], Sight::Since(now), now);
                while session.next_request(now).is_some() {}
            }
            let reused = picture(&mut session);
            // New settings leave nothing to reuse.
            session.update(Update::Settings(Ok(Box::new(config.clone()))), now);
            assert_eq!(reused, picture(&mut session));
        }
    });
}
