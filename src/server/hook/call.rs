//! One run of a hook: the event that it got, and how it reaches the person.

use std::sync::Arc;

use serde_json::Value;

use super::withdrawal;
use crate::config::Config;
use crate::dialect::Dialect;
use crate::driver::{Completed, OpenForm};
use crate::form::Form;
use crate::route::review::ReviewRequest;
use crate::route::{AskOptions, Caller, Route, deliver_to};
use crate::store::StoreOptions;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum HookHost {
    Claude,
    Gemini,
}

impl HookHost {
    pub fn title(self) -> &'static str {
        match self {
            Self::Claude => "Claude Code",
            Self::Gemini => "Gemini CLI",
        }
    }
}

pub struct HookCall {
    pub host: HookHost,
    pub event: Value,
    pub route: Route,
    pub options: AskOptions,
}

impl HookCall {
    pub(super) fn text(&self, field: &str) -> Option<&str> {
        self.event[field].as_str()
    }

    /// The error says why nobody could be asked.
    pub(super) fn ask(&self, form: Form, dialect: Dialect) -> Result<Completed, String> {
        let content = self.options.content_for(Arc::new(form));
        let destination = self.route.destination(Caller::Hook, &content.config)?;
        let open = OpenForm::new(&content, None).map_err(|error| error.to_string())?;
        self.watch_agent(&open);
        let store_options = StoreOptions {
            dialect,
            asker: Some(self.host.title().to_owned()),
            ..self.options.store_options.clone()
        };
        let popup = self.options.popup.clone();
        Ok(deliver_to(
            open,
            content,
            destination,
            Some(store_options),
            popup,
        ))
    }

    fn watch_agent(&self, open: &OpenForm) {
        withdrawal::when_agent_goes(open.sender());
        if self.host == HookHost::Gemini
            && let Some(transcript) = self.text("transcript_path")
            && let Some(tool) = self.text("tool_name")
        {
            // A session that keeps no transcript still gets its review.
            let _ = withdrawal::when_gemini_cancels(open.sender(), transcript, tool.to_owned());
        }
    }

    pub(super) fn review(&self, request: &ReviewRequest) -> Result<Completed, String> {
        let config = Config::load(self.options.overrides.clone());
        let form = request.form(&config.locale);
        self.ask(form.map_err(|issue| issue.message)?, Dialect::Native)
    }
}
