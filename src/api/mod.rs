//! The library's face. What is here is kept for good, so it is little, and it wraps rather than exposes.

mod builder;
mod descriptors;
mod dialog;
mod form;
mod response;
mod stream;
mod stream_options;

pub use builder::{Choice, FormBuilder, Format, Question};
pub use dialog::Dialog;
pub use form::{Form, InvalidForm};
pub use response::{Answer, Response};
pub use stream::{Progress, StreamDialog};
pub use stream_options::{StreamOptions, Theme};
