//! A pass, and the row operations that its [links](super::links) come to in each tile.

use std::sync::LazyLock;

use super::links::{Action, Link, Mill, all_in_mills, links};
use crate::generate::kernels::{ALL_LANES, RowMoves, Scores, Word};
use crate::generate::planes::{
    Block, Change, ClassTables, Plane, ROW_TABLES, RowTables, TILE_WORDS, View,
};
use crate::index::{Counts, RINGS, Tile, is_filed};
use crate::rules::Variant;

/// The positions that a move must lead into.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a, T> {
    Nothing,
    Everything,
    Plane(&'a Plane<T>),
}

/// A question to ask of every position: has it a move into these sources? Where they hold
/// scores, it asks for the highest that a move leads to.
#[derive(Clone, Copy)]
pub(crate) struct Pass<'a, T> {
    pub action: Action,
    /// For moves whose man is in no mill where it arrives, or where it is taken.
    pub quiet: Source<'a, T>,
    /// For the other moves.
    pub mill: Source<'a, T>,
}

/// All the row operations for one tile, and the memory that they read.
pub(super) struct TileMoves<'a, T> {
    pub tile: Tile,
    outer: &'static ClassTables,
    inner: &'static ClassTables,
    /// Moves within the middle ring are the same in a tile and in its mirror, so one of the two can do
    /// without them.
    with_middle_moves: bool,
    pub rows: Vec<RowMoves<'a, T>>,
    pub reads: Vec<&'a [T]>,
}

impl<T> TileMoves<'_, T> {
    pub fn new() -> Self {
        let none = ROW_TABLES.class(Counts::default());
        let tile = Tile::default();
        Self {
            tile,
            outer: none,
            inner: none,
            with_middle_moves: false,
            rows: vec![],
            reads: vec![],
        }
    }

    /// Starts on another tile. If its mirror will be added to it, moves within the middle ring are left
    /// to the one with fewer, wider rows.
    pub fn start(&mut self, tile: Tile, is_joined: bool) {
        self.outer = ROW_TABLES.class(tile.outer);
        self.inner = ROW_TABLES.class(tile.inner);
        self.with_middle_moves = !is_joined || is_filed(tile.outer, tile.inner);
        self.tile = tile;
        self.rows.clear();
        self.reads.clear();
    }
}

impl<'a, T: Word> Pass<'a, T> {
    /// Lists the operations that find the positions with such a move in some tiles of a block, in lanes
    /// of the action's view.
    pub(super) fn list(self, variant: Variant, block: usize, tiles: &mut [TileMoves<'a, T>]) {
        let view = self.action.view();
        for link in &links(variant, self.action)[block] {
            for (source, with_mill) in [(self.quiet, false), (self.mill, true)] {
                let other = if with_mill { Mill::No } else { Mill::Yes };
                if link.runs.iter().any(|&(_, mill)| mill != other)
                    && let Some(target) = Target::new(source, link, view)
                {
                    tiles.iter_mut().for_each(|moves| target.list(with_mill, moves));
                }
            }
        }
        if self.action == Action::LoseMan && matches!(self.mill, Source::Nothing) {
            tiles.iter_mut().for_each(|moves| self.take_from_last_mills(variant, block, moves));
        }
    }

    /// A side whose men all stand in mills may lose any of them. Such sets of men are few.
    fn take_from_last_mills(self, variant: Variant, block: usize, moves: &mut TileMoves<'a, T>) {
        let tile = moves.tile;
        let men = RINGS.blocks[block].mover;
        let sets =
            all_in_mills(variant)[usize::from(men)].get(&[tile.outer.mover, tile.inner.mover]);
        for &[outer, inner] in sets.into_iter().flatten() {
            let pattern = &moves.outer.by_men[&outer];
            let lanes = &moves.inner.by_men[&inner].lanes;
            for link in &links(variant, self.action)[block] {
                let pairs =
                    if link.change == Change::Leave { &pattern.leave } else { &pattern.stay };
                let frame = Target::new(self.quiet, link, View::Mover)
                    .and_then(|target| target.frame(tile));
                moves.rows.extend(frame.map(|frame| RowMoves { pairs, lanes, ..frame }));
            }
        }
    }
}

/// The block of a source that a link leads into.
struct Target<'a, T> {
    link: &'static Link,
    view: View,
    words: Block<&'a [T]>,
    /// By the outer ring's class. Where all positions count, any tile is the start of the words.
    tiles: Option<&'static [Tile; Counts::SLOTS]>,
    tables: &'static RowTables,
}

impl<'a, T: Word> Target<'a, T> {
    fn new(source: Source<'a, T>, link: &'static Link, view: View) -> Option<Self> {
        static FULL: LazyLock<Vec<Scores>> =
            LazyLock::new(|| vec![Scores([u8::MAX; 64]); TILE_WORDS]);
        let (words, tiles) = match source {
            Source::Nothing => return None,
            Source::Everything => (Block([bytemuck::cast_slice(&FULL); 2]), None),
            Source::Plane(plane) => {
                (plane.block(link.block), Some(plane.layout.tiles_by_class(link.block)))
            }
        };
        Some(Self { link, view, words, tiles, tables: &ROW_TABLES })
    }

    /// Lists the link's moves that close a mill, or the others.
    #[inline(always)]
    fn list(&self, with_mill: bool, moves: &mut TileMoves<'a, T>) {
        let Link { change, ref runs, .. } = *self.link;
        if change == Change::Stay && !moves.with_middle_moves {
            return;
        }
        let Some(frame) = self.frame(moves.tile) else { return };
        let listed = moves.rows.len();
        for (slots, mill) in runs {
            let lanes = match *mill {
                Mill::IfInner(point) => {
                    let holding = &moves.inner.seen_by(self.view).holding;
                    &holding[point.trailing_zeros() as usize][usize::from(with_mill)]
                }
                mill if (mill == Mill::Yes) == with_mill => &ALL_LANES,
                _ => continue,
            };
            let pairs = moves.outer.pairs(change, slots);
            if !pairs.is_empty() {
                moves.rows.push(RowMoves { pairs, lanes, ..frame });
            }
        }
        if T::FETCHES_TILES && moves.rows.len() > listed && self.tiles.is_some() {
            moves.reads.push(frame.source);
        }
    }

    /// The link's moves from a tile, still without their rows; `None` if there can be none.
    #[inline(always)]
    fn frame(&self, tile: Tile) -> Option<RowMoves<'a, T>> {
        let Self { link, view, words, tiles, tables } = *self;
        let after = link.change.counts_after(tile.outer)?;
        Some(RowMoves {
            pairs: &[],
            source: tiles.map_or(words.0[0], |tiles| words.tile(tiles[view.counts(after).index()])),
            symmetry: link.symmetry,
            source_rows: &tables.class(after).seen_by(view).rows[link.symmetry.index()],
            lanes: &ALL_LANES,
        })
    }
}
