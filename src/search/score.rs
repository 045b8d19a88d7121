//! The scale on which a search compares positions, and what it reports.

use crate::rules::{Move, Value};

/// The score of one man, which is the unit of all others.
pub(crate) const MAN: i32 = 100;
/// Scores beyond this are those of finished games.
pub(super) const DECIDED: i32 = 1_000_000;
pub(super) const UNBOUNDED: i32 = i32::MAX / 2;
/// Each ply later costs more than any gain on the way could make up for.
const PLY_LATER: i32 = 10_000;
const WON_AT_ONCE: i32 = DECIDED + 256 * PLY_LATER;

/// The score of a value that is known, but whose end is not in sight.
pub(crate) fn score_of(value: Value) -> i32 {
    match value {
        Value::Loss => -100 * MAN,
        Value::Draw => 0,
        Value::Win => 100 * MAN,
    }
}

/// The score of a game that is won after so many plies.
pub(super) fn won_after(plies: u8) -> i32 {
    WON_AT_ONCE - PLY_LATER * i32::from(plies)
}

/// The same score, with the end of the game so many plies further off if it is in sight.
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() > DECIDED { score - score.signum() * PLY_LATER * plies } else { score }
}

/// What a search made of a position.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchResult {
    /// The moves that came within the margin, with their scores, best first.
    pub moves: Vec<(Move, i32)>,
    pub depth: u8,
    pub nodes: u64,
}

impl SearchResult {
    pub fn best_move(&self) -> Option<Move> {
        self.moves.first().map(|&(m, _)| m)
    }

    /// The best move's score; 0 if there is no move.
    pub fn score(&self) -> i32 {
        self.moves.first().map_or(0, |&(_, score)| score)
    }

    /// The plies to the end of the game, if one side was seen to force it.
    pub fn plies_to_end(&self) -> Option<u8> {
        let score = self.score().abs();
        (score > DECIDED).then(|| ((WON_AT_ONCE + PLY_LATER / 2 - score) / PLY_LATER) as u8)
    }
}
