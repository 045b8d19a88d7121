//! Alpha-beta search, a ply deeper each round until a limit is reached.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use super::appraisal::{MAN, appraise};
use super::likely_best_first;
use crate::rules::{Game, Move, Position, Rules, Side, Value};

/// The score of a game that is won on the search's last ply.
const WON: i32 = 1_000_000;
/// Each ply sooner adds more than any gain on the way could.
const PLY_SOONER: i32 = 10_000;
/// Scores beyond this are those of finished games.
const DECIDED: i32 = WON - PLY_SOONER / 2;
const UNBOUNDED: i32 = i32::MAX / 2;
/// A table is read in about the time of this many nodes.
const NODES_PER_PROBE: u64 = 100;
const MOST_REMEMBERED: usize = 1 << 19;

/// The score of a value that is known, but whose end is not in sight.
pub(crate) fn score_of(value: Value) -> i32 {
    match value {
        Value::Loss => -100 * MAN,
        Value::Draw => 0,
        Value::Win => 100 * MAN,
    }
}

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

/// What a search made of a position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outlook {
    /// The moves that came within the margin, with their scores, best first.
    pub moves: Vec<(Move, i32)>,
    pub depth: u8,
    pub nodes: u64,
}

impl Outlook {
    /// The best move's score; 0 if there is no move.
    pub fn score(&self) -> i32 {
        self.moves.first().map_or(0, |&(_, score)| score)
    }

    /// The plies to the end of the game, if one side was seen to force it.
    pub fn plies_to_end(&self) -> Option<u8> {
        let beyond = self.score().abs() - DECIDED;
        (beyond > 0).then(|| self.depth - (beyond / PLY_SOONER) as u8)
    }
}

/// What was found when a position was last searched. The score lies between the two bounds.
#[derive(Clone, Copy)]
struct Memo {
    depth: u8,
    at_least: i32,
    at_most: i32,
    best: Option<Move>,
}

/// Gives the value of a moving position at counter 0, if it knows it.
type Endgames<'a> = &'a mut dyn FnMut(Position) -> Option<Value>;

pub(crate) struct Search<'a> {
    rules: Rules,
    limits: Limits<'a>,
    /// The sorted keys of the positions that count as drawn.
    repeated: Vec<u64>,
    endgames: Option<Endgames<'a>>,
    memos: HashMap<Position, Memo>,
    nodes: u64,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, limits: Limits<'a>) -> Self {
        let (repeated, memos) = Default::default();
        Self { rules, limits, repeated, endgames: None, memos, nodes: 0 }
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
    pub fn knowing(self, endgames: Endgames<'a>) -> Self {
        Self { endgames: Some(endgames), ..self }
    }

    /// Those of some legal moves that score within `margin` of the best. Equals keep their order.
    pub fn best(mut self, position: Position, moves: &[Move], margin: i32) -> Outlook {
        let (mut order, mut outlook) = (moves.to_vec(), Outlook::default());
        for depth in 1..=self.limits.depth.max(1) {
            let (mut scored, mut floor, mut is_whole) = (Vec::new(), -UNBOUNDED, true);
            for &m in &order {
                let Some(score) = self.score(position, m, depth, floor, UNBOUNDED) else {
                    is_whole = false;
                    break;
                };
                scored.push((m, score));
                floor = floor.max(score - margin - 1);
            }
            // Even a part of a round is good, because it began with the best move of the last,
            // unless all that it found is lost.
            scored.retain(|&(_, score)| score > floor);
            scored.sort_by_key(|&(_, score)| Reverse(score));
            order.sort_by_key(|&m| scored.iter().take_while(|&&(better, _)| better != m).count());
            let is_lost = |score| score < score_of(Value::Loss) / 2;
            if scored.first().is_some_and(|&(_, score)| is_whole || !is_lost(score)) {
                outlook = Outlook { moves: scored, depth, nodes: 0 };
            }
            if !is_whole || outlook.plies_to_end().is_some() {
                break;
            }
        }
        Outlook { nodes: self.nodes, ..outlook }
    }

    /// The first of some legal moves that ends the game soonest with a win, if one is in sight.
    pub fn finish(mut self, position: Position, moves: &[Move]) -> Option<Outlook> {
        // A game is won only on the winner's own ply.
        for depth in (1..=self.limits.depth.max(1)).step_by(2) {
            for &m in moves {
                if self.score(position, m, depth, DECIDED, DECIDED + 1)? > DECIDED {
                    return Some(Outlook { moves: vec![(m, WON)], depth, nodes: self.nodes });
                }
            }
        }
        None
    }

    /// A move's score for its maker, `depth` plies deep, the move included. At `alpha` or less, or
    /// `beta` or more, it is only a bound. `None` once a limit is reached.
    fn score(
        &mut self,
        position: Position,
        m: Move,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<i32> {
        // Without this, a capture that is safe to put off would be put off for ever.
        let haste = if m.capture().is_some() { depth.into() } else { 0 };
        Some(haste - self.negamax(position.after(m), depth - 1, haste - beta, haste - alpha)?)
    }

    fn negamax(&mut self, position: Position, depth: u8, alpha: i32, beta: i32) -> Option<i32> {
        self.nodes += 1;
        if let Some(score) = self.settled(position, depth) {
            return Some(score);
        }
        if depth == 0 {
            return Some(appraise(position, self.rules));
        }
        // Just above the leaves, the clock, the memos and sorting all cost more than they save.
        if self.nodes >= self.limits.nodes || depth > 1 && self.limits.are_interrupted() {
            return None;
        }
        if depth == 1 {
            let moves = position.legal_moves(self.rules);
            return Some(self.best_of(position, &moves, depth, alpha, beta)?.0);
        }
        let memo = self.memos.get(&position).copied();
        match memo.filter(|memo| memo.depth == depth) {
            Some(memo) if memo.at_most <= alpha => return Some(memo.at_most),
            Some(memo) if memo.at_least >= beta || memo.at_least == memo.at_most => {
                return Some(memo.at_least);
            }
            _ => {}
        }
        let mut moves = likely_best_first(position, self.rules);
        if let Some(i) = memo.and_then(|memo| moves.iter().position(|&m| Some(m) == memo.best)) {
            moves[..=i].rotate_right(1);
        }
        let (score, best) = self.best_of(position, &moves, depth, alpha, beta)?;
        if self.memos.len() == MOST_REMEMBERED {
            self.memos.clear();
        }
        let at_least = if score > alpha { score } else { -UNBOUNDED };
        let at_most = if score < beta { score } else { UNBOUNDED };
        self.memos.insert(position, Memo { depth, at_least, at_most, best });
        Some(score)
    }

    /// The best score of some moves, and its move if that beats `alpha`.
    fn best_of(
        &mut self,
        position: Position,
        moves: &[Move],
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Option<(i32, Option<Move>)> {
        let (mut highest, mut best) = (-UNBOUNDED, None);
        for &m in moves {
            let score = self.score(position, m, depth, alpha.max(highest), beta)?;
            if score > highest {
                (highest, best) = (score, (score > alpha).then_some(m));
            }
            if score >= beta {
                break;
            }
        }
        Some((highest, best))
    }

    /// The score of a position that is over, repeated or in the tables.
    fn settled(&mut self, position: Position, depth: u8) -> Option<i32> {
        match position.ending(self.rules).map(|ending| ending.value()) {
            Some(Value::Loss) => Some(-WON - PLY_SOONER * i32::from(depth)),
            Some(_) => Some(0),
            None if position.must_place() => None,
            None if position.counter() > 0 => {
                self.repeated.binary_search(&key(position)).is_ok().then_some(0)
            }
            None => {
                let value = self.endgames.as_mut()?(position)?;
                self.nodes += NODES_PER_PROBE;
                // Among equal values, the better-looking position leaves the other side more to find.
                Some(score_of(value) + appraise(position, self.rules) / 8)
            }
        }
    }
}

/// The men, the hands and the side to move, which is all that repetition compares.
fn key(position: Position) -> u64 {
    let hands = position.hand(Side::White) << 4 | position.hand(Side::Black);
    (position.board().sort_key() | u64::from(hands) << 24) << 1
        | u64::from(position.turn() == Side::Black)
}

/// How good a legal move looks to its maker after `depth` more plies. A sooner win scores higher,
/// and so does a sooner gain.
pub(crate) fn score_move(position: Position, m: Move, rules: Rules, depth: u8) -> i32 {
    let mut search = Search::new(rules, Limits::NONE);
    search.score(position, m, depth + 1, -UNBOUNDED, UNBOUNDED).expect("the search has no limit")
}
