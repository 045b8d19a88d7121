//! Choosing among moves: the search goes a ply deeper each round, until a limit is reached.

use std::cmp::Reverse;

use super::alpha_beta::{Limits, Search};
use super::score::{DECIDED, UNBOUNDED, won_after};
use super::{Evaluator, SearchResult, score_of};
use crate::rules::{Move, Position, Rules, Value};

/// How far a club player looks.
const NATURAL_PLIES: u8 = 3;

/// The moves that score within `margin` of the best to such a player, the best first.
pub(crate) fn natural_moves(position: Position, rules: Rules, margin: i32) -> Vec<Move> {
    let mut all = position.legal_moves(rules);
    all.sort();
    let search = Search::new(rules, Evaluator::Practised, Limits::depth(NATURAL_PLIES));
    search.best(position, &all, margin).moves.into_iter().map(|(play, _)| play).collect()
}

impl Search<'_> {
    /// Those of some legal moves that score within `margin` of the best. Equals keep their order.
    pub fn best(self, position: Position, moves: &[Move], margin: i32) -> SearchResult {
        self.rounds(position, moves, margin).pop().unwrap_or_default()
    }

    /// What [`best`](Self::best) would give after each round, the shallowest first.
    pub fn rounds(mut self, position: Position, moves: &[Move], margin: i32) -> Vec<SearchResult> {
        let mut order = moves.to_vec();
        let mut rounds = Vec::<SearchResult>::new();
        for depth in 1..=self.limits.depth.max(1) {
            let mut scored = Vec::new();
            let mut floor = -UNBOUNDED;
            let mut is_whole = true;
            for &m in &order {
                let score = if scored.is_empty() {
                    self.score(position, m, depth, floor, UNBOUNDED)
                } else {
                    self.scout(position, m, depth, depth, floor, UNBOUNDED)
                };
                let Some(score) = score else {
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
                rounds.push(SearchResult { moves: scored, depth, nodes: 0 });
            }
            let Some(last) = rounds.last_mut() else { break };
            last.nodes = self.nodes;
            if !is_whole || last.plies_to_end().is_some_and(|plies| plies <= depth) {
                break;
            }
        }
        rounds
    }

    /// The first of some legal moves that ends the game soonest with a win, if one is in sight.
    pub fn finish(mut self, position: Position, moves: &[Move]) -> Option<SearchResult> {
        // A game is won only on the winner's own ply.
        for depth in (1..=self.limits.depth.max(1)).step_by(2) {
            for &m in moves {
                if self.score(position, m, depth, DECIDED, DECIDED + 1)? > DECIDED {
                    let moves = vec![(m, won_after(depth))];
                    return Some(SearchResult { moves, depth, nodes: self.nodes });
                }
            }
        }
        None
    }
}
