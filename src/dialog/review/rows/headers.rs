//! The rows that stand between the work's lines: the headers of files and hunks, gaps, and earlier notes.

use std::ops::Range;

use super::block::Block;
use super::maker::RowMaker;
use crate::dialog::form::FormState;
use crate::dialog::review::subject::{Subject, notes_in};
use crate::render::Size;
use crate::style::{Attrs, Ink, Role};
use crate::text::{Line, clean_head, fit, source_line, width};
use crate::view::{Brush, Item};
use crate::work::{File, FileChange, LineKind};

const USUAL_MODE: &str = "100644";
/// No path or earlier note takes more rows than this.
const MOST_ROWS: usize = 500;

/// Such as `+3 -1`.
pub fn counts(added: usize, removed: usize) -> Line {
    let mut line = Line::default();
    if added > 0 {
        line.push(&format!("+{added}"), Role::Inserted);
    }
    if removed > 0 {
        line.pad(usize::from(added > 0));
        line.push(&format!("-{removed}"), Role::Deleted);
    }
    line
}

/// The counts of a file's lines and notes, and whether it is viewed. Each has a space before it.
pub fn file_status(brush: Brush<'_>, subject: &Subject, state: &FormState, index: usize) -> Line {
    let file = &subject.work.files()[index];
    let mut status = Line::spaces(usize::from(file.added + file.removed > 0));
    status.append(&counts(file.added, file.removed));
    let notes = notes_in(state, &file.lines);
    if notes > 0 {
        status.push(&format!(" {}{notes}", brush.glyphs.note), Role::Note);
    }
    if state.sheet.viewed.contains(&index) {
        status.push(&format!(" {}", brush.glyphs.answered), Role::Chosen);
    }
    status
}

fn spelled_path(path: &str) -> String {
    source_line(path).text().to_owned()
}

/// The end of a path says most, so whole folders go from its start. A name that is too long itself loses its middle.
pub fn shortened_path(brush: Brush<'_>, path: &str, cols: usize) -> String {
    let path = spelled_path(path);
    if width(&path) <= cols {
        return path;
    }
    let ellipsis = brush.glyphs.ellipsis;
    let mut slashes = path.trim_end_matches('/').match_indices('/');
    let mut ends = slashes.clone().map(|(at, _)| &path[at..]);
    if let Some(end) = ends.find(|end| width(ellipsis) + width(end) <= cols) {
        return format!("{ellipsis}{end}");
    }
    let name = &path[slashes.next_back().map_or(0, |(at, _)| at + 1)..];
    if width(name) <= cols {
        return name.to_owned();
    }
    let room = cols.saturating_sub(width(ellipsis));
    let head = fit(name, room / 2);
    let skipped = fit(name, width(name) - (room - width(head)));
    format!("{head}{ellipsis}{}", &name[skipped.len()..])
}

impl RowMaker<'_> {
    fn size(&self) -> Size {
        Size {
            cols: self.look.cols,
            rows: MOST_ROWS,
        }
    }

    /// What has happened to a file, beside its lines.
    fn details(&self, file: &File) -> Vec<String> {
        let locale = self.brush.locale;
        let from = |key: &str, path: &str| locale.fill(key, &[("path", &spelled_path(path))]);
        let mut details = Vec::new();
        match &file.change {
            FileChange::Modified => {}
            FileChange::Added => details.push(locale.text("file.added").to_owned()),
            FileChange::Deleted => details.push(locale.text("file.deleted").to_owned()),
            FileChange::Renamed(old) => details.push(from("file.renamed", old)),
            FileChange::Copied(old) => details.push(from("file.copied", old)),
        }
        if file.is_binary {
            details.push(locale.text("file.binary").to_owned());
        }
        if let Some(new) = &file.new_mode
            && (new != USUAL_MODE || file.old_mode.is_some())
        {
            details.push(locale.fill("file.mode", &[("mode", &spelled_path(new))]));
        }
        details
    }

    fn header_lead(&self, file: &File) -> Line {
        let change = self
            .subject
            .is_new(file.lines.start)
            .then_some(LineKind::Added);
        let mut lead = self.round_mark(change);
        lead.pad(self.brush.margin());
        lead
    }

    fn with_rule(&self, mut line: Line) -> Line {
        let room = self
            .look
            .cols
            .saturating_sub(line.width() + 1 + self.brush.margin());
        if self.brush.is_adorned() && room > 1 {
            line.pad(1);
            line.push(&self.brush.glyphs.horizontal.repeat(room), Role::Border);
        }
        line
    }

    pub(super) fn file_header(&self, index: usize) -> Block {
        let file = &self.subject.work.files()[index];
        let mut words = Line::styled(&spelled_path(&file.path), Role::Title);
        words.append(&file_status(self.brush, self.subject, self.state, index));
        let details = self.details(file).join(", ");
        if !details.is_empty() {
            words.push(&format!(" ({details})"), Role::Muted);
        }
        let mut item = Item::default();
        item.add_styled(
            self.header_lead(file),
            &words,
            self.size(),
            self.brush.glyphs,
        );
        let last = item.lines.pop().map(|last| self.with_rule(last));
        item.lines.extend(last);
        Block::fixed(item.lines, file.lines.start..file.lines.start + 1)
    }

    /// One row, which names the file while its header is scrolled away.
    pub fn sticky_header(&self, index: usize) -> Line {
        let file = &self.subject.work.files()[index];
        let lead = self.header_lead(file);
        let room = self.look.cols.saturating_sub(lead.width());
        let mut line = lead.then(&shortened_path(self.brush, &file.path, room), Role::Title);
        let status = file_status(self.brush, self.subject, self.state, index);
        if line.width() + status.width() <= self.look.cols {
            line.append(&status);
        }
        self.with_rule(line)
    }

    fn remark(&self, text: &str) -> Block {
        let mut lead = self.round_mark(None);
        lead.pad(self.brush.margin());
        let room = self.look.cols.saturating_sub(lead.width());
        let text = source_line(&clean_head(text, room));
        let line = lead.then(&self.brush.shorten(text.text(), room), Role::Muted);
        Block::fixed(vec![line], 0..0)
    }

    pub(super) fn hunk_header(&self, line: usize) -> Block {
        self.remark(self.subject.work.line(line))
    }

    pub(super) fn gap(&self, lines: &Range<usize>) -> Block {
        let work = &self.subject.work;
        let glyphs = self.brush.glyphs;
        let count = self.brush.locale.count("file.unchanged", lines.len());
        let leads_to_lines = work.kind_at(lines.end).is_in_file();
        match leads_to_lines
            .then(|| work.heading_above(lines.end))
            .flatten()
        {
            Some(heading) => self.remark(&format!(
                "{} {count} {} {heading}",
                glyphs.ellipsis, glyphs.separator
            )),
            None => self.remark(&format!("{} {count}", glyphs.ellipsis)),
        }
    }

    pub(super) fn earlier_note(&self, index: usize) -> Block {
        let note = &self.subject.earlier_notes()[index];
        let (key, role) = match note.lines {
            None => ("round.on_whole", Role::Muted),
            Some(_) if note.is_orphaned => ("round.removed", Role::Chosen),
            Some(_) if note.has_changed => ("round.changed", Role::Chosen),
            Some(_) => ("round.unchanged", Role::Warning),
        };
        let lead = || {
            let mut lead = Line::spaces(1 + self.brush.margin());
            lead.push(self.brush.glyphs.code_bar, Role::Note);
            lead
        };
        let room = self
            .look
            .cols
            .saturating_sub(lead().width() + self.brush.margin());
        let size = Size {
            cols: room.max(1),
            ..self.size()
        };
        let mut item = Item::default();
        let glyphs = self.brush.glyphs;
        item.add_text(
            Line::default(),
            self.brush.locale.text(key),
            role.into(),
            size,
            glyphs,
        );
        item.add_text(
            Line::default(),
            &note.text,
            Ink::from(Role::Note).with(Attrs::DIM),
            size,
            glyphs,
        );
        let row = |words: &Line| {
            let mut row = lead();
            row.pad(self.brush.margin());
            row.append(words);
            row
        };
        Block::fixed(item.lines.iter().map(row).collect(), 0..0)
    }
}
