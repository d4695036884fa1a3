//! Pacing, on a simulated clock and link.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use asktty::internals::Pacer;

use crate::for_seeds;

const FRAME: usize = 130;
const KEYS: u64 = 90;

#[derive(Clone, Copy)]
struct Link {
    /// Bytes a second.
    rate: f64,
    round_trip_ms: u64,
    is_serial: bool,
    /// Whether the terminal answers the query with this number.
    replies: fn(usize) -> bool,
}

const REPLYING: Link = Link {
    rate: 960.0,
    round_trip_ms: 300,
    is_serial: false,
    replies: |_| true,
};

struct Held {
    /// From the last key's arrival until its frame has left the link.
    behind_ms: u64,
    frames: u64,
    queries: usize,
    pacer: Pacer,
    now: Instant,
}

/// Opens a dialog, and then holds a key down for three seconds at 30 Hz.
fn hold_key(link: Link) -> Held {
    let (start, mut pacer) = (
        Instant::now(),
        Pacer::new(link.is_serial.then_some(link.rate)),
    );
    let (mut free_ms, mut queries, mut replies) = (0.0f64, 0, VecDeque::new());
    let key_times: Vec<u64> = (0..KEYS).map(|key| 3000 + key * 1000 / 30).collect();
    let (mut waiting, mut frames) = (vec![700, 30], 0);
    for ms in 0.. {
        let now = start + Duration::from_millis(ms);
        while replies.front().is_some_and(|due| *due <= ms) {
            replies.pop_front();
            pacer.acknowledge(now);
        }
        if key_times.contains(&ms) {
            waiting = vec![FRAME];
        }
        while (ms == 0 || pacer.held_until(now).is_none())
            && let Some(bytes) = waiting.pop()
        {
            let is_queried = pacer.send(bytes, Some(4), now);
            free_ms = free_ms.max(ms as f64)
                + (bytes + 4 * usize::from(is_queried)) as f64 * 1000.0 / link.rate;
            queries += usize::from(is_queried);
            replies.extend(
                (is_queried && (link.replies)(queries))
                    .then_some(free_ms.ceil() as u64 + link.round_trip_ms),
            );
            frames += u64::from(ms > 0);
        }
        if ms >= key_times[key_times.len() - 1] && waiting.is_empty() {
            return Held {
                behind_ms: free_ms as u64 - key_times[key_times.len() - 1],
                frames,
                queries,
                pacer,
                now,
            };
        }
    }
    unreachable!()
}

#[test]
fn a_slow_link_gets_few_frames_and_is_found_to_be_slow() {
    let held = hold_key(REPLYING);
    assert!(
        held.behind_ms < 500 && held.pacer.is_slow(),
        "{}",
        held.behind_ms
    );
    assert!((18..30).contains(&held.frames), "{}", held.frames);
}

#[test]
fn a_fast_distant_link_gets_every_frame() {
    for rate in [7000.0, 1e6] {
        let held = hold_key(Link { rate, ..REPLYING });
        assert_eq!((held.frames, held.pacer.is_slow()), (KEYS, false));
    }
}

#[test]
fn a_silent_terminal_is_never_waited_for() {
    let held = hold_key(Link {
        rate: 1e6,
        replies: |_| false,
        ..REPLYING
    });
    assert_eq!(
        (held.frames, held.queries, held.pacer.drain_until(held.now)),
        (KEYS, 2, None)
    );
}

#[test]
fn a_silent_serial_line_is_paced_by_its_speed() {
    let held = hold_key(Link {
        is_serial: true,
        replies: |_| false,
        ..REPLYING
    });
    assert!(
        held.behind_ms < 300 && held.pacer.is_slow(),
        "{}",
        held.behind_ms
    );
}

#[test]
fn lost_replies_never_stop_the_frames_for_good() {
    let one_lost = hold_key(Link {
        rate: 1e6,
        round_trip_ms: 1,
        replies: |query| query != 10,
        ..REPLYING
    });
    assert!(
        one_lost.behind_ms < 50 && one_lost.frames > 25,
        "{} {}",
        one_lost.behind_ms,
        one_lost.frames
    );
    assert!(
        hold_key(Link {
            rate: 1e6,
            round_trip_ms: 1,
            replies: |query| query < 10,
            ..REPLYING
        })
        .behind_ms
            < 2200
    );
}

#[test]
fn no_link_queues_much_more_than_a_round_trip_and_its_replies_are_drained() {
    for_seeds(60, |rng| {
        let link = Link {
            rate: f64::from(rng.u32(240..20_000)),
            round_trip_ms: rng.u64(0..900),
            ..REPLYING
        };
        let (held, frame_ms) = (hold_key(link), (FRAME as f64 * 1000.0 / link.rate) as u64);
        assert!(
            held.behind_ms <= link.round_trip_ms + 3 * frame_ms + 100,
            "{} ms",
            held.behind_ms
        );
        let last_reply = held.now + Duration::from_millis(held.behind_ms + link.round_trip_ms);
        assert!(held.pacer.drain_until(held.now).unwrap() >= last_reply);
    });
}
