//! Why a line wins. Each motif is read off the line's own moves.

use crate::rules::{Board, Ending, Move, Point, PointSet, Position, Rules, Side};

/// Something that a winning line shows. Plies count from the line's start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    FirstCapture {
        winner: Side,
        ply: usize,
        capture: Move,
    },
    /// `threat` prepares a mill on each of two points, and `capture` closes the first.
    TwoThreats {
        winner: Side,
        ply: usize,
        threat: Move,
        points: [Point; 2],
        capture: Move,
    },
    /// A man goes from one point to the other and back, by these moves.
    RunningMill {
        winner: Side,
        ply: usize,
        points: [Point; 2],
        moves: [Move; 2],
    },
    Blockade {
        loser: Side,
        ply: usize,
        men: u8,
    },
}

/// What a line shows. The side to move at `start` is the winner.
pub(super) fn of(start: Position, moves: &[Move], rules: Rules) -> Vec<Motif> {
    let mut positions = vec![start];
    for &m in moves {
        positions.push(positions[positions.len() - 1].after(m));
    }
    let line = WinningLine { moves, positions, winner: start.turn(), rules };
    let first_gain = line.two_threats().or_else(|| line.first_capture());
    [first_gain, line.running_mill(), line.blockade()].into_iter().flatten().collect()
}

struct WinningLine<'a> {
    /// The winner's moves are those at even indices.
    moves: &'a [Move],
    /// The position before each move, and the last one.
    positions: Vec<Position>,
    winner: Side,
    rules: Rules,
}

impl WinningLine<'_> {
    fn winners_captures(&self) -> impl Iterator<Item = usize> {
        (0..self.moves.len()).step_by(2).filter(|&i| self.moves[i].capture().is_some())
    }

    fn first_capture(&self) -> Option<Motif> {
        let i = self.winners_captures().next()?;
        Some(Motif::FirstCapture { winner: self.winner, ply: i + 1, capture: self.moves[i] })
    }

    /// The winner's first capture carries out one of two threats, and no reply stopped both.
    fn two_threats(&self) -> Option<Motif> {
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
        let (winner, points) = (self.winner, [closed, other]);
        Some(Motif::TwoThreats { winner, ply: i - 1, threat, points, capture })
    }

    /// The points on which the winner could close a mill, if it were its turn.
    fn mill_points(&self, position: Position) -> PointSet {
        let board =
            Board { mover: position.men(self.winner), opponent: position.men(!self.winner) };
        if position.hand(self.winner) > 0 {
            return position.variant().mill_gaps(board.mover) & board.empty_points();
        }
        let closes =
            |&step: &(Point, Point)| board.after_quiet_step(step, position.variant()).is_none();
        board
            .steps(position.gait(self.winner, self.rules))
            .filter(closes)
            .map(|(_, to)| to)
            .collect()
    }

    /// One man goes there and back on two turns in a row, and closes a mill both times.
    fn running_mill(&self) -> Option<Motif> {
        self.winners_captures().find_map(|i| {
            let (there, back) = (self.moves[i], *self.moves.get(i + 2)?);
            let (from, to) = there.from().zip(there.to())?;
            let (winner, points, moves) = (self.winner, [from, to], [there, back]);
            (back == Move::step(to, from).taking(back.capture()?)).then_some(Motif::RunningMill {
                winner,
                ply: i + 1,
                points,
                moves,
            })
        })
    }

    fn blockade(&self) -> Option<Motif> {
        let (end, loser) = (self.positions[self.moves.len()], !self.winner);
        (end.turn() == loser && end.ending(self.rules) == Some(Ending::Blocked))
            .then_some(Motif::Blockade { loser, ply: self.moves.len(), men: end.men(loser).len() })
    }
}
