//! What a drawing move asks of the opponent. Many losing replies do not make a trap: after a plain
//! threat all but the block lose, and everyone finds the block.

use std::cmp::Reverse;

use super::grade;
use crate::oracle::{Oracle, Probe};
use crate::rules::{Ending, Game, Move, PointSet, Value};
use crate::search::{MAN, OpenMills, natural_moves};
use crate::store::{TableError, gathered};

/// A reply is natural if it looks nearly as good as any.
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
pub enum TrapKind {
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
    /// How many there are.
    pub fn count(&self) -> usize {
        self.holding.len() + self.losing.len()
    }

    /// The natural replies that lose.
    pub fn tempting(&self) -> impl Iterator<Item = Move> {
        self.natural.iter().copied().filter(|reply| self.losing.contains(reply))
    }

    /// Whether the move is a trap, or only a threat that anyone blocks.
    pub fn kind(&self) -> TrapKind {
        match self.tempting().next() {
            Some(_) => TrapKind::Trap,
            None if self.losing.is_empty() => TrapKind::Harmless,
            None if self.threats.is_empty() => TrapKind::Quiet,
            None => TrapKind::Threat,
        }
    }
}

pub(crate) fn replies(oracle: &Oracle, game: &Game) -> Result<Vec<Replies>, TableError> {
    let rules = oracle.rules();
    let position = game.position();
    let mut draws = ungraded_replies(oracle, game)?;
    let graded = draws.iter_mut().filter(|draw| !game.draws_by_repetition(draw.play));
    gathered(graded.map(|draw| {
        let next = position.after(draw.play, rules);
        draw.grade = grade(oracle, next, Value::Draw)?;
        draw.natural = natural_moves(next, rules, NEARLY);
        draw.natural.sort();
        draw.threats = OpenMills::of(position.turn(), next, rules).gaps;
        Ok(())
    }))?;
    Ok(draws)
}

/// Only the replies that hold and those that lose, which take much less time than the rest.
pub(crate) fn ungraded_replies(oracle: &Oracle, game: &Game) -> Result<Vec<Replies>, TableError> {
    let mut probe = oracle.probe(game.position());
    let draws =
        game.legal_moves().into_iter().map(|play| replies_to(oracle, &mut probe, game, play));
    let mut draws = Vec::from_iter(gathered(draws)?.into_iter().flatten());
    draws.sort_by_key(|draw| (Reverse(draw.losing.len()), draw.play));
    Ok(draws)
}

/// `None` for a move that does not draw.
fn replies_to(
    oracle: &Oracle,
    probe: &mut Probe,
    game: &Game,
    play: Move,
) -> Result<Option<Replies>, TableError> {
    let mut next = game.clone();
    next.play(play).expect("the move is legal");
    let mut are_lost = if next.may_repeat() {
        let replies = oracle.judged(&next)?;
        let ending = next.ending().map(Ending::value);
        if ending.or(replies.first().map(|best| best.verdict.value)) != Some(Value::Draw) {
            return Ok(None);
        }
        replies.iter().map(|reply| (reply.play, reply.verdict.value == Value::Loss)).collect()
    } else if probe.value(next.position())? == Value::Draw {
        let judge =
            |reply| Ok((reply, probe.is_won(next.position().after(reply, oracle.rules()))?));
        gathered(next.legal_moves().into_iter().map(judge))?
    } else {
        return Ok(None);
    };
    are_lost.sort();
    let those = |lost: bool| are_lost.iter().filter(move |own| own.1 == lost).map(|own| own.0);
    Ok(Some(Replies {
        play,
        holding: those(false).collect(),
        losing: those(true).collect(),
        natural: Vec::new(),
        threats: PointSet::EMPTY,
        grade: 0,
    }))
}
