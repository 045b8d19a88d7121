//! Families: the parts of a plane that a sweep takes one by one.
//!
//! A move leaves the opponent's men where they are. So it keeps their pattern on the middle ring, and
//! their numbers on the other two. The boards that agree in those are a family, and have all their moves
//! in the same family of the source. That is small enough to stay in the cache.

use std::ops::Range;

use crate::generate::planes::View;
use crate::index::{PlaneLayout, RINGS, Tile};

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

    pub fn first_block(self) -> usize {
        self.first_block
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
