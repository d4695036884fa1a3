//! Shows the inbox's list, as a dialog or in lines.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Instant;

use crate::config::{Config, Locale};
use crate::dialog::{Features, Queue, QueueRow, QueueScreen, ShownIn};
use crate::driver::{self, Content, OpenForm, Port, Subject};
use crate::form::{Choice, Form, Options, Question, Response};
use crate::frontend::Terminal;
use crate::input::Typist;
use crate::route::here::{Display, ask_here, open_terminal};

/// How the list was left.
pub struct ListEnd {
    pub response: Response,
    /// The ids of rows.
    pub picked: Option<String>,
    pub moved_to: Option<String>,
}

pub fn show_as_dialog(
    open: OpenForm,
    mut config: Config,
    screen: QueueScreen,
) -> io::Result<ListEnd> {
    let tty = open_terminal(&mut config)?;
    let subject = Subject::Queue(config, screen);
    let mut terminal = Terminal::new(subject, &tty.info(), Instant::now());
    let completed = driver::ask(open, &mut terminal, Port::Terminal(tty), None);
    Ok(ListEnd {
        response: completed.response,
        picked: terminal.queue().and_then(|screen| screen.picked.clone()),
        moved_to: terminal.queue().and_then(|screen| screen.moved_to.clone()),
    })
}

/// In line mode, the rows that can't be picked are just said.
pub fn say_rest(out: &mut impl Write, locale: &Locale, queue: &Queue) -> io::Result<()> {
    for row in queue.rows.iter().filter(|row| !row.kind.can_be_picked()) {
        writeln!(out, "{} - {}", row.title, description(row))?;
    }
    if let Some(warning) = &queue.warning {
        writeln!(out, "{warning}")?;
    }
    if queue.answerable() == 0 {
        writeln!(out, "{}", locale.text("inbox.waiting"))?;
    }
    Ok(())
}

/// The rows that can be picked are the options of a question.
pub fn ask_in_lines(open: OpenForm, config: Config, queue: &Queue) -> ListEnd {
    let rows = queue.rows.iter();
    let offered: Vec<&QueueRow> = rows.filter(|row| row.kind.can_be_picked()).collect();
    let form = question_of(config.locale.text("inbox.title"), &offered);
    let content = Content {
        features: Features {
            notes: false,
            switch_kind: false,
            shown_in: ShownIn::Inbox,
            ..Features::default()
        },
        typist: Typist::Expectant,
        ..Content::new(Arc::new(form), config)
    };
    let completed = ask_here(open, content, Display::Lines, None);
    let answer = completed.response.answers.first();
    let chosen = answer.and_then(|answer| answer.selected.first());
    ListEnd {
        picked: chosen.map(|position| offered[*position].id.clone()),
        moved_to: None,
        response: completed.response,
    }
}

fn description(row: &QueueRow) -> String {
    let mut parts = row.state.clone();
    if !row.detail.is_empty() {
        parts.push(row.detail.clone());
    }
    parts.join("; ")
}

fn question_of(prompt: &str, rows: &[&QueueRow]) -> Form {
    let mut options = Options::default();
    for row in rows {
        options.push(Choice {
            description: description(row).as_bytes(),
            ..Choice::labelled(row.title.as_bytes())
        });
    }
    let question = Question {
        prompt: prompt.to_owned(),
        options,
        required: true,
        ..Question::default()
    };
    Form {
        questions: vec![question],
        ..Form::default()
    }
}
