//! The limit on quiet play.

use std::cmp::Ordering;
use std::fmt;

/// The number of slides and flights in a row, none of them a capture, that draws the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DrawLimit(Option<u16>);

impl Default for DrawLimit {
    fn default() -> Self {
        Self(Some(100))
    }
}

impl DrawLimit {
    /// Quiet play may go on for ever.
    pub const NEVER: Self = Self(None);
    pub(crate) const MOST_PLIES: u16 = 1000;

    /// A draw after 1 to 1,000 quiet plies; `None` for any other number.
    pub const fn after(plies: u16) -> Option<Self> {
        if plies >= 1 && plies <= Self::MOST_PLIES { Some(Self(Some(plies))) } else { None }
    }

    /// The limit, or `None` if there is none.
    pub const fn plies(self) -> Option<u16> {
        self.0
    }

    /// Whether a capture or the end of the game `dtz` plies away still comes in time.
    pub(crate) fn allows(self, counter: u32, dtz: u16) -> bool {
        self.0.is_none_or(|limit| counter.saturating_add(dtz.into()) <= limit.into())
    }
}

/// No limit is the highest.
impl Ord for DrawLimit {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.unwrap_or(u16::MAX).cmp(&other.0.unwrap_or(u16::MAX))
    }
}

impl PartialOrd for DrawLimit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for DrawLimit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(plies) => plies.fmt(f),
            None => f.pad("never"),
        }
    }
}
