//! Planes: a bit or a score for each position of a sector.

use std::io;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use bytemuck::{cast_slice, cast_slice_mut};

use super::machine::{Machine, Slab, locked};
use super::row_tables::{ROW_TABLES, View};
use crate::generate::kernels::{Kernels, Scores, Transposer, Word, prefetch};
use crate::index::{BLOCKS, Counts, MOST_WORDS, PlaneLayout, SLAB_WORDS, Tile};
use crate::rules::Board;

/// The words of the largest tile.
pub(crate) const TILE_WORDS: usize = 560 * MOST_WORDS;

/// Memory that finished planes have given back. Fresh pages would have to be cleared by the
/// system, which costs as much as a sweep over them.
pub(super) type SpareSlabs = Arc<Mutex<Vec<Slab>>>;

pub(crate) struct Plane<T = u64> {
    pub layout: &'static PlaneLayout,
    slabs: Vec<Slab>,
    spare: SpareSlabs,
    word: PhantomData<T>,
}

impl<T> Drop for Plane<T> {
    fn drop(&mut self) {
        locked(&self.spare).append(&mut self.slabs);
    }
}

impl<T: Word> Plane<T> {
    pub(super) fn new(men: Counts, spare: &SpareSlabs, machine: &dyn Machine) -> io::Result<Self> {
        let take_slab = |bytes| {
            let mut spare = locked(spare);
            if let Some(i) = spare.iter().rposition(|slab| slab.len() == bytes) {
                return Ok(spare.swap_remove(i));
            }
            // Short slabs must not add to the peak, which large planes make.
            if bytes == SLAB_WORDS * size_of::<T>() {
                spare.clear();
            }
            machine.slab(bytes)
        };
        let slabs = Self::slab_bytes(men).map(take_slab).collect::<io::Result<_>>()?;
        Ok(Self { layout: PlaneLayout::of(men), slabs, spare: spare.clone(), word: PhantomData })
    }

    /// The size of each slab. A small plane has a single short one.
    fn slab_bytes(men: Counts) -> impl Iterator<Item = usize> {
        let words = PlaneLayout::of(men).words();
        let slab_words = (words + 1).next_power_of_two().min(SLAB_WORDS);
        std::iter::repeat_n(slab_words * size_of::<T>(), words / SLAB_WORDS + 1)
    }

    /// The memory that a plane for these men takes.
    pub fn bytes_for(men: Counts) -> u64 {
        Self::slab_bytes(men).map(|bytes| bytes as u64).sum()
    }

    #[inline]
    pub fn block(&self, block: usize) -> &[T] {
        let words = self.layout.block(block);
        let slab: &[T] = cast_slice(&self.slabs[words.start / SLAB_WORDS]);
        &slab[words.start % SLAB_WORDS..][..words.len()]
    }

    pub fn tile(&self, block: usize, tile: Tile) -> &[T] {
        &self.block(block)[tile.words()]
    }

    /// The blocks that hold any boards, with their numbers.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = (usize, &mut [T])> {
        let layout = self.layout;
        let mut slabs = self.slabs.iter_mut();
        let mut rest: &mut [T] = &mut [];
        layout.filled_blocks().map(move |block| {
            let words = layout.block(block);
            if words.start.is_multiple_of(SLAB_WORDS) {
                rest = cast_slice_mut(slabs.next().expect("there is a slab for each block"));
            }
            (block, rest.split_off_mut(..words.len()).expect("no block straddles two slabs"))
        })
    }

    pub fn reader(&self) -> Reader<'_, T> {
        Reader { layout: self.layout, blocks: (0..BLOCKS).map(|block| self.block(block)).collect() }
    }
}

impl Plane {
    /// The boards of a tile and its mirror whose bit is set, symmetric images included.
    pub fn count_boards(&self, kernels: Kernels, block: usize, tile: Tile) -> u64 {
        let lanes = &ROW_TABLES.class(tile.inner).first_lanes[..tile.width()];
        kernels.count(self.tile(block, tile), lanes) * tile.images(block)
    }
}

/// Writes a tile's transpose over its mirror among a block's words, unless it is its own.
pub(crate) fn write_mirror<T: Word>(
    transposer: &mut Transposer,
    tile: Tile,
    mirror: Tile,
    words: &mut [T],
) {
    debug_assert!(mirror.outer == tile.inner && mirror.inner == tile.outer);
    if let Ok([own, mirrored]) = words.get_disjoint_mut([tile.words(), mirror.words()]) {
        let order = |counts| ROW_TABLES.class(counts).order(View::Mover);
        transposer.write(own, [order(tile.inner), order(tile.outer)], mirrored);
    }
}

/// Finds single boards in a plane. Asking for many before reading any lets their cache misses overlap.
pub(crate) struct Reader<'a, T = u64> {
    layout: &'static PlaneLayout,
    blocks: Vec<&'a [T]>,
}

impl<'a, T> Reader<'a, T> {
    /// A board's word, and its lane as a bit.
    #[inline(always)]
    fn request_word(&self, board: Board) -> (&'a T, u64) {
        let address = self.layout.address(board);
        let word = &self.blocks[address.block][address.word_in_block()];
        prefetch(word);
        (word, address.bits)
    }
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingBit<'a> {
        let (word, bit) = self.request_word(board);
        PendingBit { word, bit }
    }
}

impl<'a> Reader<'a, Scores> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> &'a u8 {
        let (word, bit) = self.request_word(board);
        &word.0[bit.trailing_zeros() as usize % 64]
    }
}

/// A bit whose word is on its way from memory.
#[derive(Clone, Copy)]
pub(crate) struct PendingBit<'a> {
    word: &'a u64,
    bit: u64,
}

impl PendingBit<'_> {
    pub const SET: Self = Self { word: &1, bit: 1 };

    pub fn is_set(self) -> bool {
        self.word & self.bit != 0
    }
}
