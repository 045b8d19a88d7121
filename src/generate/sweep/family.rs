//! Families: the parts of a plane that a sweep takes one by one.
//!
//! A move leaves the opponent's men where they are. So it keeps their pattern on the middle ring, and
//! their numbers on the other two. The boards that agree in those are a family, and have all their moves
//! in the same family of the source. That is small enough to stay in the cache, with its mirrors.

use std::ops::Range;
use std::sync::LazyLock;

use crate::generate::kernels::{Prefetcher, Scores, Transposer, Word, load};
use crate::generate::planes::{Plane, TILE_WORDS, View, take_tile, write_mirror};
use crate::index::{Counts, PlaneLayout, RINGS, Tile};

/// A block has a tile of a family for each number of the mover's men on the outer ring, and for each way
/// round that the opponent's may be.
const SEATS: usize = 2 * 9;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Family {
    first_block: usize,
    /// The opponent's men on the outer or the inner ring, whichever has fewer.
    fewer: u8,
}

impl Family {
    pub fn of(block: usize, tile: Tile) -> Self {
        let fewer = tile.outer.opponent.min(tile.inner.opponent);
        Self { first_block: RINGS.kin[block].start, fewer }
    }

    pub fn blocks(self) -> Range<usize> {
        RINGS.kin[self.first_block].clone()
    }

    /// Its tiles in one of its blocks, as a plane with this view stores them.
    pub fn tiles(
        self,
        layout: &PlaneLayout,
        view: View,
        block: usize,
    ) -> impl Iterator<Item = Tile> {
        layout.tiles(view.block(block)).iter().copied().filter(move |tile| {
            view.counts(tile.outer).opponent.min(view.counts(tile.inner).opponent) == self.fewer
        })
    }

    /// The words that it takes, or those of its mirrors alone.
    pub fn words(self, layout: &PlaneLayout, view: View, with_leading: bool) -> usize {
        let tiles = self.blocks().flat_map(|block| self.tiles(layout, view, block));
        tiles.filter(|tile| with_leading || !tile.leads()).map(Tile::padded_len).sum()
    }
}

/// The words of a family's tiles in one source, mirrors and all. Blocks and counts are as the mover sees
/// them.
pub(super) struct Tiles<'a, T> {
    family: Family,
    /// Where those come from that are not there yet.
    plane: Option<(&'a Plane<T>, View)>,
    by_block: Vec<[&'a [T]; SEATS]>,
}

impl<'a, T: Word> Tiles<'a, T> {
    /// With none yet.
    pub fn new(family: Family, plane: Option<(&'a Plane<T>, View)>) -> Self {
        Self { family, plane, by_block: vec![[&[]; SEATS]; family.blocks().len()] }
    }

    /// With the highest value for every position.
    pub fn full(family: Family) -> Self {
        static FULL: LazyLock<Vec<Scores>> =
            LazyLock::new(|| vec![Scores([u8::MAX; 64]); TILE_WORDS]);
        let by_block = vec![[bytemuck::cast_slice(&FULL); SEATS]; family.blocks().len()];
        Self { family, plane: None, by_block }
    }

    /// Whether its tiles are worth fetching ahead.
    pub fn is_large(&self) -> bool {
        self.plane.is_some()
    }

    pub fn is_of(&self, other: &Plane<T>) -> bool {
        self.plane.is_some_and(|(plane, _)| std::ptr::eq(plane, other))
    }

    pub fn mirror_words(&self, block: usize) -> usize {
        let Some((plane, view)) = self.plane else { return 0 };
        let tiles = self.family.tiles(plane.layout, view, block);
        tiles.filter(|tile| !tile.leads()).map(Tile::padded_len).sum()
    }

    /// Has a block fetched, before it is unfolded.
    pub fn fetch(&self, block: usize, ahead: &mut Prefetcher) {
        let Some((plane, view)) = self.plane else { return };
        for tile in self.family.tiles(plane.layout, view, block).filter(|tile| tile.leads()) {
            ahead.far.push(plane.tile(view.block(block), tile));
        }
    }

    /// Takes a block's tiles from the plane, and writes their mirrors to the front of the `workspace`.
    pub fn unfold(
        &mut self,
        block: usize,
        transposer: &mut Transposer,
        workspace: &mut &'a mut [T],
    ) {
        let Some((plane, view)) = self.plane else { return };
        let stored = view.block(block);
        for tile in self.family.tiles(plane.layout, view, block).filter(|tile| tile.leads()) {
            let [outer, inner] = [tile.outer, tile.inner].map(|counts| view.counts(counts));
            let words = plane.tile(stored, tile);
            self.set(block, outer, inner, words);
            if outer != inner {
                let mirror = take_tile(workspace, plane.layout.tile(stored, tile.inner));
                load(words);
                write_mirror(transposer, tile, words, mirror);
                self.set(block, inner, outer, mirror);
            }
        }
    }

    pub fn set(&mut self, block: usize, outer: Counts, inner: Counts, words: &'a [T]) {
        self.by_block[block - self.family.first_block][seat(outer, inner)] = words;
    }

    #[inline(always)]
    pub fn get(&self, block: usize, outer: Counts, inner: Counts) -> &'a [T] {
        self.by_block[block - self.family.first_block][seat(outer, inner)]
    }
}

#[inline(always)]
fn seat(outer: Counts, inner: Counts) -> usize {
    2 * usize::from(outer.mover) + usize::from(outer.opponent > inner.opponent)
}
