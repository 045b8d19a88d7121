//! Where a board's bits are in a working plane, which holds every tile of every block.

use std::ops::Range;

use super::ring::ByMen;
use super::ring_table::RingTable;
use super::{BLOCKS, Counts, RINGS, Ring};
use crate::rules::{Board, RingSymmetry};

/// Planes are built from slabs of this many words, which no block straddles, so that any plane
/// can reuse the memory of any other.
pub(crate) const SLAB_WORDS: usize = 1 << 19;

/// The boards of one block that share the men between the outer and the inner ring in one way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tile {
    pub outer: Counts,
    pub inner: Counts,
    /// The first word, counted from the start of the block.
    start: u32,
    rows: u16,
    width: u16,
}

impl Tile {
    /// The words in each row.
    pub fn width(self) -> usize {
        self.width.into()
    }

    pub fn len(self) -> usize {
        usize::from(self.rows) * self.width()
    }

    /// The tile's words within its block.
    pub fn words(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

/// Some bits of one word of a plane, all of which stand for the same board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Address {
    pub word: usize,
    pub bits: u64,
}

/// One of the places where a board shows in a plane.
pub(crate) struct Image {
    pub block: usize,
    pub tile: Tile,
    pub row: usize,
    /// Counted from the start of the row.
    pub word: usize,
    pub bits: u64,
}

pub(crate) struct PlaneLayout {
    pub men: Counts,
    rings: &'static RingTable,
    /// By the middle ring's class.
    tiles: Vec<Vec<Tile>>,
    /// By the middle ring's class, then the outer ring's.
    tile_by_class: Vec<[Tile; Counts::SLOTS]>,
    blocks: Vec<Range<usize>>,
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
        for middle in Counts::slots() {
            let mut start = 0;
            for (outer, inner) in men.shared_around(middle) {
                let (rows, width) =
                    (RINGS.class(outer).rings.len() as u16, RINGS.class(inner).width() as u16);
                let tile = Tile { outer, inner, start, rows, width };
                tiles[middle.index()].push(tile);
                tile_by_class[middle.index()][outer.index()] = tile;
                start += tile.len() as u32;
            }
        }
        let mut blocks: Vec<Range<usize>> = Vec::with_capacity(BLOCKS);
        for middle in &RINGS.blocks {
            let len = tiles[middle.counts().index()].last().map_or(0, |tile| tile.words().end);
            let end = blocks.last().map_or(0, |block| block.end);
            let start = if end % SLAB_WORDS + len < SLAB_WORDS {
                end
            } else {
                end.next_multiple_of(SLAB_WORDS)
            };
            blocks.push(start..start + len);
        }
        let middle_classes = RINGS.blocks.iter().map(|&ring| RINGS.facts(ring).class).collect();
        Self { men, rings: &RINGS, tiles, tile_by_class, blocks, middle_classes }
    }

    /// The plane's length, the gaps at the ends of slabs included.
    pub fn words(&self) -> usize {
        self.blocks[BLOCKS - 1].end
    }

    /// A block's words within the plane.
    pub fn block(&self, block: usize) -> Range<usize> {
        self.blocks[block].clone()
    }

    pub fn tiles(&self, block: usize) -> &[Tile] {
        &self.tiles[self.middle_class(block)]
    }

    /// The tile of a block that has these men on the outer ring. It must exist.
    #[inline]
    pub fn tile(&self, block: usize, outer: Counts) -> Tile {
        self.tile_by_class[self.middle_class(block)][outer.index()]
    }

    fn middle_class(&self, block: usize) -> usize {
        self.middle_classes[block].into()
    }

    /// One bit that stands for the board.
    #[inline(always)]
    pub fn address(&self, board: Board) -> Address {
        let [outer, middle, inner] = Ring::split(board);
        let middle = self.rings.facts(middle);
        let symmetry = RingSymmetry::first_of(middle.to_block);
        let outer = self.rings.facts(outer.turned(symmetry));
        let lane = usize::from(self.rings.facts(inner.turned(symmetry)).lane);
        let tile = &self.tile_by_class[usize::from(middle.class)][usize::from(outer.class)];
        let row = self.blocks[usize::from(middle.block)].start
            + tile.start as usize
            + usize::from(outer.rank) * tile.width();
        Address { word: row + lane / 64, bits: 1 << (lane % 64) }
    }

    /// Everywhere that the board shows: in a tile and in its mirror, and more often if the middle
    /// ring is symmetric. Symmetric boards have the same images.
    #[inline]
    pub fn each_image(&self, board: Board, mut visit: impl FnMut(Image)) {
        let [outer, middle, inner] = Ring::split(board);
        let middle = self.rings.facts(middle);
        for symmetry in RingSymmetry::each_of(middle.to_block) {
            let [outer, inner] = [outer, inner].map(|ring| self.rings.facts(ring.turned(symmetry)));
            for (row, lane) in [(outer, inner), (inner, outer)] {
                let tile = self.tile_by_class[usize::from(middle.class)][usize::from(row.class)];
                let bits = self.rings.class(tile.inner).lane_bits[usize::from(lane.rank)];
                visit(Image {
                    block: middle.block.into(),
                    tile,
                    row: row.rank.into(),
                    word: usize::from(lane.lane) / 64,
                    bits,
                });
            }
        }
    }

    pub fn address_of(&self, image: &Image) -> Address {
        let row = self.blocks[image.block].start
            + image.tile.words().start
            + image.row * image.tile.width();
        Address { word: row + image.word, bits: image.bits }
    }
}
