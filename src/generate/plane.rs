//! Planes: a bit or a score for each position of a sector.

use std::io;
use std::marker::PhantomData;
use std::sync::{Arc, Mutex};

use bytemuck::{cast_slice, cast_slice_mut};
use memmap2::MmapMut;

use super::crew::locked;
use super::kernels::{Kernels, Word};
use super::row_tables::ROW_TABLES;
use crate::index::{BLOCKS, Counts, PlaneLayout, SLAB_WORDS, Tile, is_filed};

/// Memory that finished planes have given back. Fresh pages would have to be cleared by the
/// kernel, which costs as much as a pass over them.
pub(super) struct SlabPool<T>(Mutex<Vec<MmapMut>>, PhantomData<T>);

impl<T> SlabPool<T> {
    pub fn new() -> Self {
        Self(Mutex::default(), PhantomData)
    }

    fn take(&self, words: usize) -> io::Result<MmapMut> {
        let (mut spare, bytes) = (locked(&self.0), words * size_of::<T>());
        if let Some(i) = spare.iter().rposition(|slab| slab.len() == bytes) {
            return Ok(spare.swap_remove(i));
        }
        // Short slabs must not add to the peak, which large planes make.
        spare.retain(|_| words < SLAB_WORDS);
        let slab = MmapMut::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage); // Only advice: it works without.
        Ok(slab)
    }
}

pub(super) struct Plane<T = u64> {
    pub layout: &'static PlaneLayout,
    slabs: Vec<MmapMut>,
    pool: Arc<SlabPool<T>>,
}

impl<T> Drop for Plane<T> {
    fn drop(&mut self) {
        locked(&self.pool.0).append(&mut self.slabs);
    }
}

impl<T: Word> Plane<T> {
    pub fn new(men: Counts, pool: &Arc<SlabPool<T>>) -> io::Result<Self> {
        let layout = PlaneLayout::of(men);
        let slabs =
            Self::slabs_for(men).map(|words| pool.take(words)).collect::<io::Result<_>>()?;
        Ok(Self { layout, slabs, pool: pool.clone() })
    }

    /// The words in each slab. A small plane has a single short one.
    fn slabs_for(men: Counts) -> impl Iterator<Item = usize> {
        let words = PlaneLayout::of(men).words();
        std::iter::repeat_n((words + 1).next_power_of_two().min(SLAB_WORDS), words / SLAB_WORDS + 1)
    }

    /// The memory that a plane for these men takes.
    pub fn bytes_for(men: Counts) -> u64 {
        (size_of::<T>() * Self::slabs_for(men).sum::<usize>()) as u64
    }

    #[inline]
    pub fn block(&self, block: usize) -> &[T] {
        let words = self.layout.block(block);
        &cast_slice(&self.slabs[words.start / SLAB_WORDS])[words.start % SLAB_WORDS..]
            [..words.len()]
    }

    pub fn tile(&self, block: usize, tile: Tile) -> &[T] {
        &self.block(block)[tile.words()]
    }

    /// The blocks that hold any boards, with their numbers.
    pub fn blocks_mut(&mut self) -> impl Iterator<Item = (usize, &mut [T])> {
        let layout = self.layout;
        let mut slabs = self.slabs.iter_mut();
        let mut rest: &mut [T] = &mut [];
        let filled = (0..BLOCKS)
            .map(|block| (block, layout.block(block)))
            .filter(|(_, words)| !words.is_empty());
        filled.filter_map(move |(block, words)| {
            if words.start % SLAB_WORDS == 0 {
                rest = cast_slice_mut(slabs.next()?);
            }
            Some((block, rest.split_off_mut(..words.len())?))
        })
    }
}

impl Plane {
    /// The number of a block's boards whose bit is set, symmetric images included.
    pub fn count_boards(&self, kernels: Kernels, block: usize) -> u64 {
        let in_pair = |&tile: &Tile| {
            let lanes = &ROW_TABLES.class(tile.inner).first_lanes[..tile.width()];
            kernels.count(self.tile(block, tile), lanes) * tile.images(block)
        };
        self.layout
            .tiles(block)
            .iter()
            .filter(|tile| is_filed(tile.inner, tile.outer))
            .map(in_pair)
            .sum()
    }
}
