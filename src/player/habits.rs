//! The lowest levels, which do not search.

use super::skill::Habits;
use super::turn::{Choice, Turn};
use crate::rules::{Move, Position};
use crate::search::OpenMills;

impl Turn<'_> {
    /// The first move that takes a man, else blocks a mill, else prepares one, else any.
    pub(super) fn move_by_habit(&mut self, habits: Habits, mut moves: Vec<Move>) -> Option<Choice> {
        let (position, rules, side) =
            (self.game.position(), self.game.rules(), self.game.position().turn());
        let open = |side, position: Position| OpenMills::of(side, position, rules).gaps;
        let threats = open(!side, position);

        prefer(&mut moves, |m| m.capture().is_some());
        if self.rng.f64() < habits.blocks {
            prefer(&mut moves, |m| open(!side, position.after(m)).len() < threats.len());
        }
        if self.rng.f64() < habits.builds {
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
