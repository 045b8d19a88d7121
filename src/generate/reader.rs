//! Finding single boards in a plane.

use super::kernels::{Scores, Word, prefetch};
use super::plane::Plane;
use crate::index::{BLOCKS, PlaneLayout};
use crate::rules::Board;

impl<T: Word> Plane<T> {
    pub fn reader(&self) -> PlaneReader<'_, T> {
        PlaneReader {
            layout: self.layout,
            blocks: (0..BLOCKS).map(|block| self.block(block)).collect(),
        }
    }
}

pub(super) struct PlaneReader<'a, T = u64> {
    layout: &'static PlaneLayout,
    blocks: Vec<&'a [T]>,
}

impl<'a, T> PlaneReader<'a, T> {
    /// A board's word and its bit. Asking for many before reading any lets their cache misses overlap.
    #[inline(always)]
    fn request_word(&self, board: Board) -> (&'a T, u64) {
        let address = self.layout.address(board);
        let word = &self.blocks[address.block][address.word_in_block()];
        prefetch(word);
        (word, address.bits)
    }
}

impl<'a> PlaneReader<'a> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingBit<'a> {
        let (word, bit) = self.request_word(board);
        PendingBit { word, bit }
    }
}

impl<'a> PlaneReader<'a, Scores> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> &'a u8 {
        let (word, bit) = self.request_word(board);
        &word.0[bit.trailing_zeros() as usize % 64]
    }
}

/// A bit whose word is on its way from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingBit<'a> {
    word: &'a u64,
    bit: u64,
}

impl PendingBit<'_> {
    pub const SET: Self = Self { word: &1, bit: 1 };

    pub fn is_set(self) -> bool {
        self.word & self.bit != 0
    }
}
