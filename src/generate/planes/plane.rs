//! Planes: a bit or a score for each position of a sector.

use std::io;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use bytemuck::{cast_slice, cast_slice_mut};

use super::machine::{Machine, Slab, locked};
use super::row_tables::{ROW_TABLES, View};
use crate::generate::kernels::{Kernels, Scores, Transposer, Word, prefetch};
use crate::index::{Address, BLOCKS, HalfLayout, MOST_WORDS, PlaneLayout, SLAB_WORDS, Tile};
use crate::rules::Board;

/// The words of the largest tile.
pub(crate) const TILE_WORDS: usize = 560 * MOST_WORDS;

/// Slabs are whole multiples of this, which any disk can take as they are.
pub(super) const PIECE_BYTES: usize = 16 << 10;

/// Memory that finished planes have given back. Fresh pages would have to be cleared by the
/// system, which costs as much as a sweep over them.
pub(super) type SpareSlabs = Arc<Mutex<Vec<Slab>>>;

/// The leading tiles of a plane, or their mirrors.
pub(super) struct Half<T> {
    layout: &'static HalfLayout,
    slabs: Vec<Slab>,
    spare: SpareSlabs,
    word: PhantomData<T>,
}

impl<T> Drop for Half<T> {
    fn drop(&mut self) {
        locked(&self.spare).append(&mut self.slabs);
    }
}

impl<T: Word> Half<T> {
    /// Its words are whatever its memory held last.
    pub fn new(
        layout: &'static HalfLayout,
        spare: &SpareSlabs,
        machine: &dyn Machine,
    ) -> io::Result<Self> {
        let take_slab = |bytes| {
            let mut spare = locked(spare);
            if let Some(i) = spare.iter().rposition(|slab| slab.len() == bytes) {
                return Ok(spare.swap_remove(i));
            }
            // Slabs of one size must not add to the peak that those of another make.
            let mut freed = 0;
            while freed < bytes
                && let Some(slab) = spare.pop()
            {
                freed += slab.len();
            }
            machine.slab(bytes)
        };
        let (count, bytes) = Self::slabs_for(layout);
        let slabs = (0..count).map(|_| take_slab(bytes)).collect::<io::Result<_>>()?;
        Ok(Self { layout, slabs, spare: spare.clone(), word: PhantomData })
    }

    /// How many slabs it takes, and the bytes of each. A small one has a single short slab.
    fn slabs_for(layout: &HalfLayout) -> (usize, usize) {
        let slab_words = (layout.words() + 1).next_power_of_two().min(SLAB_WORDS);
        (layout.words() / SLAB_WORDS + 1, PIECE_BYTES.max(slab_words * size_of::<T>()))
    }

    /// The bytes of each slab that lie in pieces with any of its words.
    fn filled_bytes(layout: &HalfLayout) -> impl Iterator<Item = usize> {
        let words = (0..layout.words())
            .step_by(SLAB_WORDS)
            .map(|start| SLAB_WORDS.min(layout.words() - start));
        words.map(|words| (words * size_of::<T>()).next_multiple_of(PIECE_BYTES))
    }

    /// Those pieces, slab by slab.
    pub fn pieces(&self) -> impl Iterator<Item = &[u8]> {
        self.slabs.iter().zip(Self::filled_bytes(self.layout)).map(|(slab, bytes)| &slab[..bytes])
    }

    pub fn pieces_mut(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.slabs
            .iter_mut()
            .zip(Self::filled_bytes(self.layout))
            .map(|(slab, bytes)| &mut slab[..bytes])
    }

    #[inline]
    pub fn block(&self, block: usize) -> &[T] {
        let words = self.layout.block(block);
        let slab: &[T] = cast_slice(&self.slabs[words.start / SLAB_WORDS]);
        &slab[words.start % SLAB_WORDS..][..words.len()]
    }

    /// Every block, in order.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = &mut [T]> {
        let layout = self.layout;
        let mut slabs = self.slabs.iter_mut();
        let mut rest: &mut [T] = &mut [];
        (0..BLOCKS).map(move |block| {
            let words = layout.block(block);
            if words.start.is_multiple_of(SLAB_WORDS) && !words.is_empty() {
                rest = cast_slice_mut(slabs.next().expect("there is a slab for each block"));
            }
            rest.split_off_mut(..words.len()).expect("no block straddles two slabs")
        })
    }
}

/// A *folded* plane has only its leading tiles, which takes half the memory. It can be swept, read and
/// edited, but must be [unfolded](super::Solver::unfolded) to be a sweep's source.
///
/// A clone shares the memory. Neither can be written while the other lives.
#[derive(Clone)]
pub(crate) struct Plane<T = u64> {
    pub layout: &'static PlaneLayout,
    pub(super) leading: Arc<Half<T>>,
    pub(super) mirrors: Option<Arc<Half<T>>>,
}

/// The memory that a plane takes, by its halves.
#[derive(Clone, Copy)]
pub(crate) struct PlaneBytes {
    pub leading: u64,
    pub mirrors: u64,
}

impl PlaneBytes {
    pub fn of<T: Word>(layout: &PlaneLayout) -> Self {
        let [leading, mirrors] = [&layout.leading, &layout.mirrors].map(|half| {
            let (count, bytes) = Half::<T>::slabs_for(half);
            count as u64 * bytes as u64
        });
        Self { leading, mirrors }
    }

    pub fn whole(self) -> u64 {
        self.leading + self.mirrors
    }
}

impl<T: Word> Plane<T> {
    pub fn folded(self) -> Self {
        Self { mirrors: None, ..self }
    }

    #[inline]
    pub fn block(&self, block: usize) -> Block<&[T]> {
        let mirrors = self.mirrors.as_ref().map_or(&[][..], |half| half.block(block));
        Block([self.leading.block(block), mirrors])
    }

    pub fn tile(&self, block: usize, tile: Tile) -> &[T] {
        self.block(block).tile(tile)
    }

    /// The blocks that hold any boards, with their numbers.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = (usize, Block<&mut [T]>)> {
        let own = |half| Arc::get_mut(half).expect("a plane is written before it is shared");
        let mut mirrors = self.mirrors.as_mut().map(own).into_iter().flat_map(Half::blocks_mut);
        let blocks = own(&mut self.leading).blocks_mut();
        blocks
            .map(move |leading| Block([leading, mirrors.next().unwrap_or_default()]))
            .enumerate()
            .filter(|(_, Block([leading, _]))| !leading.is_empty())
    }

    pub fn reader(&self) -> Reader<'_, T> {
        let blocks = (0..BLOCKS).map(|block| self.leading.block(block)).collect();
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

/// The words of a block's leading tiles, and those of their mirrors. A folded plane has none of those.
#[derive(Clone, Copy)]
pub(crate) struct Block<Words>(pub [Words; 2]);

impl<'a, T> Block<&'a [T]> {
    #[inline(always)]
    pub fn tile(self, tile: Tile) -> &'a [T] {
        &self.0[tile.half()][tile.words()]
    }
}

impl<T: Word> Block<&mut [T]> {
    pub fn holds(&self, tile: Tile) -> bool {
        !self.0[tile.half()].is_empty()
    }

    pub fn tile(&self, tile: Tile) -> &[T] {
        &self.0[tile.half()][tile.words()]
    }

    pub fn tile_mut(&mut self, tile: Tile) -> &mut [T] {
        &mut self.0[tile.half()][tile.words()]
    }

    #[inline(always)]
    pub fn word_mut(&mut self, address: Address) -> &mut T {
        &mut self.0[address.tile.half()][address.word_in_half()]
    }

    /// Writes a tile's transpose over its mirror, if that is another tile and the block holds it.
    pub fn write_mirror(&mut self, transposer: &mut Transposer, tile: Tile, mirror: Tile) {
        if self.holds(mirror)
            && let Ok([own, other]) = self.0.get_disjoint_mut([tile.half(), mirror.half()])
        {
            write_transpose(transposer, tile, &own[tile.words()], &mut other[mirror.words()]);
        }
    }
}

/// Makes a tile's mirror from its words.
pub(super) fn write_transpose<T: Word>(
    transposer: &mut Transposer,
    tile: Tile,
    words: &[T],
    mirror: &mut [T],
) {
    let order = |counts| ROW_TABLES.class(counts).order(View::Mover);
    transposer.write(words, [order(tile.inner), order(tile.outer)], mirror);
}

/// Finds single boards in a plane. Asking for many before reading any lets their cache misses overlap.
/// It keeps to the leading tiles.
pub(crate) struct Reader<'a, T = u64> {
    layout: &'static PlaneLayout,
    blocks: Vec<&'a [T]>,
}

impl<'a, T> Reader<'a, T> {
    /// A board's word, and its lane as a bit.
    #[inline(always)]
    fn request_word(&self, board: Board) -> (&'a T, u64) {
        let address = self.layout.address(board);
        let word = &self.blocks[address.block][address.word_in_half()];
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
