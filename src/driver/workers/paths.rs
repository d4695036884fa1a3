//! Finds paths for `@`, on a thread of its own.

use std::path::PathBuf;
use std::sync::mpsc;

#[cfg(feature = "paths")]
use super::path_search::answer_queries;

#[derive(Debug)]
pub struct PathFinder {
    root: PathBuf,
    /// The thread starts with the first query.
    queries: Option<mpsc::Sender<String>>,
}

impl Default for PathFinder {
    /// Finds paths under the working directory.
    fn default() -> Self {
        Self::in_folder(PathBuf::from("."))
    }
}

impl PathFinder {
    pub fn in_folder(root: PathBuf) -> Self {
        Self {
            root,
            queries: None,
        }
    }

    /// `offer` gets a query with its paths, and returns false once nobody listens. The first one given is kept.
    pub fn request(
        &mut self,
        query: String,
        offer: impl Fn(String, Vec<String>) -> bool + Send + 'static,
    ) {
        let queries = self.queries.get_or_insert_with(|| {
            let root = self.root.clone();
            let (queries, receiver) = mpsc::channel();
            // A path can still be typed out in full.
            let _ =
                std::thread::Builder::new().spawn(move || answer_queries(&root, &receiver, &offer));
            queries
        });
        // Without a thread, or once the folder is gone, nothing is offered.
        let _ = queries.send(query);
    }
}

/// An inbox elsewhere may still ask, and is offered nothing.
#[cfg(not(feature = "paths"))]
fn answer_queries(
    _root: &std::path::Path,
    _queries: &mpsc::Receiver<String>,
    _offer: &dyn Fn(String, Vec<String>) -> bool,
) {
}
