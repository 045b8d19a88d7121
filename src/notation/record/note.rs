//! What the reader of a record found odd.

use std::fmt;

use crate::rules::{SideNames, Worded};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// A move number that does not fit the moves before it.
    Misfit { number: usize, line: usize },
    /// PlayOK's name for rules that may not be the standard ones.
    GameType(String),
    /// Sanmill's `Custom`.
    CustomVariant,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Misfit { number, line } => write!(
                f,
                "The move number {number} on line {line} does not fit the moves before it: one may \
                 be missing or written twice."
            ),
            Self::GameType(name) => write!(
                f,
                "The GameType tag is `{name}` and not `70,0`, so the game may have had other rules."
            ),
            Self::CustomVariant => f.write_str(
                "The Variant tag is `Custom`: some rule differed from the standard ones, and the \
                 record does not say which.",
            ),
        }
    }
}

/// No note names a side, and what one quotes stays as it was written.
impl Worded for Note {
    fn worded(&self, _: SideNames) -> String {
        self.to_string()
    }
}
