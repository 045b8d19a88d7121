//! The twelve strengths.

use std::fmt;
use std::str::FromStr;

use crate::notation::{ParseError, named};

/// How well a [`Player`](crate::Player) plays, from 1 to 12. Each level beats the one below.
///
/// Levels 3, 7 and 12 print as `Easy`, `Medium` and `Hard`, and the others as `Level 5` does. Each is
/// parsed from that, in any case, or from its number.
///
/// ```
/// use merels::Level;
///
/// assert_eq!(Level::numbered(7), Some(Level::Medium));
/// assert_eq!("9".parse::<Level>()?.number(), 9);
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Level 3 takes a mill and usually blocks one, but sees no further. A beginner can beat it.
    Easy,
    /// Level 7 looks four plies ahead.
    Medium,
    /// Level 12 is perfect where there are tables, and sets traps. Elsewhere it searches.
    Hard,
    /// For a child who has just learnt the rules: it misses most threats.
    One,
    /// Blocks a little over half of the threats.
    Two,
    /// Always blocks a threat, but sees no further.
    Four,
    /// Looks two or three plies ahead, but overlooks double threats and blockades.
    Five,
    /// Knows about double threats and room to move, but judges loosely.
    Six,
    /// The engine, at a glance.
    Eight,
    /// The engine, with a short search.
    Nine,
    /// The engine, with a longer search.
    Ten,
    /// The strongest level that reads no table.
    Eleven,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Self] = &[
        Self::One,
        Self::Two,
        Self::Easy,
        Self::Four,
        Self::Five,
        Self::Six,
        Self::Medium,
        Self::Eight,
        Self::Nine,
        Self::Ten,
        Self::Eleven,
        Self::Hard,
    ];

    /// The level with a number from 1 to 12.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its number, from 1 to 12.
    pub fn number(self) -> u8 {
        1 + Self::ALL.iter().take_while(|&&weaker| weaker != self).count() as u8
    }

    pub(crate) const fn name(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("Easy"),
            Self::Medium => Some("Medium"),
            Self::Hard => Some("Hard"),
            _ => None,
        }
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lower = text.to_ascii_lowercase();
        let number = lower.strip_prefix("level").unwrap_or(&lower).trim().parse().ok();
        number
            .and_then(Self::numbered)
            .or_else(|| named(Self::ALL.iter().copied(), text))
            .ok_or_else(|| ParseError::found("the level", text, "1 to 12, easy, medium or hard"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&format!("Level {}", self.number())),
        }
    }
}
