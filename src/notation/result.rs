//! The results of PGN. Each names a winner, or none for a draw.

use crate::rules::Side;

/// The result of a game that is not over.
pub(super) const UNFINISHED: &str = "*";
pub(super) const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", UNFINISHED];
const WINNERS: [Option<Side>; 3] = [Some(Side::White), Some(Side::Black), None];

pub(crate) fn write_result(winner: Option<Side>) -> &'static str {
    RESULTS[winner.map_or(2, |side| side as usize)]
}

pub(crate) fn read_result(text: &str) -> Option<Option<Side>> {
    WINNERS.into_iter().find(|&winner| write_result(winner) == text)
}
