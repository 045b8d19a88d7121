//! What a drawing move asks of the opponent. Many losing replies do not make a trap: after a plain
//! threat all but the block lose, and everyone finds the block.

use crate::oracle::{Oracle, Trap};
use crate::rules::{Move, PointSet, Position, Value};
use crate::search::{Eye, Limits, MAN, OpenMills, Search};
use crate::store::TableError;

/// A reply is natural if, to a search of so many plies, it looks nearly as good as any.
const SIGHT: u8 = 3;
const NEARLY: i32 = MAN / 8;

/// The replies to a drawing move, each list by name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replies {
    /// The drawing move.
    pub play: Move,
    /// The replies that keep the draw.
    pub holding: Vec<Move>,
    /// Those that lose.
    pub losing: Vec<Move>,
    /// Those that look best to a player who sees three plies ahead, be they good or not.
    pub natural: Vec<Move>,
    /// The points on which the move's maker is ready to close a mill.
    pub threats: PointSet,
    /// How likely a strong but fallible opponent is to go wrong, at once or soon after, from 0 to
    /// 1,000. It is an estimate, by which [Hard](crate::Level::Hard) chooses among its draws.
    pub grade: u16,
}

/// How a drawing move may lead the opponent astray.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Lure {
    /// A natural reply loses.
    Trap,
    /// Some replies lose, but no natural one, and no mill is threatened.
    Quiet,
    /// A mill is threatened, and every natural reply holds.
    Threat,
    /// No reply loses.
    Harmless,
}

impl Replies {
    /// The natural replies that lose.
    pub fn tempting(&self) -> impl Iterator<Item = Move> {
        self.natural.iter().copied().filter(|reply| self.losing.contains(reply))
    }

    /// Whether the move is a trap, or only a threat that anyone blocks.
    pub fn lure(&self) -> Lure {
        match self.tempting().next() {
            Some(_) => Lure::Trap,
            None if self.losing.is_empty() => Lure::Harmless,
            None if self.threats.is_empty() => Lure::Quiet,
            None => Lure::Threat,
        }
    }
}

impl Oracle {
    /// The replies to each drawing move, in the order of [`traps`](Self::traps).
    pub fn replies(&self, position: Position) -> Result<Vec<Replies>, TableError> {
        self.traps(position)?.into_iter().map(|trap| self.replies_to(position, trap)).collect()
    }

    fn replies_to(&self, position: Position, trap: Trap) -> Result<Replies, TableError> {
        let (rules, next) = (self.rules(), position.after(trap.play));
        let (mut all, mut holding, mut losing) = (next.legal_moves(rules), Vec::new(), Vec::new());
        all.sort();
        let mut probe = self.probe(next);
        for reply in &all {
            let loses = trap.losing_replies > 0 && probe.is_won(next.after(reply))?;
            if loses { &mut losing } else { &mut holding }.push(reply);
        }
        let outlook =
            Search::new(rules, Eye::Practised, Limits::depth(SIGHT)).best(next, &all, NEARLY);
        let mut natural: Vec<Move> = outlook.moves.into_iter().map(|(reply, _)| reply).collect();
        natural.sort();
        let threats = OpenMills::of(position.turn(), next, rules).gaps;
        let grade = self.grade(next, Value::Draw)?;
        Ok(Replies { play: trap.play, holding, losing, natural, threats, grade })
    }
}
