//! The distance to the end of the game.

use std::fmt;

/// The plies until a won game ends, when the winner hurries and the loser delays, with no draw limit.
/// A finished loss has 0, so wins are odd and losses even.
///
/// It prints as players count: `7 moves`, or `61 moves or more` where it is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dtm {
    /// A move's distance counts the move itself.
    pub plies: u16,
    /// Whether it holds under the draw limit in force. If not, the fastest win might break the
    /// limit, and the game lasts at least this long.
    pub exact: bool,
}

impl Dtm {
    /// The winner's moves.
    pub const fn moves(self) -> u16 {
        self.plies.div_ceil(2)
    }

    /// The distance of a move that leads to a position with this one.
    pub(crate) const fn before(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }
}

impl fmt::Display for Dtm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.moves() == 1 { "" } else { "s" };
        f.pad(&format!("{} move{plural}{}", self.moves(), if self.exact { "" } else { " or more" }))
    }
}
