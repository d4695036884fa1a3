//! A terminal emulator to look at what a person would see.

use std::sync::{Arc, Mutex};

use alacritty_terminal::event::{Event, EventListener};
use alacritty_terminal::grid::Dimensions;
use alacritty_terminal::index::{Column, Line};
use alacritty_terminal::term::cell::{Cell, Flags};
use alacritty_terminal::term::test::TermSize;
use alacritty_terminal::term::{Config, Term, TermMode};
use alacritty_terminal::vte::ansi::Processor;

#[derive(Clone, Default)]
struct Replies(Arc<Mutex<Vec<u8>>>);

impl EventListener for Replies {
    fn send_event(&self, event: Event) {
        if let Event::PtyWrite(reply) = event {
            self.0.lock().unwrap().extend(reply.bytes());
        }
    }
}

pub struct Emulator {
    term: Term<Replies>,
    parser: Processor,
    replies: Replies,
}

impl Emulator {
    pub fn new(cols: usize, rows: usize) -> Self {
        let replies = Replies::default();
        let term = Term::new(
            Config::default(),
            &TermSize::new(cols, rows),
            replies.clone(),
        );
        Self {
            term,
            parser: Processor::new(),
            replies,
        }
    }

    /// Returns what the terminal sends back.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.parser.advance(&mut self.term, bytes);
        std::mem::take(&mut self.replies.0.lock().unwrap())
    }

    pub fn resize(&mut self, cols: usize, rows: usize) {
        self.term.resize(TermSize::new(cols, rows));
    }

    pub fn cells(&self, row: i32) -> impl Iterator<Item = &Cell> {
        (0..self.term.columns()).map(move |col| &self.term.grid()[Line(row)][Column(col)])
    }

    fn row(&self, row: i32) -> String {
        let cells = self
            .cells(row)
            .filter(|cell| !cell.flags.contains(Flags::WIDE_CHAR_SPACER));
        let letters = cells.flat_map(|cell| {
            [cell.c]
                .into_iter()
                .chain(cell.zerowidth().unwrap_or(&[]).iter().copied())
        });
        letters.collect::<String>().trim_end().to_owned()
    }

    fn rows_from(&self, first: i32) -> String {
        let rows: Vec<String> = (first..self.term.screen_lines() as i32)
            .map(|row| self.row(row))
            .collect();
        rows.join("\n").trim_end().to_owned()
    }

    pub fn text(&self) -> String {
        self.rows_from(0)
    }

    pub fn text_with_history(&self) -> String {
        self.rows_from(-(self.term.history_size() as i32))
    }

    /// The column and row at which some text starts.
    pub fn find(&self, text: &str) -> (usize, usize) {
        let screen = self.text();
        let found = screen
            .lines()
            .enumerate()
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)));
        found.unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    pub fn cell_of(&self, text: &str) -> &Cell {
        let (col, row) = self.find(text);
        self.cells(row as i32).nth(col).unwrap()
    }

    pub fn cursor(&self) -> Option<(usize, usize)> {
        let point = self.term.grid().cursor.point;
        self.term
            .mode()
            .contains(TermMode::SHOW_CURSOR)
            .then_some((point.column.0, point.line.0 as usize))
    }

    pub fn mode(&self) -> TermMode {
        *self.term.mode()
    }
}
