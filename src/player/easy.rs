//! Easy: a beginner who sees one move ahead, and not always that.

use super::turn::{Choice, Turn};
use crate::rules::{Move, Position};
use crate::search::OpenMills;

/// How often it notices that the opponent is about to close a mill.
const BLOCKS: f64 = 0.8;
/// How often it works towards a mill of its own.
const BUILDS: f64 = 0.7;

impl Turn<'_> {
    /// The first move that takes a man, else blocks a mill, else prepares one, else any.
    pub(super) fn easy_move(&mut self, mut moves: Vec<Move>) -> Option<Choice> {
        let (position, rules, side) =
            (self.game.position(), self.game.rules(), self.game.position().turn());
        let open = |side, position: Position| OpenMills::of(side, position, rules).gaps;
        let threats = open(!side, position);

        prefer(&mut moves, |m| m.capture().is_some());
        if self.rng.f64() < BLOCKS {
            prefer(&mut moves, |m| open(!side, position.after(m)).len() < threats.len());
        }
        if self.rng.f64() < BUILDS {
            prefer(&mut moves, |m| !open(side, position.after(m)).is_empty());
        }
        moves.first().copied().map(Choice::unproved)
    }
}

/// Keeps only the wanted moves, if there are any.
fn prefer(moves: &mut Vec<Move>, is_wanted: impl Fn(Move) -> bool) {
    if moves.iter().any(|&m| is_wanted(m)) {
        moves.retain(|&m| is_wanted(m));
    }
}
