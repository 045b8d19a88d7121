//! How likely a strong but fallible player is to go wrong.
//!
//! The player is taken to be the engine, on a better or a worse day: it may stop after any round of
//! its search, and may play any move that then looks nearly best. So a losing move counts for more
//! the more natural it looks, and the deeper the search that still takes it for good.
//!
//! The sums use only operations that every machine rounds alike.

use crate::oracle::{Oracle, Probe};
use crate::rules::{Move, Position, Rules, Side, Value};
use crate::search::{Evaluator, Limits, MAN, Search, SearchResult, likely_best_first};
use crate::store::{TableError, gathered, if_there};

/// The grade of a position in which the side to move is sure to go wrong.
const SURE: f64 = 1000.0;
/// With fewer men there is less to see.
const NODES_PER_MAN: u64 = 400;
/// A move that looks this much worse than the best is never played.
const OUT_OF_QUESTION: i32 = MAN;
/// Under this much pressure, a later slip is as likely as not.
const EVEN_ODDS: f64 = 2.0 * MAN as f64;
/// What it adds to the pressure if all moves are wrong.
const NARROWNESS: f64 = MAN as f64 / 4.0;
/// The moves that are tried as a way to keep up the pressure.
const FOLLOW_UPS: usize = 3;

/// The chance in a thousand that the side to move lets go of the `value` that it has, at once or
/// soon after. A move for which there is no table is taken to keep it.
pub(crate) fn grade(oracle: &Oracle, position: Position, value: Value) -> Result<u16, TableError> {
    let mut grader = Grader { oracle, rules: oracle.rules(), probe: oracle.probe(position) };
    // A search that is cut short depends on the order of the moves, and symmetric ones must agree.
    Ok((SURE * grader.chance(position.canonical(), value, true)?).round() as u16)
}

struct Grader<'a> {
    oracle: &'a Oracle,
    rules: Rules,
    probe: Probe<'a>,
}

impl Grader<'_> {
    /// The chance of a slip in this position or later. If it `goes_on`, the next move is played out too.
    fn chance(
        &mut self,
        position: Position,
        value: Value,
        goes_on: bool,
    ) -> Result<f64, TableError> {
        let moves = likely_best_first(position, self.rules);
        if moves.is_empty() {
            return Ok(0.0);
        }
        let if_wrong = |&m: &Move| Ok(self.lets_go(position, m, value)?.then_some(m));
        let wrong = Vec::from_iter(gathered(moves.iter().map(if_wrong))?.into_iter().flatten());
        let search = || Ok(self.search(position).rounds(position, &moves, OUT_OF_QUESTION));
        let rounds = self.oracle.once(|| position, search)?;
        let at_once = mean(
            rounds.iter().map(|round| (u32::from(round.depth).pow(2).into(), slip(round, &wrong))),
        );

        // Odd and even rounds lean opposite ways.
        let score = mean(rounds.iter().rev().take(2).map(|round| (1.0, round.score().into())));
        let mut later = under(NARROWNESS * wrong.len() as f64 / moves.len() as f64 - score);
        let mut likeliest = rounds.iter().rev().flat_map(|round| &round.moves);
        if goes_on && let Some(&(right, _)) = likeliest.find(|(m, _)| !wrong.contains(m)) {
            later = later.midpoint(self.follow_up(position.after(right, self.rules), -value)?);
        }
        Ok(at_once + (1.0 - at_once) * later)
    }

    /// The best chance that the side to move can set up with one of its better-looking moves.
    fn follow_up(&mut self, position: Position, value: Value) -> Result<f64, TableError> {
        let moves = likely_best_first(position, self.rules);
        let search = || Ok(self.search(position).best(position, &moves, OUT_OF_QUESTION).moves);
        let mut sound = Vec::new();
        for (m, _) in self.oracle.once(|| position, search)? {
            if sound.len() < FOLLOW_UPS && !self.lets_go(position, m, value)? {
                sound.push(position.after(m, self.rules));
            }
        }
        let chances = gathered(sound.into_iter().map(|next| self.chance(next, -value, false)))?;
        Ok(chances.into_iter().fold(0.0, f64::max))
    }

    fn lets_go(&mut self, position: Position, m: Move, value: Value) -> Result<bool, TableError> {
        Ok(if_there(self.probe.value_of_move(position, m, value))?.is_some_and(|left| left < value))
    }

    fn search(&self, position: Position) -> Search<'static> {
        let men = position.men_left(Side::White) + position.men_left(Side::Black);
        let limits = Limits { nodes: NODES_PER_MAN * u64::from(men), ..Limits::NONE };
        Search::new(self.rules, Evaluator::Engine, limits)
    }
}

/// The chance that a player who sees what this round does picks a wrong move.
fn slip(round: &SearchResult, wrong: &[Move]) -> f64 {
    let appeal = |score: i32| f64::from((OUT_OF_QUESTION + 1 - (round.score() - score)).pow(3));
    mean(round.moves.iter().map(|(m, score)| (appeal(*score), wrong.contains(m).into())))
}

/// The chance of a later slip, an S-curve from 0 to 1: the worse a position looks, the harder it is to hold.
fn under(pressure: f64) -> f64 {
    let excess = pressure / EVEN_ODDS - 1.0;
    0.5 + 0.5 * excess / (1.0 + excess * excess).sqrt()
}

/// Of values that each come after their weight; 0 if there are none.
fn mean(weighted: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (weights, sum) = weighted.fold((0.0, 0.0), |(weights, sum), (weight, value)| {
        (weights + weight, sum + weight * value)
    });
    if weights > 0.0 { sum / weights } else { 0.0 }
}
