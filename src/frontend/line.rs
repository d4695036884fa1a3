//! Line mode: numbered prompts without any escape sequence, for screen readers and raw consoles.
//!
//! It reads keys rather than cooked lines, so that a deadline sees typing, a secret isn't echoed, and a line can be long.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::line_preview::LinePreview;
use crate::answers::{Drafts, Features, Outcome, Response, ShownIn};
use crate::config::Locale;
use crate::dialog::{Editor, PreviewOutput, RunState};
use crate::driver::{
    Content, Delivery, FrontEnd, Leaving, Message, PreviewJob, Request, Settled, Step, Steps,
    Update, gate, notify,
};
use crate::form::{Deadline, Form};
use crate::input::{
    Action, Code, Decoder, Event, Gate, Handover, Key, KeysLeft, Leftovers, OwedReplies, Pastes,
    Sight, Warning,
};
use crate::render::{Size, Tier};
use crate::terminal::TerminalInfo;
use crate::text::{clean, normalize_newlines, width};
use crate::view::time_words;

/// The rows of a screen that are not options.
const OTHER_ROWS: usize = 14;

#[derive(Debug)]
pub struct LineMode {
    form: Arc<Form>,
    locale: Locale,
    features: Features,
    steps: Steps,
    step: Step,
    /// The text of the last step that was read out; `None` before the first.
    page: Option<String>,
    line: Editor,
    preview: LinePreview,
    size: Size,
    decoder: Decoder,
    gate: Gate,
    sight: Sight,
    /// False where the other end shows what is typed by itself.
    has_echo: bool,
    deadline: Deadline,
    /// Said once, and not for each key.
    last_warning: Option<Warning>,
    /// The shell has had the terminal, so the question may be out of sight.
    is_out_of_sight: bool,
    /// The last key was Esc, and in the inbox a second one cancels.
    follows_escape: bool,
    was_active: bool,
    has_new_drafts: bool,
    leftovers: Option<Leftovers>,
    /// Set once a line has ended the form.
    keys_left: Option<KeysLeft>,
    /// The bytes that notify, until the first step is out.
    notification: String,
    output: Vec<u8>,
}

impl LineMode {
    /// The options have to be all there, or numbers and pages would shift under the person's hands.
    pub fn new(content: Content, info: &TerminalInfo, now: Instant) -> Self {
        let settings = &content.config.settings;
        let size = Size {
            cols: info.size.cols.max(20) - 1,
            rows: info.size.rows.saturating_sub(OTHER_ROWS).max(5),
        };
        let steps = Steps::new(
            content.form.clone(),
            &content.config,
            content.features,
            size,
        )
        .for_typed_entries();
        let mut line_mode = Self {
            form: content.form.clone(),
            locale: content.config.locale.clone(),
            features: content.features,
            step: steps.step(),
            steps,
            page: None,
            line: Editor::default(),
            preview: LinePreview::default(),
            size,
            decoder: Decoder::new(Duration::from_millis(settings.esc_delay_ms.into()))
                .reading(info.capabilities.charset),
            // Asking for brackets would take an escape sequence.
            gate: gate(&content.config, content.typist, Pastes::Bare),
            sight: info.relay.sight_without_replies(now),
            has_echo: info.has_echo,
            deadline: Deadline::default(),
            last_warning: None,
            is_out_of_sight: false,
            follows_escape: false,
            was_active: false,
            has_new_drafts: false,
            leftovers: None,
            keys_left: None,
            notification: String::new(),
            output: Vec::new(),
        };
        if let Some(banner) = &content.banner {
            line_mode.say(&format!("{banner}\n"));
        }
        if !content.was_picked() {
            line_mode.notification = notify::past_tmux(settings, &content.form, Tier::Dumb);
        }
        if info.line_rate.is_some() {
            line_mode.gate.watch_for_waking(now);
        }
        line_mode
    }

    fn say(&mut self, text: &str) {
        self.output
            .extend_from_slice(clean(text).replace('\n', "\r\n").as_bytes());
    }

    fn echoes(&self) -> bool {
        self.has_echo && !self.step.secret
    }

    fn echo(&mut self, text: &str) {
        if self.echoes() {
            self.say(text);
        }
    }

    fn say_step(&mut self, now: Instant) {
        if let Some(remark) = self.step.remark.clone() {
            self.say(&format!("{remark}\n"));
        }
        // After a slip or a preview, the list is not read out again.
        let page = self.page_text();
        if self.step.remark.is_none() || self.page.as_ref() != Some(&page) {
            self.say(&page);
        }
        self.page = Some(page);
        self.say_prompt(now);
    }

    fn page_text(&self) -> String {
        let step = &self.step;
        let mut page = format!("\n{}\n", step.title);
        for offer in step
            .options
            .iter()
            .chain(&step.commands)
            .chain(&step.typed_commands)
        {
            page.push_str(&format!("  {}) {}", offer.entry, offer.label));
            if let Some(description) = &offer.description {
                page.push_str(&format!(" - {description}"));
            }
            page.push('\n');
        }
        if !step.instruction.is_empty() {
            page.push_str(&format!("{}\n", step.instruction));
        }
        if step.takes_lines() {
            page.push_str(&format!("{}\n", self.locale.text("step.lines")));
        }
        page
    }

    /// The time that is left, the prompt's sign, and what has been typed behind it so far.
    fn say_prompt(&mut self, now: Instant) {
        if let Some(countdown) = self.deadline.countdown(now, false) {
            let time = time_words(&self.locale, countdown.seconds);
            self.say(&format!(
                "({}) ",
                self.locale.fill("time.left", &[("time", &time)])
            ));
        }
        self.say("> ");
        let typed = self.line.text().to_owned();
        self.echo(&typed);
    }

    /// For the bytes that come next.
    fn sight(&self) -> Sight {
        if self.decoder.backlog() > 0 {
            Sight::BeforeOpening
        } else {
            self.sight
        }
    }

    fn decode(&mut self, bytes: &[u8], now: Instant) {
        let sight = self.sight();
        let mut events = Vec::new();
        self.decoder.feed(bytes, now, &mut events);
        self.decoder.expire(now, &mut events);
        for event in events {
            self.gate.push(event, sight, now);
        }
    }

    fn handle(&mut self, event: Event, now: Instant) -> Option<Request> {
        match event {
            Event::Warning(Warning::Woken) => {
                self.last_warning = Some(Warning::Woken);
                self.say(&format!("\n{}\n", self.locale.text("notice.woken")));
                self.is_out_of_sight = true;
            }
            Event::Warning(warning) if self.last_warning != Some(warning) => {
                self.last_warning = Some(warning);
                self.say(&format!("\n{}\n", self.locale.text(warning.locale_key())));
                self.say_prompt(now);
            }
            Event::Paste(text) => self.insert(&normalize_newlines(&text)),
            Event::Key(key) | Event::Repeat(key) => return self.press(key.as_legacy(), now),
            _ => {}
        }
        None
    }

    fn press(&mut self, key: Key, now: Instant) -> Option<Request> {
        let finish = |response| Some(Request::Finish(Box::new(response)));
        let follows_escape = std::mem::take(&mut self.follows_escape);
        if key.is_interrupt() {
            return finish(self.features.interruption());
        } else if key == Key::ctrl('d') && self.line.text().is_empty() {
            return finish(self.features.dismissal());
        } else if key == Key::ctrl('x') && self.features.offers_later() {
            return Some(Request::Close);
        } else if key.code == Code::Esc && self.features.shown_in == ShownIn::Inbox {
            if follows_escape {
                return finish(Response::bare(Outcome::Cancelled));
            }
            self.follows_escape = true;
            let again = self.locale.fill("again.cancel", &[("key", &key)]);
            self.say(&format!("\n{again}\n"));
            self.say_prompt(now);
        } else if key == Key::ctrl('z') {
            return Some(Request::Suspend);
        } else if key.code == Code::Enter || key.is_line_end() {
            return self.end_line(now);
        } else if let Some(letter) = key.text() {
            self.insert(letter.encode_utf8(&mut [0; 4]));
        } else if key.code == Code::Tab {
            self.insert("\t");
        } else if key.code == Code::Backspace {
            self.erase(Action::DeleteBack);
        } else if key == Key::ctrl('w') {
            self.erase(Action::DeleteWordBack);
        } else if key == Key::ctrl('u') {
            self.erase(Action::Clear);
        }
        None
    }

    fn insert(&mut self, text: &str) {
        self.line.insert(text);
        self.echo(text);
        self.has_new_drafts = true;
    }

    fn erase(&mut self, action: Action) {
        let last_row_width = |line: &Editor| width(line.text().rsplit('\n').next().unwrap_or(""));
        let before = last_row_width(&self.line);
        self.line.apply(action, usize::MAX);
        let erased = before.saturating_sub(last_row_width(&self.line));
        if self.echoes() {
            self.output
                .extend_from_slice("\x08 \x08".repeat(erased).as_bytes());
        }
        self.has_new_drafts = true;
    }

    fn end_line(&mut self, now: Instant) -> Option<Request> {
        let text = self.line.text();
        if self.step.takes_lines() && text.ends_with('\\') {
            self.line.replace(text.len() - 1..text.len(), "\n");
            self.echo("\n");
            return None;
        }
        if self.has_echo {
            self.say("\n");
        }
        let line = std::mem::take(&mut self.line);
        self.has_new_drafts = true;
        if let Some(response) = self.steps.reply(Some(line.text())) {
            self.page = None;
            self.keys_left = Some(if self.gate.has_keys() {
                KeysLeft::Lost
            } else {
                KeysLeft::InOrder
            });
            return Some(Request::Finish(Box::new(response)));
        }
        self.step = self.steps.step();
        let run = self.preview.renew();
        let question = &self.form.questions[0];
        if let Some(subject) = &self.steps.to_preview {
            return Some(Request::Preview(PreviewJob::new(
                question, subject, run, self.size,
            )));
        }
        let may_be_running = question.list.preview.is_some();
        self.say_step(now);
        may_be_running.then_some(Request::Preview(None))
    }

    /// The prompt comes back behind the last line.
    fn say_preview(&mut self, output: &PreviewOutput, now: Instant) {
        let Some(text) = self.preview.take(output, &self.locale) else {
            return;
        };
        self.say(&text);
        if output.state != RunState::Running {
            self.say_prompt(now);
        }
    }

    fn say_how_it_ended(&mut self, settled: Option<&Settled>) {
        let is_mid_line = self.page.is_some();
        if is_mid_line {
            self.say("\n");
        }
        let Some(settled) = settled else {
            return;
        };
        let response = &settled.response;
        let key = match settled.delivery {
            Delivery::Confirmed(here)
                if response.outcome.has_answers() && response.via != Some(here) =>
            {
                Some("record.elsewhere")
            }
            delivery => delivery.warning_key(),
        };
        if let Some(key) = key {
            self.say(&format!("{}\n", self.locale.text(key)));
        }
    }
}

impl FrontEnd for LineMode {
    fn form(&self) -> Option<&Arc<Form>> {
        Some(&self.form)
    }

    fn bytes_wanted(&self, _now: Instant) -> usize {
        let is_over = self.leftovers.is_some();
        let looks_ahead = is_over || self.gate.looks_ahead(self.sight());
        self.decoder.bytes_wanted(looks_ahead)
    }

    fn receive(&mut self, bytes: &[u8], now: Instant) {
        self.was_active = true;
        self.decode(bytes, now);
        if let Some(leftovers) = &mut self.leftovers {
            leftovers.note_input(now);
            self.gate.clear();
        }
    }

    fn update(&mut self, update: Update, now: Instant) {
        match update {
            Update::Prefill(prefill) => {
                let notice = prefill.notice();
                self.steps.restore(prefill.sheet, notice);
                self.step = self.steps.step();
            }
            Update::Opened(backlog) => {
                self.decoder.expect_backlog(&backlog);
                if let Some(handover) = backlog.handover {
                    self.gate.follow(handover, now);
                }
            }
            Update::Attended => self.notification.clear(),
            Update::Deadline(deadline) => self.deadline = deadline,
            Update::Continued | Update::Returned => self.is_out_of_sight = true,
            Update::Mail(Message::Preview(output)) => self.say_preview(&output, now),
            Update::Mail(_) | Update::Resized(_) | Update::Edited(_) | Update::Settings(_) => {}
        }
    }

    fn next_request(&mut self, now: Instant) -> Option<Request> {
        if self.page.is_none() {
            self.say_step(now);
        }
        if std::mem::take(&mut self.was_active) {
            return Some(Request::Active);
        }
        self.decode(&[], now);
        let arrival = self.gate.next(|_| false, now)?;
        Some(self.handle(arrival.event, now).unwrap_or(Request::Active))
    }

    fn draw(&mut self, output: &mut Vec<u8>, _is_port_busy: bool, now: Instant) -> Option<Instant> {
        if std::mem::take(&mut self.is_out_of_sight) {
            self.say(&self.page_text());
            self.say_prompt(now);
        }
        output.extend_from_slice(std::mem::take(&mut self.notification).as_bytes());
        output.append(&mut self.output);
        [self.decoder.deadline(), self.gate.due()]
            .into_iter()
            .flatten()
            .min()
    }

    fn changed_drafts(&mut self) -> Option<Drafts> {
        let has_changed = std::mem::take(&mut self.has_new_drafts);
        has_changed.then(|| self.steps.drafts(self.line.text()))
    }

    fn leave(&mut self, leaving: Leaving<'_>, output: &mut Vec<u8>, now: Instant) {
        if let Leaving::ForGood(settled) = leaving {
            self.say_how_it_ended(settled);
            self.leftovers = Some(Leftovers::new(self.gate.is_mid_paste(now), now));
        }
        output.append(&mut self.output);
    }

    fn input_due_until(&self, _now: Instant) -> Option<Instant> {
        self.leftovers?.due_until(&self.decoder)
    }

    fn handover(&self, _now: Instant) -> Option<Handover> {
        Some(Handover {
            keys: self.keys_left?,
            line_ends: self.decoder.line_ends(),
            replies: OwedReplies::default(),
            age: Duration::ZERO,
        })
    }
}
