//! Which moves to try first.

use std::cmp::Reverse;

use crate::rules::{Move, MoveList, Point, Position, Rules};

/// The legal moves: captures, then moves that stop or prepare a mill, then the best connected.
pub(crate) fn likely_best_first(position: Position, rules: Rules) -> MoveList {
    let board = position.board();
    let variant = position.variant();
    let empty = board.empty_points();
    let threats = variant.mill_gaps(board.opponent) & empty;
    let promise = |m: Move| {
        let after = position.after(m, rules).board();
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

/// The order within a search, which learns as it goes which moves refute others.
pub(super) struct History {
    /// By side, by the point that a move comes from or the hand, and by the point that it goes to.
    merits: [[[i16; 24]; 25]; 2],
}

impl History {
    const MOST_MERIT: i32 = 4096;

    pub fn new() -> Self {
        Self { merits: [[[0; 24]; 25]; 2] }
    }

    fn merit(&mut self, position: Position, m: Move) -> &mut i16 {
        let from = m.from().map_or(24, Point::number);
        let to = m.to().map_or(0, Point::number);
        &mut self.merits[position.turn() as usize][from][to]
    }

    /// Notes that a move did well or badly. Older notes fade.
    pub fn note(&mut self, position: Position, m: Move, credit: i32) {
        let merit = self.merit(position, m);
        let credit = credit.clamp(-1024, 1024);
        *merit += (credit - i32::from(*merit) * credit.abs() / Self::MOST_MERIT) as i16;
    }

    /// Adds the legal moves to a list, each with its urgency: the one that was `best` before, then
    /// captures, then blocks, then the rest.
    pub fn list(
        &mut self,
        position: Position,
        rules: Rules,
        best: Option<Move>,
        list: &mut Vec<(Move, i32)>,
    ) {
        let board = position.board();
        let variant = position.variant();
        let empty = board.empty_points();
        let threats = variant.mill_gaps(board.opponent) & empty;
        let threatening = variant.next_to(threats);
        let free = variant.next_to(empty);
        position.for_each_move(rules, |m| {
            let class = match (m.capture(), m.to()) {
                _ if Some(m) == best => 9,
                (Some(man), _) => {
                    4 + 2 * i32::from(threatening.contains(man)) + i32::from(free.contains(man))
                }
                (None, to) => to.is_some_and(|to| threats.contains(to)).into(),
            };
            list.push((m, class * Self::MOST_MERIT + i32::from(*self.merit(position, m))));
        });
    }
}
