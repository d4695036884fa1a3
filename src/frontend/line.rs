//! Line mode: numbered prompts without any escape sequence, for screen readers and raw consoles.
//!
//! It reads keys rather than cooked lines, so that a deadline sees typing, a secret isn't echoed, and a line can be long.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use crate::dialog::{Deadline, Editor};
use crate::driver::{Ask, Completed, Step, Steps, conclude, notify};
use crate::form::{Outcome, Response};
use crate::input::{Action, Code, Decoder, Event, Gate, Key, KeyUse, Receiver, Sight, Warning};
use crate::screen::{Size, Tier};
use crate::terminal::{Interest, Relay, Signal, Signals, Tty, wait};
use crate::text::{clean, width};

/// The rows of a screen that are not options.
const OTHER_ROWS: usize = 14;
const STALL: Duration = Duration::from_secs(1);

struct Console {
    tty: Tty,
    signals: Signals,
    decoder: Decoder,
    gate: Gate,
    relay: Relay,
    opened: Instant,
    deadline: Deadline,
    line: LineKind,
    /// Said once, and not for each key.
    last_warning: Option<Warning>,
    has_typed: bool,
    /// The shell has had the terminal, so the question may be out of sight.
    was_suspended: bool,
    ask: Ask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LineKind {
    /// A number or a command.
    Entry,
    Text,
    Secret,
}

impl LineKind {
    fn of(step: &Step) -> Self {
        match (step.wants_text, step.secret) {
            (false, _) => Self::Entry,
            (true, false) => Self::Text,
            (true, true) => Self::Secret,
        }
    }
}

impl Receiver for LineKind {
    fn key_use(&self, _: Key) -> KeyUse {
        if *self == Self::Entry {
            KeyUse::Shortcut
        } else {
            KeyUse::Typed
        }
    }

    fn shows_early_text(&self) -> bool {
        *self == Self::Text
    }
}

/// Why no line came.
type Ended = Box<Response>;

pub fn ask(ask: Ask) -> io::Result<Completed> {
    let (signals, tty, now, settings) = (
        Signals::new()?,
        Tty::open()?,
        Instant::now(),
        &ask.config.settings,
    );
    let mut console = Console {
        tty,
        signals,
        decoder: Decoder::new(Duration::from_millis(settings.esc_delay_ms.into())),
        gate: ask.gate(),
        relay: Relay::detect(),
        opened: now,
        deadline: ask.deadline(now),
        line: LineKind::Entry,
        last_warning: None,
        has_typed: false,
        was_suspended: false,
        ask,
    };
    let response = console.run().unwrap_or_else(|ended| {
        console.say("\n");
        *ended
    });
    let response = conclude(response, console.ask.via, console.ask.keeper.as_deref());
    if response.outcome.has_answers() && response.via != Some(console.ask.via) {
        console.say(&format!(
            "{}\n",
            console.ask.config.locale.text("record.elsewhere")
        ));
    }
    drop(console.tty.flush_until(Instant::now() + STALL));
    let is_mid_paste = console.gate.is_mid_paste(Instant::now());
    // The terminal may be gone, and the answer must still be returned.
    let _ = console.tty.swallow_rest(&mut console.decoder, is_mid_paste);
    Ok(Completed {
        form: console.ask.form,
        response,
    })
}

impl Console {
    fn say(&mut self, text: &str) {
        self.tty.queue(clean(text).replace('\n', "\r\n").as_bytes());
    }

    fn run(&mut self) -> Result<Response, Ended> {
        // Numbers and pages would shift under the person's hands while options still arrive.
        while self.ask.streaming {
            self.wait()?;
            self.opened = Instant::now();
            while let Some(stroke) = self.gate.next(&self.line, self.opened) {
                if stroke.event.key().is_some_and(Key::is_interrupt) {
                    return Ok(Response::bare(Outcome::Cancelled));
                }
            }
        }
        let (form, config, size) = (
            self.ask.form.clone(),
            self.ask.config.clone(),
            self.tty.size(),
        );
        self.ask
            .banner
            .take()
            .into_iter()
            .for_each(|banner| self.say(&format!("{banner}\n")));
        let size = Size {
            cols: size.cols.max(20) - 1,
            rows: size.rows.saturating_sub(OTHER_ROWS).max(5),
        };
        let ask = &self.ask;
        let mut steps =
            Steps::new(ask.form.clone(), &ask.config, ask.features, size).for_typed_entries();
        if let Some((drafts, notice)) = &ask.drafts {
            steps.restore(drafts.sheet().clone(), notice);
        }
        self.line = LineKind::of(&steps.step());
        let waiting = self
            .tty
            .take_waiting(&mut self.decoder)
            .map_err(|_| Response::aborted(Some(libc::SIGHUP)))?;
        for event in waiting
            .into_iter()
            .filter(|_| config.settings.type_ahead_ms > 0)
        {
            self.gate
                .push(event, Sight::BeforeOpening, &self.line, self.opened);
        }
        self.tty
            .queue(notify::sequences(&config.settings, &form, Tier::Dumb).as_bytes());
        notify::run_command(&config.settings, &form);
        let mut shown = String::new();
        loop {
            let step = steps.step();
            self.line = LineKind::of(&step);
            if let Some(remark) = &step.remark {
                // What follows a line that was refused is likely the rest of a paste, and must not answer.
                self.gate.clear();
                self.say(&format!("{remark}\n"));
            }
            // After a slip or a preview, the list is not read out again.
            let page = self.page(&step);
            if page != shown || step.remark.is_none() {
                self.say(&page);
            }
            shown = page;
            let reply = self.reply(&step, &steps)?;
            if let Some(response) = steps.reply(Some(&reply)) {
                return Ok(response);
            }
        }
    }

    fn page(&self, step: &Step) -> String {
        let mut page = format!("\n{}\n", step.title);
        for offer in step
            .options
            .iter()
            .chain(&step.commands)
            .chain(&step.typed_commands)
        {
            let description = offer
                .description
                .as_ref()
                .map(|text| format!(" - {text}"))
                .unwrap_or_default();
            page.push_str(&format!(
                "  {}) {}{description}\n",
                offer.entry, offer.label
            ));
        }
        let lines =
            (step.wants_text && !step.secret).then(|| self.ask.config.locale.text("step.lines"));
        for line in [Some(step.instruction.as_str()), lines]
            .into_iter()
            .flatten()
            .filter(|line| !line.is_empty())
        {
            page.extend([line, "\n"]);
        }
        page
    }

    fn prompt(&self) -> String {
        let locale = &self.ask.config.locale;
        let left = self
            .deadline
            .countdown(Instant::now(), false)
            .map(|(seconds, _)| {
                format!(
                    "({}) ",
                    locale.fill(
                        "time.left",
                        &[("time", &crate::view::time_words(locale, seconds))]
                    )
                )
            });
        format!("{}> ", left.unwrap_or_default())
    }

    fn reply(&mut self, step: &Step, steps: &Steps) -> Result<String, Ended> {
        self.say(&self.prompt());
        let (mut editor, echoes) = (Editor::default(), self.tty.echoed() && !step.secret);
        loop {
            let event = loop {
                if let Some(stroke) = self.gate.next(&self.line, Instant::now()) {
                    break stroke.event;
                }
                if let Some(keeper) = self.ask.keeper.as_ref().filter(|_| self.has_typed) {
                    keeper.touch(false);
                    keeper.save(steps.drafts(editor.text()));
                }
                if std::mem::take(&mut self.was_suspended) {
                    self.say(
                        &(self.page(step)
                            + &self.prompt()
                            + if echoes { editor.text() } else { "" }),
                    );
                }
                self.wait()?;
            };
            self.has_typed = true;
            let before = editor.text().len();
            match (event.key().map(Key::as_legacy), event) {
                (_, Event::Warning(warning)) if self.last_warning != Some(warning) => {
                    self.last_warning = Some(warning);
                    let words = self.ask.config.locale.text(warning.locale_key());
                    self.say(&format!(
                        "\n{words}\n{}{}",
                        self.prompt(),
                        if echoes { editor.text() } else { "" }
                    ));
                }
                (_, Event::Paste(text)) => editor.insert(&crate::text::normalize_newlines(&text)),
                (Some(key), _)
                    if key == Key::ctrl('c') || (key == Key::ctrl('d') && before == 0) =>
                {
                    return Err(Response::bare(Outcome::Cancelled).into());
                }
                (Some(key), _) if key.code == Code::Enter || key == Key::ctrl('j') => {
                    let continues =
                        step.wants_text && !step.secret && editor.text().ends_with('\\');
                    if !continues {
                        self.say(if self.tty.echoed() { "\n" } else { "" });
                        return Ok(editor.text().to_owned());
                    }
                    editor.replace(before - 1..before, "\n");
                    self.say(if echoes { "\n" } else { "" });
                    continue;
                }
                (Some(key), _) => self.edit(&mut editor, key, echoes),
                _ => {}
            }
            self.say(editor.text().get(before..).filter(|_| echoes).unwrap_or(""));
        }
    }

    fn edit(&mut self, editor: &mut Editor, key: Key, echoes: bool) {
        let action = match (key.code, key.text()) {
            (_, Some(letter)) => return editor.type_letter(letter),
            (Code::Tab, _) => return editor.type_letter('\t'),
            (Code::Backspace, _) => Action::DeleteBack,
            _ if key == Key::ctrl('w') => Action::DeleteWordBack,
            _ if key == Key::ctrl('u') => Action::Clear,
            _ if key == Key::ctrl('z') => return self.suspend(true),
            _ => return,
        };
        let last_line = |editor: &Editor| width(editor.text().rsplit('\n').next().unwrap_or(""));
        let before = last_line(editor);
        editor.apply(action, usize::MAX);
        self.tty.queue(
            "\x08 \x08"
                .repeat(if echoes {
                    before.saturating_sub(last_line(editor))
                } else {
                    0
                })
                .as_bytes(),
        );
    }

    fn suspend(&mut self, whole_job: bool) {
        drop(self.tty.set_raw(false));
        Signals::stop(whole_job);
        drop(self.tty.set_raw(true));
        self.was_suspended = true;
        self.deadline.key_pressed(Instant::now());
    }

    /// One turn of the loop.
    fn wait(&mut self) -> Result<(), Ended> {
        let hung_up = |_| Box::new(Response::aborted(Some(libc::SIGHUP)));
        self.tty.flush().map_err(hung_up)?;
        let watched = [
            self.tty.interest(),
            (self.signals.as_fd(), Interest::Read),
            (self.ask.mailbox.as_fd(), Interest::Read),
        ];
        let until = [
            self.deadline.fires_at(),
            self.decoder.deadline(),
            self.gate.due(),
        ]
        .into_iter()
        .flatten()
        .min();
        let [has_input, ..] = wait(watched, until).map_err(hung_up)?;
        for signal in self.signals.pending() {
            match signal {
                Signal::End(number) => return Err(Response::aborted(Some(number)).into()),
                Signal::Suspend => self.suspend(false),
                Signal::Resize | Signal::Continue => {}
            }
        }
        self.ask
            .collect_mail()?
            .into_iter()
            .for_each(|away| self.deadline.touched(away, Instant::now()));
        let (mut bytes, mut events, now) = (Vec::new(), Vec::new(), Instant::now());
        if has_input {
            self.tty.read(&mut bytes).map_err(hung_up)?;
            self.deadline.key_pressed(now);
        }
        self.decoder.feed(&bytes, now, &mut events);
        self.decoder.expire(now, &mut events);
        for event in events {
            self.gate.push(
                event,
                self.relay.sight_without_replies(self.opened),
                &self.line,
                now,
            );
        }
        if self.deadline.has_passed(now) {
            Err(Response::bare(Outcome::TimedOut).into())
        } else {
            Ok(())
        }
    }
}
