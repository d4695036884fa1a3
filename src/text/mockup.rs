//! Finds ASCII mock-ups that were sent without a fence, and fences them.
//!
//! As Markdown, their borders would be read as headings, lists and emphasis.

use super::literal::{guard_line, guard_row};

const FENCE: &str = "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~";
/// A wider line is more likely prose.
const WIDEST: usize = 72;

pub(super) fn fence_mockups(source: &str) -> String {
    let mut fenced = String::with_capacity(source.len());
    let mut paragraph: Vec<&str> = Vec::new();
    let mut open_fence: Option<&str> = None;
    for line in source.lines() {
        let fence = fence_of(line);
        match open_fence {
            None if fence.is_none() && !line.trim().is_empty() => {
                paragraph.push(line);
                continue;
            }
            None => open_fence = fence,
            Some(open)
                if fence.is_some_and(|fence| {
                    fence.starts_with(open) && line.trim_end().ends_with(fence)
                }) =>
            {
                open_fence = None;
            }
            Some(_) => {}
        }
        write_paragraph(&std::mem::take(&mut paragraph), &mut fenced);
        fenced.extend([line, "\n"]);
    }
    write_paragraph(&paragraph, &mut fenced);
    fenced
}

fn fence_of(line: &str) -> Option<&str> {
    let line = line.trim_start_matches([' ', '\t', '>', '-', '*']);
    let mark = line
        .chars()
        .next()
        .filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains('`')).then_some(fence)
}

fn write_paragraph(lines: &[&str], out: &mut String) {
    let table = table_start(lines);
    let drawn: Vec<usize> = (0..lines.len())
        .filter(|at| table.is_none() && (is_drawn(lines[*at]) || shares_a_divider(lines, *at)))
        .collect();
    let is_diff = ["+ ", "- "]
        .iter()
        .all(|sign| lines.iter().any(|line| line.starts_with(sign)));
    let art = match drawn.as_slice() {
        _ if is_diff => Some((0, lines.len() - 1)),
        [] => None,
        // One such line may be prose that mentions a border, or has a stray gap.
        [only] => {
            let (line, gaps) = (
                lines[*only],
                lines[*only]
                    .split("   ")
                    .filter(|part| !part.trim().is_empty())
                    .count(),
            );
            ((super::width(line) <= WIDEST || gaps > 2) && !line.contains(['`', '*']))
                .then_some((*only, *only))
        }
        [first, .., last] => Some((*first, *last)),
    };
    let art = art.map(|(first, last)| {
        let above = lines[..first]
            .iter()
            .rev()
            .take_while(|line| is_spaced_out(line))
            .count();
        (
            first - above,
            last + lines[last + 1..]
                .iter()
                .take_while(|line| is_spaced_out(line))
                .count(),
        )
    });
    for (index, line) in lines.iter().enumerate() {
        match (
            art.filter(|(first, last)| (*first..=*last).contains(&index)),
            table,
        ) {
            (Some((first, last)), _) => {
                out.extend(
                    [FENCE, if is_diff { "diff" } else { "" }, "\n"]
                        .into_iter()
                        .filter(|_| index == first),
                );
                out.push_str(line);
                out.extend(["\n", FENCE].into_iter().filter(|_| index == last));
            }
            (None, Some(delimiter)) if index > delimiter => {
                guard_row(line, cell_count(lines[delimiter]), out);
            }
            (None, _) => guard_line(line, out),
        }
        out.push('\n');
    }
}

/// The index of a table's delimiter row.
fn table_start(lines: &[&str]) -> Option<usize> {
    let is_delimiter = |line: &&str| {
        line.contains('|')
            && line.contains('-')
            && line.chars().all(|letter| " \t>|:-".contains(letter))
    };
    // A box has a border above such a row, or at its end; a table has only its header.
    lines.iter().position(is_delimiter).filter(|&at| {
        at > 0
            && !lines[..at - 1].iter().any(|line| is_drawn(line))
            && !lines[at + 1..]
                .iter()
                .any(|line| is_delimiter(line) && line.contains("---"))
            && !lines.iter().any(|line| is_border(line))
            && cell_count(lines[at - 1]) == cell_count(lines[at])
    })
}

fn cell_count(row: &str) -> usize {
    row.replace("\\|", "")
        .trim_matches([' ', '\t', '>'])
        .trim_matches('|')
        .split('|')
        .count()
}

fn is_border(line: &str) -> bool {
    let line = line.trim();
    ["+-", "+=", ".--", "'--", "`--", "/--", "\\--"]
        .iter()
        .any(|corner| line.starts_with(corner))
        || ["--+", "==+"].iter().any(|corner| line.contains(corner))
}

fn is_drawn(line: &str) -> bool {
    let content = line.trim();
    let after_marker = content
        .trim_start_matches(|letter: char| letter.is_ascii_digit() || "-*+.>#".contains(letter));
    is_border(line)
        || content.starts_with('|')
        || (content.contains("[__") && content.contains("__]") && !content.contains("]("))
        || content
            .chars()
            .any(|letter| matches!(letter, '\u{2500}'..='\u{259f}'))
        || (after_marker.trim_start().contains("   ")
            && !content.starts_with("- ")
            && !content.starts_with("* "))
        || (content.len() >= 2
            && content.chars().all(|letter| " /\\|_^<>()".contains(letter))
            && content.contains(['/', '\\', '|']))
}

/// Whether a line has a ` | ` in the same place as the line above or below it.
fn shares_a_divider(lines: &[&str], at: usize) -> bool {
    let divider = |line: &&str| {
        line.find(" | ")
            .filter(|_| !line.contains('`'))
            .map(|end| super::width(&line[..end]))
    };
    let neighbours =
        [at.checked_sub(1), Some(at + 1)].map(|near| lines.get(near?).and_then(divider));
    divider(&lines[at]).is_some_and(|column| neighbours.contains(&Some(column)))
}

/// Too little to make a mock-up, but enough to belong to one that it touches.
fn is_spaced_out(line: &str) -> bool {
    line.trim().contains("  ") && super::width(line) <= WIDEST && !line.contains(['`', '*'])
}
