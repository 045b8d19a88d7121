//! Planes: one bit for each position of a sector.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use arrayvec::ArrayVec;
use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;
use rayon::prelude::*;

use super::kernels::{Kernels, prefetch};
use super::row_tables::ROW_TABLES;
use crate::index::{Address, BLOCKS, Counts, PlaneLayout, RINGS, SLAB_WORDS, Tile};
use crate::rules::Board;

/// Memory that finished planes have given back. Fresh pages would have to be cleared by the
/// kernel, which costs as much as a pass over them.
#[derive(Default)]
pub(super) struct SlabPool(Mutex<Vec<MmapMut>>);

impl SlabPool {
    fn take(&self) -> io::Result<MmapMut> {
        if let Some(slab) = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop() {
            return Ok(slab);
        }
        let slab = MmapMut::map_anon(8 * SLAB_WORDS)?;
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage); // Only advice: it works without.
        Ok(slab)
    }
}

pub(super) struct Plane {
    pub layout: &'static PlaneLayout,
    slabs: Vec<MmapMut>,
    pool: Arc<SlabPool>,
}

impl Drop for Plane {
    fn drop(&mut self) {
        self.pool.0.lock().unwrap_or_else(PoisonError::into_inner).append(&mut self.slabs);
    }
}

impl Plane {
    pub fn new(men: Counts, pool: &Arc<SlabPool>) -> io::Result<Self> {
        let layout = PlaneLayout::of(men);
        let slabs = (0..Self::slabs_for(men)).map(|_| pool.take()).collect::<io::Result<_>>()?;
        Ok(Self { layout, slabs, pool: pool.clone() })
    }

    fn slabs_for(men: Counts) -> usize {
        PlaneLayout::of(men).words() / SLAB_WORDS + 1
    }

    /// The memory that a plane for these men takes.
    pub fn bytes_for(men: Counts) -> u64 {
        (8 * SLAB_WORDS * Self::slabs_for(men)) as u64
    }

    pub fn block(&self, block: usize) -> &[u64] {
        let words = self.layout.block(block);
        &cast_slice(&self.slabs[words.start / SLAB_WORDS])[words.start % SLAB_WORDS..]
            [..words.len()]
    }

    pub fn tile(&self, block: usize, tile: Tile) -> &[u64] {
        &self.block(block)[tile.words()]
    }

    /// The blocks that hold any boards, with their numbers. Threads take them one by one, in order.
    pub fn blocks_mut(&mut self) -> impl ParallelIterator<Item = (usize, &mut [u64])> {
        let layout = self.layout;
        let mut slabs = self.slabs.iter_mut();
        let mut rest: &mut [u64] = &mut [];
        let filled = (0..BLOCKS)
            .map(|block| (block, layout.block(block)))
            .filter(|(_, words)| !words.is_empty());
        filled
            .filter_map(move |(block, words)| {
                if words.start % SLAB_WORDS == 0 {
                    rest = cast_slice_mut(slabs.next()?);
                }
                Some((block, rest.split_off_mut(..words.len())?))
            })
            .par_bridge()
    }

    pub fn filled(mut self, word: u64) -> Self {
        self.blocks_mut().for_each(|(_, words)| words.fill(word));
        self
    }

    pub fn copied_from(mut self, other: &Self) -> Self {
        self.blocks_mut().for_each(|(block, words)| words.copy_from_slice(other.block(block)));
        self
    }

    /// The number of boards whose bit is set, symmetric images included.
    pub fn count_boards(&self, kernels: Kernels) -> u64 {
        let count_block = |block| {
            let halves = self.layout.tiles(block).iter().filter(|tile| tile.outer <= tile.inner);
            let in_tile = |&tile: &Tile| {
                let count = kernels.count(
                    self.tile(block, tile),
                    &ROW_TABLES.class(tile.inner).first_lanes[..tile.width()],
                );
                if tile.outer == tile.inner { count } else { 2 * count }
            };
            halves.map(in_tile).sum::<u64>()
                * u64::from(8 / RINGS.symmetries_of(block).count_ones())
        };
        (0..BLOCKS).into_par_iter().map(count_block).sum()
    }

    /// A view for reading single boards.
    pub fn reader(&self) -> PlaneReader<'_> {
        PlaneReader {
            layout: self.layout,
            slabs: self.slabs.iter().map(|slab| &cast_slice(slab).as_chunks().0[0]).collect(),
        }
    }

    /// A view through which many threads can change single boards.
    pub fn editor(&mut self) -> PlaneEditor<'_> {
        let share = |slab: &mut MmapMut| -> &[AtomicU64; SLAB_WORDS] {
            // SAFETY: a slab is that many words and starts on a page, any bits make a valid
            // `AtomicU64`, and the editor holds the plane's exclusive borrow while it lives.
            unsafe { &*slab.as_mut_ptr().cast() }
        };
        PlaneEditor { layout: self.layout, slabs: self.slabs.iter_mut().map(share).collect() }
    }
}

pub(super) struct PlaneReader<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [u64; SLAB_WORDS]>,
}

/// A bit whose word is on its way from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingBit<'a> {
    word: &'a u64,
    bit: u64,
}

impl PendingBit<'_> {
    pub fn is_set(self) -> bool {
        self.word & self.bit != 0
    }
}

impl<'a> PlaneReader<'a> {
    /// Asking for many bits before reading any lets their cache misses overlap.
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingBit<'a> {
        let Address { word, bits } = self.layout.address(board);
        let word = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS];
        prefetch(word);
        PendingBit { word, bit: bits }
    }
}

pub(super) struct PlaneEditor<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [AtomicU64; SLAB_WORDS]>,
}

/// All the bits of one board, their words on the way from memory.
pub(super) struct PendingImages<'a>(ArrayVec<(&'a AtomicU64, u64), 16>);

impl<'a> PlaneEditor<'a> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingImages<'a> {
        let mut images = ArrayVec::new();
        self.layout.each_image(board, |image| {
            let Address { word, bits } = self.layout.address_of(&image);
            let word = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS];
            prefetch(word);
            images.push((word, bits));
        });
        PendingImages(images)
    }
}

impl PendingImages<'_> {
    /// Sets or clears the board's bits. Of all callers with this board or a symmetric one, just the
    /// first gets `true`: they race for the same image.
    pub fn change_to(&self, set: bool) -> bool {
        let change = |&(word, bits): &(&AtomicU64, u64)| {
            let old =
                if set { word.fetch_or(bits, Relaxed) } else { word.fetch_and(!bits, Relaxed) };
            (old & bits != 0) != set
        };
        let place = |&(word, bits): &(&AtomicU64, u64)| (word.as_ptr(), bits);
        let Some(first) =
            self.0.iter().min_by_key(|image| place(image)).filter(|image| change(image))
        else {
            return false;
        };
        for image in self.0.iter().filter(|image| place(image) != place(first)) {
            change(image);
        }
        true
    }
}
