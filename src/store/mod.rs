//! The journal and the answer channel. There is no daemon: whoever asks a form serves its socket and decides its end.

mod asker;
mod channel;
mod disk;
mod journal;
mod mark;
mod migrations;
mod mutex;
mod queue;
mod schema;

pub use asker::name::asker_name;
pub use asker::served_form::StoreOptions;
pub use asker::server::FormServer;
#[cfg(feature = "mcp")]
pub use asker::subscribers::descriptor_limit;
pub use channel::calls::{Verdict, Waited};
#[cfg(feature = "mcp")]
pub use channel::cancellation::Cancellation;
pub use channel::client::FormClient;
pub use channel::connection::{Connection, Writer, wait_until_readable};
pub use channel::news::News;
pub use channel::panes::{PaneSocket, Turn};
pub use disk::file_lock;
pub use disk::root::Store;
#[cfg(feature = "hosts")]
pub use journal::approvals::PlanApproval;
pub use journal::ended::EndedRecord;
pub use journal::in_transit::UnsentDrafts;
pub use journal::index::Scope;
pub use journal::record::Record;
pub use journal::stranded::StrandedDrafts;
pub use mark::Mark;
pub use mutex::lock;
pub use queue::open_forms::OpenForms;
pub use queue::summary::{AnswerCount, FormKey, Summary};
pub use queue::watch::{Following, FormEvent, Watch};
pub use queue::watchers::WatcherKind;
pub use schema::pane::AskerPane;
pub use schema::{AnswerInWords, Card, ResultInWords, StoredDrafts, StoredForm, this_folder};
