//! Finds ASCII mock-ups that were sent without a fence, and fences them.
//!
//! As Markdown, their borders would be read as headings, lists and emphasis.

const FENCE: &str =
    "~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~~\n";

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
            Some(open) if fence.is_some_and(|fence| fence.starts_with(open) && line.trim_end().ends_with(fence)) => {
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
    let mark = line.chars().next().filter(|mark| matches!(mark, '`' | '~'))?;
    let (fence, info) = line.split_at(line.len() - line.trim_start_matches(mark).len());
    (fence.len() >= 3 && !info.contains('`')).then_some(fence)
}

fn write_paragraph(lines: &[&str], out: &mut String) {
    let drawn: Vec<usize> = (0..lines.len()).filter(|index| is_drawn(lines[*index])).collect();
    let art = match drawn.as_slice() {
        [] => None,
        // One such line may be prose that mentions a border, or has a stray gap.
        [only] => (super::width(lines[*only]) <= 72 && !lines[*only].contains(['`', '*'])).then_some((*only, *only)),
        [first, .., last] => Some((*first, *last)),
    };
    let art = art.filter(|_| !is_table(lines));
    for (index, line) in lines.iter().enumerate() {
        if art.is_some_and(|(first, _)| first == index) {
            out.push_str(FENCE);
        }
        out.extend([line, "\n"]);
        if art.is_some_and(|(_, last)| last == index) {
            out.push_str(FENCE);
        }
    }
}

fn is_table(lines: &[&str]) -> bool {
    let is_delimiter =
        |line: &&str| line.contains('|') && line.contains('-') && line.chars().all(|letter| " \t>|:-".contains(letter));
    // A box has a border above such a row, or at its end; a table has only its header.
    lines.iter().position(is_delimiter).is_some_and(|at| {
        at > 0
            && !lines[..at - 1].iter().any(|line| is_drawn(line))
            && !lines[at + 1..].iter().any(|line| is_delimiter(line) && line.contains("---"))
            && !lines.iter().any(|line| is_border(line))
            && cell_count(lines[at - 1]) == cell_count(lines[at])
    })
}

fn cell_count(row: &str) -> usize {
    row.replace("\\|", "").trim_matches([' ', '\t', '>']).trim_matches('|').split('|').count()
}

fn is_border(line: &str) -> bool {
    let line = line.trim();
    ["+-", "+=", ".--", "'--", "`--", "/--", "\\--"].iter().any(|corner| line.starts_with(corner))
        || ["--+", "==+"].iter().any(|corner| line.contains(corner))
}

fn is_drawn(line: &str) -> bool {
    let content = line.trim();
    let after_marker = content.trim_start_matches(|letter: char| letter.is_ascii_digit() || "-*+.>#".contains(letter));
    is_border(line)
        || content.starts_with('|')
        || content.chars().any(|letter| matches!(letter, '\u{2500}'..='\u{259f}'))
        || (after_marker.trim_start().contains("   ") && !content.starts_with("- ") && !content.starts_with("* "))
        || (content.len() >= 2
            && content.chars().all(|letter| " /\\|_^<>()".contains(letter))
            && content.contains(['/', '\\', '|']))
}
