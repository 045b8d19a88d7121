//! Choosing the instructions, and calling their form of each kernel.

use super::portable;
use super::prefetch::Prefetcher;
use super::rows::{LaneOrder, RowMoves, Scores, Stroke};
use super::transpose::{Squares, Transpose};
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};
use crate::index::MOST_WORDS;

/// A choice of instructions. Only [`Kernels::compiled`] makes one, so the CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kernels(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Calls the chosen instructions' form of a function. The arguments should be plain names, as they
/// end up inside `unsafe`.
macro_rules! dispatch {
    ($kernels:expr, $($call:tt)*) => {
        match $kernels.0 {
            Instructions::Portable => portable::$($call)*,
            // SAFETY: `compiled` saw the CPU report every feature that this module enables.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::$($call)* },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::$($call)* },
        }
    };
}

impl Kernels {
    /// All that are compiled, slowest first, with the names that `MERELS_SIMD` takes. Those that
    /// this CPU cannot run are `None`.
    pub fn compiled() -> impl Iterator<Item = (&'static str, Option<Self>)> {
        [
            ("portable", Some(Self(Instructions::Portable))),
            #[cfg(target_arch = "x86_64")]
            ("avx2", avx2::is_supported().then_some(Self(Instructions::Avx2))),
            #[cfg(target_arch = "x86_64")]
            ("avx512", avx512::is_supported().then_some(Self(Instructions::Avx512))),
        ]
        .into_iter()
    }

    pub fn fastest() -> Self {
        let available = Self::compiled().filter_map(|(_, kernels)| kernels);
        available.last().expect("any CPU runs the portable kernels")
    }

    /// The inside of [`vectorised!`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self, run(work))
    }

    /// Copies the bytes whose bit in `marks` is set to the front of `out`, and returns how many.
    /// `out` needs room for all the bytes.
    pub fn select(self, bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
        dispatch!(self, select(bytes, marks, out))
    }

    /// The inverse of [`select`](Self::select), with `filler` in the lanes that are not marked. It
    /// returns how many bytes it took, and may read 64 more.
    pub fn spread(self, bytes: &[u8], marks: &[u64], filler: u8, out: &mut [Scores]) -> usize {
        dispatch!(self, spread(bytes, marks, filler, out))
    }

    /// Writes each stroke's score over its lanes.
    pub fn paint(self, strokes: &[Stroke], tile: &mut [Scores]) {
        dispatch!(self, paint(strokes, tile));
    }

    /// Marks the lanes whose score is above `floor`.
    pub fn mark_above(self, scores: &[Scores], floor: u8, marks: &mut [u64]) {
        dispatch!(self, mark_above(scores, floor, marks));
    }

    /// The bits set in these lanes of a tile's rows.
    pub fn count(self, tile: &[u64], lanes: &[u64]) -> u64 {
        // Eight rows fill whole vectors, whatever their width.
        let mut wanted = [0; 8 * MOST_WORDS];
        let wanted = &mut wanted[..8 * lanes.len()];
        wanted.chunks_mut(lanes.len()).for_each(|row| row.copy_from_slice(lanes));
        vectorised!(self, {
            let mut counts = [0; 8 * MOST_WORDS];
            for rows in tile.chunks(wanted.len()) {
                for ((count, word), wanted) in counts.iter_mut().zip(rows).zip(&*wanted) {
                    *count += u64::from((word & wanted).count_ones());
                }
            }
            counts.iter().sum()
        })
    }
}

/// What a plane holds for 64 lanes: bits or scores. To *add* words is to keep the higher value in
/// each lane.
pub(crate) trait Word: bytemuck::Pod + Send + Sync {
    /// Whether the cache has room to fetch the next tile's sources during a tile's work.
    const FETCHES_TILES: bool;

    /// For each move, adds the row `source[after]` to `sum[before]`, with its symmetry undone and in
    /// the chosen lanes only. Meanwhile it fetches what `ahead` holds.
    fn add_rows(kernels: Kernels, sum: Sum<Self>, batch: &[RowMoves<Self>], ahead: &mut Prefetcher);

    fn transpose(kernels: Kernels, tile: Transpose<Self>);
}

/// A tile that rows are added to.
pub(crate) struct Sum<'a, T> {
    pub words: &'a mut [T],
    /// The words in each row.
    pub width: usize,
}

impl Word for u64 {
    const FETCHES_TILES: bool = true;

    fn add_rows(kernels: Kernels, sum: Sum<u64>, batch: &[RowMoves<u64>], ahead: &mut Prefetcher) {
        with_width!(sum.width, W => dispatch!(kernels, or_rows::<W>(sum.words, batch, ahead)));
    }

    fn transpose(kernels: Kernels, tile: Transpose<u64>) {
        dispatch!(kernels, transpose(tile));
    }
}

impl Word for Scores {
    const FETCHES_TILES: bool = false;

    fn add_rows(
        kernels: Kernels,
        sum: Sum<Self>,
        batch: &[RowMoves<Self>],
        ahead: &mut Prefetcher,
    ) {
        with_width!(sum.width, W => dispatch!(kernels, max_rows::<W>(sum.words, batch, ahead)));
    }

    fn transpose(kernels: Kernels, tile: Transpose<Self>) {
        vectorised!(kernels, tile.each_square(|square| dispatch!(kernels, flip_scores(square))));
    }
}

/// What one thread needs to transpose tiles.
pub(crate) struct Transposer {
    pub kernels: Kernels,
    /// What it fetches meanwhile.
    pub ahead: Prefetcher,
    squares: Squares,
}

impl Transposer {
    pub fn new(kernels: Kernels) -> Self {
        Self {
            kernels,
            ahead: Prefetcher::default(),
            squares: Box::new(bytemuck::Zeroable::zeroed()),
        }
    }

    /// Writes a tile's transpose over `out`. The tile's lanes are in the order `from`, and those of
    /// `out` in the order `to`.
    pub fn write<T: Word>(&mut self, tile: &[T], [from, to]: [&LaneOrder; 2], out: &mut [T]) {
        let Self { kernels, ahead, squares } = self;
        T::transpose(*kernels, Transpose { squares, ahead, tile, from, to, out, merge: false });
    }

    /// The same, but it adds the transpose to `out`.
    pub fn merge<T: Word>(&mut self, tile: &[T], [from, to]: [&LaneOrder; 2], out: &mut [T]) {
        let Self { kernels, ahead, squares } = self;
        T::transpose(*kernels, Transpose { squares, ahead, tile, from, to, out, merge: true });
    }
}
