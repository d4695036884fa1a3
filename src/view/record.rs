//! The short record that a dialog leaves behind.

use super::window::Item;
use super::words::answer_words;
use crate::dialog::{Dialog, Sheet};
use crate::form::{Outcome, Response, Via};
use crate::screen::Size;
use crate::style::Role;
use crate::text::{Glyphs, Line, clean_head, fit, one_line, width};

const ROWS_PER_ANSWER: usize = 2;
/// Below this width, half a row is too little for a word.
const NARROW: usize = 40;

/// A line or two per answer, or one line that says why there are none.
pub fn record_lines(
    dialog: &Dialog,
    response: &Response,
    here: Via,
    is_kept: bool,
    glyphs: &Glyphs,
    size: Size,
) -> Vec<Line> {
    let (form, locale, mut record) = (dialog.form(), &dialog.config.locale, Item::default());
    let mut add = |mark: &str, role: Role, name: &str, text: &str| {
        let name = one_line(&clean_head(name, size.cols));
        let stands_above =
            size.cols < NARROW && !name.is_empty() && width(&name) + width(text) + 4 > size.cols;
        let short = fit(
            &name,
            (size.cols / 2).max(
                size.cols
                    .saturating_sub(if stands_above { 0 } else { width(text) } + 4),
            ),
        );
        let cut = if short.len() < name.len() {
            glyphs.ellipsis
        } else {
            ""
        };
        let colon = if short.is_empty() || short.ends_with(['?', ':', '？', '：']) {
            ""
        } else {
            ":"
        };
        let name = [short, cut, colon, if short.is_empty() { "" } else { " " }].concat();
        let mut lead = Line::styled(mark, role)
            .then(" ", Role::Text)
            .then(&name, Role::Muted);
        if stands_above {
            record
                .lines
                .push(std::mem::replace(&mut lead, Line::spaces(2)));
        }
        record.add_text(
            lead,
            text,
            Role::Text.into(),
            (size.cols, ROWS_PER_ANSWER),
            glyphs.ellipsis,
        );
    };
    let sheet = Sheet::from_response(response);
    for (number, (question, entry)) in (1..)
        .zip(form.questions.iter().zip(&sheet.entries))
        .take(size.rows)
    {
        let typed = entry.text().map(|text| {
            if question.secret {
                glyphs.mask.repeat(8)
            } else {
                one_line(&clean_head(text, size.cols))
            }
        });
        let chosen = Some(answer_words(locale, question, entry, size.cols / 2))
            .filter(|words| !words.is_empty());
        let mut words = chosen
            .into_iter()
            .chain(typed)
            .collect::<Vec<_>>()
            .join(", ");
        let is_defaulted = entry.is_defaulted(question);
        if is_defaulted {
            words = locale.fill("answer.default", &[("answer", &words)]);
        }
        if entry.has_notes() {
            words = format!("{words} {}", glyphs.note);
        }
        let (mark, role) = if is_defaulted {
            (glyphs.defaulted, Role::Muted)
        } else if entry.is_answered() {
            (glyphs.answered, Role::Chosen)
        } else {
            ("?", Role::Warning)
        };
        add(
            mark,
            role,
            if question.header == format!("Q{number}") {
                &question.prompt
            } else {
                &question.header
            },
            &words,
        );
    }
    response.note.iter().for_each(|note| {
        add(
            glyphs.note,
            Role::Note,
            "",
            &one_line(&clean_head(note, size.cols)),
        );
    });
    let entries = form
        .questions
        .iter()
        .zip(&dialog.sheet().entries)
        .filter(|(question, _)| !question.secret && response.outcome.has_answers());
    for draft in
        entries.filter_map(|(_, entry)| entry.own.filled().filter(|_| entry.text().is_none()))
    {
        add(
            "-",
            Role::Muted,
            "",
            &format!(
                "{} ({})",
                locale.text("review.draft"),
                one_line(&clean_head(draft, size.cols))
            ),
        );
    }
    let ending = match response.outcome {
        Outcome::Elaborate => Some("record.elaborate"),
        Outcome::Cancelled => Some("record.cancelled"),
        Outcome::TimedOut => Some("record.timed_out"),
        Outcome::Aborted => Some("record.aborted"),
        _ => (response.via != Some(here)).then_some("record.elsewhere"),
    };
    let caption = if response.outcome.has_answers() {
        String::new()
    } else {
        form.caption()
    };
    ending
        .iter()
        .for_each(|key| add("-", Role::Muted, &caption, locale.text(key)));
    let has_drafts = is_kept
        && dialog.is_dirty()
        && matches!(response.outcome, Outcome::TimedOut | Outcome::Aborted);
    response
        .id
        .iter()
        .filter(|_| has_drafts)
        .for_each(|id| add(" ", Role::Muted, "", &format!("asktty resume {id}")));
    if record.lines.len() > size.rows {
        record.lines.truncate(size.rows.saturating_sub(1));
        record
            .lines
            .push(Line::styled(glyphs.ellipsis, Role::Muted));
    }
    record.lines
}
