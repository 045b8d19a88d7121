//! Why a line wins, in plain words. Each reason is read off the line's own moves.

use crate::rules::{Board, Ending, Move, Point, PointSet, Position, Rules, Side};

/// What a line shows. The side to move at `start` is the winner.
pub(super) fn of(start: Position, moves: &[Move], rules: Rules) -> Vec<String> {
    let mut positions = vec![start];
    for &m in moves {
        positions.push(positions[positions.len() - 1].after(m));
    }
    let line = Line { moves, positions, winner: start.turn(), rules };
    let first_gain = line.two_threats().or_else(|| line.first_capture());
    [first_gain, line.running_mill(), line.blockade()].into_iter().flatten().collect()
}

struct Line<'a> {
    /// The winner's moves are those at even indices.
    moves: &'a [Move],
    /// The position before each move, and the last one.
    positions: Vec<Position>,
    winner: Side,
    rules: Rules,
}

impl Line<'_> {
    fn winners_captures(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).step_by(2).filter(|&i| self.moves[i].capture().is_some())
    }

    fn first_capture(&self) -> Option<String> {
        let (winner, i) = (self.winner, self.winners_captures().next()?);
        let capture = self.moves[i];
        Some(match i {
            0 => format!("{winner} closes a mill at once, with {capture}."),
            _ => format!("{winner}'s first capture is {capture}, at ply {} of the line.", i + 1),
        })
    }

    /// The winner's first capture carries out one of two threats, and no reply stopped both.
    fn two_threats(&self) -> Option<String> {
        let (winner, loser) = (self.winner, !self.winner);
        let i = self.winners_captures().next().filter(|&i| i >= 2)?;
        let (threat, threatened, capture) =
            (self.moves[i - 2], self.positions[i - 1], self.moves[i]);
        let points = self.mill_points(threatened);
        let closed = capture.to().filter(|&to| points.contains(to))?;
        let replies = threatened.legal_moves(self.rules);
        let other = points.without(closed).into_iter().find(|&other| {
            let both = PointSet::from_iter([closed, other]);
            let leaves_one =
                |&reply| !(self.mill_points(threatened.after(reply)) & both).is_empty();
            replies.iter().all(leaves_one)
        })?;
        Some(format!(
            "Two threats at once: after {threat}, at ply {} of the line, {winner} is ready to close \
             a mill on {closed} and on {other}. {loser} cannot stop both, and {capture} follows.",
            i - 1
        ))
    }

    /// The points on which the winner could close a mill, if it were its turn.
    fn mill_points(&self, position: Position) -> PointSet {
        let board =
            Board { mover: position.men(self.winner), opponent: position.men(!self.winner) };
        if position.hand(self.winner) > 0 {
            return board.mover.mill_gaps() & board.empty_points();
        }
        let closes = |&(from, to): &(Point, Point)| board.after_quiet_step(from, to).is_none();
        board.steps(self.rules.flying()).filter(closes).map(|(_, to)| to).collect()
    }

    /// One man goes there and back on two turns in a row, and closes a mill both times.
    fn running_mill(&self) -> Option<String> {
        self.winners_captures().find_map(|i| {
            let (there, back) = (self.moves[i], *self.moves.get(i + 2)?);
            let (from, to) = there.from().zip(there.to())?;
            (back == Move::step(to, from).taking(back.capture()?)).then(|| {
                format!(
                    "A running mill: from ply {} of the line, {}'s man goes back and forth between \
                     {from} and {to}, and closes a mill each way ({there}, {back}).",
                    i + 1,
                    self.winner
                )
            })
        })
    }

    fn blockade(&self) -> Option<String> {
        let (end, loser) = (self.positions[self.moves.len()], !self.winner);
        (end.turn() == loser && end.ending(self.rules) == Some(Ending::Blocked)).then(|| {
            format!(
                "A blockade: after ply {} of the line, none of {loser}'s {} men can move.",
                self.moves.len(),
                end.men(loser).len()
            )
        })
    }
}
