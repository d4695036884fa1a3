//! The MCP server on stdio. Each form is asked on a thread of its own, and outlives the calls that wait for it.

mod call;
mod elicitation;
mod fields;
mod forms;
mod stdin;
mod tools;

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceExt;
use rmcp::transport::async_rw::AsyncRwTransport;
use tokio::sync::oneshot;

use crate::form::{Response, limits};
use crate::route::AskOptions;
use crate::terminal::{Interest, Signal, Signals, wait};
use forms::Forms;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Way {
    /// The first there is of a running inbox, tmux, and elicitation
    Auto,
    /// Wait for `asktty inbox`, or for `asktty answer`
    Inbox,
    /// A popup over the host's tmux pane
    Tmux,
    /// The client's own form
    #[value(alias = "host")]
    Elicitation,
    /// The controlling terminal, for a client that doesn't draw on it
    Tty,
    /// The same, in line mode
    Plain,
}

struct Server {
    way: Way,
    /// How long one call may wait before it returns `pending`.
    patience: Option<Duration>,
    forms: Arc<Forms>,
}

/// Serves until stdin closes or a signal comes, withdraws the open forms, and returns the exit status.
pub fn serve(way: Way, patience: Option<Duration>, options: AskOptions) -> io::Result<u8> {
    let (forms, signal) = (Arc::new(Forms::new(options)), ending_signal()?);
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    let status = runtime.block_on(async {
        let status = tokio::select! {
            served = talk(Server { way, patience, forms: forms.clone() }) => served.map(|()| 0),
            Ok(signal) = signal => Ok(Response::aborted(Some(signal)).exit_status()),
        };
        forms.close().await;
        status
    });
    // A read of stdin can't be interrupted.
    runtime.shutdown_background();
    status
}

async fn talk(server: Server) -> io::Result<()> {
    // At the end of its input the SDK waits for running calls without telling them, so stdin is watched here.
    let ((input, mut feed), forms) = (tokio::io::duplex(1 << 16), server.forms.clone());
    tokio::spawn(async move {
        stdin::pass_on(&mut feed).await;
        forms.close().await;
    });
    let transport = AsyncRwTransport::new(input, tokio::io::stdout())
        .with_max_line_length(limits::INPUT_BYTES as usize);
    match server.serve(transport).await {
        Ok(service) => service.waiting().await.map(drop).map_err(io::Error::other),
        Err(rmcp::service::ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The server doesn't stop along with a suspended host, so its forms can still be answered.
fn ending_signal() -> io::Result<oneshot::Receiver<i32>> {
    let (mut signals, (sender, receiver)) = (Signals::new()?, oneshot::channel());
    std::thread::Builder::new().spawn(move || {
        while wait([(signals.as_fd(), Interest::Read)], None).is_ok() {
            for signal in signals.pending() {
                if let Signal::End(number) = signal {
                    let _ = sender.send(number);
                    return;
                }
            }
        }
    })?;
    Ok(receiver)
}
