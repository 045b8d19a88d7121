//! The reasons of a review by name, as puzzles are sorted by them.

use std::fmt;
use std::str::FromStr;

use super::motifs::{Cause, Motif};
use crate::notation::ParseError;

/// What decides a won line. It prints as `two-threats` does, and is parsed from that.
///
/// ```
/// use merels::review::Theme;
///
/// assert_eq!("Running mill".parse::<Theme>()?.to_string(), "running-mill");
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Theme {
    /// A mill can be closed at once.
    OpenMill,
    /// There are two mills to close, and no reply stops both.
    TwoThreats,
    /// No reply stops one mill.
    OutOfReach,
    /// Each reply that stops a mill allows another.
    Overload,
    /// Nothing is threatened, but every move allows a mill.
    Zugzwang,
    /// The loser has few moves, and gives up a man for room.
    Squeeze,
    /// The loser could stop the mill, and would lose all the same.
    LesserEvil,
    /// A man goes back and forth, and closes a mill each way.
    RunningMill,
    /// The loser is left with no move.
    Blockade,
}

impl Theme {
    /// Every theme.
    pub const ALL: &[Self] = &[
        Self::OpenMill,
        Self::TwoThreats,
        Self::OutOfReach,
        Self::Overload,
        Self::Zugzwang,
        Self::Squeeze,
        Self::LesserEvil,
        Self::RunningMill,
        Self::Blockade,
    ];

    /// Its name, as in `two-threats`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::OpenMill => "open-mill",
            Self::TwoThreats => "two-threats",
            Self::OutOfReach => "out-of-reach",
            Self::Overload => "overload",
            Self::Zugzwang => "zugzwang",
            Self::Squeeze => "squeeze",
            Self::LesserEvil => "lesser-evil",
            Self::RunningMill => "running-mill",
            Self::Blockade => "blockade",
        }
    }

    /// That of the first motif which decides a line.
    pub(crate) fn of(motifs: &[Motif]) -> Option<Self> {
        motifs.iter().find_map(|motif| match motif {
            Motif::Gain { cause, .. } => Some(Self::from(*cause)),
            Motif::RunningMill { .. } => Some(Self::RunningMill),
            Motif::Blockade { .. } => Some(Self::Blockade),
            _ => None,
        })
    }
}

impl From<Cause> for Theme {
    fn from(cause: Cause) -> Self {
        match cause {
            Cause::LeftOpen => Self::OpenMill,
            Cause::TwoThreats { .. } => Self::TwoThreats,
            Cause::OutOfReach { .. } => Self::OutOfReach,
            Cause::Overload { .. } => Self::Overload,
            Cause::Zugzwang { .. } => Self::Zugzwang,
            Cause::Squeeze { .. } => Self::Squeeze,
            Cause::LesserEvil { .. } => Self::LesserEvil,
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Theme {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let name = text.trim().to_ascii_lowercase().replace([' ', '_'], "-");
        Self::ALL.iter().copied().find(|theme| theme.name() == name).ok_or_else(|| {
            let names = Vec::from_iter(Self::ALL.iter().map(|theme| theme.name()));
            ParseError::found("the theme", text, &format!("one of {}", names.join(", ")))
        })
    }
}
