//! Alpha-beta search.
//!
//! With a person's evaluator it follows every line to the same depth. The engine spends less on the lines
//! that look poor, and so sees much further along the others.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::order::History;
use super::score::{UNBOUNDED, won_after};
use super::transpositions::{Bound, Entry, Transpositions};
use super::{Evaluator, score_of};
use crate::rules::{Game, Move, Position, Rules, Side, Value};

/// A table is read in about the time of this many nodes.
const NODES_PER_PROBE: u64 = 100;

/// Gives the value of a moving position at counter 0, if it knows it.
pub(crate) type Endgames<'a> = Box<dyn FnMut(Position) -> Option<Value> + 'a>;

/// When a search ends. The first ply is searched whatever they say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits<'a> {
    pub depth: u8,
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: Option<&'a AtomicBool>,
}

impl Limits<'_> {
    pub const NONE: Self = Self::depth(60);

    pub const fn depth(depth: u8) -> Self {
        Self { depth, nodes: u64::MAX, deadline: None, stop: None }
    }

    /// These limits, as far as they are within a depth and a number of nodes.
    pub fn at_most(self, depth: u8, nodes: u64) -> Self {
        Self { depth: self.depth.min(depth), nodes: self.nodes.min(nodes), ..self }
    }

    /// Whether the time is up, or the search has been told to stop.
    pub fn are_interrupted(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

pub(crate) struct Search<'a> {
    rules: Rules,
    evaluator: Evaluator,
    pub(super) limits: Limits<'a>,
    /// The sorted keys of the positions that count as drawn.
    repeated: Vec<u64>,
    endgames: Option<Endgames<'a>>,
    transpositions: Transpositions,
    history: History,
    /// The moves of each position on the way to the one in hand, with their urgency.
    listed: Vec<(Move, i32)>,
    ply: u8,
    pub(super) nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, evaluator: Evaluator, limits: Limits<'a>) -> Self {
        Self {
            rules,
            evaluator,
            limits,
            repeated: Vec::new(),
            endgames: None,
            transpositions: Transpositions::default(),
            history: History::new(),
            listed: Vec::new(),
            ply: 0,
            nodes: 0,
        }
    }

    /// Takes a return to a position for a draw, if the game has had it this many `times`.
    pub fn after(self, game: &Game, times: usize) -> Self {
        let moving = game.positions().iter().filter(|p| !p.must_place() && !p.owes_capture());
        let mut keys: Vec<u64> = moving.map(|&position| key(position)).collect();
        keys.sort_unstable();
        let runs = keys.chunk_by(u64::eq).filter(|run| run.len() >= times);
        Self { repeated: runs.map(|run| run[0]).collect(), ..self }
    }

    /// Looks up the positions that the last placement or a later capture leads to.
    pub fn knowing(self, endgames: Option<Endgames<'a>>) -> Self {
        Self { endgames, ..self }
    }

    /// A move's score for its maker, `depth` plies deep, the move included. At `alpha` or less, or
    /// `beta` or more, it is only a bound. `None` once a limit is reached.
    pub(super) fn score(
        &mut self,
        position: Position,
        m: Move,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        // Rules of thumb would put off for ever a capture that is safe to put off.
        let haste = if m.capture().is_some() && self.evaluator != Evaluator::Engine {
            depth.into()
        } else {
            0
        };
        self.ply += 1;
        let reply =
            self.negamax(position.after(m, self.rules), depth - 1, haste - beta, haste - alpha);
        self.ply -= 1;
        Some(haste - reply?)
    }

    /// The score of a move that is not expected to beat `alpha`. That is tested first, and only
    /// `reduced_depth` plies deep.
    pub(super) fn scout(
        &mut self,
        position: Position,
        m: Move,
        depth: u8,
        reduced_depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        let score = self.score(position, m, reduced_depth, alpha, alpha + 1)?;
        let is_settled = score <= alpha || reduced_depth == depth && score >= beta;
        if is_settled { Some(score) } else { self.score(position, m, depth, alpha, beta) }
    }

    fn negamax(&mut self, position: Position, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if let Some(score) = self.settled(position) {
            return Some(score);
        }
        if depth == 0 {
            return Some(self.evaluator.evaluate(position, self.rules));
        }
        // Just above the leaves, the clock costs more than it saves.
        if self.nodes >= self.limits.nodes || depth > 2 && self.limits.are_interrupted() {
            return None;
        }
        let is_selective = self.evaluator == Evaluator::Engine;
        let is_far_from_limit =
            position.draw_limit(self.rules).allows(position.counter(), u16::from(depth) + 1);
        let key = if is_far_from_limit { position.with_counter(0) } else { position };
        let entry = self.transpositions.recall(key, self.ply);
        if let Some(entry) = entry
            && (entry.depth == depth || is_selective && entry.depth > depth)
            && entry.answers(alpha, beta)
        {
            return Some(entry.score);
        }
        let first = self.listed.len();
        let earlier_best = entry.and_then(|entry| entry.best);
        self.history.list(position, self.rules, earlier_best, &mut self.listed);
        let found = self.best_listed(position, first, depth, alpha, beta);
        self.listed.truncate(first);
        let (score, best) = found?;
        let bound = Bound::of(score, alpha, beta);
        self.transpositions.keep(
            key,
            self.ply,
            Entry { depth, score, bound, best: best.or(earlier_best) },
        );
        Some(score)
    }

    /// The best score of the moves listed from `first` on, and its move if that beats `alpha`.
    fn best_listed(
        &mut self,
        position: Position,
        first: usize,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<Move>)> {
        let mut highest = -UNBOUNDED;
        let mut best = None;
        for tried in 0..self.listed.len() - first {
            let m = most_urgent(&mut self.listed[first + tried..]);
            let alpha = alpha.max(highest);
            let score = if tried == 0 || depth == 1 {
                self.score(position, m, depth, alpha, beta)?
            } else {
                self.scout(position, m, depth, self.reduced_depth(tried, depth), alpha, beta)?
            };
            highest = highest.max(score);
            if score > alpha {
                best = Some(m);
            }
            if score >= beta {
                let credit = 16 * i32::from(depth).pow(2);
                self.history.note(position, m, credit);
                for &(failed, _) in &self.listed[first..first + tried] {
                    self.history.note(position, failed, -credit);
                }
                break;
            }
        }
        Some((highest, best))
    }

    /// How deep a move is searched at first, after so many were `tried` before it.
    fn reduced_depth(&self, tried: usize, depth: u8) -> u8 {
        match self.evaluator {
            Evaluator::Engine if depth > 2 => {
                depth.saturating_sub(((tried + 1).ilog2() * depth.ilog2() / 2) as u8).max(1)
            }
            _ => depth,
        }
    }

    /// The score of a position that is over, repeated or in the tables.
    fn settled(&mut self, position: Position) -> Option<i32> {
        match position.ending(self.rules).map(|ending| ending.value()) {
            Some(Value::Loss) => Some(-won_after(self.ply)),
            Some(_) => Some(0),
            None if position.must_place() => None,
            None if position.counter() > 0 => {
                self.repeated.binary_search(&key(position)).is_ok().then_some(0)
            }
            None => {
                let value = self.endgames.as_mut()?(position)?;
                self.nodes += NODES_PER_PROBE;
                // Among equal values, the better-looking position leaves the other side more to find.
                Some(score_of(value) + self.evaluator.evaluate(position, self.rules) / 8)
            }
        }
    }
}

/// Brings the most urgent move to the front. Most lists are left after a move or two, unsorted.
fn most_urgent(moves: &mut [(Move, i32)]) -> Move {
    let place = (0..moves.len()).min_by_key(|&i| Reverse(moves[i].1)).unwrap_or(0);
    moves.swap(0, place);
    moves[0].0
}

/// The men, the hands and the side to move, which is all that repetition compares.
fn key(position: Position) -> u64 {
    let hands = position.hand(Side::White) << 4 | position.hand(Side::Black);
    (position.board().sort_key() | u64::from(hands) << 24) << 1
        | u64::from(position.turn() == Side::Black)
}
