//! Where a board's bits are in a working plane, which holds the leading tile of each mirror pair.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::file_layout::is_filed;
use super::ring::ByMen;
use super::ring_table::{RingFacts, RingTable};
use super::{BLOCKS, Counts, RINGS, Ring};
use crate::rules::{Board, RingSymmetry};

/// Planes are built from slabs of this many words, which no block straddles, so that any plane
/// can reuse the memory of any other.
pub(crate) const SLAB_WORDS: usize = 1 << 19;
/// Tiles start on a cache line, so that fewer of their rows straddle two.
const LINE_WORDS: usize = 8;

/// The boards of one block that share the men between the outer and the inner ring in one way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    pub outer: Counts,
    pub inner: Counts,
    /// If it leads, its first word, counted from the start of the block.
    start: u32,
    rows: u16,
    width: u8,
    is_mirror: bool,
}

impl Tile {
    /// Whether this is the one of a mirror pair that planes hold, as files do.
    #[inline]
    pub fn leads(self) -> bool {
        !self.is_mirror
    }

    /// How many boards a ring in a row stands for, here and in the mirror.
    pub fn images(self, block: usize) -> u64 {
        let mirrors = if self.outer == self.inner { 1 } else { 2 };
        mirrors * u64::from(8 / RINGS.symmetries_of(block).count_ones())
    }

    /// The boards that it stands for in all.
    pub fn boards(self, block: usize) -> u64 {
        u64::from(self.rows) * RINGS.class(self.inner).rings.len() as u64 * self.images(block)
    }

    /// The words in each row.
    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn len(self) -> usize {
        usize::from(self.rows) * self.width()
    }

    /// Its words, and those that fill their last cache line.
    pub fn padded_len(self) -> usize {
        self.len().next_multiple_of(LINE_WORDS)
    }

    /// What gives the row and the column of one of its words. It multiplies, as dividing is slow.
    #[inline]
    pub fn splitter(self) -> impl Fn(usize) -> (usize, usize) {
        const SCALE: usize = 1 << 18;
        let width = self.width();
        let inverse = SCALE.div_ceil(self.width());
        move |word| (word * inverse / SCALE, word - word * inverse / SCALE * width)
    }

    /// The words of a leading tile within its block.
    pub fn words(self) -> Range<usize> {
        debug_assert!(self.leads());
        self.start as usize..self.start as usize + self.len()
    }
}

/// Some bits of one word of a plane, all of which stand for the same board.
#[derive(Clone, Copy)]
pub(crate) struct Address {
    pub block: usize,
    pub tile: Tile,
    /// Counted from the start of the tile.
    pub word: usize,
    pub bits: u64,
}

impl Address {
    #[inline(always)]
    pub fn word_in_block(self) -> usize {
        self.tile.words().start + self.word
    }
}

pub(crate) struct PlaneLayout {
    pub men: Counts,
    blocks: Vec<Range<usize>>,
    rings: &'static RingTable,
    /// By the middle ring's class.
    tiles: Vec<Vec<Tile>>,
    /// By the middle ring's class, then the outer ring's.
    tile_by_class: Vec<[Tile; Counts::SLOTS]>,
    /// By block.
    middle_classes: Vec<u8>,
}

impl PlaneLayout {
    /// The layout for boards with these men.
    pub fn of(men: Counts) -> &'static Self {
        static LAYOUTS: ByMen<PlaneLayout> = ByMen::new();
        LAYOUTS.get(men, Self::new)
    }

    fn new(men: Counts) -> Self {
        let mut tiles = vec![Vec::<Tile>::new(); Counts::SLOTS];
        let mut tile_by_class = vec![[Tile::default(); Counts::SLOTS]; Counts::SLOTS];
        let mut lengths = vec![0; Counts::SLOTS];
        for middle in Counts::slots() {
            for (outer, inner) in men.shared_around(middle) {
                let rows = RINGS.class(outer).rings.len() as u16;
                let width = RINGS.class(inner).width() as u8;
                let is_mirror = !is_filed(outer, inner);
                let length = &mut lengths[middle.index()];
                let tile = Tile { outer, inner, start: *length as u32, rows, width, is_mirror };
                tiles[middle.index()].push(tile);
                tile_by_class[middle.index()][outer.index()] = tile;
                if tile.leads() {
                    *length += tile.padded_len();
                }
            }
        }
        let middle_classes =
            Vec::from_iter(RINGS.blocks.iter().map(|&ring| RINGS.facts(ring).class));
        let blocks = in_slabs(middle_classes.iter().map(|&class| lengths[usize::from(class)]));
        Self { men, blocks, rings: &RINGS, tiles, tile_by_class, middle_classes }
    }

    /// Its length, the gaps at the ends of slabs included.
    pub fn words(&self) -> usize {
        self.blocks[BLOCKS - 1].end
    }

    pub fn block(&self, block: usize) -> Range<usize> {
        self.blocks[block].clone()
    }

    /// The blocks that hold any boards.
    pub fn filled_blocks(&self) -> impl Iterator<Item = usize> {
        (0..BLOCKS).filter(|&block| !self.block(block).is_empty())
    }

    pub fn tiles(&self, block: usize) -> &[Tile] {
        &self.tiles[self.middle_class(block)]
    }

    /// The tile of a block that has these men on the outer ring. It must exist.
    #[inline]
    pub fn tile(&self, block: usize, outer: Counts) -> Tile {
        let tile = self.tile_by_class[self.middle_class(block)][outer.index()];
        debug_assert!(tile.outer == outer && tile.len() > 0);
        tile
    }

    fn middle_class(&self, block: usize) -> usize {
        self.middle_classes[block].into()
    }

    #[inline(always)]
    pub fn block_of(&self, board: Board) -> usize {
        self.rings.facts(Ring::split(board)[1]).block.into()
    }

    /// One bit that stands for the board.
    #[inline(always)]
    pub fn address(&self, board: Board) -> Address {
        debug_assert_eq!(Counts::new(board.mover.len(), board.opponent.len()), self.men);
        let [outer, middle, inner] = Ring::split(board);
        let middle = self.rings.facts(middle);
        let symmetry = RingSymmetry::first_of(middle.to_block);
        let outer = self.rings.image_facts(outer, symmetry);
        let inner = self.rings.image_facts(inner, symmetry);
        let tiles = &self.tile_by_class[usize::from(middle.class)];
        let (row, lane) = leading_way(tiles, outer, inner);
        let lane = usize::from(lane.lane);
        let tile = tiles[usize::from(row.class)];
        let word = usize::from(row.rank) * tile.width() + lane / 64;
        Address { block: middle.block.into(), tile, word, bits: 1 << (lane % 64) }
    }

    /// Everywhere that the board shows: twice in a tile that is its own mirror, and more often if the
    /// middle ring is symmetric. Symmetric boards show in the same places, all in one block.
    #[inline(always)]
    pub fn each_address(&self, board: Board, mut visit: impl FnMut(Address)) {
        let [outer, middle, inner] = Ring::split(board);
        let middle = self.rings.facts(middle);
        let tiles = &self.tile_by_class[usize::from(middle.class)];
        let mut visit_cell = |row: RingFacts, lane: RingFacts| {
            let tile = tiles[usize::from(row.class)];
            visit(Address {
                block: middle.block.into(),
                tile,
                word: usize::from(row.rank) * tile.width() + usize::from(lane.lane) / 64,
                bits: self.rings.class(tile.inner).lane_bits[usize::from(lane.rank)],
            });
        };
        for symmetry in RingSymmetry::each_of(middle.to_block) {
            let outer = self.rings.image_facts(outer, symmetry);
            let inner = self.rings.image_facts(inner, symmetry);
            let (row, lane) = leading_way(tiles, outer, inner);
            visit_cell(row, lane);
            if row.class == lane.class {
                visit_cell(lane, row);
            }
        }
    }
}

/// Two rings as the row and the lane of a leading tile.
#[inline(always)]
fn leading_way(tiles: &[Tile], outer: RingFacts, inner: RingFacts) -> (RingFacts, RingFacts) {
    select_unpredictable(tiles[usize::from(outer.class)].leads(), (outer, inner), (inner, outer))
}

/// Where blocks of these lengths lie, if none may straddle two slabs.
fn in_slabs(lengths: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::with_capacity(BLOCKS);
    for len in lengths {
        let end = blocks.last().map_or(0, |block| block.end);
        let fits = end % SLAB_WORDS + len < SLAB_WORDS;
        let start = if fits { end } else { end.next_multiple_of(SLAB_WORDS) };
        blocks.push(start..start + len);
    }
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::MOST_WORDS;

    #[test]
    fn every_word_is_split_into_its_row_and_column() {
        for width in 1..=MOST_WORDS {
            let split = Tile { width: width as u8, ..Tile::default() }.splitter();
            (0..560 * width).for_each(|word| assert_eq!(split(word), (word / width, word % width)));
        }
    }
}
