//! The threads that highlight code and find paths. Each starts when it is first needed, and reports by mail.

use std::path::Path;

use super::highlighter::Highlighter;
use super::mailbox::Sender;
use super::paths::PathFinder;
use crate::view::CodeJob;

#[derive(Debug)]
pub struct Workers {
    highlighter: Highlighter,
    path_finder: PathFinder,
    sender: Sender,
}

impl Workers {
    /// Paths are looked for under `folder`.
    pub fn new(folder: &Path, sender: Sender) -> Self {
        let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.to_owned());
        Self {
            highlighter: Highlighter::default(),
            path_finder: PathFinder::in_folder(folder),
            sender,
        }
    }

    pub fn highlight(&mut self, jobs: Vec<CodeJob>) {
        self.highlighter.request(jobs, || self.sender.clone());
    }

    pub fn find_paths(&mut self, query: String) {
        self.path_finder.request(query, || self.sender.clone());
    }
}
