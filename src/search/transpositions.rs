//! The transposition table: what a search remembers of the positions that it has been through.

use foldhash::HashMap;

use super::score::delayed;
use crate::rules::{Move, Position};

const MOST_REMEMBERED: usize = 1 << 19;

/// What was found when a position was last searched.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub depth: u8,
    pub score: i32,
    pub bound: Bound,
    pub best: Option<Move>,
}

/// How the true score stands to the one that was found.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    AtMost,
    Exact,
    AtLeast,
}

impl Bound {
    pub fn of(score: i32, alpha: i32, beta: i32) -> Self {
        match score {
            _ if score <= alpha => Self::AtMost,
            _ if score >= beta => Self::AtLeast,
            _ => Self::Exact,
        }
    }
}

impl Entry {
    /// Whether its score answers a search with this window.
    pub fn answers(self, alpha: i32, beta: i32) -> bool {
        self.bound == Bound::Exact || self.bound == Bound::of(self.score, alpha, beta)
    }
}

/// A position may be met again at another ply, so the end of the game is counted from the position.
#[derive(Default)]
pub(super) struct Transpositions(HashMap<Position, Entry>);

impl Transpositions {
    pub fn recall(&self, position: Position, ply: u8) -> Option<Entry> {
        let entry = *self.0.get(&position)?;
        Some(Entry { score: delayed(entry.score, ply.into()), ..entry })
    }

    pub fn keep(&mut self, position: Position, ply: u8, entry: Entry) {
        if self.0.len() == MOST_REMEMBERED {
            self.0.clear();
        }
        self.0.insert(position, Entry { score: delayed(entry.score, -i32::from(ply)), ..entry });
    }
}
