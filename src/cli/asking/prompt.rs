//! The question that a script gives as an argument.

use clap::Args;

use crate::form::{Header, Question};
use crate::text::Markup;

#[derive(Debug, Args)]
pub struct PromptArgs {
    /// The question, which is shown character for character
    prompt: String,
    #[command(flatten)]
    pub style: PromptStyle,
}

#[derive(Debug, Args)]
pub struct PromptStyle {
    /// A line above the question
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Draw the question as Markdown
    #[arg(long)]
    markdown: bool,
}

impl PromptArgs {
    pub fn question(&self) -> Question {
        self.style.question(&self.prompt)
    }
}

impl PromptStyle {
    pub fn title(&self) -> Option<String> {
        self.title.clone().filter(|title| !title.trim().is_empty())
    }

    /// A form's first question, with nothing but its prompt.
    pub fn question(&self, prompt: &str) -> Question {
        let prompt = if prompt.trim().is_empty() {
            "?"
        } else {
            prompt
        };
        let markup = if self.markdown {
            Markup::Markdown
        } else {
            Markup::Verbatim
        };
        Question {
            markup,
            ..numbered_question(1, prompt)
        }
    }
}

pub fn numbered_question(number: usize, prompt: &str) -> Question {
    Question {
        id: format!("q{number}"),
        header: Header::numbered(number),
        prompt: prompt.to_owned(),
        required: true,
        ..Question::default()
    }
}
