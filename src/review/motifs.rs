//! Why a line wins. Each motif is read off the line's own moves.
//!
//! A line is decided by a blockade, if it ends in one, and by the capture after which the winner
//! stays ahead in men. For that, the motif says why the loser could not prevent it.

use crate::notation::NumberedMove;
use crate::rules::{Dtm, Ending, Move, Point, PointSet, Position, Rules, Side};
use crate::search::OpenMills;

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motif {
    /// The capture that puts the winner ahead for good.
    Gain { winner: Side, cause: Cause, capture: NumberedMove },
    /// A man goes from one point to the other and back, by these moves.
    RunningMill { winner: Side, points: [Point; 2], moves: [NumberedMove; 2] },
    /// The loser has at most [`FEW_MOVES`] from `since` on, and none after `last`.
    Blockade { loser: Side, men: u8, since: NumberedMove, last: NumberedMove },
    /// `reply` saves the draw, as one of `holding` moves among `moves`.
    Defence { defender: Side, reply: NumberedMove, holding: usize, moves: usize },
    /// The move itself draws by repetition.
    Repetition,
    /// The fastest win that the mistake passed by.
    MissedWin { win: NumberedMove, dtm: Option<Dtm> },
    /// The move keeps the opponent from closing a mill on these points.
    Guard { play: NumberedMove, points: PointSet },
    /// The move gets ready to close one there.
    Threat { play: NumberedMove, points: PointSet },
    /// The best move of a lost position.
    Resistance { loser: Side, play: NumberedMove },
    /// A win that takes so many more moves than the best one, to the end or else to the next capture.
    Slower { play: NumberedMove, moves: u16, to_end: bool },
}

/// Why a capture could not be prevented. `threat` is the winner's move before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The mistake itself allowed it.
    LeftOpen,
    /// There is a mill to close on each of two points, and no reply stops both.
    TwoThreats { threat: NumberedMove, points: [Point; 2] },
    /// No reply stops this one mill. The threat may be to step back into a mill that it left.
    OutOfReach { threat: NumberedMove, point: Point, steps_back: bool },
    /// The replies that stop this mill allow another.
    Overload { threat: NumberedMove, point: Point },
    /// Nothing is threatened, but each of the loser's `moves` allows a mill.
    Zugzwang { threat: NumberedMove, moves: usize },
    /// The loser has few `moves`, and gives up a man for room.
    Squeeze { threat: NumberedMove, moves: usize },
    /// The loser could prevent it, and would lose all the same.
    LesserEvil { reply: NumberedMove },
}

/// A side with no more moves than this is hemmed in.
pub(crate) const FEW_MOVES: usize = 4;

/// What decides a line, and the plies that it takes to show it. The side to move at `start` is the
/// winner.
pub(crate) fn of(start: Position, moves: &[NumberedMove], rules: Rules) -> (Vec<Motif>, usize) {
    let mut positions = vec![start];
    for m in moves {
        positions.push(positions[positions.len() - 1].after(m.play, rules));
    }
    let line = WinningLine { moves, positions, winner: start.turn(), rules };
    let gain = line.deciding_capture().map(|i| line.gain(i));
    match line.blockade() {
        // Men that fall once the loser is hemmed in are only a part of the blockade.
        Some((blockade, since)) => {
            let earlier = gain.filter(|&(_, plies)| plies <= since).map(|(gain, _)| gain);
            (std::iter::once(blockade).chain(earlier).collect(), moves.len())
        }
        None => gain.map_or((Vec::new(), moves.len()), |(gain, plies)| (vec![gain], plies)),
    }
}

struct WinningLine<'a> {
    /// The winner's moves are those at even indices.
    moves: &'a [NumberedMove],
    /// The position before each move, and the last one.
    positions: Vec<Position>,
    winner: Side,
    rules: Rules,
}

impl WinningLine<'_> {
    fn deciding_capture(&self) -> Option<usize> {
        let is_ahead = |at: &Position| at.men_left(self.winner) > at.men_left(!self.winner);
        let last_level = self.positions.iter().rposition(|at| !is_ahead(at)).unwrap_or(0);
        (last_level..self.moves.len())
            .find(|&i| i.is_multiple_of(2) && self.moves[i].play.capture().is_some())
    }

    /// The motif of the capture at index `i`, and the plies that show it.
    fn gain(&self, i: usize) -> (Motif, usize) {
        let gain =
            Motif::Gain { winner: self.winner, cause: self.cause(i), capture: self.moves[i] };
        self.running_mill(i).map_or((gain, i + 1), |running| (running, i + 3))
    }

    /// Why the loser allows the capture at index `i`.
    fn cause(&self, i: usize) -> Cause {
        let (Some(before), Some(point)) = (i.checked_sub(2), self.moves[i].play.to()) else {
            return Cause::LeftOpen;
        };
        let threat = self.moves[before];
        let threatened = self.positions[i - 1];
        let open = |position| OpenMills::of(self.winner, position, self.rules).gaps;
        let threats = open(threatened);
        let replies = threatened.legal_moves(self.rules);
        let always_leaves_one_of = |points: PointSet| {
            replies
                .iter()
                .all(|&reply| !(open(threatened.after(reply, self.rules)) & points).is_empty())
        };
        let closed = PointSet::EMPTY.with(point);
        let moves = replies.len();
        let second = (threats - closed)
            .into_iter()
            .find(|&other| threats.contains(point) && always_leaves_one_of(closed.with(other)));
        if let Some(other) = second {
            Cause::TwoThreats { threat, points: [point, other] }
        } else if threats.contains(point) && always_leaves_one_of(closed) {
            let steps_back =
                threat.play.from() == Some(point) && threat.play.to() == self.moves[i].play.from();
            Cause::OutOfReach { threat, point, steps_back }
        } else if always_leaves_one_of(PointSet::ALL) {
            match threats.into_iter().next() {
                Some(point) => Cause::Overload { threat, point },
                None => Cause::Zugzwang { threat, moves },
            }
        } else if moves <= FEW_MOVES {
            Cause::Squeeze { threat, moves }
        } else {
            Cause::LesserEvil { reply: self.moves[i - 1] }
        }
    }

    /// From index `i`, one man goes there and back, and closes a mill both times.
    fn running_mill(&self, i: usize) -> Option<Motif> {
        let moves @ [there, back] = [self.moves[i], *self.moves.get(i + 2)?];
        let (from, to) = there.play.capture().and(there.play.from().zip(there.play.to()))?;
        let running = Motif::RunningMill { winner: self.winner, points: [from, to], moves };
        (back.play == Move::step(to, from).taking(back.play.capture()?)).then_some(running)
    }

    /// The blockade that ends the line, and the index from which the loser is hemmed in.
    fn blockade(&self) -> Option<(Motif, usize)> {
        let end = self.positions[self.moves.len()];
        let loser = !self.winner;
        if end.turn() != loser || end.ending(self.rules) != Some(Ending::Blocked) {
            return None;
        }
        let hems_in = |&i: &usize| self.positions[i + 1].legal_moves(self.rules).len() <= FEW_MOVES;
        let i = (0..self.moves.len()).step_by(2).rev().take_while(hems_in).last()?;
        let since = self.moves[i];
        let last = *self.moves.last()?;
        Some((Motif::Blockade { loser, men: end.men(loser).len(), since, last }, i))
    }
}
