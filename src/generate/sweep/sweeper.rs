//! One thread's sweep of one family.
//!
//! A [`Pass`] lists the moves that leave the inner ring alone. A move on the inner ring is a move on the
//! outer ring of the mirror tile, so the mirror's sum is transposed and added to the leading tile's. That
//! tile is handed on while it is still in the cache. All that the next block needs is fetched meanwhile.

use super::family::{Family, Tiles};
use super::links::{Action, links};
use super::pass::{BlockMoves, FamilyPass, Pass, Source};
use crate::generate::kernels::{RowMoves, Sum, Transposer, Word};
use crate::generate::planes::{Plane, ROW_TABLES, TILE_WORDS, View, take_tile};
use crate::index::{BLOCKS, Counts, PlaneLayout, Tile};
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
    /// Those of them that are not unfolded yet.
    due: Vec<usize>,
    /// What is still free of it.
    workspace: &'a mut [T],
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
            due: Vec::new(),
            workspace,
            adder: Adder { transposer, rows: Default::default(), sums: [sum, mirror_sum] },
        }
    }

    /// Answers the passes for these tiles, which come in the order of their blocks.
    pub fn sweep(
        mut self,
        passes: &[Pass<'a, T>],
        mut targets: Vec<Target<T>>,
        alongside: Option<&Plane<T>>,
        absorb: Absorb<T>,
    ) {
        let view = passes[0].action.view();
        let passes = self.open(passes);
        let mut blocks = targets.chunk_by_mut(|own, next| own.0 == next.0).peekable();
        blocks.peek().inspect(|first| self.fetch_for(first, &passes, alongside));
        // A tile is added up only when the next is listed, whose sources are fetched meanwhile.
        let mut listed: Option<&mut Target<T>> = None;
        while let Some(targets) = blocks.next() {
            self.unfold();
            blocks.peek().inspect(|next| self.fetch_for(next, &passes, alongside));
            let moves = BlockMoves::new(self.variant, targets[0].0, &passes, &self.sources);
            for target in targets {
                let (block, tile, _) = *target;
                self.adder.list(&moves, tile, true);
                if let Some(earlier) = listed.replace(target) {
                    self.adder.finish(view, self.layout, earlier, absorb);
                }
                if tile.outer != tile.inner {
                    self.adder.list(&moves, self.layout.tile(block, tile.inner), true);
                    self.adder.add_up(tile, 0);
                }
            }
        }
        if let Some(last) = listed {
            self.adder.rows.swap(0, 1);
            self.adder.finish(view, self.layout, last, absorb);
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
        self.family.blocks().for_each(|block| self.fetch(block));
        self.unfold();
        let layout = in_the_air(self.layout);
        let landing = [FamilyPass { action: Action::Place, ..flight }];
        let order = |counts| ROW_TABLES.class(counts).order(View::Opponent);
        let mut landings = Tiles::new(self.family, None);
        for block in self.family.blocks().filter(|&block| !layout.tiles(block).is_empty()) {
            let moves = BlockMoves::new(self.variant, block, &landing, &self.sources);
            for tile in self.family.tiles(layout, View::Mover, block) {
                self.adder.list(&moves, tile, false);
                self.adder.rows.swap(0, 1);
                self.adder.add_up(tile, 0);
                let mirror = take_tile(&mut self.workspace, layout.tile(block, tile.inner));
                let Adder { transposer, sums: [sum, _], .. } = &mut self.adder;
                transposer.write(sum, [order(tile.inner), order(tile.outer)], mirror);
                landings.set(block, tile.inner, tile.outer, mirror);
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
        let sizes = self
            .due
            .iter()
            .flat_map(|&block| self.sources.iter().map(move |own| own.mirror_words(block)));
        let mirrors = &self.workspace[..sizes.sum()];
        self.adder.transposer.ahead.far.push(mirrors);
        for (block, tile, words) in targets {
            let ahead = &mut self.adder.transposer.ahead.far;
            ahead.push(words);
            alongside.inspect(|plane| ahead.push(plane.tile(*block, *tile)));
        }
    }

    fn fetch(&mut self, block: usize) {
        if !std::mem::replace(&mut self.is_fetched[block], true) {
            let ahead = &mut self.adder.transposer.ahead;
            self.sources.iter().for_each(|source| source.fetch(block, ahead));
            self.due.push(block);
        }
    }

    /// Makes ready the blocks that have been asked for.
    fn unfold(&mut self) {
        self.adder.transposer.ahead.far.clear();
        for block in self.due.drain(..) {
            for source in &mut self.sources {
                source.unfold(block, self.adder.transposer, &mut self.workspace);
            }
        }
    }
}

/// The layout of the same boards while the mover has lifted a man.
fn in_the_air(layout: &PlaneLayout) -> &'static PlaneLayout {
    PlaneLayout::of(Counts { mover: layout.men.mover - 1, ..layout.men })
}

struct Adder<'a, T> {
    transposer: &'a mut Transposer,
    /// The operations of the tile that was listed last but one, and of the last.
    rows: [Vec<RowMoves<'a, T>>; 2],
    /// For a leading tile, and for its mirror.
    sums: [&'a mut [T]; 2],
}

impl<'a, T: Word> Adder<'a, T> {
    fn list(&mut self, moves: &BlockMoves<'_, 'a, T>, tile: Tile, is_joined: bool) {
        self.rows.swap(0, 1);
        self.rows[1].clear();
        self.transposer.ahead.near.clear();
        moves.list(tile, is_joined, &mut self.rows[1], &mut self.transposer.ahead);
    }

    /// Adds up the moves of the tile that was listed last but one, in one of the two sums.
    fn add_up(&mut self, tile: Tile, sum: usize) {
        let sum = Sum { words: &mut self.sums[sum][..tile.len()], width: tile.width() };
        bytemuck::fill_zeroes(sum.words);
        T::add_rows(self.transposer.kernels, sum, &self.rows[0], &mut self.transposer.ahead);
    }

    fn finish(
        &mut self,
        view: View,
        layout: &PlaneLayout,
        target: &mut Target<T>,
        absorb: Absorb<T>,
    ) {
        let (block, tile, ref mut target) = *target;
        self.add_up(layout.tile(block, tile.inner), usize::from(tile.outer != tile.inner));
        absorb(Swept { block, tile, reached: self.joined(view, tile), target });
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
