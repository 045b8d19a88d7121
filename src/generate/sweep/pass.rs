//! A pass, and the row operations that its [links](super::links) come to in each tile.

use super::links::{Action, Link, Mill, all_in_mills, links};
use super::tiles::{BlockTiles, Tiles, Workspace};
use crate::generate::kernels::{ALL_LANES, Prefetcher, RowMoves, Word};
use crate::generate::planes::{Change, ClassTables, Plane, ROW_TABLES, RowTables, View};
use crate::index::{RINGS, Tile, is_filed};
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

/// A pass over one family, with the places of its sources in a list.
#[derive(Clone, Copy)]
pub(super) struct FamilyPass {
    pub action: Action,
    pub quiet: Option<usize>,
    pub mill: Option<usize>,
}

/// The moves of some passes out of one block.
pub(super) struct BlockMoves<'s, T> {
    variant: Variant,
    block: usize,
    view: View,
    targets: Vec<Target<'s, T>>,
    /// Those of a capture that must spare the men in mills.
    after_capture: Vec<Target<'s, T>>,
}

impl<'s, T: Word> BlockMoves<'s, T> {
    pub fn new(
        variant: Variant,
        block: usize,
        passes: &[FamilyPass],
        sources: &'s [Tiles<T>],
        workspace: &'s Workspace<T>,
    ) -> Self {
        let mut targets = Vec::with_capacity(24);
        let mut after_capture = Vec::new();
        for &FamilyPass { action, quiet, mill } in passes {
            for link in &links(variant, action)[block] {
                let target = |source: usize, with_mill| Target {
                    link,
                    view: action.view(),
                    source: sources[source].in_block(link.block, workspace),
                    is_large: sources[source].is_large(),
                    with_mill,
                    tables: &ROW_TABLES,
                };
                for (source, with_mill) in [(quiet, false), (mill, true)] {
                    let other = if with_mill { Mill::No } else { Mill::Yes };
                    if link.runs.iter().any(|&(_, mill)| mill != other) {
                        targets.extend(source.map(|source| target(source, with_mill)));
                    }
                }
                if action == Action::LoseMan && mill.is_none() {
                    after_capture.extend(quiet.map(|source| target(source, false)));
                }
            }
        }
        Self { variant, block, view: passes[0].action.view(), targets, after_capture }
    }

    /// Lists the operations that find a tile's positions with such a move, in lanes of the action's view.
    /// Moves within the middle ring are the same in a tile and in its mirror. So if the two sums will be
    /// joined, those are left to the one whose sources lead, and take no unfolding.
    pub fn list(
        &self,
        tile: Tile,
        is_joined: bool,
        rows: &mut Vec<RowMoves<'s, T>>,
        ahead: &mut Prefetcher,
    ) {
        let classes = [tile.outer, tile.inner].map(|counts| ROW_TABLES.class(counts));
        let has_middle_moves =
            !is_joined || is_filed(self.view.counts(tile.outer), self.view.counts(tile.inner));
        let is_own = |target: &&Target<T>| has_middle_moves || target.link.change != Change::Stay;
        for target in self.targets.iter().filter(is_own) {
            let listed = rows.len();
            target.list(tile, classes, rows);
            if T::FETCHES_TILES && rows.len() > listed && target.is_large {
                ahead.near.push(rows[listed].source);
            }
        }
        if !self.after_capture.is_empty() {
            self.take_from_last_mills(tile, self.after_capture.iter().filter(is_own), rows);
        }
    }

    /// A side whose men all stand in mills may lose any of them. Such sets of men are few.
    fn take_from_last_mills<'t>(
        &self,
        tile: Tile,
        targets: impl Iterator<Item = &'t Target<'s, T>>,
        rows: &mut Vec<RowMoves<'s, T>>,
    ) where
        's: 't,
    {
        let by_counts = &all_in_mills(self.variant)[usize::from(RINGS.blocks[self.block].mover)];
        let Some(sets) = by_counts.get(&[tile.outer.mover, tile.inner.mover]) else { return };
        for target in targets {
            let Some(frame) = target.frame(tile) else { continue };
            for [outer, inner] in sets {
                let pattern = &ROW_TABLES.class(tile.outer).by_men[outer];
                let lanes = &ROW_TABLES.class(tile.inner).by_men[inner].lanes;
                let leaves = target.link.change == Change::Leave;
                let pairs = if leaves { &pattern.leave } else { &pattern.stay };
                rows.push(RowMoves { pairs, lanes, ..frame });
            }
        }
    }
}

/// Where those moves of a link lead that close a mill, or the others.
struct Target<'s, T> {
    link: &'static Link,
    view: View,
    source: BlockTiles<'s, T>,
    /// Whether the source is worth fetching ahead.
    is_large: bool,
    with_mill: bool,
    tables: &'static RowTables,
}

impl<'s, T: Word> Target<'s, T> {
    #[inline(always)]
    fn list(
        &self,
        tile: Tile,
        [outer, inner]: [&'static ClassTables; 2],
        rows: &mut Vec<RowMoves<'s, T>>,
    ) {
        let Some(frame) = self.frame(tile) else { return };
        for (slots, mill) in &self.link.runs {
            let lanes = match *mill {
                Mill::IfInner(point) => {
                    let holding = &inner.seen_by(self.view).holding;
                    &holding[point.trailing_zeros() as usize][usize::from(self.with_mill)]
                }
                mill if (mill == Mill::Yes) == self.with_mill => &ALL_LANES,
                _ => continue,
            };
            let pairs = outer.pairs(self.link.change, slots);
            if !pairs.is_empty() {
                rows.push(RowMoves { pairs, lanes, ..frame });
            }
        }
    }

    /// The link's moves from a tile, still without their rows; `None` if there can be none.
    #[inline(always)]
    fn frame(&self, tile: Tile) -> Option<RowMoves<'s, T>> {
        let Self { link, view, source, tables, .. } = *self;
        let after = link.change.counts_after(tile.outer)?;
        Some(RowMoves {
            pairs: &[],
            source: source.get(after, tile.inner),
            symmetry: link.symmetry,
            source_rows: &tables.class(after).seen_by(view).rows[link.symmetry.index()],
            lanes: &ALL_LANES,
        })
    }
}
