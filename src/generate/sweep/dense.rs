//! The sweep: which positions of a whole sector have a move into a given plane?
//!
//! A [`Pass`] lists the moves that leave the inner ring alone. A move on the inner ring is a move on the
//! outer ring of the mirror tile, so the mirror's sum is transposed and added to the leading tile's. That
//! tile is handed on while it is still in the cache, and its transpose then becomes the mirror.

use super::links::Action;
use super::pass::{Pass, Source, TileMoves};
use crate::generate::error::Result;
use crate::generate::kernels::{Prefetcher, Sum, Transposer, Word, vectorised};
use crate::generate::planes::{Buffer, Plane, ROW_TABLES, Solver, TILE_WORDS, View};
use crate::index::{Counts, Tile};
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

/// One thread's buffers.
struct Sweeper<'a, T> {
    variant: Variant,
    /// For a leading tile, and for its mirror.
    sums: [Buffer<T>; 2],
    transposer: Transposer,
    /// For each tile of the block, in the order of work.
    moves: Vec<TileMoves<'a, T>>,
    /// For each of them, the prefetcher's mark for what it needs.
    marks: Vec<usize>,
    /// How many of them have been added up.
    done: usize,
    ahead: Prefetcher,
}

impl<'a, T: Word> Sweeper<'a, T> {
    fn new(solver: &Solver<T>) -> Self {
        Self {
            variant: solver.rules.variant(),
            sums: [Buffer::new(TILE_WORDS), Buffer::new(TILE_WORDS)],
            transposer: Transposer::new(solver.kernels),
            moves: (0..Counts::SLOTS).map(|_| TileMoves::new()).collect(),
            marks: Vec::new(),
            done: 0,
            ahead: Prefetcher::default(),
        }
    }

    /// Lists the moves of some tiles of a block, whose sums may be joined with their mirrors'. Each tile
    /// will need its sources, and the memory that is `also_used`.
    fn start<'b, I: IntoIterator<Item = &'b [T]>>(
        &mut self,
        passes: &[Pass<'a, T>],
        block: usize,
        tiles: impl Iterator<Item = Tile>,
        are_joined: bool,
        also_used: impl Fn(Tile) -> I,
    ) {
        let mut count = 0;
        for tile in tiles {
            self.moves[count].start(tile, are_joined);
            count += 1;
        }
        for pass in passes {
            pass.list(self.variant, block, &mut self.moves[..count]);
        }
        self.done = 0;
        self.marks.clear();
        for TileMoves { tile, reads, .. } in &self.moves[..count] {
            reads.iter().for_each(|words| self.ahead.push(words));
            self.marks.push(self.ahead.mark());
            if T::FETCHES_TILES {
                also_used(*tile).into_iter().for_each(|words| self.ahead.push(words));
            }
        }
    }

    /// Adds up the moves of the next tile, in one of the two sums.
    fn add_up_next(&mut self, sum: usize) {
        let TileMoves { tile, rows, .. } = &self.moves[self.done];
        self.ahead.catch_up(self.marks[self.done]);
        let sum = Sum { words: &mut self.sums[sum][..tile.len()], width: tile.width() };
        bytemuck::fill_zeroes(sum.words);
        T::add_rows(self.transposer.kernels, sum, rows, &mut self.ahead);
        self.done += 1;
    }

    /// All the moves of the next leading tile: its own and its mirror's. The sums have their lanes in
    /// `view`'s order, and the result in the mover's.
    fn add_up_pair(&mut self, view: View, tile: Tile) -> &mut [T] {
        debug_assert!(tile.leads() && self.moves[self.done].tile.outer == tile.outer);
        self.add_up_next(0);
        if tile.outer != tile.inner {
            self.add_up_next(1);
        }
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

impl<T: Word> Solver<'_, T> {
    /// Answers some passes together for every leading tile of `target`. `absorb` works the answer into
    /// the tile, and says whether that changed. If it reads another plane `alongside`, naming that
    /// gets it fetched in time. The passes must share a view.
    pub fn sweep(
        &self,
        passes: &[Pass<T>],
        target: &mut Plane<T>,
        alongside: Option<&Plane<T>>,
        absorb: impl Fn(Swept<T>) -> bool + Sync,
    ) -> Result<()> {
        self.sweep_blocks(&|_| true, passes, target, alongside, &absorb)
    }

    /// The same for only some blocks. One copy of this serves all callers.
    pub fn sweep_blocks(
        &self,
        is_wanted: &dyn Fn(usize) -> bool,
        passes: &[Pass<T>],
        target: &mut Plane<T>,
        alongside: Option<&Plane<T>>,
        absorb: &(dyn Fn(Swept<T>) -> bool + Sync),
    ) -> Result<()> {
        self.check_cancelled()?;
        let layout = target.layout;
        let view = passes[0].action.view();
        debug_assert!(passes.iter().all(|pass| pass.action.view() == view));
        let landings;
        let mut passes = passes.to_vec();
        if let Some(&flight) = passes.iter().find(|pass| pass.action == Action::Fly) {
            landings = self.landings(flight, layout.men)?;
            let in_the_air = Source::Plane(&landings);
            passes.push(Pass { action: Action::Lift, quiet: in_the_air, mill: in_the_air });
        }
        let blocks = target.blocks_mut().filter(|&(block, _)| is_wanted(block));
        let new_sweeper = || Sweeper::new(self);
        self.map_with(blocks, new_sweeper, |sweeper, (block, mut words)| {
            let leading = || layout.tiles(block).iter().copied().filter(|tile| tile.leads());
            let mirror_of = |tile: Tile| layout.tile(block, tile.inner);
            let in_pairs = leading().flat_map(|tile| {
                std::iter::once(tile).chain((tile.outer != tile.inner).then(|| mirror_of(tile)))
            });
            sweeper.start(&passes, block, in_pairs, true, |tile| {
                let beside =
                    alongside.filter(|_| tile.leads()).map(|plane| plane.tile(block, tile));
                beside.into_iter().chain(words.holds(tile).then(|| words.tile(tile)))
            });
            for tile in leading() {
                let reached = sweeper.add_up_pair(view, tile);
                if absorb(Swept { block, tile, reached, target: words.tile_mut(tile) }) {
                    words.write_mirror(&mut sweeper.transposer, tile, mirror_of(tile));
                }
            }
        });
        Ok(())
    }

    /// The positions with these men that have a move of the passes.
    pub fn movers(&self, passes: &[Pass<T>], men: Counts) -> Result<Plane<T>> {
        self.map_movers(passes, men, |reached| reached)
    }

    /// The same, with each word changed on its way into the plane.
    pub fn map_movers(
        &self,
        passes: &[Pass<T>],
        men: Counts,
        change: impl Fn(T) -> T + Sync,
    ) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.sweep(passes, &mut plane, None, |Swept { reached, target, .. }| {
            vectorised!(self.kernels, {
                for (word, reached) in target.iter_mut().zip(reached) {
                    *word = change(*reached);
                }
            });
            true
        })?;
        Ok(plane)
    }

    /// A flight from the outer ring to another is a lift and then a landing. These are the
    /// positions, with the man in the air, from which it can land on the middle or the inner ring.
    /// Their lanes stay in the opponent's order, like those of the sums that they are added to.
    fn landings(&self, flight: Pass<T>, men: Counts) -> Result<Plane<T>> {
        let mut plane = self.whole_plane(Counts { mover: men.mover - 1, ..men })?;
        let layout = plane.layout;
        let landing = [Pass { action: Action::Place, ..flight }];
        let order = |counts| ROW_TABLES.class(counts).order(View::Opponent);
        let new_sweeper = || Sweeper::new(self);
        self.map_with(plane.blocks_mut(), new_sweeper, |sweeper, (block, mut words)| {
            sweeper.start(&landing, block, layout.tiles(block).iter().copied(), false, |_| []);
            for tile in layout.tiles(block) {
                sweeper.add_up_next(0);
                let mirror = words.tile_mut(layout.tile(block, tile.inner));
                let orders = [order(tile.inner), order(tile.outer)];
                sweeper.transposer.write(&sweeper.sums[0], orders, mirror);
            }
        });
        Ok(plane)
    }
}
