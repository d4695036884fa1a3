//! The threads that highlight code, find paths, run previews and ask tmux. Each starts when it is first needed, and reports by mail.

use std::io;
use std::path::Path;

use super::highlighter::HighlightThread;
use super::paths::PathFinder;
use super::previewer::{PreviewJob, PreviewRun};
use crate::driver::mailbox::{Message, Sender};
use crate::terminal::Attachment;
use crate::view::CodeJob;

#[derive(Debug)]
pub struct Workers {
    highlighter: HighlightThread,
    path_finder: PathFinder,
    preview: Option<PreviewRun>,
    sender: Sender,
}

impl Workers {
    /// Paths are looked for under `folder`.
    pub fn new(folder: &Path, sender: Sender) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self {
            highlighter: HighlightThread::default(),
            path_finder: PathFinder::in_folder(folder),
            preview: None,
            sender,
        }
    }

    pub fn highlight(&mut self, jobs: Vec<CodeJob>) {
        self.highlighter.request(jobs, || self.sender.clone());
    }

    pub fn preview(&mut self, job: Option<PreviewJob>) -> io::Result<()> {
        self.preview = None;
        if let Some(job) = job {
            self.preview = Some(PreviewRun::start(job, self.sender.clone())?);
        }
        Ok(())
    }

    pub fn check_login(&self) {
        let sender = self.sender.clone();
        let check = move || sender.send(Message::Attached(Attachment::find()));
        // Without a thread, a held key is drawn as on a fast link.
        let _ = std::thread::Builder::new().spawn(check);
    }

    pub fn find_paths(&mut self, query: String) {
        let sender = self.sender.clone();
        let offer = move |query, paths| sender.send(Message::Paths { query, paths });
        self.path_finder.request(query, offer);
    }
}
