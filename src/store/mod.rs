//! The journal and the answer channel. There is no daemon: whoever asks a form serves its socket and decides its end.

mod accept;
mod age;
mod calls;
mod cancellation;
mod client;
mod connection;
mod drafts_file;
mod drafts_queue;
mod files;
mod in_transit;
mod interrupted;
mod journal;
mod listing;
mod merge;
mod mutex;
mod news;
mod open_forms;
mod pane;
mod protocol;
mod prune;
mod record;
mod root;
mod schema;
mod served_form;
mod server;
mod subscribers;
mod summary;
mod watch;

pub use calls::{Verdict, Waited};
#[cfg(feature = "mcp")]
pub use cancellation::Cancellation;
pub use client::FormClient;
pub use in_transit::UnsentDrafts;
pub use merge::Change;
pub use mutex::lock;
pub use news::News;
pub use open_forms::OpenForms;
pub use pane::AskerPane;
pub use record::{EndedRecord, Record};
pub use root::Store;
pub use schema::{AnswerInWords, Card, ResultInWords, StoredDrafts, StoredForm, this_folder};
pub use served_form::StoreOptions;
pub use server::{FormServer, asker_name};
pub use summary::{FormKey, Progress, Summary};
pub use watch::{Following, FormEvent, Watch, WatcherKind};
