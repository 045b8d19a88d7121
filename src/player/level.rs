//! The three strengths.

use std::fmt;
use std::str::FromStr;

use crate::notation::{ParseError, named};

/// How well a [`Player`](crate::Player) plays. It prints as `Easy`, `Medium` or `Hard`, and is
/// parsed in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Takes a mill and usually blocks one, but sees no further. A beginner can beat it.
    Easy,
    /// Looks four plies ahead.
    Medium,
    /// Perfect where there are tables, and sets traps. Elsewhere it searches.
    Hard,
}

impl Level {
    pub(crate) const ALL: [Self; 3] = [Self::Easy, Self::Medium, Self::Hard];

    const fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        named(Self::ALL, text)
            .ok_or_else(|| ParseError::found("the level", text, "easy, medium or hard"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}
