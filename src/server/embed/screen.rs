//! The embedded dialog's loop: keys and sizes in, frames out.

use std::time::Instant;

use serde_json::{Value, json};

use super::Host;
use super::protocol::{FromHost, Open, lines, send};
use crate::dialog::{Hit, Mode, Row, Target};
use crate::driver::{Ask, Request, Session};
use crate::form::{Kind, Response, Rules};
use crate::input::{Code, Decoder, Event, Key, Mouse, Sight, Typist};
use crate::screen::{Capabilities, Size};
use crate::text::Glyphs;
use crate::view::{Look, Space};

fn space(cols: usize, rows: usize) -> Space {
    let size = Size::sane(cols, rows);
    Space {
        size,
        inline_rows: size.rows,
    }
}

struct Embedded {
    session: Session,
    decoder: Decoder,
    sight: Sight,
    /// The host's own editor takes keys that we never see, and they may be early too.
    watches_edits: bool,
    /// The person is in their editor, and keys wait until the host reports back.
    is_away: bool,
    last_frame: Value,
    tells_of_fields: bool,
}

pub(super) fn run(ask: Ask, open: &Open, host: &mut Host) -> Response {
    let (settings, now) = (&ask.config.settings, Instant::now());
    let glyphs = if settings.ascii {
        &Glyphs::ASCII
    } else {
        Capabilities::from_environment().glyphs()
    };
    let look = Look {
        glyphs,
        lean: settings.lean,
    };
    let mut embedded = Embedded {
        session: Session::new(ask, look, space(open.cols, open.rows), now),
        decoder: Decoder::for_whole_keys(),
        sight: Sight::Since(now),
        watches_edits: open.typist() == Typist::Interrupted,
        is_away: false,
        last_frame: Value::Null,
        tells_of_fields: open.fields,
    };
    loop {
        if let Err(response) = embedded.turn(host) {
            return embedded.session.conclude(*response);
        }
    }
}

impl Embedded {
    fn turn(&mut self, host: &mut Host) -> Result<(), Box<Response>> {
        let now = Instant::now();
        self.session.collect_mail();
        while let Some(line) = host.waiting.pop_front() {
            self.take(line, now)?;
            self.apply(now)?;
        }
        if !self.is_away {
            self.session.tick(now);
        }
        self.apply(now)?;
        if self.session.wants_frame(now) {
            self.show(now);
        } else if self.session.dialog.has_work() {
            self.session.work();
        }
        let tick = self.session.next_tick(now).filter(|_| !self.is_away);
        host.wait(
            &self.session.mailbox,
            [self.session.frame_due(), tick].into_iter().flatten().min(),
        )
    }

    fn take(&mut self, line: FromHost, now: Instant) -> Result<(), Box<Response>> {
        let mut events = Vec::new();
        match line {
            FromHost::Abort => return Err(Response::aborted(None).into()),
            FromHost::Size { cols, rows } => self.session.resize(space(cols, rows), now),
            FromHost::Keys { data } => {
                self.decoder.feed(data.as_bytes(), now, &mut events);
                self.decoder.flush(&mut events);
            }
            FromHost::Mouse { kind, col, row } => {
                events.push(Event::Mouse(Mouse { kind, col, row }));
            }
            FromHost::Edited {
                text,
                error,
                accept,
            } => {
                let was_away = std::mem::take(&mut self.is_away);
                self.session
                    .dialog
                    .edited(text.ok_or(error.unwrap_or_default()));
                self.session.set_away(false, now);
                if accept
                    && self
                        .session
                        .admits(&Event::Key(Key::plain(Code::Enter)), self.sight, now)
                {
                    self.session.dialog.accept_editor();
                } else if !accept && !was_away && self.watches_edits {
                    self.session
                        .admits(&Event::Paste(String::new()), self.sight, now);
                }
                self.session.refresh(now);
            }
            FromHost::Open(_) | FromHost::Describe(_) | FromHost::Reply { .. } => {
                send(
                    &json!({"type": "error", "message": "this line has no meaning while a dialog is on screen"}),
                );
            }
        }
        self.session.receive(events, self.sight, now);
        Ok(())
    }

    fn apply(&mut self, now: Instant) -> Result<(), Box<Response>> {
        loop {
            if !self.is_away {
                self.session.apply(now);
            }
            let requests = self.session.take_requests();
            if requests.is_empty() {
                return Ok(());
            }
            for request in requests {
                match request {
                    Request::Finish(response) => return Err(response),
                    Request::EditOutside(text) => {
                        self.is_away = true;
                        self.session.set_away(true, now);
                        send(&json!({"type": "edit", "text": text}));
                    }
                    Request::Repaint => send(&json!({"type": "repaint"})),
                    Request::Suspend => send(&json!({"type": "suspend"})),
                    Request::Restyle => {}
                }
            }
        }
    }

    /// A text question's open editor, unless it holds a secret or has rules to show.
    fn field(&self) -> Option<Value> {
        let dialog = &self.session.dialog;
        let (question, entry) = dialog
            .current()
            .filter(|_| dialog.mode() == Mode::Edit(Target::Own) && !dialog.is_collapsed())?;
        let is_plain =
            question.kind == Kind::Text && !question.secret && question.rules == Rules::default();
        let area = dialog
            .area_of(Hit::Row(Row::Own))
            .filter(|_| is_plain && self.tells_of_fields)?;
        Some(
            json!({"question": dialog.tab(), "text": entry.own.text(), "row": area.y, "rows": area.rows}),
        )
    }

    fn show(&mut self, now: Instant) {
        let grid = self.session.frame(now);
        let (rows, cursor) = (
            lines(grid),
            grid.cursor
                .map(|(col, row)| json!({"col": col, "row": row})),
        );
        let (dialog, field) = (&self.session.dialog, self.field());
        let (collapsed, mouse) = (dialog.is_collapsed(), dialog.config.settings.mouse);
        let frame = json!({"type": "frame", "lines": rows, "cursor": cursor, "collapsed": collapsed, "mouse": mouse, "field": field});
        if frame != self.last_frame {
            send(&frame);
            self.last_frame = frame;
        }
        self.session.after_frame();
    }
}
