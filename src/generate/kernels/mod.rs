//! The innermost loops, each in a portable form and as vector code chosen at run time. All forms
//! give the same bits.

/// Calls `$function::<W>(…)` with `$width` as a constant, so that loops over a row unroll.
macro_rules! with_width {
    ($width:expr, $function:ident($($argument:expr),*)) => {
        match $width {
            1 => $function::<1>($($argument),*),
            2 => $function::<2>($($argument),*),
            3 => $function::<3>($($argument),*),
            5 => $function::<5>($($argument),*),
            7 => $function::<7>($($argument),*),
            8 => $function::<8>($($argument),*),
            9 => $function::<9>($($argument),*),
            10 => $function::<10>($($argument),*),
            other => unreachable!("no class of rings takes {other} words"),
        }
    };
}

/// Compiles plain code for the chosen instructions, along with all that it calls inline.
macro_rules! vectorised {
    ($kernels:expr, $work:expr) => {
        $kernels.run(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use vectorised;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod prefetch;
#[cfg(test)]
mod tests;
mod transpose;

pub(super) use prefetch::{Prefetcher, prefetch};
pub(super) use transpose::Transposer;

use crate::index::MOST_WORDS;
use crate::rules::Symmetry;

/// A set of a row's lanes.
pub(super) type Lanes = [u64; MOST_WORDS];

/// 64 rows of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
struct Square([u64; 64]);

/// What a move does to the outer ring, as ranks.
#[derive(Clone, Copy, Debug)]
pub(super) struct RowPair {
    pub before: u16,
    pub after: u16,
}

/// Many moves of one kind, from the rows of one tile into the rows of another.
#[derive(Clone, Copy)]
pub(super) struct RowMoves<'a> {
    pub pairs: &'a [RowPair],
    /// The tile that the moves lead into, which is stored turned by `symmetry`.
    pub source: &'a [u64],
    pub symmetry: Symmetry,
    /// The row of `source` for each rank after a move.
    pub source_rows: &'a [u16],
    /// The inner rings with which the moves count.
    pub lanes: &'a Lanes,
}

impl RowMoves<'_> {
    /// Calls `add(row of the sum, row of the source)` for each move.
    #[inline(always)]
    fn each<const W: usize>(
        &self,
        sum: &mut [u64],
        ahead: &mut Prefetcher,
        mut add: impl FnMut(&mut [u64; W], &[u64; W]),
    ) {
        let (sum, source) = (sum.as_chunks_mut().0, self.source.as_chunks().0);
        let (mut pairs, source_rows) = (self.pairs, self.source_rows);
        while !pairs.is_empty() {
            // One cache line a move is about as fast as memory delivers them.
            let (lines, count) = ahead.take(pairs.len());
            let (now, later) = pairs.split_at(count);
            for (i, pair) in now.iter().enumerate() {
                lines.fetch(i);
                let row = source_rows[usize::from(pair.after)];
                add(&mut sum[usize::from(pair.before)], &source[usize::from(row)]);
            }
            pairs = later;
        }
    }
}

/// The bit of a source byte that lands in `bit` when a row's lanes are turned back.
const fn source_bit(symmetry: Symmetry, bit: usize) -> usize {
    symmetry.after(Symmetry::ALL[bit]).index()
}

/// A choice of instructions. Only [`Kernels::available`] makes one, so the CPU supports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kernels(Instructions);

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
            // SAFETY: `available` saw the CPU report every feature that this module enables.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2 => unsafe { avx2::$function($($argument),*) },
            // SAFETY: as above.
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512 => unsafe { avx512::$function($($argument),*) },
        }
    };
}

impl Kernels {
    /// What this CPU can run, with the names that `MERELS_SIMD` takes, slowest first.
    fn available() -> Vec<(&'static str, Self)> {
        let choices = [
            ("portable", Instructions::Portable, true),
            #[cfg(target_arch = "x86_64")]
            ("avx2", Instructions::Avx2, avx2::is_supported()),
            #[cfg(target_arch = "x86_64")]
            ("avx512", Instructions::Avx512, avx512::is_supported()),
        ];
        choices
            .into_iter()
            .filter(|choice| choice.2)
            .map(|(name, instructions, _)| (name, Self(instructions)))
            .collect()
    }

    pub fn fastest() -> Self {
        Self::available().last().map_or(Self(Instructions::Portable), |&(_, kernels)| kernels)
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
        batch: &[RowMoves],
        ahead: &mut Prefetcher,
    ) {
        dispatch!(self, or_rows(sum, width, batch, ahead));
    }

    /// Copies the bytes whose bit in `marks` is set to the front of `out`, and returns how many.
    /// `out` needs room for all the bytes.
    pub fn select(self, bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
        dispatch!(self, select(bytes, marks, out))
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

    /// Transposes each square in place.
    fn flip(self, squares: &mut [Square]) {
        dispatch!(self, flip(squares));
    }
}
