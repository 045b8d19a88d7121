//! A finished repertoire.

use crate::notation::Record;
use crate::openings::{Openings, pgn_of};
use crate::player::Level;
use crate::rules::Side;

/// What to play, for one side.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Repertoire {
    /// Whose it is.
    pub side: Side,
    /// The moves. The likeliest replies come first, and a mistake has its refutation.
    pub tree: Openings,
    /// For levels 5, 7 and 9, the share of their replies that it has, from 0 to 1. Each level plays against
    /// it until a reply is missing or the line ends.
    pub coverage: Vec<(Level, f64)>,
}

impl Repertoire {
    /// The repertoire as one record of PGN, with the opponent's mistakes marked and explained.
    pub fn to_pgn(&self) -> String {
        pgn_of(&self.record())
    }

    fn record(&self) -> Record {
        let event = format!("Repertoire for {}", self.side);
        self.tree.record(&event, self.coverage_in_words(), |m| self.tree.remark(m))
    }

    pub(crate) fn coverage_in_words(&self) -> String {
        let share = |(level, share): &(Level, f64)| {
            format!("{}% of level {}'s", (100.0 * share).floor(), level.number())
        };
        let shares = Vec::from_iter(self.coverage.iter().map(share));
        format!("Replies covered: {}.", shares.join(", "))
    }
}
