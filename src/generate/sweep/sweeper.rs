//! One thread's sweep of one family.
//!
//! A [`Pass`] lists the moves that leave the inner ring alone. A move on the inner ring is a move on the
//! outer ring of the mirror tile, so the mirror's sum is transposed and added to the leading tile's. That
//! tile is handed on while it is still in the cache. All that the next block needs is fetched meanwhile.

use super::family::Family;
use super::links::{Action, links};
use super::pass::{BlockMoves, FamilyPass, Pass, Source};
use super::tiles::{Tiles, Workspace};
use crate::generate::kernels::{Prefetcher, RowMoves, Sum, Transposer, Word};
use crate::generate::planes::{Change, Plane, ROW_TABLES, TILE_WORDS, View};
use crate::index::{BLOCKS, Counts, PlaneLayout, RINGS, Ring, Tile};
use crate::rules::Variant;

/// The answer for a [leading](Tile::leads) tile.
pub(crate) struct Swept<'a, T> {
    pub block: usize,
    pub tile: Tile,
    /// The positions that have such a move. The receiver may overwrite them.
    pub reached: &'a mut [T],
    /// The same tile of the plane that is swept.
    pub target: &'a mut [T],
}

pub(super) type Absorb<'a, T> = &'a (dyn Fn(Swept<T>) + Sync);

/// A tile of the plane that is swept, with its block.
type Target<'a, T> = (usize, Tile, &'a mut [T]);

pub(super) struct Sweeper<'a, T> {
    variant: Variant,
    layout: &'static PlaneLayout,
    family: Family,
    sources: Vec<Tiles<'a, T>>,
    /// By block, whether the sources' tiles have been asked for.
    is_fetched: [bool; BLOCKS],
    /// By block, whether they have their mirrors.
    is_unfolded: [bool; BLOCKS],
    workspace: Workspace<'a, T>,
    adder: Adder<'a, T>,
}

impl<'a, T: Word> Sweeper<'a, T> {
    /// All that it takes from its workspace.
    pub fn words_for(family: Family, passes: &[Pass<T>], layout: &PlaneLayout) -> usize {
        let mut words = 2 * TILE_WORDS;
        for pass in passes {
            for source in [pass.quiet, pass.mill] {
                if let Source::Plane(plane) = source {
                    words += family.words(plane.layout, pass.action.view(), false);
                }
            }
            if pass.action == Action::Fly {
                words += family.words(in_the_air(layout), View::Mover, true);
            }
        }
        words
    }

    pub fn new(
        variant: Variant,
        layout: &'static PlaneLayout,
        family: Family,
        transposer: &'a mut Transposer,
        workspace: &'a mut [T],
    ) -> Self {
        let (sum, workspace) = workspace.split_at_mut(TILE_WORDS);
        let (mirror_sum, workspace) = workspace.split_at_mut(TILE_WORDS);
        Self {
            variant,
            layout,
            family,
            sources: Vec::new(),
            is_fetched: [false; BLOCKS],
            is_unfolded: [false; BLOCKS],
            workspace: Workspace::new(workspace),
            adder: Adder { transposer, sums: [sum, mirror_sum], lists: Default::default() },
        }
    }

    /// Answers the passes for these tiles, of which those of a block come together.
    pub fn sweep(
        mut self,
        passes: &[Pass<'a, T>],
        mut targets: Vec<Target<T>>,
        alongside: Option<&Plane<T>>,
        absorb: Absorb<T>,
    ) {
        let view = passes[0].action.view();
        let passes = self.open(passes);
        let spared = passes.iter().map(|pass| pass.action.spared_points(self.variant));
        let spared = spared.fold(u8::MAX, |all, points| all & points);
        let group_of = |target: &Target<T>| group_of(target.0, spared);
        targets.sort_by_key(group_of);
        let mut blocks = targets.chunk_by_mut(|own, next| own.0 == next.0).peekable();
        blocks.peek().inspect(|first| self.fetch_for(first, &passes, alongside));
        while let Some(targets) = blocks.next() {
            let block = targets[0].0;
            self.unfold_for(block, &passes);
            let next = blocks.peek().inspect(|next| self.fetch_for(next, &passes, alongside));
            let ends_group = next.is_none_or(|next| group_of(&next[0]) != group_of(&targets[0]));
            let moves =
                BlockMoves::new(self.variant, block, &passes, &self.sources, &self.workspace);
            self.adder.sweep_block(&moves, view, self.layout, targets, absorb);
            if ends_group {
                self.workspace.clear();
            }
        }
    }

    /// Lists the passes' sources. A flight gains a pass for its lifts.
    fn open(&mut self, passes: &[Pass<'a, T>]) -> Vec<FamilyPass> {
        let mut opened = Vec::new();
        for &Pass { action, quiet, mill } in passes {
            let [quiet, mill] = [quiet, mill].map(|source| self.place_of(source, action.view()));
            opened.push(FamilyPass { action, quiet, mill });
        }
        if let Some(&flight) = opened.iter().find(|pass| pass.action == Action::Fly) {
            let landings = self.landings(flight);
            let place = Some(self.sources.len());
            self.sources.push(landings);
            opened.push(FamilyPass { action: Action::Lift, quiet: place, mill: place });
        }
        opened
    }

    fn place_of(&mut self, source: Source<'a, T>, view: View) -> Option<usize> {
        self.sources.push(match source {
            Source::Nothing => return None,
            Source::Everything => Tiles::full(self.family),
            Source::Plane(plane) => match self.sources.iter().position(|own| own.is_of(plane)) {
                Some(place) => return Some(place),
                None => Tiles::new(self.family, Some((plane, view))),
            },
        });
        Some(self.sources.len() - 1)
    }

    /// A flight from the outer ring to another is a lift and then a landing. These are the
    /// positions, with the man in the air, from which it can land on the middle or the inner ring.
    /// Their lanes stay in the opponent's order, like those of the sums that they are added to.
    fn landings(&mut self, flight: FamilyPass) -> Tiles<'a, T> {
        for block in self.family.blocks() {
            self.fetch(block);
            self.unfold(block);
        }
        let layout = in_the_air(self.layout);
        let landing = [FamilyPass { action: Action::Place, ..flight }];
        let order = |counts| ROW_TABLES.class(counts).order(View::Opponent);
        let mut landings = Tiles::new(self.family, None);
        for block in self.family.blocks().filter(|&block| !layout.tiles(block).is_empty()) {
            for tile in self.family.tiles(layout, View::Mover, block) {
                let moves =
                    BlockMoves::new(self.variant, block, &landing, &self.sources, &self.workspace);
                let mut rows = Vec::new();
                moves.list(tile, false, &mut rows, &mut Prefetcher::default());
                self.adder.add_up(&rows, tile, 0);
                let mirror = layout.tile(block, tile.inner);
                let mirror = landings.add(block, mirror, View::Mover, &mut self.workspace);
                let Adder { transposer, sums: [sum, _], .. } = &mut self.adder;
                transposer.write(sum, [order(tile.inner), order(tile.outer)], mirror);
            }
        }
        landings
    }

    /// Asks for all that one block's tiles will need from memory.
    fn fetch_for(
        &mut self,
        targets: &[Target<T>],
        passes: &[FamilyPass],
        alongside: Option<&Plane<T>>,
    ) {
        for pass in passes {
            for link in &links(self.variant, pass.action)[targets[0].0] {
                self.fetch(link.block);
            }
        }
        for (block, tile, words) in targets {
            let ahead = &mut self.adder.transposer.ahead.far;
            ahead.push(words);
            alongside.inspect(|plane| ahead.push(plane.tile(*block, *tile)));
        }
    }

    fn fetch(&mut self, block: usize) {
        if !std::mem::replace(&mut self.is_fetched[block], true) {
            let ahead = &mut self.adder.transposer.ahead;
            self.sources.iter_mut().for_each(|source| source.fetch(block, ahead));
        }
    }

    /// Only the moves that change the outer ring read mirrors.
    fn unfold_for(&mut self, block: usize, passes: &[FamilyPass]) {
        self.adder.transposer.ahead.far.clear();
        for pass in passes {
            for link in &links(self.variant, pass.action)[block] {
                if link.change != Change::Stay {
                    self.unfold(link.block);
                }
            }
        }
    }

    fn unfold(&mut self, block: usize) {
        if !std::mem::replace(&mut self.is_unfolded[block], true) {
            for source in &mut self.sources {
                source.unfold(block, self.adder.transposer, &mut self.workspace);
            }
        }
    }
}

/// The blocks in which the mover has the same men on the `spared` points of the middle ring are a group.
/// It needs no mirrors but its own, so those of the next can take their place in the cache.
fn group_of(block: usize, spared: u8) -> u16 {
    let middle = RINGS.blocks[block];
    RINGS.facts(Ring { mover: middle.mover & spared, ..middle }).block
}

/// The layout of the same boards while the mover has lifted a man.
fn in_the_air(layout: &PlaneLayout) -> &'static PlaneLayout {
    PlaneLayout::of(Counts { mover: layout.men.mover - 1, ..layout.men })
}

struct Adder<'a, T> {
    transposer: &'a mut Transposer,
    /// For a leading tile, and for its mirror.
    sums: [&'a mut [T]; 2],
    /// Empty, and kept for their memory.
    lists: [Vec<RowMoves<'a, T>>; 2],
}

impl<'a, T: Word> Adder<'a, T> {
    fn sweep_block(
        &mut self,
        moves: &BlockMoves<T>,
        view: View,
        layout: &PlaneLayout,
        targets: &mut [Target<T>],
        absorb: Absorb<T>,
    ) {
        // A tile is added up only when the next is listed, whose sources are fetched meanwhile.
        let [mut rows, mut next_rows] = std::mem::take(&mut self.lists).map(emptied);
        let mut list = |adder: &mut Self, next: Option<Tile>, rows: &mut Vec<_>| {
            std::mem::swap(rows, &mut next_rows);
            next_rows.clear();
            let ahead = &mut adder.transposer.ahead;
            ahead.near.clear();
            next.inspect(|&tile| moves.list(tile, true, &mut next_rows, ahead));
        };
        list(self, Some(targets[0].1), &mut rows);
        for i in 0..targets.len() {
            let next = targets.get(i + 1).map(|next| next.1);
            let (block, tile, ref mut target) = targets[i];
            let mirror = layout.tile(block, tile.inner);
            if tile.outer != tile.inner {
                list(self, Some(mirror), &mut rows);
                self.add_up(&rows, tile, 0);
            }
            list(self, next, &mut rows);
            self.add_up(&rows, mirror, usize::from(tile.outer != tile.inner));
            absorb(Swept { block, tile, reached: self.joined(view, tile), target });
        }
        self.lists = [rows, next_rows].map(emptied);
    }

    /// Adds up a tile's moves in one of the two sums.
    fn add_up(&mut self, rows: &[RowMoves<T>], tile: Tile, sum: usize) {
        let sum = Sum { words: &mut self.sums[sum][..tile.len()], width: tile.width() };
        bytemuck::fill_zeroes(sum.words);
        T::add_rows(self.transposer.kernels, sum, rows, &mut self.transposer.ahead);
    }

    /// All the moves of a leading tile: its own and its mirror's. The sums have their lanes in `view`'s
    /// order, and the result in the mover's.
    fn joined(&mut self, view: View, tile: Tile) -> &mut [T] {
        let Self { transposer, sums: [sum, mirror_sum], .. } = self;
        if tile.outer == tile.inner {
            mirror_sum[..tile.len()].copy_from_slice(&sum[..tile.len()]);
        }
        let inner = ROW_TABLES.class(tile.inner);
        let rows = ROW_TABLES.class(tile.outer).order(view);
        // The two sides order their lanes alike, unless both have as many men on the ring.
        if view == View::Opponent && tile.inner == tile.inner.swapped() {
            transposer.merge(sum, [inner.order(view), rows], mirror_sum);
            transposer.write(mirror_sum, [rows, inner.order(View::Mover)], sum);
        } else {
            transposer.merge(mirror_sum, [rows, inner.order(view)], sum);
        }
        &mut sum[..tile.len()]
    }
}

/// The same memory, for moves that borrow from something else.
fn emptied<'new, T>(list: Vec<RowMoves<T>>) -> Vec<RowMoves<'new, T>> {
    list.into_iter().map_while(|_| None).collect()
}
