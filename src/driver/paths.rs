//! Finds paths for `@`, on a thread of its own. The tree is walked once, nearest folders first.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::time::{Duration, Instant};

use gix_ignore::glob::pattern::Case;

use super::{Message, Sender};

const MOST_OFFERED: usize = 50;
/// Bounds memory in a huge tree. Beyond it, a query that names a folder still lists that folder.
const MOST_INDEXED: usize = 300_000;
const SLICE: Duration = Duration::from_millis(30);

#[derive(Debug, Default)]
pub(super) struct PathFinder {
    queries: Option<mpsc::Sender<String>>,
}

impl PathFinder {
    pub fn request(&mut self, query: String, sender: impl FnOnce() -> Sender) {
        let queue = self.queries.get_or_insert_with(|| {
            let ((queue, inbox), sender) = (mpsc::channel(), sender());
            drop(std::thread::Builder::new().spawn(move || work(&inbox, &sender)));
            queue
        });
        drop(queue.send(query));
    }
}

fn work(inbox: &Receiver<String>, sender: &Sender) {
    let (Ok(mut query), Ok(root)) = (inbox.recv(), std::env::current_dir()) else {
        return;
    };
    let (mut walk, mut offered) = (Walk::new(root), None);
    loop {
        let until = Instant::now() + SLICE;
        while Instant::now() < until && walk.step(&query) {}
        let offer = Some((query.clone(), best_matches(&walk.found, &query)));
        if offer != offered {
            offered.clone_from(&offer);
            if !offer.is_some_and(|(query, paths)| sender.send(Message::Paths { query, paths })) {
                return;
            }
        }
        let next = if walk.step(&query) {
            inbox.try_recv()
        } else {
            inbox.recv().map_err(|_| TryRecvError::Disconnected)
        };
        match next {
            Ok(next) => (query, offered) = (inbox.try_iter().last().unwrap_or(next), None),
            Err(TryRecvError::Empty) => {}
            Err(TryRecvError::Disconnected) => return,
        }
    }
}

/// The ignore rules in force in a folder: its own, then those of the folders above.
struct Ignores {
    folder: PathBuf,
    rules: gix_ignore::Search,
    outer: Option<Rc<Self>>,
}

impl Ignores {
    fn enter(folder: &Path, outer: Option<Rc<Self>>) -> Option<Rc<Self>> {
        let mut rules = gix_ignore::Search::default();
        for file in [".git/info/exclude", ".gitignore"]
            .map(|name| folder.join(name))
            .into_iter()
            .filter(|file| file.is_file())
        {
            let bytes = std::fs::read(&file).unwrap_or_default();
            drop(rules.add_patterns_buffer(
                &bytes,
                file,
                None,
                gix_ignore::search::Ignore::default(),
            ));
        }
        if rules.patterns.is_empty() {
            outer
        } else {
            Some(Rc::new(Self {
                folder: folder.to_owned(),
                rules,
                outer,
            }))
        }
    }

    fn ignores(&self, path: &Path, is_folder: bool) -> bool {
        let relative = path
            .strip_prefix(&self.folder)
            .unwrap_or(path)
            .as_os_str()
            .as_encoded_bytes();
        match self.rules.pattern_matching_relative_path(
            relative.into(),
            Some(is_folder),
            Case::Sensitive,
        ) {
            Some(found) => !found.pattern.is_negative(),
            None => self
                .outer
                .as_ref()
                .is_some_and(|outer| outer.ignores(path, is_folder)),
        }
    }
}

struct Walk {
    root: PathBuf,
    /// Relative paths; those of folders end in a slash.
    found: Vec<String>,
    waiting: VecDeque<(String, Option<Rc<Ignores>>)>,
    open: Option<(std::fs::ReadDir, String, Option<Rc<Ignores>>)>,
}

impl Walk {
    fn new(root: PathBuf) -> Self {
        let repository = root
            .ancestors()
            .position(|folder| folder.join(".git").exists())
            .unwrap_or(0);
        let above: Vec<&Path> = root.ancestors().take(repository + 1).skip(1).collect();
        let ignores = above
            .iter()
            .rev()
            .fold(None, |outer, folder| Ignores::enter(folder, outer));
        Self {
            found: Vec::new(),
            waiting: [(String::new(), ignores)].into(),
            open: None,
            root,
        }
    }

    /// Looks at one entry. Returns false when there is nothing more to do for this query.
    fn step(&mut self, query: &str) -> bool {
        let Some((entries, prefix, ignores)) = &mut self.open else {
            let is_due =
                |folder: &String| self.found.len() < MOST_INDEXED || query.starts_with(folder);
            let next = self.waiting.iter().position(|(folder, _)| is_due(folder));
            let Some((prefix, outer)) = next.and_then(|at| self.waiting.remove(at)) else {
                return false;
            };
            let folder = self.root.join(&prefix);
            self.open = std::fs::read_dir(&folder)
                .ok()
                .map(|entries| (entries, prefix, Ignores::enter(&folder, outer)));
            return true;
        };
        let Some(Ok(entry)) = entries
            .next()
            .filter(|_| self.found.len() < 2 * MOST_INDEXED)
        else {
            self.open = None;
            return true;
        };
        let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
        let name = entry
            .file_name()
            .into_string()
            .ok()
            .filter(|name| name != ".git" && !name.contains(char::is_control));
        if let Some(name) = name.filter(|_| {
            !ignores
                .as_ref()
                .is_some_and(|ignores| ignores.ignores(&entry.path(), is_folder))
        }) {
            let path = [prefix.as_str(), &name, if is_folder { "/" } else { "" }].concat();
            self.waiting
                .extend(is_folder.then(|| (path.clone(), ignores.clone())));
            self.found.push(path);
        }
        true
    }
}

/// Paths that start with the query, then names that do, then paths that hold it; shallow ones first.
fn best_matches(paths: &[String], query: &str) -> Vec<String> {
    let query = query.trim_start_matches("./").to_lowercase();
    let rank = |path: &String| {
        let (folded, body) = (path.to_lowercase(), path.trim_end_matches('/'));
        let name = folded
            .trim_end_matches('/')
            .rsplit('/')
            .next()
            .unwrap_or("");
        let closeness = [
            folded.starts_with(&query),
            name.starts_with(&query),
            folded.contains(&query),
        ]
        .iter()
        .position(|is| *is)?;
        (folded != query || !query.ends_with('/'))
            .then(|| (closeness, body.matches('/').count(), name.starts_with('.')))
    };
    let mut ranked: Vec<_> = paths
        .iter()
        .filter_map(|path| Some((rank(path)?, path)))
        .collect();
    if ranked.len() > MOST_OFFERED {
        ranked.select_nth_unstable(MOST_OFFERED);
        ranked.truncate(MOST_OFFERED);
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, path)| path.clone()).collect()
}
