//! The dense pass: which positions of a whole sector have a move into a given plane?
//!
//! [`BlockLinks`] finds the moves that leave the inner ring alone. A move on the inner ring is a
//! move on the outer ring of the mirror tile, so each tile is then merged with its mirror's
//! transpose. Each pair is finished and handed on while it is still in the cache.

use rayon::prelude::*;

use super::error::Result;
use super::kernels::{Kernels, Prefetcher, Transposer, Word};
use super::links::{Action, BlockLinks, Pass, Source, TILE_WORDS, TileMoves};
use super::plane::Plane;
use super::row_tables::{ROW_TABLES, View};
use super::solver::Solver;
use crate::index::{Counts, PlaneLayout, Tile, is_filed};
use crate::rules::Variant;

/// One tile's answer.
pub(super) struct Swept<'a, T> {
    pub block: usize,
    pub tile: Tile,
    /// The positions that have such a move. The receiver may overwrite them.
    pub reached: &'a mut [T],
    /// The same tile of the plane that is swept.
    pub target: &'a mut [T],
}

/// A tile and its mirror, or a tile that is its own mirror.
fn with_mirror(
    layout: &PlaneLayout,
    block: usize,
    tile: Tile,
) -> impl Iterator<Item = Tile> + Clone + use<> {
    std::iter::once(tile)
        .chain((tile.outer != tile.inner).then_some(layout.tile(block, tile.inner)))
}

/// One thread's buffers.
struct Sweeper<'a, T> {
    kernels: Kernels,
    variant: Variant,
    sums: [Vec<T>; 2],
    transposer: Transposer,
    /// For each tile of the block, in the order of work.
    moves: Vec<TileMoves<'a, T>>,
    ahead: Prefetcher,
}

impl<'a, T: Word> Sweeper<'a, T> {
    fn new(solver: &Solver<T>) -> Self {
        let (kernels, variant) = (solver.kernels, solver.rules.variant());
        let (sums, transposer) = (
            [vec![T::zeroed(); TILE_WORDS], vec![T::zeroed(); TILE_WORDS]],
            Transposer::new(kernels),
        );
        Self { kernels, variant, sums, transposer, moves: Vec::new(), ahead: Prefetcher::default() }
    }

    /// Lists the moves of a block's tiles, each with or without those within the middle ring.
    fn plan(&mut self, passes: &[Pass<'a, T>], block: usize, tiles: &[(Tile, bool)]) {
        self.moves.resize_with(self.moves.len().max(tiles.len()), TileMoves::new);
        self.moves.iter_mut().for_each(TileMoves::clear);
        for links in passes.iter().map(|&pass| BlockLinks::new(pass, self.variant, block)) {
            for (&(tile, with_middle_moves), moves) in tiles.iter().zip(&mut self.moves) {
                links.list(tile, with_middle_moves, moves);
            }
        }
        self.fetch_sources(0);
    }

    fn fetch_sources(&mut self, turn: usize) {
        self.moves
            .get(turn)
            .into_iter()
            .flat_map(|moves| &moves.reads)
            .for_each(|words| self.ahead.push(words));
    }

    /// Adds up the moves of the tile whose turn it is, in one of the two sums. Meanwhile it fetches
    /// the next tile's sources, and the memory that is `needed_next` in any case.
    fn gather<'b>(
        &mut self,
        turn: usize,
        tile: Tile,
        sum: usize,
        needed_next: impl Iterator<Item = &'b [T]>,
    ) {
        self.ahead.drain();
        needed_next.filter(|_| T::FETCHES_TILES).for_each(|words| self.ahead.push(words));
        self.fetch_sources(turn + 1);
        let sum = &mut self.sums[sum][..tile.len()];
        bytemuck::fill_zeroes(sum);
        T::add_rows(self.kernels, sum, tile.width(), &self.moves[turn].rows, &mut self.ahead);
    }
}

impl<T: Word> Solver<'_, T> {
    /// Answers some passes together for every tile of `target`, and lets `absorb` work the answers into
    /// it. If that reads another plane `alongside`, naming it gets it fetched in time. The passes must
    /// share a view.
    pub fn sweep(
        &self,
        passes: &[Pass<T>],
        target: &mut Plane<T>,
        alongside: Option<&Plane<T>>,
        absorb: impl Fn(Swept<T>) + Sync,
    ) -> Result<()> {
        self.check_cancelled()?;
        let (layout, view) = (target.layout, passes[0].action.view());
        let flight = passes.iter().find(|pass| pass.action == Action::Fly);
        let landings = flight.map(|&flight| self.landings(flight, layout.men)).transpose()?;
        let lifts = landings.as_ref().map(Source::Plane).map(|plane| Pass {
            action: Action::Lift,
            quiet: plane,
            mill: plane,
        });
        let passes: Vec<Pass<T>> = passes.iter().copied().chain(lifts).collect();
        target.blocks_mut().for_each_init(
            || Sweeper::new(self),
            |sweeper, (block, words)| {
                // Moves within the middle ring cost less in the tile with fewer, wider rows.
                let wide_tiles =
                    || layout.tiles(block).iter().filter(|tile| is_filed(tile.outer, tile.inner));
                let tiles: Vec<_> = wide_tiles()
                    .flat_map(|&tile| with_mirror(layout, block, tile).zip([true, false]))
                    .collect();
                sweeper.plan(&passes, block, &tiles);
                let mut turns = 0..;
                for &tile in wide_tiles() {
                    let pair = with_mirror(layout, block, tile);
                    for ((sum, tile), turn) in pair.clone().enumerate().zip(&mut turns) {
                        let absorbed_into = [
                            Some(&words[tile.words()]),
                            alongside.map(|plane| plane.tile(block, tile)),
                        ];
                        sweeper.gather(turn, tile, sum, absorbed_into.into_iter().flatten());
                    }
                    let Sweeper { transposer, sums, .. } = sweeper;
                    join_mirrors(transposer, view, tile, sums);
                    for (tile, sum) in pair.zip(sums) {
                        absorb(Swept {
                            block,
                            tile,
                            reached: &mut sum[..tile.len()],
                            target: &mut words[tile.words()],
                        });
                    }
                }
            },
        );
        Ok(())
    }

    /// The positions with these men that have a move of the passes.
    pub fn movers(&self, passes: &[Pass<T>], men: Counts) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.sweep(passes, &mut plane, None, |swept| swept.target.copy_from_slice(swept.reached))?;
        Ok(plane)
    }

    /// A flight from the outer ring to another is a lift and then a landing. These are the
    /// positions, with the man in the air, from which it can land on the middle or the inner ring.
    /// Their lanes stay in the opponent's order, like those of the sums that they are added to.
    fn landings(&self, flight: Pass<T>, men: Counts) -> Result<Plane<T>> {
        let mut plane = self.plane(Counts { mover: men.mover - 1, ..men })?;
        let layout = plane.layout;
        plane.blocks_mut().for_each_init(
            || Sweeper::new(self),
            |sweeper, (block, words)| {
                let order = |counts| ROW_TABLES.class(counts).order(View::Opponent);
                let tiles: Vec<_> = layout.tiles(block).iter().map(|&tile| (tile, true)).collect();
                sweeper.plan(&[Pass { action: Action::Place, ..flight }], block, &tiles);
                for (turn, &(tile, _)) in tiles.iter().enumerate() {
                    sweeper.gather(turn, tile, 0, std::iter::empty());
                    let mirror = &mut words[layout.tile(block, tile.inner).words()];
                    let orders = [tile.inner, tile.outer].map(order);
                    T::transpose(&mut sweeper.transposer, &sweeper.sums[0], orders, mirror, false);
                }
            },
        );
        Ok(plane)
    }
}

/// Gives a tile and its mirror each other's moves, and puts their lanes from `view`'s order into
/// the mover's. A tile that is its own mirror has only the first sum.
fn join_mirrors<T: Word>(
    transposer: &mut Transposer,
    view: View,
    tile: Tile,
    [sum, mirror_sum]: &mut [Vec<T>; 2],
) {
    let [outer, inner] = [tile.outer, tile.inner].map(|counts| ROW_TABLES.class(counts));
    let is_own_mirror = tile.outer == tile.inner;
    if is_own_mirror {
        mirror_sum[..tile.len()].copy_from_slice(&sum[..tile.len()]);
    }
    T::transpose(transposer, mirror_sum, [outer.order(view), inner.order(view)], sum, true);

    let orders_differ = view == View::Opponent && tile.inner == tile.inner.swapped();
    let (own_outer, own_inner) = (outer.order(View::Mover), inner.order(View::Mover));
    if !is_own_mirror || orders_differ {
        T::transpose(transposer, sum, [inner.order(view), own_outer], mirror_sum, false);
    }
    if orders_differ {
        T::transpose(transposer, mirror_sum, [own_outer, own_inner], sum, false);
    }
}
