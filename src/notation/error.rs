//! What is wrong with a piece of text.

use std::fmt::Display;

use thiserror::Error;

use crate::rules::SetupError;

/// Text that could not be read. The message gives the place, what was found, and why it is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("{message}")]
pub struct ParseError {
    message: String,
}

impl ParseError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    /// `place` holds `text`, where `expected` belongs.
    pub(crate) fn found(place: &str, text: &str, expected: &str) -> Self {
        Self::new(format!("{place} is `{}`, but must be {expected}", excerpt(text)))
    }

    /// `sign` shows that the text is about a game other than Nine Men's Morris.
    pub(super) fn variant(sign: impl Display) -> Self {
        Self::new(format!("{sign}, which belongs to another variant than Nine Men's Morris"))
    }

    /// This error, with the place where it was found in front.
    pub(crate) fn at(self, place: impl Display) -> Self {
        Self::new(format!("{place}: {self}"))
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }
}

impl From<SetupError> for ParseError {
    fn from(error: SetupError) -> Self {
        Self::new(format!("the position is not well formed: {error}"))
    }
}

/// The start of some input, short and safe to print.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let shown = text.chars().take(LONGEST).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    shown.chain(text.chars().nth(LONGEST).map(|_| '…')).collect()
}
