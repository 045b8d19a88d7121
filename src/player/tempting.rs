//! Hard in a drawn or lost position: giving the opponent the best chance to go wrong.
//!
//! The opponent is taken to play what looks natural to a shallow search. A move tempts it if
//! the tables say that those replies throw the opponent's result away.

use super::turn::{Choice, Repetition, Turn, keep_best};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Position, Value};
use crate::search::{Limits, MAN, Search, likely_best_first};
use crate::store::{TableError, if_there};

/// The plies that the opponent is taken to see.
const SIGHT: u8 = 3;
/// A reply that looks this much worse than the best is not natural.
const NATURAL: i32 = MAN / 3;
const MOST_REPLIES: usize = 5;
/// What it is worth if every natural reply goes wrong.
const SURE_SLIP: i32 = 4 * MAN;
/// What it is worth in a lost position if no reply at all wins.
const NO_WAY_TO_WIN: i32 = 2 * MAN;
/// Chance adds up to this much to a move's promise, so that games differ.
const WHIM: i32 = MAN / 8;

impl Turn<'_> {
    /// Chooses among drawing moves, and keeps the game going while it can.
    pub(super) fn choose_draw(
        &mut self,
        oracle: &Oracle,
        mut draws: Vec<RankedMove>,
    ) -> Result<Option<Choice>, TableError> {
        let game = self.game;
        keep_best(&mut draws, |draw| {
            let next = game.position().after(draw.play);
            let ends_game = next.ending(game.rules()).is_some();
            (ends_game, Repetition::after(game, draw.play), game.occurrences(next))
        });
        self.most_promising(oracle, &draws)
    }

    /// Chooses among losing moves: a repetition if there is one, else the longest way.
    pub(super) fn choose_defence(
        &mut self,
        oracle: &Oracle,
        mut losses: Vec<RankedMove>,
    ) -> Result<Option<Choice>, TableError> {
        let (game, position) = (self.game, self.game.position());
        keep_best(&mut losses, |loss| !game.draws_by_repetition(loss.play));
        let Some(longest) = oracle.best_by_dtm(position, &losses)? else {
            return self.most_promising(oracle, &oracle.longest_by_dtz(position, &losses)?);
        };
        losses.retain(|loss| longest.iter().any(|long| long.play == loss.play));
        Ok(self.most_promising(oracle, &losses)?.map(|choice| choice.lasting(longest[0].dtm)))
    }

    fn most_promising(
        &mut self,
        oracle: &Oracle,
        moves: &[RankedMove],
    ) -> Result<Option<Choice>, TableError> {
        let mut best = moves.first().map(|&first| (i32::MIN, first));
        for &ranked in moves {
            if moves.len() == 1 || self.limits.are_interrupted() {
                break;
            }
            let next = self.game.position().after(ranked.play);
            let promise = promise(oracle, next, -ranked.verdict.value)? + self.rng.i32(0..=WHIM);
            best = best.filter(|&(highest, _)| highest >= promise).or(Some((promise, ranked)));
        }
        Ok(best.map(|(_, ranked)| Choice::proved(ranked.play, ranked.verdict)))
    }
}

/// How hard it is for the side to move to keep the `value` that it has: how likely it is to go
/// wrong at once, and how bad things look for it, which makes for more slips later.
fn promise(oracle: &Oracle, position: Position, value: Value) -> Result<i32, TableError> {
    let (rules, mut probe) = (oracle.rules(), oracle.probe(position));
    let mut errs = |reply| -> Result<i32, TableError> {
        let next = position.after(reply);
        let is_wrong = match value {
            Value::Win => probe.value(next).map(|ours| ours != Value::Loss),
            _ => probe.is_won(next),
        };
        Ok(i32::from(if_there(is_wrong)? == Some(true)))
    };
    let replies = likely_best_first(position, rules);
    let outlook = Search::new(rules, Limits::depth(SIGHT)).best(position, &replies, NATURAL);
    let (mut all, mut wrong) = (0, 0);
    for &(reply, score) in outlook.moves.iter().take(MOST_REPLIES) {
        let likelihood = (NATURAL + 1 - (outlook.score() - score)).pow(2);
        all += likelihood;
        wrong += likelihood * errs(reply)?;
    }
    let mut promise = SURE_SLIP * wrong / all.max(1) - outlook.score();
    if value == Value::Win {
        let wrong = replies.into_iter().map(errs).sum::<Result<i32, _>>()?;
        promise += NO_WAY_TO_WIN * wrong / replies.len().max(1) as i32;
    }
    Ok(promise)
}
