//! What a script tells its gauge: a percentage on a line, or one with a new text between two lines of `XXX`.

use std::io::{self, BufRead};

use super::words::{Reading, percent};
use crate::dialog::whiptail::Progress;
use crate::driver::{Message, Sender};

const FENCE: &[u8] = b"XXX";

/// The gauge closes when stdin ends.
pub fn follow_stdin(sender: Sender) -> io::Result<()> {
    let follow = move || {
        let reading = Reading::of_locale();
        let mut lines = io::stdin().lock().split(b'\n').map_while(Result::ok);
        while let Some(progress) = next_progress(&mut lines, reading) {
            sender.send(Message::Progress(progress));
        }
        sender.send(Message::Close);
    };
    std::thread::Builder::new().spawn(follow).map(drop)
}

fn next_progress(lines: &mut impl Iterator<Item = Vec<u8>>, reading: Reading) -> Option<Progress> {
    // A blank line or a carriage return is no reason for the bar to jump.
    let percent_in = |line: &[u8]| match line.trim_ascii() {
        [] => None,
        digits => percent(digits),
    };
    let line = lines.next()?;
    if line.trim_ascii() != FENCE {
        return Some(Progress {
            percent: percent_in(&line),
            text: None,
        });
    }
    let mut block: Vec<Vec<u8>> = lines
        .take_while(|line| line.trim_ascii() != FENCE)
        .collect();
    let percent = block.first().and_then(|line| percent_in(line));
    if percent.is_some() {
        block.remove(0);
    }
    Some(Progress {
        percent,
        text: Some(reading.text(&block.join(&b'\n'))),
    })
}
