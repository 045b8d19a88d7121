//! Where a board's bit is in a table file.
//!
//! A file leaves out what symmetry repeats: it holds one tile of each mirror pair, and under a
//! symmetric middle ring one row of each orbit. Lanes follow the rings' codes, which compresses
//! far better than the working order. Rows are padded to whole bytes, and each block's bytes are
//! cut into *pages* of equal size, which are compressed one by one.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use super::ring::ByMen;
use super::{BLOCKS, Counts, RINGS, Ring};
use crate::rules::{Board, RingSymmetry};

/// Larger pages compress a little better, and smaller ones decode sooner.
const MOST_PAGE_BYTES: usize = 4 * 1024;

/// Whether files hold this tile rather than its mirror. The wider one wastes less on padding.
#[inline]
pub(crate) fn is_filed(outer: Counts, inner: Counts) -> bool {
    let order = |counts| (RINGS.class(counts).rings.len(), counts);
    order(outer) <= order(inner)
}

/// One bit of a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    pub page: usize,
    pub bit: usize,
}

pub(crate) struct FileTile {
    pub outer: Counts,
    pub inner: Counts,
    /// The outer rings that have a row.
    pub rows: &'static [Ring],
    row_of: &'static [Option<u16>],
    pub row_bytes: usize,
    start: usize,
}

impl FileTile {
    /// The words in a row that has a lane for each rank.
    pub fn width(&self) -> usize {
        self.row_bytes.div_ceil(8)
    }

    /// The words in such rows, with one for each rank.
    pub fn words(&self) -> usize {
        self.row_of.len() * self.width()
    }

    /// The rank of each row's ring.
    pub fn ranks(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|&ring| RINGS.facts(ring).rank.into())
    }

    /// The tile's bytes within its block.
    pub fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.rows.len() * self.row_bytes
    }
}

/// What all blocks with the same counts and symmetries have in common.
pub(crate) struct BlockShape {
    pub tiles: Vec<FileTile>,
    /// By the class of either of the other rings, the tile that holds its boards.
    tile_of_class: [u8; Counts::SLOTS],
    pub bytes: usize,
    /// The size of each page but the last, which may be shorter.
    pub page_bytes: usize,
}

impl BlockShape {
    fn new(men: Counts, middle: Counts, symmetries: u8) -> Self {
        let mut tiles = Vec::new();
        let mut tile_of_class = [0; Counts::SLOTS];
        let mut bytes = 0;
        for (outer, inner) in
            men.shared_around(middle).filter(|&(outer, inner)| is_filed(outer, inner))
        {
            let FiledRows { rings: rows, row_of } = FiledRows::of(outer, symmetries);
            let row_bytes = RINGS.class(inner).rings.len().div_ceil(8);
            tile_of_class[outer.index()] = tiles.len() as u8;
            tile_of_class[inner.index()] = tiles.len() as u8;
            tiles.push(FileTile { outer, inner, rows, row_of, row_bytes, start: bytes });
            bytes += rows.len() * row_bytes;
        }
        let pages = bytes.div_ceil(MOST_PAGE_BYTES);
        Self { tiles, tile_of_class, bytes, page_bytes: bytes.div_ceil(pages.max(1)).max(1) }
    }
}

/// The outer rings that come first among their images under a middle ring's symmetries.
struct FiledRows {
    rings: Vec<Ring>,
    /// By rank; `None` for a ring without a row.
    row_of: Vec<Option<u16>>,
}

impl FiledRows {
    fn of(outer: Counts, symmetries: u8) -> &'static Self {
        type ByClass = Vec<OnceLock<FiledRows>>;
        static KNOWN: [OnceLock<ByClass>; 256] = [const { OnceLock::new() }; 256];
        let by_class = KNOWN[usize::from(symmetries)]
            .get_or_init(|| Counts::slots().map(|_| OnceLock::new()).collect());
        by_class[outer.index()].get_or_init(|| {
            let mut filed = Self { rings: Vec::new(), row_of: Vec::new() };
            for &ring in &RINGS.class(outer).rings {
                let is_first = ring.is_first_under(symmetries);
                filed.row_of.push(is_first.then_some(filed.rings.len() as u16));
                filed.rings.extend(is_first.then_some(ring));
            }
            filed
        })
    }
}

pub(crate) struct FileLayout {
    shapes: Vec<BlockShape>,
    shape_of_block: Vec<usize>,
    /// By block, and then the number of pages.
    first_page: Vec<usize>,
}

impl FileLayout {
    /// The layout for boards with these men.
    pub fn of(men: Counts) -> &'static Self {
        static LAYOUTS: ByMen<FileLayout> = ByMen::new();
        LAYOUTS.get(men, Self::new)
    }

    fn new(men: Counts) -> Self {
        let mut layout =
            Self { shapes: Vec::new(), shape_of_block: Vec::new(), first_page: vec![0] };
        let mut known = BTreeMap::new();
        for block in 0..BLOCKS {
            let middle = RINGS.blocks[block].counts();
            let symmetries = RINGS.symmetries_of(block);
            let shape = *known.entry((middle, symmetries)).or_insert_with(|| {
                layout.shapes.push(BlockShape::new(men, middle, symmetries));
                layout.shapes.len() - 1
            });
            let BlockShape { bytes, page_bytes, .. } = layout.shapes[shape];
            layout.shape_of_block.push(shape);
            layout.first_page.push(layout.first_page[block] + bytes.div_ceil(page_bytes));
        }
        layout
    }

    pub fn shape(&self, block: usize) -> &BlockShape {
        &self.shapes[self.shape_of_block[block]]
    }

    pub fn page_count(&self) -> usize {
        self.first_page[BLOCKS]
    }

    pub fn pages(&self, block: usize) -> Range<usize> {
        self.first_page[block]..self.first_page[block + 1]
    }

    /// The block that a page belongs to, and the page's bytes within it.
    pub fn page_span(&self, page: usize) -> (usize, Range<usize>) {
        let block = self.first_page.partition_point(|&first| first <= page) - 1;
        let shape = self.shape(block);
        let start = (page - self.first_page[block]) * shape.page_bytes;
        (block, start..shape.bytes.min(start + shape.page_bytes))
    }

    /// The cell of a board, which must have this layout's men.
    #[inline(always)]
    pub fn locate(&self, board: Board) -> Cell {
        let rings = &*RINGS;
        let [outer, middle, inner] = Ring::split(board);
        let middle = rings.facts(middle);
        let block = usize::from(middle.block);
        let class = usize::from(rings.facts(outer).class);
        let shape = self.shape(block);
        let tile = &shape.tiles[usize::from(shape.tile_of_class[class])];
        let (outer, inner) =
            if tile.outer.index() == class { (outer, inner) } else { (inner, outer) };
        let rank = |ring: Ring, symmetry| usize::from(rings.image_facts(ring, symmetry).rank);
        let (symmetry, row) = RingSymmetry::each_of(middle.to_block)
            .find_map(|symmetry| Some((symmetry, tile.row_of[rank(outer, symmetry)]?)))
            .expect("one ring of each orbit has a row");
        let lane = rank(inner, symmetry);
        let byte = tile.start + usize::from(row) * tile.row_bytes + lane / 8;
        let page = self.first_page[block] + byte / shape.page_bytes;
        Cell { page, bit: 8 * (byte % shape.page_bytes) + lane % 8 }
    }

    /// The boards of a page, in order.
    pub fn boards_on(&self, page: usize) -> impl Iterator<Item = (Cell, Board)> {
        let (block, bytes) = self.page_span(page);
        let cells = (0..8 * bytes.len()).map(move |bit| Cell { page, bit });
        cells
            .filter_map(move |cell| Some((cell, self.board_in(block, 8 * bytes.start + cell.bit)?)))
    }

    /// The board in a cell; `None` for the padding at the end of a row.
    pub fn board_at(&self, cell: Cell) -> Option<Board> {
        let (block, bytes) = self.page_span(cell.page);
        self.board_in(block, 8 * bytes.start + cell.bit)
    }

    fn board_in(&self, block: usize, bit: usize) -> Option<Board> {
        let byte = bit / 8;
        let tile = self.shape(block).tiles.iter().find(|tile| tile.bytes().contains(&byte))?;
        let row = (byte - tile.start) / tile.row_bytes;
        let lane = (bit - 8 * tile.start) % (8 * tile.row_bytes);
        let inner = *RINGS.class(tile.inner).rings.get(lane)?;
        Some(Ring::join([tile.rows[row], RINGS.blocks[block], inner]))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_board_has_a_cell_and_is_found_again_in_it() {
        let layout = FileLayout::of(Counts::new(3, 2));
        let mut classes = HashSet::new();
        for (cell, board) in (0..layout.page_count()).flat_map(|page| layout.boards_on(page)) {
            assert_eq!(layout.locate(board), cell);
            assert_eq!(layout.board_at(cell), Some(board));
            classes.insert(board.canonical());
        }
        let mut boards = HashSet::new();
        for class in classes {
            for image in class.images() {
                assert_eq!(
                    layout.board_at(layout.locate(image)).map(Board::canonical),
                    Some(class)
                );
                boards.insert(image);
            }
        }
        // Three of 24 points for the mover, and two of the other 21.
        assert_eq!(boards.len(), 2024 * 210);
    }
}
