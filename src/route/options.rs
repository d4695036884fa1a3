//! What the flags say about asking, whichever way the question goes.

use std::io;
use std::sync::Arc;

use super::Popup;
use crate::config::{Config, Overrides};
use crate::driver::{Ask, Transcript};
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
    pub fn prepare(&self, form: Arc<Form>) -> io::Result<Ask> {
        let mut config = Config::load(self.overrides.clone());
        let transcript = self.store_options.transcript.as_ref().and_then(|path| {
            Transcript::open(path)
                .map_err(|error| {
                    config
                        .warnings
                        .push(format!("--transcript {}: {error}", path.display()));
                })
                .ok()
        });
        Ok(Ask {
            transcript,
            ..Ask::new(form, config)?
        })
    }
}
