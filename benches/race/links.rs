//! The heats on slow links.

use std::time::{Duration, Instant};

use crate::contestant::Link;
use crate::labels::labels;
use crate::{Race, heading};

impl Race {
    /// Holds Down for three seconds at 30 Hz. Returns the seconds from the last key until the screen stands still.
    fn behind(&self, name: &str, link: Link) -> f64 {
        let mut contestant = self.start(name, 1000, Some(link));
        contestant.settle(Duration::from_millis(800));
        let (started, mut released) = (Instant::now(), Instant::now());
        for key in 1..=90 {
            contestant.send(contestant.down_key());
            released = Instant::now();
            contestant.run_until(started + Duration::from_secs(key) / 30);
        }
        let still = contestant.settle(link.round_trip + Duration::from_millis(500));
        assert!(
            name == "cat" || contestant.text().contains(&labels(91)[90]),
            "{name} lost a key"
        );
        (still - released).as_secs_f64()
    }

    pub fn link(&self) {
        heading(
            "Seconds behind, with a round trip of 300 ms and 1,000 options",
            &["9600 bit/s", "70 kbit/s"],
        );
        for name in ["lines", "menu", "form"] {
            self.file(name, 1000);
        }
        let link = |rate: f64| Link {
            rate,
            round_trip: Duration::from_millis(300),
        };
        // These runs are mostly waiting, so they go side by side.
        std::thread::scope(|scope| {
            let both = |name: &'static str| {
                scope.spawn(move || {
                    (
                        name,
                        self.behind(name, link(7000.0)),
                        self.behind(name, link(960.0)),
                    )
                })
            };
            for run in ["cat", "ask", "choose", "whiptail", "dialog", "fzf"].map(both) {
                let (name, fast, slow) = run.join().unwrap();
                println!("| {name} | {slow:.2} | {fast:.2} |");
            }
        });
    }
}
