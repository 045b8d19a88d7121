//! Planes: a bit or a score for each position of a sector.

use std::io;
use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::{cast_slice, cast_slice_mut};

use super::machine::{Machine, Slab};
use super::row_tables::{ROW_TABLES, View};
use super::spare::SpareSlabs;
use crate::generate::kernels::{Kernels, Scores, Transposer, Word, prefetch};
use crate::index::{BLOCKS, Counts, MOST_WORDS, PlaneLayout, SLAB_WORDS, Tile};
use crate::rules::Board;

/// The words of the largest tile.
pub(crate) const TILE_WORDS: usize = 560 * MOST_WORDS;

/// Slabs are whole multiples of this, which any disk can take as they are.
pub(super) const PIECE_BYTES: usize = 16 << 10;

/// A plane's memory.
struct Slabs {
    own: Vec<Slab>,
    spare: Arc<SpareSlabs>,
}

impl Drop for Slabs {
    fn drop(&mut self) {
        self.spare.give_back(&mut self.own);
    }
}

/// It has only the leading tiles. A clone shares the memory, and neither can be written while the other
/// lives.
#[derive(Clone)]
pub(crate) struct Plane<T = u64> {
    pub layout: &'static PlaneLayout,
    slabs: Arc<Slabs>,
    word: PhantomData<T>,
}

impl<T: Word> Plane<T> {
    /// Its words are whatever its memory held last.
    pub(super) fn new(
        men: Counts,
        spare: &Arc<SpareSlabs>,
        machine: &dyn Machine,
    ) -> io::Result<Self> {
        let (count, bytes) = Self::slabs_for(men);
        let own = (0..count).map(|_| spare.take(bytes, machine)).collect::<io::Result<_>>()?;
        let slabs = Arc::new(Slabs { own, spare: spare.clone() });
        Ok(Self { layout: PlaneLayout::of(men), slabs, word: PhantomData })
    }

    /// The memory that one with these men takes.
    pub fn bytes(men: Counts) -> u64 {
        let (count, bytes) = Self::slabs_for(men);
        count as u64 * bytes as u64
    }

    /// How many slabs it takes, and the bytes of each. A small one has a single short slab.
    fn slabs_for(men: Counts) -> (usize, usize) {
        let words = PlaneLayout::of(men).words();
        let slab_words = (words + 1).next_power_of_two().min(SLAB_WORDS);
        (words / SLAB_WORDS + 1, PIECE_BYTES.max(slab_words * size_of::<T>()))
    }

    /// The bytes of each slab that lie in pieces with any of its words.
    fn filled_bytes(&self) -> impl Iterator<Item = usize> + use<T> {
        let all = self.layout.words();
        let words = (0..all).step_by(SLAB_WORDS).map(move |start| SLAB_WORDS.min(all - start));
        words.map(|words| (words * size_of::<T>()).next_multiple_of(PIECE_BYTES))
    }

    /// Those pieces, slab by slab.
    pub(super) fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.filled_bytes().zip(&self.slabs.own).map(|(bytes, slab)| &slab[..bytes])
    }

    pub(super) fn pieces_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.filled_bytes().zip(self.slabs_mut()).map(|(bytes, slab)| &mut slab[..bytes])
    }

    fn slabs_mut(&mut self) -> &mut [Slab] {
        &mut Arc::get_mut(&mut self.slabs).expect("a plane is written before it is shared").own
    }

    #[inline]
    pub fn block(&self, block: usize) -> &[T] {
        let words = self.layout.block(block);
        let slab: &[T] = cast_slice(&self.slabs.own[words.start / SLAB_WORDS]);
        &slab[words.start % SLAB_WORDS..][..words.len()]
    }

    pub fn tile(&self, block: usize, tile: Tile) -> &[T] {
        &self.block(block)[tile.words()]
    }

    /// The blocks that hold any boards, with their numbers.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = (usize, &mut [T])> {
        let layout = self.layout;
        let mut slabs = self.slabs_mut().iter_mut();
        let mut rest: &mut [T] = &mut [];
        layout.filled_blocks().map(move |block| {
            let words = layout.block(block);
            if words.start.is_multiple_of(SLAB_WORDS) {
                rest = cast_slice_mut(slabs.next().expect("there is a slab for each block"));
            }
            (block, rest.split_off_mut(..words.len()).expect("no block straddles two slabs"))
        })
    }

    /// Its tiles, with their blocks.
    pub fn tiles_mut(&mut self) -> impl Iterator<Item = (usize, Tile, &mut [T])> {
        let layout = self.layout;
        self.blocks_mut().flat_map(move |(block, mut rest)| {
            let leading = layout.tiles(block).iter().filter(|tile| tile.leads());
            leading.map(move |&tile| (block, tile, take_tile(&mut rest, tile)))
        })
    }

    pub fn reader(&self) -> Reader<'_, T> {
        let blocks = (0..BLOCKS).map(|block| self.block(block)).collect();
        Reader { layout: self.layout, blocks }
    }
}

impl Plane {
    /// The boards of a tile and its mirror whose bit is set, symmetric images included.
    pub fn count_boards(&self, kernels: Kernels, block: usize, tile: Tile) -> u64 {
        let lanes = &ROW_TABLES.class(tile.inner).first_lanes[..tile.width()];
        kernels.count(self.tile(block, tile), lanes) * tile.images(block)
    }
}

/// Takes a tile's words from the front of some, and leaves the rest on a cache line.
fn take_tile<'a, T>(words: &mut &'a mut [T], tile: Tile) -> &'a mut [T] {
    let padded = words.split_off_mut(..tile.padded_len()).expect("there is room for each tile");
    &mut padded[..tile.len()]
}

/// Makes a tile's mirror from its words.
pub(crate) fn write_mirror<T: Word>(
    transposer: &mut Transposer,
    tile: Tile,
    words: &[T],
    mirror: &mut [T],
) {
    let order = |counts| ROW_TABLES.class(counts).order(View::Mover);
    transposer.write(words, [order(tile.inner), order(tile.outer)], mirror);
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
