//! The dense pass: which positions of a whole sector have a move into a given plane?
//!
//! A [`Pass`] lists the moves that leave the inner ring alone. A move on the inner ring is a move on the
//! outer ring of the mirror tile, so the mirror's sum is transposed and added to the leading tile's. That
//! tile is handed on while it is still in the cache, and its transpose then becomes the mirror.

use super::error::Result;
use super::kernels::{Kernels, Prefetcher, Transposer, Word};
use super::links::Action;
use super::pass::{Pass, Source, TileMoves};
use super::plane::Plane;
use super::row_tables::{ROW_TABLES, View};
use super::solver::Solver;
use super::tile_buffer::TileBuffer;
use crate::index::{Counts, Tile};
use crate::rules::Variant;

/// The answer for a [leading](Tile::leads) tile.
pub(super) struct Swept<'a, T> {
    pub block: usize,
    pub tile: Tile,
    /// The positions that have such a move. The receiver may overwrite them.
    pub reached: &'a mut [T],
    /// The same tile of the plane that is swept.
    pub target: &'a mut [T],
}

/// One thread's buffers.
struct Sweeper<'a, T> {
    kernels: Kernels,
    variant: Variant,
    sums: [TileBuffer<T>; 2],
    transposer: Transposer,
    /// For each tile of the block, in the order of work.
    moves: Vec<TileMoves<'a, T>>,
    /// For each of them, the prefetcher's mark for what it needs.
    marks: Vec<usize>,
    ahead: Prefetcher,
}

impl<'a, T: Word> Sweeper<'a, T> {
    fn new(solver: &Solver<T>) -> Self {
        Self {
            kernels: solver.kernels,
            variant: solver.rules.variant(),
            sums: [TileBuffer::new(), TileBuffer::new()],
            transposer: Transposer::new(solver.kernels),
            moves: (0..Counts::SLOTS).map(|_| TileMoves::new()).collect(),
            marks: Vec::new(),
            ahead: Prefetcher::default(),
        }
    }

    /// Lists the moves of some tiles of a block, whose sums may be joined with their mirrors'. Each tile
    /// will need its sources, and the memory that is `also_used`.
    fn plan<'b, I: IntoIterator<Item = &'b [T]>>(
        &mut self,
        passes: &[Pass<'a, T>],
        block: usize,
        tiles: impl Iterator<Item = Tile>,
        are_joined: bool,
        also_used: impl Fn(Tile) -> I,
    ) {
        let count =
            tiles.zip(&mut self.moves).map(|(tile, moves)| moves.start(tile, are_joined)).count();
        for pass in passes {
            pass.list(self.variant, block, &mut self.moves[..count]);
        }
        let ahead = &mut self.ahead;
        self.marks.clear();
        for TileMoves { tile, reads, .. } in &self.moves[..count] {
            reads.iter().for_each(|words| ahead.push(words));
            self.marks.push(ahead.mark());
            if T::FETCHES_TILES {
                also_used(*tile).into_iter().for_each(|words| ahead.push(words));
            }
        }
    }

    /// Adds up the moves of the tile whose turn it is, in one of the two sums.
    fn gather(&mut self, turn: usize, sum: usize) {
        let (TileMoves { tile, rows, .. }, ahead) = (&self.moves[turn], &mut self.ahead);
        ahead.catch_up(self.marks[turn]);
        let sum = &mut self.sums[sum][..tile.len()];
        bytemuck::fill_zeroes(sum);
        T::add_rows(self.kernels, sum, tile.width(), rows, ahead);
    }

    /// Adds the mirror's sum to the leading tile's, and puts the lanes from `view`'s order into the
    /// mover's. A tile that is its own mirror has only the first sum.
    fn join_mirrors(&mut self, view: View, tile: Tile) {
        let Self { transposer, sums: [sum, mirror_sum], .. } = self;
        let [outer, inner] = [tile.outer, tile.inner].map(|counts| ROW_TABLES.class(counts));
        let (rows, lanes) = (outer.order(view), inner.order(view));
        if tile.outer == tile.inner {
            mirror_sum[..tile.len()].copy_from_slice(&sum[..tile.len()]);
        }
        if view == View::Opponent && tile.inner == tile.inner.swapped() {
            T::transpose(transposer, sum, [lanes, rows], mirror_sum, true);
            T::transpose(transposer, mirror_sum, [rows, inner.order(View::Mover)], sum, false);
        } else {
            T::transpose(transposer, mirror_sum, [rows, lanes], sum, true);
        }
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
        let (layout, view) = (target.layout, passes[0].action.view());
        let flight = passes.iter().find(|pass| pass.action == Action::Fly);
        let landings = flight.map(|&flight| self.landings(flight, layout.men)).transpose()?;
        let lifts = landings.as_ref().map(Source::Plane).map(|plane| Pass {
            action: Action::Lift,
            quiet: plane,
            mill: plane,
        });
        let passes: Vec<Pass<T>> = passes.iter().copied().chain(lifts).collect();
        self.crew.share(
            target.blocks_mut().filter(|&(block, _)| is_wanted(block)),
            || Sweeper::new(self),
            |sweeper, (block, words)| {
                let mirror_of =
                    |tile: Tile| (tile.outer != tile.inner).then(|| layout.tile(block, tile.inner));
                let leading = layout.tiles(block).iter().copied().filter(|tile| tile.leads());
                let in_turn =
                    leading.clone().flat_map(|tile| [Some(tile), mirror_of(tile)]).flatten();
                sweeper.plan(&passes, block, in_turn, true, |tile| {
                    let beside =
                        alongside.filter(|_| tile.leads()).map(|plane| plane.tile(block, tile));
                    beside.into_iter().chain([&words[tile.words()]])
                });
                let mut turn = 0;
                for tile in leading {
                    sweeper.gather(turn, 0);
                    turn += 1;
                    if mirror_of(tile).is_some() {
                        sweeper.gather(turn, 1);
                        turn += 1;
                    }
                    sweeper.join_mirrors(view, tile);
                    let reached = &mut sweeper.sums[0][..tile.len()];
                    if absorb(Swept { block, tile, reached, target: &mut words[tile.words()] }) {
                        write_mirror(
                            &mut sweeper.transposer,
                            tile,
                            layout.tile(block, tile.inner),
                            words,
                        );
                    }
                }
            },
        );
        Ok(())
    }

    /// The positions with these men that have a move of the passes.
    pub fn movers(&self, passes: &[Pass<T>], men: Counts) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.sweep(passes, &mut plane, None, |Swept { reached, target, .. }| {
            target.copy_from_slice(reached);
            true
        })?;
        Ok(plane)
    }

    /// A flight from the outer ring to another is a lift and then a landing. These are the
    /// positions, with the man in the air, from which it can land on the middle or the inner ring.
    /// Their lanes stay in the opponent's order, like those of the sums that they are added to.
    fn landings(&self, flight: Pass<T>, men: Counts) -> Result<Plane<T>> {
        let mut plane = self.plane(Counts { mover: men.mover - 1, ..men })?;
        let (layout, landing) = (plane.layout, [Pass { action: Action::Place, ..flight }]);
        self.crew.share(
            plane.blocks_mut(),
            || Sweeper::new(self),
            |sweeper, (block, words)| {
                let order = |counts| ROW_TABLES.class(counts).order(View::Opponent);
                sweeper.plan(&landing, block, layout.tiles(block).iter().copied(), false, |_| []);
                for (turn, tile) in layout.tiles(block).iter().enumerate() {
                    sweeper.gather(turn, 0);
                    let mirror = &mut words[layout.tile(block, tile.inner).words()];
                    let orders = [tile.inner, tile.outer].map(order);
                    T::transpose(&mut sweeper.transposer, &sweeper.sums[0], orders, mirror, false);
                }
            },
        );
        Ok(plane)
    }
}

/// Writes a tile's transpose over its mirror among a block's words, unless it is its own.
pub(super) fn write_mirror<T: Word>(
    transposer: &mut Transposer,
    tile: Tile,
    mirror: Tile,
    words: &mut [T],
) {
    if let Ok([own, mirrored]) = words.get_disjoint_mut([tile.words(), mirror.words()]) {
        let orders =
            [tile.inner, tile.outer].map(|counts| ROW_TABLES.class(counts).order(View::Mover));
        T::transpose(transposer, own, orders, mirrored, false);
    }
}
