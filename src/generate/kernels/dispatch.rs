//! Choosing the instructions, and calling their form of each kernel.

use super::portable;
use super::prefetch::Prefetcher;
use super::rows::{RowMoves, Scores};
use super::transpose::Transpose;
#[cfg(target_arch = "x86_64")]
use super::{avx2, avx512};

/// A choice of instructions. Only [`Kernels::compiled`] makes one, so the CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::generate) struct Kernels(Instructions);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

/// Calls the chosen instructions' form of a function.
macro_rules! dispatch {
    ($kernels:expr, $function:ident($($argument:expr),*)) => {
        match $kernels.0 {
            Instructions::Portable => portable::$function($($argument),*),
            // SAFETY: `compiled` saw the CPU report every feature that this module enables.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::$function($($argument),*) },
        }
    };
}

impl Kernels {
    pub const PORTABLE: Self = Self(Instructions::Portable);

    /// All that are compiled, slowest first, with the names that `MERELS_SIMD` takes. Those that
    /// this CPU cannot run are `None`.
    pub(super) fn compiled() -> impl Iterator<Item = (&'static str, Option<Self>)> {
        [
            ("portable", Some(Self::PORTABLE)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", avx2::is_supported().then_some(Self(Instructions::Avx2))),
            #[cfg(target_arch = "x86_64")]
            ("avx512", avx512::is_supported().then_some(Self(Instructions::Avx512))),
        ]
        .into_iter()
    }

    fn available() -> Vec<(&'static str, Self)> {
        Self::compiled().filter_map(|(name, kernels)| Some((name, kernels?))).collect()
    }

    pub fn fastest() -> Self {
        Self::available().last().map_or(Self::PORTABLE, |&(_, kernels)| kernels)
    }

    /// The kernels of this name, or else the names that this CPU can run.
    pub fn named(name: &str) -> Result<Self, String> {
        let available = Self::available();
        match available.iter().find(|choice| choice.0.eq_ignore_ascii_case(name)) {
            Some(&(_, kernels)) => Ok(kernels),
            None => Err(available.iter().map(|choice| choice.0).collect::<Vec<_>>().join(", ")),
        }
    }

    /// The inside of [`vectorised!`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        dispatch!(self, run(work))
    }

    /// For each move, `sum[before] |= source[after]`, turned back and in the chosen lanes only.
    /// Meanwhile it fetches what `ahead` holds.
    pub fn or_rows(
        self,
        sum: &mut [u64],
        width: usize,
        batch: &[RowMoves<u64>],
        ahead: &mut Prefetcher,
    ) {
        dispatch!(self, or_rows(sum, width, batch, ahead));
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

    /// Marks the lanes whose score is above `floor`.
    pub fn mark_above(self, scores: &[Scores], floor: u8, marks: &mut [u64]) {
        dispatch!(self, mark_above(scores, floor, marks));
    }

    /// Like [`or_rows`](Self::or_rows), but each lane keeps the higher score.
    pub fn max_rows(self, sum: &mut [Scores], width: usize, batch: &[RowMoves<Scores>]) {
        dispatch!(self, max_rows(sum, width, batch));
    }

    /// Writes lane `j` of 64 rows as the word `out[places[j]]`, if there is one, or merges it with that.
    pub(super) fn flip_scores(
        self,
        rows: &[&Scores; 64],
        places: &[usize; 64],
        out: &mut [Scores],
        merge: bool,
    ) {
        dispatch!(self, flip_scores(rows, places, out, merge));
    }

    /// The bits set in these lanes of a tile's rows.
    pub fn count(self, tile: &[u64], lanes: &[u64]) -> u64 {
        #[inline(always)]
        fn count<const W: usize>(tile: &[u64], lanes: &[u64]) -> u64 {
            let mut counts = [0; W];
            for row in tile.as_chunks::<W>().0 {
                (0..W).for_each(|w| counts[w] += u64::from((row[w] & lanes[w]).count_ones()));
            }
            counts.iter().sum()
        }
        vectorised!(self, with_width!(lanes.len(), count(tile, lanes)))
    }

    pub(super) fn transpose(self, tile: Transpose) {
        dispatch!(self, transpose(tile));
    }
}
