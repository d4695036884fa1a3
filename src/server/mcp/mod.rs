//! The MCP server on stdio. Each form is asked on a thread of its own, and outlives the calls that wait for it.

mod call;
mod elicitation;
mod fields;
mod forms;
mod input;
mod message;
mod outline;
mod output;
mod result;
mod state;
mod tools;
mod transport;
mod unawaited;

use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::time::Duration;

use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use tokio::sync::{mpsc, oneshot};

use crate::answers::signal_status;
use crate::route::AskOptions;
use crate::store::Store;
use crate::terminal::{Interest, Signal, Signals, wait};
use forms::Forms;
use output::ReplyWriter;
pub use state::McpRoute;
use state::Server;
use transport::StdioTransport;
use unawaited::Unawaited;

/// Serves until stdin closes or a signal comes, withdraws the open forms, and returns the exit status.
pub fn serve(route: McpRoute, wait_limit: Option<Duration>, options: AskOptions) -> io::Result<u8> {
    let forms = Arc::new(Forms::new(options));
    let server = Server {
        route,
        wait_limit,
        forms: forms.clone(),
        unawaited: Unawaited::default(),
    };
    if let Ok(store) = Store::locate() {
        store.prune_unawaited();
    }
    let signal = watch_for_ending_signal()?;
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    let status = runtime.block_on(async {
        let status = tokio::select! {
            served = serve_stdio(server) => served.map(|()| 0),
            Ok(signal) = signal => Ok(signal_status(signal)),
        };
        forms.close().await;
        status
    });
    // A read of stdin can't be interrupted.
    runtime.shutdown_background();
    status
}

async fn serve_stdio(server: Server) -> io::Result<()> {
    let (sender, incoming) = mpsc::channel(1);
    let forms = server.forms.clone();
    let output = Arc::new(ReplyWriter::default());
    let transport = StdioTransport::new(incoming, output.clone());
    let reading = tokio::task::spawn_blocking({
        let sender = sender.clone();
        move || input::read_stdin(&sender, &output)
    });
    tokio::spawn(async move {
        // However the reading ends, the client has gone.
        let _ = reading.await;
        // At the end of its input the SDK waits for running calls without telling them. This ends them first.
        forms.close().await;
        drop(sender);
    });
    match server.serve(transport).await {
        Ok(service) => {
            service.waiting().await.map_err(io::Error::other)?;
            Ok(())
        }
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    }
}

/// The server doesn't stop along with a suspended host, so its forms can still be answered.
fn watch_for_ending_signal() -> io::Result<oneshot::Receiver<i32>> {
    let mut signals = Signals::new()?;
    let (sender, receiver) = oneshot::channel();
    std::thread::Builder::new().spawn(move || {
        while wait([(signals.as_fd(), Interest::Read)], None).is_ok() {
            for signal in signals.pending() {
                if let Signal::End(number) = signal {
                    // If nobody listens, the server is already ending.
                    let _ = sender.send(number);
                    return;
                }
            }
        }
    })?;
    Ok(receiver)
}
