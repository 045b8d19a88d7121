//! The two things that a plane can hold for 64 lanes: bits, or scores.

use super::rows::{LaneOrder, RowMoves, Scores, each_square};
use super::transpose::{Squares, Transpose};
use super::{Kernels, Prefetcher};

/// What one thread needs to transpose tiles.
pub(in crate::generate) struct Transposer {
    pub kernels: Kernels,

    squares: Squares,
}

impl Transposer {
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, squares: Squares::default() }
    }
}

/// A sweep adds up a position's moves by keeping the highest value that any of them leads to.
pub(in crate::generate) trait Word: bytemuck::Pod + Send + Sync {
    /// Whether the cache has room to fetch the next tile's sources during a tile's work.
    const FETCHES_TILES: bool;

    fn add_rows(
        kernels: Kernels,
        sum: &mut [Self],
        width: usize,
        batch: &[RowMoves<Self>],
        ahead: &mut Prefetcher,
    );

    /// Writes a tile's transpose over `out`, or adds it to that if told to `merge`. The tile's lanes
    /// are in the first order, and those of `out` in the second.
    fn transpose(
        transposer: &mut Transposer,
        tile: &[Self],
        orders: [&LaneOrder; 2],
        out: &mut [Self],
        merge: bool,
    );
}

impl Word for u64 {
    const FETCHES_TILES: bool = true;

    fn add_rows(
        kernels: Kernels,
        sum: &mut [Self],
        width: usize,
        batch: &[RowMoves<Self>],
        ahead: &mut Prefetcher,
    ) {
        kernels.or_rows(sum, width, batch, ahead);
    }

    fn transpose(
        transposer: &mut Transposer,
        tile: &[Self],
        [from, to]: [&LaneOrder; 2],
        out: &mut [Self],
        merge: bool,
    ) {
        let Transposer { kernels, squares } = transposer;
        kernels.transpose(Transpose { squares, tile, from, to, out, merge });
    }
}

impl Word for Scores {
    const FETCHES_TILES: bool = false;

    fn add_rows(
        kernels: Kernels,
        sum: &mut [Self],
        width: usize,
        batch: &[RowMoves<Self>],
        _: &mut Prefetcher,
    ) {
        kernels.max_rows(sum, width, batch);
    }

    fn transpose(
        transposer: &mut Transposer,
        tile: &[Self],
        orders: [&LaneOrder; 2],
        out: &mut [Self],
        merge: bool,
    ) {
        each_square(tile, orders, |rows, places| {
            transposer.kernels.flip_scores(rows, places, out, merge);
        });
    }
}
