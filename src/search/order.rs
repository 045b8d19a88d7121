//! Which moves to try first.

use std::cmp::Reverse;

use crate::rules::{Move, MoveList, Position, Rules};

/// The legal moves: captures, then moves that stop or prepare a mill, then the best connected.
pub(crate) fn likely_best_first(position: Position, rules: Rules) -> MoveList {
    let (board, variant) = (position.board(), position.variant());
    let empty = board.empty_points();
    let threats = variant.mill_gaps(board.opponent) & empty;
    let promise = |m: Move| {
        let after = position.after(m).board();
        let empty = after.empty_points();
        let capture = m.capture().map_or(0, |man| 100 + (variant.neighbours(man) & empty).len());
        let threats_met =
            threats.len().saturating_sub((variant.mill_gaps(after.mover) & empty).len());
        let reach = m.to().map_or(0, |to| (variant.neighbours(to) & empty).len());
        capture
            + 8 * threats_met.min(3)
            + 5 * (variant.mill_gaps(after.opponent) & empty).len().min(3)
            + reach
    };
    let mut moves = position.legal_moves(rules);
    moves.sort_by_cached_key(|&m| Reverse(promise(m)));
    moves
}
