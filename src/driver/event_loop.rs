//! The loop that drives a front end. It waits on the port, on signals and on mail; all input is acted on, and then one frame is drawn.

use std::io;
use std::ops::ControlFlow::{self, Break, Continue};
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::front_end::{FrontEnd, Leaving, Request, Straggler, Update};
use super::mailbox::Message;
use super::open_form::owner::{Completed, OpenForm};
use super::outside_editor::process::OutsideEditor;
use super::port::Port;
use super::traced::{self, DrawnFrame};
use super::workers::threads::Workers;
use crate::answers::{Field, Outcome, Response, Via};
use crate::form::{Audience, Form};
use crate::input::Backlog;
use crate::store::Mark;
use crate::terminal::{
    Attachment, Interest, Signal, SignalScope, Signals, Tty, rescue, wait, wait_any, write_beyond,
};
use crate::trace;

/// How long the last bytes may wait for a terminal that takes none.
pub const STALL: Duration = Duration::from_secs(1);
/// A paste that never ends must not keep the answer from its asker.
pub const LONGEST_DRAIN: Duration = Duration::from_secs(30);
/// A flood of input gives way to a frame and to signals after this many bytes.
const MOST_AT_ONCE: usize = 1 << 16;

/// Why the loop stops. Its steps return this as a `Break`, so a `?` behind one passes an end on, and not an error.
enum Stop {
    End(Box<Response>),
    Close,
}

fn end(response: Response) -> ControlFlow<Stop> {
    Break(Stop::End(Box::new(response)))
}

struct EventLoop<'a> {
    open: &'a mut OpenForm,
    front_end: &'a mut dyn FrontEnd,
    port: Port,
    workers: Workers,
    /// While it runs, it has the terminal.
    editor: Option<OutsideEditor>,
    /// An end that came while the editor had the terminal.
    deferred_end: Option<Box<Response>>,
    input: Vec<u8>,
    output: Vec<u8>,
}

/// How a screen was left.
#[derive(Debug)]
pub enum Visit {
    Ended(Completed),
    /// Without a result: a form was put aside, the settings were closed, or the inbox's list has given way.
    Closed,
}

impl Visit {
    pub fn response(self) -> Option<Response> {
        match self {
            Self::Ended(completed) => Some(completed.response),
            Self::Closed => None,
        }
    }

    /// For the asker's own screen, behind which there is no other to go on with.
    pub fn or_aborted(self, form: Arc<Form>) -> Completed {
        match self {
            Self::Ended(completed) => completed,
            Self::Closed => Completed::unasked(form, Response::aborted(None)),
        }
    }
}

/// Shows a screen until it ends, and puts the port back however that happens.
/// `via` names this front end in the result. The waiting asker has no name, since it answers nothing.
pub fn show(
    mut open: OpenForm,
    front_end: &mut dyn FrontEnd,
    port: Port,
    via: Option<Via>,
) -> Visit {
    traced::note_screen(front_end.form().map(Arc::as_ref), via);
    let mut event_loop = EventLoop::new(&mut open, front_end, port);
    let stop = event_loop.show_and_run();
    let drafts = event_loop.front_end.changed_drafts();
    let settled = match stop {
        Stop::End(proposed) => Some(event_loop.open.end(*proposed, drafts, via)),
        Stop::Close => event_loop.open.put_aside(drafts, via),
    };
    trace::end_typing();
    match &settled {
        Some(settled) => traced::note_end(&settled.response, settled.delivery.name()),
        None => trace::note!("closed"),
    }
    // The port may be gone, and the answer must still be returned.
    let _ = event_loop
        .leave(Leaving::ForGood(settled.as_ref()))
        .and_then(|()| event_loop.leave_mark());
    let Some(settled) = settled else {
        return Visit::Closed;
    };
    Visit::Ended(Completed {
        form: front_end.form().cloned().unwrap_or_default(),
        response: settled.response,
        delivery: Some(settled.delivery),
    })
}

/// As `show`, in the process that wants the answer.
pub fn ask(
    open: OpenForm,
    front_end: &mut dyn FrontEnd,
    port: Port,
    via: Option<Via>,
) -> Completed {
    let visit = show(open, front_end, port, via);
    visit.or_aborted(front_end.form().cloned().unwrap_or_default())
}

/// Keeps a form alive, unseen, until the front end hands over. If the form is to end first, that end comes back.
pub fn run_until_handover(
    open: &mut OpenForm,
    front_end: &mut dyn FrontEnd,
) -> ControlFlow<Box<Response>> {
    match EventLoop::new(open, front_end, Port::Absent).run() {
        Stop::End(response) => Break(response),
        Stop::Close => Continue(()),
    }
}

fn backlog_of(tty: &Tty) -> io::Result<Backlog> {
    Ok(Backlog {
        bytes: tty.waiting()?,
        handover: Mark::of_terminal(&tty.name()?).take(),
    })
}

impl<'a> EventLoop<'a> {
    fn new(open: &'a mut OpenForm, front_end: &'a mut dyn FrontEnd, port: Port) -> Self {
        let workers = Workers::new(open.folder(), open.sender());
        Self {
            open,
            front_end,
            port,
            workers,
            editor: None,
            deferred_end: None,
            input: Vec::new(),
            output: Vec::new(),
        }
    }

    fn show_and_run(&mut self) -> Stop {
        if let Break(stop) = self.show_first_frame() {
            return stop;
        }
        self.open.notify_once();
        self.run()
    }

    fn show_first_frame(&mut self) -> ControlFlow<Stop> {
        if let Some(prefill) = self.open.take_prefill() {
            self.update(Update::Prefill(Box::new(prefill)));
        }
        self.update(Update::Deadline(self.open.deadline()));
        if let Some(tty) = self.port.tty() {
            // Nothing has been drawn yet, so a crash has only raw mode to undo.
            rescue::arm(tty, String::new());
            let backlog = backlog_of(tty);
            let backlog = self.unless_lost(backlog)?;
            self.spare_notification(&backlog);
            self.update(Update::Opened(backlog));
            self.take_input()?;
        }
        self.serve_requests()?;
        self.draw()?;
        Continue(())
    }

    /// A script's question calls nobody who has just started it, or answered the one before.
    fn spare_notification(&mut self, backlog: &Backlog) {
        let form = self.front_end.form();
        let is_attended = form.is_some_and(|form| form.audience == Audience::Script)
            && (backlog.handover.is_some()
                || self.port.tty().is_some_and(|tty| tty.was_typed_at_lately()));
        if is_attended {
            self.open.forgo_notification();
            self.update(Update::Attended);
        }
    }

    fn run(&mut self) -> Stop {
        loop {
            if let Break(stop) = self.turn() {
                return stop;
            }
        }
    }

    fn turn(&mut self) -> ControlFlow<Stop> {
        self.serve_requests()?;
        let front_wakes_at = if self.editor.is_none() {
            self.draw()?
        } else {
            None
        };
        let now = Instant::now();
        if self.open.is_save_due(now) {
            self.open.save(self.front_end.changed_drafts());
        }
        if self.open.has_timed_out(now) {
            return end(Response::bare(Outcome::TimedOut));
        }
        let until = [front_wakes_at, self.open.wake_at()]
            .into_iter()
            .flatten()
            .min();
        self.wait_and_take_input(until)
    }

    /// Sleeps until there is a signal, input or mail, and takes all that has come.
    fn wait_and_take_input(&mut self, until: Option<Instant>) -> ControlFlow<Stop> {
        let is_listening = self.editor.is_none() && self.front_end.bytes_wanted(Instant::now()) > 0;
        let port = if is_listening {
            self.port.interest()
        } else {
            self.port.silent_hang_up()
        };
        let signals = self.open.signal_fd().map(|fd| (fd, Interest::Read));
        let mail = Some((self.open.mail_fd(), Interest::Read));
        let waited = wait_any([port, signals, mail], until);
        let [has_input, has_signal, has_mail] = self.unless_lost(waited)?;
        if has_input && self.editor.is_some() {
            return self.hang_up_editor(libc::SIGHUP);
        }
        if has_input && !is_listening {
            return end(self.port.loss());
        }
        if has_signal {
            self.take_signals()?;
        }
        if has_input {
            if self.port.tty().is_some_and(Tty::was_resized_silently) {
                self.measure_screen();
            }
            self.take_input()?;
        }
        if has_mail {
            self.take_mail()?;
        }
        Continue(())
    }

    /// Acts on each key before it reads the next, so that those behind the form's end are left for the next program.
    fn take_input(&mut self) -> ControlFlow<Stop> {
        let mut taken = 0;
        while taken < MOST_AT_ONCE && self.editor.is_none() {
            let read = self.read();
            let count = self.unless_lost(read)?;
            // A second read of a host's pipe would block.
            if count == 0 || self.port.tty().is_none() {
                break;
            }
            taken += count;
            self.serve_requests()?;
        }
        Continue(())
    }

    /// Nothing fails here but a port whose other end is gone.
    fn unless_lost<T>(&self, done: io::Result<T>) -> ControlFlow<Stop, T> {
        match done {
            Ok(value) => Continue(value),
            Err(error) => {
                trace::note!("port_lost", errno = error.raw_os_error());
                Break(Stop::End(Box::new(self.port.loss())))
            }
        }
    }

    fn update(&mut self, update: Update) {
        self.front_end.update(update, Instant::now());
    }

    /// Returns how many bytes the front end got.
    fn read(&mut self) -> io::Result<usize> {
        let now = Instant::now();
        let most = self.front_end.bytes_wanted(now);
        self.input.clear();
        if most > 0 {
            self.port.read(&mut self.input, most)?;
        }
        if !self.input.is_empty() {
            self.front_end.receive(&self.input, now);
        }
        Ok(self.input.len())
    }

    /// Returns when the front end has to be called again.
    fn draw(&mut self) -> ControlFlow<Stop, Option<Instant>> {
        if self.port.is_busy() {
            let written = self.port.write(&mut self.output);
            self.unless_lost(written)?;
        }
        let now = Instant::now();
        let wake_at = self
            .front_end
            .draw(&mut self.output, self.port.is_busy(), now);
        let frame = DrawnFrame::of(&self.output, now);
        let written = self.port.write(&mut self.output);
        if let Some(frame) = frame {
            frame.note_written(self.port.is_busy());
        }
        self.unless_lost(written)?;
        Continue(wake_at)
    }

    fn serve_requests(&mut self) -> ControlFlow<Stop> {
        while self.editor.is_none()
            && let Some(request) = self.front_end.next_request(Instant::now())
        {
            self.serve(request)?;
        }
        Continue(())
    }

    fn serve(&mut self, request: Request) -> ControlFlow<Stop> {
        match request {
            Request::Active => {
                self.open.touch(Instant::now());
                self.update(Update::Deadline(self.open.deadline()));
            }
            #[cfg(feature = "hosts")]
            Request::Away(is_away) => self.set_away(is_away),
            Request::Finish(response) => return Break(Stop::End(response)),
            Request::Close => return Break(Stop::Close),
            Request::Edit { field, text } => return self.start_editor(field, &text),
            // Nobody could type `fg` there.
            Request::Suspend if self.port.tty().is_some_and(|tty| !tty.is_controlling()) => {}
            Request::Suspend => return self.suspend(SignalScope::WholeJob),
            Request::Repaint => self.measure_screen(),
            Request::ChangeSetting(mut config, toggle) => {
                let changed = config.change(toggle);
                self.update(Update::Settings(changed.map(|()| config)));
            }
            Request::FindPaths(query) => match self.open.remote_asker() {
                Some(asker) => asker.find_paths(query),
                None => self.workers.find_paths(query),
            },
            Request::FetchTranscript => self.open.fetch_transcript(),
            Request::CheckLogin => self.workers.check_login(),
            Request::WriteBeyond { terminal, text } => {
                if write_beyond(&terminal, &text).is_err() {
                    self.update(Update::Mail(Message::Attached(Attachment::Remote(None))));
                }
            }
            Request::Highlight(jobs) => self.workers.highlight(jobs),
            Request::Preview(job) => {
                if let Err(error) = self.workers.preview(job) {
                    self.update(Update::Mail(Message::Warning(error.to_string())));
                }
            }
            Request::Rescue(bytes) => {
                if let Some(tty) = self.port.tty() {
                    rescue::arm(tty, bytes);
                }
            }
        }
        Continue(())
    }

    fn take_mail(&mut self) -> ControlFlow<Stop> {
        for message in self.open.mailbox().take() {
            match message {
                Message::Ended(response) if self.editor.is_some() => {
                    self.deferred_end.get_or_insert(response);
                }
                Message::Ended(response) => {
                    // Keys that have been read belong in the drafts.
                    self.serve_requests()?;
                    return Break(Stop::End(response));
                }
                Message::Close => {
                    self.serve_requests()?;
                    return Break(Stop::Close);
                }
                Message::Touched { away } => {
                    self.open.touch_from_elsewhere(away, Instant::now());
                    self.update(Update::Deadline(self.open.deadline()));
                }
                Message::EditorExited(exit) => self.finish_editing(exit)?,
                message => self.update(Update::Mail(message)),
            }
        }
        Continue(())
    }

    fn take_signals(&mut self) -> ControlFlow<Stop> {
        let pending = self.open.signals().map(Signals::pending);
        for signal in pending.unwrap_or_default() {
            traced::note_signal(&signal);
            match (signal, &self.editor) {
                (Signal::End(number @ (libc::SIGHUP | libc::SIGTERM)), Some(_)) => {
                    self.hang_up_editor(number)?;
                }
                (Signal::Suspend, Some(_)) => self.open.stop(SignalScope::ThisProcess),
                // Ctrl+C and Ctrl+\ are the editor's while it has the terminal.
                (_, Some(_)) => {}
                (Signal::End(number), None) => return end(Response::aborted(Some(number))),
                (Signal::Resize, None) => self.measure_screen(),
                (Signal::Suspend, None) => self.suspend(SignalScope::ThisProcess)?,
                (Signal::Continue, None) => {
                    self.make_raw_again()?;
                    self.update(Update::Continued);
                }
            }
        }
        Continue(())
    }

    fn measure_screen(&mut self) {
        if let Some(size) = self.port.tty().map(|tty| tty.reported_size()) {
            trace::note!(
                "size",
                cols = size.map(|size| size.cols),
                rows = size.map(|size| size.rows)
            );
            self.update(Update::Resized(size));
        }
    }

    fn set_raw(&mut self, is_raw: bool) -> io::Result<()> {
        self.port.tty().map_or(Ok(()), |tty| tty.set_raw(is_raw))
    }

    fn make_raw_again(&mut self) -> ControlFlow<Stop> {
        if let Some(tty) = self.port.tty()
            && let Some(response) = self.open.wait_for_foreground(tty.handle())
        {
            return end(response);
        }
        let set = self.set_raw(true);
        self.unless_lost(set)
    }

    fn set_away(&mut self, is_away: bool) {
        self.open.save(self.front_end.changed_drafts());
        self.open.set_away(is_away, Instant::now());
        self.update(Update::Deadline(self.open.deadline()));
    }

    /// Sends the last bytes, and reads the input that is still due, for a bounded time.
    fn leave(&mut self, leaving: Leaving<'_>) -> io::Result<()> {
        let started = Instant::now();
        self.front_end.leave(leaving, &mut self.output, started);
        if self.port.tty().is_some() {
            rescue::disarm();
        }
        self.read_stragglers(started)?;
        self.send_the_rest(started + STALL)
    }

    fn read_stragglers(&mut self, started: Instant) -> io::Result<()> {
        loop {
            self.port.write(&mut self.output)?;
            let now = Instant::now();
            let until = self.front_end.input_due_until(now);
            let Some(until) = until.filter(|until| now < *until && now < started + LONGEST_DRAIN)
            else {
                return Ok(());
            };
            let mut waiting = self.waiting()?;
            if waiting == 0 {
                let [has_input] = wait_any([self.port.interest()], Some(until))?;
                if !has_input {
                    continue;
                }
                waiting = self.waiting()?;
            }
            // With nothing waiting, only a hang-up can have woken us, and reading reports it.
            let straggler = if waiting == 0 {
                Straggler::Ours
            } else {
                self.front_end.judge_straggler(waiting, Instant::now())
            };
            match straggler {
                Straggler::Ours => drop(self.read()?),
                Straggler::Keys => return Ok(()),
                // `poll` can't wait for more than is there already.
                Straggler::UnclearUntil(time) => {
                    std::thread::sleep(time.saturating_duration_since(Instant::now()));
                }
            }
        }
    }

    fn waiting(&mut self) -> io::Result<usize> {
        self.port.tty().map_or(Ok(0), |tty| tty.waiting())
    }

    fn send_the_rest(&mut self, until: Instant) -> io::Result<()> {
        while let Some(tty) = self.port.tty()
            && tty.has_unsent()
            && Instant::now() < until
        {
            wait([(tty.as_fd(), Interest::Write)], Some(until))?;
            tty.write(&[])?;
        }
        Ok(())
    }

    fn leave_mark(&mut self) -> io::Result<()> {
        let handover = self.front_end.handover(Instant::now());
        let (Some(mut handover), Some(tty)) = (handover, self.port.tty()) else {
            return Ok(());
        };
        // A line feed that comes any later may be an Enter, which the terminal has changed.
        handover.line_ends.is_mid_pair &= tty.waiting()? > 0;
        Mark::of_terminal(&tty.name()?).leave(handover)
    }

    /// Gives the terminal to the shell or to an editor.
    fn lend_terminal(&mut self) -> ControlFlow<Stop> {
        trace::note!("terminal_lent");
        self.set_away(true);
        let lent = self
            .leave(Leaving::ForNow)
            .and_then(|()| self.set_raw(false));
        self.unless_lost(lent)
    }

    fn take_terminal_back(&mut self) -> ControlFlow<Stop> {
        self.make_raw_again()?;
        trace::note!("terminal_back");
        self.set_away(false);
        self.update(Update::Returned);
        self.measure_screen();
        Continue(())
    }

    fn suspend(&mut self, scope: SignalScope) -> ControlFlow<Stop> {
        if self.port.tty().is_none() {
            self.open.stop(scope);
            return Continue(());
        }
        self.lend_terminal()?;
        self.open.stop(scope);
        self.take_terminal_back()?;
        // The signal that let us go on is taken now, so that the screen is drawn once.
        self.take_signals()
    }

    fn start_editor(&mut self, field: Field, text: &str) -> ControlFlow<Stop> {
        self.lend_terminal()?;
        let Some(tty) = self.port.tty() else {
            return self.take_terminal_back();
        };
        let handle = tty.clone_handle();
        match handle.and_then(|handle| OutsideEditor::start(self.open, field, text, handle)) {
            Ok(editor) => {
                self.editor = Some(editor);
                Continue(())
            }
            Err(error) => {
                self.update(Update::Edited(Err(error.to_string())));
                self.take_terminal_back()
            }
        }
    }

    /// Ends the editor, and the form as by this signal.
    fn hang_up_editor(&mut self, signal: i32) -> ControlFlow<Stop> {
        if let Some(editor) = &self.editor {
            editor.hang_up();
        }
        self.deferred_end
            .get_or_insert(Box::new(Response::aborted(Some(signal))));
        // What was saved before a hang-up is worth keeping too.
        self.finish_editing(Ok(()))
    }

    fn finish_editing(&mut self, exit: Result<(), String>) -> ControlFlow<Stop> {
        let Some(editor) = self.editor.take() else {
            return Continue(());
        };
        self.update(Update::Edited(exit.and_then(|()| editor.saved_text())));
        let taken_back = self.take_terminal_back();
        match self.deferred_end.take() {
            Some(response) => Break(Stop::End(response)),
            None => taken_back,
        }
    }
}
