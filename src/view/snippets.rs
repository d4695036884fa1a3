//! Highlighted lines of code that is in no document, such as a hunk of a diff.

use std::collections::VecDeque;

use crate::text::Line;

/// Those that were asked for longest ago are dropped to stay within this.
const MOST_SNIPPETS: usize = 64;

#[derive(Debug)]
struct Snippet<Id> {
    key: usize,
    id: Id,
    /// As many as have been highlighted so far.
    lines: Vec<Line>,
}

/// `Id` names a snippet to the highlighter.
#[derive(Debug)]
pub struct Snippets<Id>(VecDeque<Snippet<Id>>);

impl<Id: PartialEq> Snippets<Id> {
    pub fn new() -> Self {
        Self(VecDeque::new())
    }

    pub fn get(&self, key: usize) -> Option<&[Line]> {
        let snippet = self.0.iter().find(|snippet| snippet.key == key)?;
        Some(&snippet.lines)
    }

    pub fn expect(&mut self, key: usize, id: Id) {
        let lines = Vec::new();
        self.0.push_front(Snippet { key, id, lines });
        self.0.truncate(MOST_SNIPPETS);
    }

    pub fn lines_mut(&mut self, id: Id) -> Option<&mut Vec<Line>> {
        let snippet = self.0.iter_mut().find(|snippet| snippet.id == id)?;
        Some(&mut snippet.lines)
    }
}
