//! Judgement without tables: which moves look good, and what a short search makes of a position.
//! It only orders and chooses among moves; no value ever rests on it.

use std::cmp::Reverse;

use crate::rules::{Move, MoveList, PointSet, Position, Rules, Value};

/// The score of a won game. Each ply sooner adds more than any gain on the way could.
const WON: i32 = 100_000;
const MAN: i32 = 100;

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

/// How good a legal move looks to its maker after `depth` more plies. A sooner win scores higher,
/// and so does a sooner gain.
pub(crate) fn score_move(position: Position, m: Move, rules: Rules, depth: u8) -> i32 {
    haste(m, depth + 1) - negamax(position.after(m), rules, depth, -2 * WON, 2 * WON)
}

fn haste(m: Move, depth: u8) -> i32 {
    if m.capture().is_some() { depth.into() } else { 0 }
}

fn negamax(position: Position, rules: Rules, depth: u8, mut alpha: i32, beta: i32) -> i32 {
    match position.ending(rules) {
        Some(ending) if ending.value() == Value::Loss => return -WON - MAN * i32::from(depth),
        Some(_) => return 0,
        None if depth == 0 => return appraise(position),
        None => {}
    }
    for m in &likely_best_first(position, rules) {
        let haste = haste(m, depth);
        alpha = alpha
            .max(haste - negamax(position.after(m), rules, depth - 1, haste - beta, haste - alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// Men, open mills and room to move, for the side to move.
fn appraise(position: Position) -> i32 {
    let board = position.board();
    let empty = board.empty_points();
    let open_mills = |men: PointSet| i32::from((men.mill_gaps() & empty).len());
    let room = |men: PointSet| i32::from((men.neighbours() & empty).len());
    let men = i32::from(position.men_left(position.turn()))
        - i32::from(position.men_left(!position.turn()));
    MAN * men + 30 * open_mills(board.mover) - 20 * open_mills(board.opponent)
        + 3 * (room(board.mover) - room(board.opponent))
}
