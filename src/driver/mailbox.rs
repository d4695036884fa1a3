//! How other threads reach the event loop: a queue, and a socket that `poll` can watch.

use std::io::{self, Read, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::transcript::Excerpt;
use crate::answers::Response;
use crate::dialog::whiptail::Progress;
use crate::dialog::{PreviewOutput, Queue};
use crate::form::OptionBatch;
use crate::store::News;
use crate::terminal::Attachment;
use crate::view::PaintedCode;

/// Senders wait beyond this, so that a fast producer can't fill the memory.
const CAPACITY: usize = 8;

#[derive(Debug)]
pub enum Message {
    #[cfg_attr(
        not(feature = "highlight"),
        allow(dead_code, reason = "only the highlighter sends it")
    )]
    Painted(PaintedCode),
    Paths {
        query: String,
        paths: Vec<String>,
    },
    Options {
        batch: Box<OptionBatch>,
        is_last: bool,
    },
    Preview(PreviewOutput),
    Progress(Progress),
    /// The form has ended by other means than this dialog.
    Ended(Box<Response>),
    /// As `Request::Close`.
    Close,
    Touched {
        away: bool,
    },
    Attached(Attachment),
    Warning(String),
    Banner(String),
    /// The inbox's list has changed.
    Queue(Queue),
    /// A form with this title has joined that list.
    Arrival(String),
    Transcript(Excerpt),
    /// The person's own editor has ended, well or for this reason.
    EditorExited(Result<(), String>),
    /// The other forms of this process are done with the terminal.
    #[cfg(feature = "mcp")]
    TerminalFree,
}

#[derive(Clone, Debug)]
pub struct Sender {
    queue: SyncSender<Message>,
    bell: Arc<UnixStream>,
}

#[derive(Debug)]
pub struct Mailbox {
    sender: Sender,
    queue: Receiver<Message>,
    bell: UnixStream,
}

impl Sender {
    /// Returns false once nobody listens.
    pub fn send(&self, message: Message) -> bool {
        self.queue.send(message).is_ok() && (&*self.bell).write_all(&[0]).is_ok()
    }

    pub fn into_news(self) -> impl Fn(News) + Send + Sync {
        move |news| {
            self.send(match news {
                News::Ended(response) => Message::Ended(response),
                News::Touched { away } => Message::Touched { away },
                News::Trouble(warning) => Message::Warning(warning),
            });
        }
    }
}

impl Mailbox {
    pub fn new() -> io::Result<Self> {
        let (bell, rope) = UnixStream::pair()?;
        let (post, queue) = sync_channel(CAPACITY);
        bell.set_nonblocking(true)?;
        Ok(Self {
            sender: Sender {
                queue: post,
                bell: Arc::new(rope),
            },
            queue,
            bell,
        })
    }

    pub fn sender(&self) -> Sender {
        self.sender.clone()
    }

    /// A few messages at most, so that keys get their turn. The socket stays readable while more wait.
    pub fn take(&mut self) -> Vec<Message> {
        let rung = self.bell.read(&mut [0; CAPACITY]).unwrap_or(0);
        self.queue.try_iter().take(rung).collect()
    }
}

impl AsFd for Mailbox {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.bell.as_fd()
    }
}
