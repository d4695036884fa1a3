//! Highlights code on a thread of its own, newest block first.

use std::sync::mpsc::{self, Receiver};

use super::Sender;
use crate::view::CodeJob;

#[derive(Debug, Default)]
pub(super) struct Highlighter {
    jobs: Option<mpsc::Sender<Vec<CodeJob>>>,
}

impl Highlighter {
    pub fn request(&mut self, jobs: Vec<CodeJob>, sender: impl FnOnce() -> Sender) {
        if jobs.is_empty() || cfg!(not(feature = "highlight")) {
            return;
        }
        let queue = self.jobs.get_or_insert_with(|| {
            let ((queue, inbox), sender) = (mpsc::channel(), sender());
            // Without a thread, code simply stays plain.
            drop(std::thread::Builder::new().spawn(move || work(&inbox, &sender)));
            queue
        });
        drop(queue.send(jobs));
    }
}

#[cfg(not(feature = "highlight"))]
fn work(_: &Receiver<Vec<CodeJob>>, _: &Sender) {}

#[cfg(feature = "highlight")]
fn work(inbox: &Receiver<Vec<CodeJob>>, sender: &Sender) {
    use crate::text::highlight::Highlighter;

    /// Each delivery has its document wrapped again, so batches start at a screenful and then double.
    const FIRST_BATCH: usize = 60;
    const MOST_LINES: usize = 8000;
    /// Older requests are for options that the focus has long left.
    const MOST_WAITING: usize = 256;

    let mut waiting: Vec<(CodeJob, usize, Option<Highlighter>)> = Vec::new();
    loop {
        let first = if waiting.is_empty() {
            inbox.recv().ok()
        } else {
            None
        };
        for jobs in first.into_iter().chain(inbox.try_iter()) {
            waiting.extend(
                jobs.into_iter()
                    .take(MOST_WAITING)
                    .rev()
                    .map(|job| (job, 0, None)),
            );
        }
        waiting.drain(..waiting.len().saturating_sub(MOST_WAITING));
        let Some((job, first, started)) = waiting.pop() else {
            return;
        };
        let Some(mut highlighter) = started.or_else(|| Highlighter::for_language(&job.language))
        else {
            continue;
        };
        let end = (2 * first + FIRST_BATCH).min(job.lines.len());
        let lines = job.lines[first..end]
            .iter()
            .map(|line| highlighter.line(line.text()))
            .collect();
        if !sender.send(super::Message::Painted {
            document: job.document,
            block: job.block,
            first,
            lines,
        }) {
            return;
        }
        if end < job.lines.len().min(MOST_LINES) {
            waiting.push((job, end, Some(highlighter)));
        }
    }
}
