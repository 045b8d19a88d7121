//! Choosing among moves: the search goes a ply deeper each round, until a limit is reached.

use std::cmp::Reverse;

use super::alpha_beta::Search;
use super::score::{DECIDED, UNBOUNDED, won_after};
use super::{Eye, Limits, Outlook, score_of};
use crate::rules::{Move, Position, Rules, Value};

impl Search<'_> {
    /// Those of some legal moves that score within `margin` of the best. Equals keep their order.
    pub fn best(self, position: Position, moves: &[Move], margin: i32) -> Outlook {
        self.rounds(position, moves, margin).pop().unwrap_or_default()
    }

    /// What [`best`](Self::best) would give after each round, the shallowest first.
    pub fn rounds(mut self, position: Position, moves: &[Move], margin: i32) -> Vec<Outlook> {
        let (mut order, mut rounds) = (moves.to_vec(), Vec::<Outlook>::new());
        for depth in 1..=self.limits.depth.max(1) {
            let (mut scored, mut floor, mut is_whole) = (Vec::new(), -UNBOUNDED, true);
            for &m in &order {
                let score = match scored.is_empty() {
                    true => self.score(position, m, depth, floor, UNBOUNDED),
                    false => self.scout(position, m, depth, depth, floor, UNBOUNDED),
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
                rounds.push(Outlook { moves: scored, depth, nodes: 0 });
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
    pub fn finish(mut self, position: Position, moves: &[Move]) -> Option<Outlook> {
        // A game is won only on the winner's own ply.
        for depth in (1..=self.limits.depth.max(1)).step_by(2) {
            for &m in moves {
                if self.score(position, m, depth, DECIDED, DECIDED + 1)? > DECIDED {
                    let moves = vec![(m, won_after(depth))];
                    return Some(Outlook { moves, depth, nodes: self.nodes });
                }
            }
        }
        None
    }
}

/// How good a legal move looks to its maker after `depth` more plies. A sooner win scores higher,
/// and so does a sooner gain.
pub(crate) fn score_move(position: Position, m: Move, rules: Rules, depth: u8) -> i32 {
    let mut search = Search::new(rules, Eye::Practised, Limits::NONE);
    search.score(position, m, depth + 1, -UNBOUNDED, UNBOUNDED).expect("the search has no limit")
}
