//! The entries of a menu, a checklist or a radiolist, with the pointer and the filter.

use super::request::{Entry, ListKind};
use crate::dialog::form::Filter;
use crate::form::{Choice, ListSetup, Options};
use crate::input::Action;
use crate::text::width;

#[derive(Debug)]
pub struct EntryList {
    pub kind: ListKind,
    pub entries: Vec<Entry>,
    pub widest_tag: usize,
    pub widest_item: usize,
    /// How many entries whiptail would have on a page.
    pub page: usize,
    /// The pointer's place among the entries that are listed.
    pub position: usize,
    /// The place of the first one on screen.
    pub top: usize,
    pub filtering: Option<Filtering>,
}

#[derive(Debug)]
pub struct Filtering {
    pub filter: Filter,
    /// The entries, as they read.
    options: Options,
    /// Where the pointer goes back to if nothing matches.
    entry_before: usize,
    /// Space has been pressed, so the marks are as the person wants them.
    pub has_marked: bool,
}

impl EntryList {
    pub fn new(kind: ListKind, mut entries: Vec<Entry>, start: usize, page: usize) -> Self {
        if kind == ListKind::Radiolist {
            let marked = entries.iter_mut().filter(|entry| entry.is_marked);
            for overruled in marked.rev().skip(1) {
                overruled.is_marked = false;
            }
        }
        let widest = |column: fn(&Entry) -> &str| {
            let widths = entries.iter().map(|entry| width(column(entry)));
            widths.max().unwrap_or(0)
        };
        Self {
            kind,
            widest_tag: widest(|entry| &entry.tag),
            widest_item: widest(|entry| &entry.item),
            entries,
            page,
            position: start,
            top: 0,
            filtering: None,
        }
    }

    pub fn filter(&self) -> Option<&Filter> {
        self.filtering.as_ref().map(|filtering| &filtering.filter)
    }

    /// How many entries are listed.
    pub fn count(&self) -> usize {
        match self.filter().and_then(Filter::matches) {
            Some(matches) => matches.len(),
            None => self.entries.len(),
        }
    }

    /// The index of the entry that is listed at this place.
    pub fn index_at(&self, position: usize) -> Option<usize> {
        match self.filter().and_then(Filter::matches) {
            Some(matches) => matches.get(position),
            None => (position < self.entries.len()).then_some(position),
        }
    }

    pub fn focused(&self) -> Option<usize> {
        self.index_at(self.position)
    }

    /// The indexes of the entries that Ok stands for.
    pub fn chosen(&self) -> Vec<usize> {
        if self.kind == ListKind::Menu {
            return Vec::from_iter(self.focused());
        }
        let indexes = 0..self.entries.len();
        indexes
            .filter(|index| self.entries[*index].is_marked)
            .collect()
    }

    pub fn go(&mut self, action: Action) {
        // whiptail's menus go one entry less far up than down.
        let page_up = self.page - usize::from(self.kind == ListKind::Menu);
        let position = match action {
            Action::Up => self.position.saturating_sub(1),
            Action::Down => self.position + 1,
            Action::PageUp => self.position.saturating_sub(page_up),
            Action::PageDown => self.position.saturating_add(self.page),
            Action::First => 0,
            Action::Last => self.count(),
            _ => return,
        };
        self.position = position.min(self.count().saturating_sub(1));
    }

    /// From an entry with this initial it goes to the next such, and from any other to the first.
    pub fn jump_to(&mut self, letter: char) {
        let initial = Some(letter.to_ascii_lowercase());
        let has_initial = |index: &usize| self.entries[*index].initial == initial;
        let start = if has_initial(&self.position) {
            self.position + 1
        } else {
            0
        };
        if let Some(found) = (start..self.entries.len()).find(has_initial) {
            self.position = found;
        }
    }

    /// As Space.
    pub fn toggle(&mut self) {
        match (self.kind, self.focused()) {
            (ListKind::Checklist, Some(index)) => self.entries[index].is_marked ^= true,
            _ => self.mark(),
        }
    }

    pub fn mark(&mut self) {
        let Some(focused) = self.focused() else {
            return;
        };
        match self.kind {
            ListKind::Menu => {}
            ListKind::Checklist => self.entries[focused].is_marked = true,
            ListKind::Radiolist => {
                for (index, entry) in self.entries.iter_mut().enumerate() {
                    entry.is_marked = index == focused;
                }
            }
        }
    }

    pub fn open_filter(&mut self) {
        let mut options = Options::default();
        for entry in &self.entries {
            let label = format!("{} {}", entry.tag, entry.item);
            options.push(Choice {
                value: entry.tag.as_bytes(),
                ..Choice::labelled(label.trim().as_bytes())
            });
        }
        self.filtering = Some(Filtering {
            filter: Filter::default(),
            options,
            entry_before: self.position,
            has_marked: false,
        });
    }

    /// Lists the matches of a query that has changed. A command line holds few enough entries to search at once.
    pub fn search(&mut self) {
        let Some(filtering) = &mut self.filtering else {
            return;
        };
        filtering.filter.refresh(&ListSetup::default());
        filtering.filter.scan_all(&filtering.options);
        self.position = match filtering.filter.matches() {
            Some(_) => 0,
            None => filtering.entry_before,
        };
        self.top = 0;
    }

    /// The pointer stays on its entry.
    pub fn close_filter(&mut self) {
        let focused = self.focused();
        if let Some(filtering) = self.filtering.take() {
            self.position = focused.unwrap_or(filtering.entry_before);
        }
    }
}
