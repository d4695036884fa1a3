//! What the inbox and a popup say of forms and links, in the person's language.

use std::collections::HashSet;

use super::sources::{QueuedForm, Sources};
use crate::config::Locale;
use crate::dialog::{QueueRow, RowKind};
use crate::remote::{LinkState, Readiness};
use crate::store::Summary;
use crate::text::{one_line, tail};

const FOLDER_COLS: usize = 40;

/// The forms beside the one on screen.
#[derive(Clone, Copy)]
pub struct Others {
    pub waiting: usize,
    pub undelivered: usize,
}

/// Who asks, and where. The host comes first, so that nothing which the asker says can push it out of sight.
fn origin(locale: &Locale, host: &str, summary: &Summary) -> String {
    let folder = tail(&one_line(&summary.folder), FOLDER_COLS);
    let from = locale.fill(
        "inbox.from",
        &[("asker", &summary.asker), ("folder", &folder)],
    );
    let origin = match &summary.window {
        Some(window) => format!("{host}: {from}, tmux {window}"),
        None => format!("{host}: {from}"),
    };
    one_line(&origin)
}

/// The line above a form.
pub fn banner(locale: &Locale, host: &str, summary: &Summary, others: Others) -> String {
    let mut remarks = Vec::new();
    if others.waiting > 0 {
        remarks.push(locale.count("inbox.more", others.waiting));
    }
    if others.undelivered > 0 {
        remarks.push(locale.count("inbox.undelivered", others.undelivered));
    }
    let origin = origin(locale, host, summary);
    if remarks.is_empty() {
        origin
    } else {
        format!("{origin} ({})", remarks.join(", "))
    }
}

/// In the inbox it also says so when the form's link is down.
pub fn inbox_banner(locale: &Locale, sources: &Sources, shown: &QueuedForm) -> String {
    let mut host = sources.host(shown.source).to_owned();
    if let Some(remote) = sources.remote(shown.source) {
        let link = remote.link();
        if link != LinkState::Connected {
            host = format!("{host} ({})", link_words(locale, &link));
        }
    }
    let mut forms = sources.forms();
    forms.retain(|form| form.row != shown.row);
    let sending = forms.iter().filter(|form| form.stage == Readiness::Sending);
    let undelivered = sending.count();
    let others = Others {
        waiting: forms.len() - undelivered,
        undelivered,
    };
    banner(locale, &host, &shown.summary, others)
}

fn link_words<'a>(locale: &'a Locale, link: &LinkState) -> &'a str {
    locale.text(match link {
        LinkState::Connecting => "link.connecting",
        LinkState::Connected => "link.connected",
        LinkState::Down(failure) if failure.needs_login() => "link.needs_login",
        LinkState::Down(_) => "link.reconnecting",
    })
}

pub fn link_row_id(index: usize) -> String {
    format!("link {index}")
}

pub fn rows(locale: &Locale, sources: &Sources, put_aside: &HashSet<String>) -> Vec<QueueRow> {
    let mut rows = Vec::new();
    for form in sources.forms() {
        let is_put_aside = put_aside.contains(&form.row);
        let host = sources.host(form.source);
        rows.push(form_row(locale, host, form, is_put_aside));
    }
    for (index, named) in sources.remotes.iter().enumerate() {
        let link = named.remote.link();
        let (kind, detail) = match &link {
            LinkState::Connecting => (RowKind::LinkOpening, String::new()),
            LinkState::Connected => (RowKind::LinkUp, String::new()),
            LinkState::Down(failure) => (
                RowKind::LinkDown,
                failure.words(named.remote.target(), locale),
            ),
        };
        rows.push(QueueRow {
            id: link_row_id(index),
            kind,
            title: named.name.clone(),
            detail,
            state: vec![link_words(locale, &link).to_owned()],
            since: None,
        });
    }
    rows
}

fn form_row(locale: &Locale, host: &str, form: QueuedForm, is_put_aside: bool) -> QueueRow {
    let kind = if !form.can_be_opened() {
        RowKind::Stalled
    } else if is_put_aside {
        RowKind::PutAside
    } else {
        RowKind::Waiting
    };
    let summary = &form.summary;
    let text = |key| Some(locale.text(key).to_owned());
    let remark = match &form.stage {
        Readiness::Sending => text("inbox.sending"),
        _ if summary.is_suspended => text("inbox.suspended"),
        Readiness::Refused(reason) => Some(locale.fill("inbox.refused", &[("detail", reason)])),
        Readiness::Loading => text("inbox.loading"),
        _ if is_put_aside => text("inbox.put_aside"),
        Readiness::Listed | Readiness::Ready => None,
    };
    let mut state = Vec::from_iter(remark);
    if kind != RowKind::Stalled
        && let Some(progress) = summary.progress
    {
        state.push(locale.fill(
            "inbox.progress",
            &[("n", &progress.answered), ("count", &progress.questions)],
        ));
    }
    QueueRow {
        kind,
        title: one_line(&summary.title),
        detail: origin(locale, host, summary),
        state,
        since: Some(summary.since),
        id: form.row,
    }
}
