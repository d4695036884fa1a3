//! Who gets the secrets that a form asks for.

/// The way that a form came in settles this, never the form itself. A text is the asker's name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Recipient {
    /// The program that asked, whose name isn't known.
    #[default]
    Caller,
    Program(String),
    /// The result is printed on a terminal.
    Terminal,
    /// An agent, and with it its model.
    Agent(String),
    /// The asker's result says only that there was a secret.
    WithheldFrom(String),
}
