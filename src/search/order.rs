//! Which moves to try first.

use std::cmp::Reverse;

use crate::rules::{Move, MoveList, Position, Rules};

/// The legal moves: captures, then moves that stop or prepare a mill, then the best connected.
pub(crate) fn likely_best_first(position: Position, rules: Rules) -> MoveList {
    let board = position.board();
    let empty = board.empty_points();
    let threats = board.opponent.mill_gaps() & empty;
    let promise = |m: Move| {
        let after = position.after(m).board();
        let empty = after.empty_points();
        let capture = m.capture().map_or(0, |man| 100 + (man.neighbours() & empty).len());
        let threats_met = threats.len().saturating_sub((after.mover.mill_gaps() & empty).len());
        let reach = m.to().map_or(0, |to| (to.neighbours() & empty).len());
        capture
            + 8 * threats_met.min(3)
            + 5 * (after.opponent.mill_gaps() & empty).len().min(3)
            + reach
    };
    let mut moves = position.legal_moves(rules);
    moves.sort_by_cached_key(|&m| Reverse(promise(m)));
    moves
}
