//! Lists of moves.

use std::ops::{Deref, DerefMut};
use std::{array, fmt, iter, slice};

use super::Move;

/// Lasker Morris may have the most: ten men to take, after any of 22 slides and 8 placements. Twelve
/// men to take leave room for no more than 24 slides.
const MOST_MOVES: usize = 300;

/// A position's legal moves, held without allocating. It is used as a slice, or iterated over.
// It is `Copy` because `moves.into_iter()` has always left `moves` usable.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveList {
    moves: [Move; MOST_MOVES],
    len: usize,
}

impl MoveList {
    pub(super) fn push(&mut self, m: Move) {
        self.moves[self.len] = m;
        self.len += 1;
    }
}

impl Default for MoveList {
    fn default() -> Self {
        const { Self { moves: [Move::UNUSED; MOST_MOVES], len: 0 } }
    }
}

impl Deref for MoveList {
    type Target = [Move];
    fn deref(&self) -> &[Move] {
        &self.moves[..self.len]
    }
}

impl DerefMut for MoveList {
    fn deref_mut(&mut self) -> &mut [Move] {
        &mut self.moves[..self.len]
    }
}

impl IntoIterator for MoveList {
    type Item = Move;
    type IntoIter = iter::Take<array::IntoIter<Move, MOST_MOVES>>;
    fn into_iter(self) -> Self::IntoIter {
        self.moves.into_iter().take(self.len)
    }
}

impl<'a> IntoIterator for &'a MoveList {
    type Item = Move;
    type IntoIter = iter::Copied<slice::Iter<'a, Move>>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter().copied()
    }
}

impl fmt::Debug for MoveList {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("MoveList").field(&&**self).finish()
    }
}
