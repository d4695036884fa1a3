//! What the flags say about asking, whichever way the question goes.

use std::sync::Arc;

use super::popup::Popup;
use crate::config::{Config, Overrides};
use crate::driver::{Content, Transcript};
use crate::form::Form;
use crate::store::StoreOptions;

#[derive(Clone, Debug)]
pub struct AskOptions {
    pub overrides: Overrides,
    pub store_options: StoreOptions,
    pub popup: Popup,
}

impl AskOptions {
    /// Reads the settings afresh. A transcript that can't be read is a warning: the question matters more.
    pub fn content_for(&self, form: Arc<Form>) -> Content {
        let mut content = Content::new(form, Config::load(self.overrides.clone()));
        if let Some(path) = &self.store_options.transcript {
            match Transcript::open(path) {
                Ok(transcript) => content.transcript = Some(transcript),
                Err(error) => content
                    .config
                    .warnings
                    .push(format!("--transcript {}: {error}", path.display())),
            }
        }
        content
    }
}
