//! A family's tiles in one source: those that its plane holds, and their mirrors in a thread's workspace.

use std::sync::LazyLock;

use super::family::Family;
use crate::generate::kernels::{Prefetcher, Scores, Transposer, Word, load};
use crate::generate::planes::{Plane, TILE_WORDS, View, write_mirror};
use crate::index::{Counts, Tile};

/// A block has a tile of a family for each number of the mover's men on the outer ring, and for each way
/// round that the opponent's may be.
const SEATS: usize = 2 * 9;

/// Where a thread keeps the tiles that no plane holds.
pub(super) struct Workspace<'a, T> {
    words: &'a mut [T],
    used: usize,
}

impl<'a, T> Workspace<'a, T> {
    pub fn new(words: &'a mut [T]) -> Self {
        Self { words, used: 0 }
    }

    /// Gives up all its tiles.
    pub fn clear(&mut self) {
        self.used = 0;
    }
}

/// Where a tile's words are.
#[derive(Clone, Copy)]
enum Seat<'a, T> {
    Plane(&'a [T]),
    Workspace { start: u32, len: u32 },
}

/// Blocks and counts are as the mover sees them.
pub(super) struct Tiles<'a, T> {
    family: Family,
    /// Where those come from that are not there yet.
    plane: Option<(&'a Plane<T>, View)>,
    by_block: Vec<[Seat<'a, T>; SEATS]>,
}

impl<'a, T: Word> Tiles<'a, T> {
    /// With none yet.
    pub fn new(family: Family, plane: Option<(&'a Plane<T>, View)>) -> Self {
        Self { family, plane, by_block: vec![[Seat::Plane(&[]); SEATS]; family.blocks().len()] }
    }

    /// With the highest value for every position.
    pub fn full(family: Family) -> Self {
        static FULL: LazyLock<Vec<Scores>> =
            LazyLock::new(|| vec![Scores([u8::MAX; 64]); TILE_WORDS]);
        let seats = [Seat::Plane(bytemuck::cast_slice(&FULL)); SEATS];
        Self { family, plane: None, by_block: vec![seats; family.blocks().len()] }
    }

    /// Whether its tiles are worth fetching ahead.
    pub fn is_large(&self) -> bool {
        self.plane.is_some()
    }

    pub fn is_of(&self, other: &Plane<T>) -> bool {
        self.plane.is_some_and(|(plane, _)| std::ptr::eq(plane, other))
    }

    /// Takes a block's leading tiles from the plane, and has them fetched.
    pub fn fetch(&mut self, block: usize, ahead: &mut Prefetcher) {
        let Some((plane, view)) = self.plane else { return };
        let stored = plane.block(view.block(block));
        for tile in self.family.tiles(plane.layout, view, block).filter(|tile| tile.leads()) {
            let words = &stored[tile.words()];
            ahead.far.push(words);
            self.seat(block, view.counts(tile.outer), view.counts(tile.inner), Seat::Plane(words));
        }
    }

    /// Adds the mirrors of a block's tiles.
    pub fn unfold(&mut self, block: usize, transposer: &mut Transposer, room: &mut Workspace<T>) {
        let Some((plane, view)) = self.plane else { return };
        let stored = view.block(block);
        let mirrors = self.family.tiles(plane.layout, view, block).filter(|tile| !tile.leads());
        for mirror in mirrors {
            let tile = plane.layout.tile(stored, mirror.inner);
            let words = plane.tile(stored, tile);
            load(words);
            write_mirror(transposer, tile, words, self.add(block, mirror, view, room));
        }
    }

    /// Makes room for one more tile, which a plane with this view would have, and returns its words.
    pub fn add<'w>(
        &mut self,
        block: usize,
        tile: Tile,
        view: View,
        room: &'w mut Workspace<T>,
    ) -> &'w mut [T] {
        let start = room.used;
        room.used += tile.padded_len();
        let seat = Seat::Workspace { start: start as u32, len: tile.len() as u32 };
        self.seat(block, view.counts(tile.outer), view.counts(tile.inner), seat);
        &mut room.words[start..][..tile.len()]
    }

    fn seat(&mut self, block: usize, outer: Counts, inner: Counts, seat: Seat<'a, T>) {
        self.by_block[block - self.family.first_block()][seat_of(outer, inner)] = seat;
    }

    pub fn in_block<'s>(&'s self, block: usize, room: &'s Workspace<T>) -> BlockTiles<'s, T> {
        BlockTiles { seats: &self.by_block[block - self.family.first_block()], room: room.words }
    }
}

/// Those of one block.
#[derive(Clone, Copy)]
pub(super) struct BlockTiles<'s, T> {
    seats: &'s [Seat<'s, T>; SEATS],
    room: &'s [T],
}

impl<'s, T: Word> BlockTiles<'s, T> {
    #[inline(always)]
    pub fn get(self, outer: Counts, inner: Counts) -> &'s [T] {
        match self.seats[seat_of(outer, inner)] {
            Seat::Plane(words) => words,
            Seat::Workspace { start, len } => &self.room[start as usize..][..len as usize],
        }
    }
}

#[inline(always)]
fn seat_of(outer: Counts, inner: Counts) -> usize {
    2 * usize::from(outer.mover) + usize::from(outer.opponent > inner.opponent)
}
