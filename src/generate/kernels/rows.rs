//! What the kernels work on.

use super::prefetch::Prefetcher;
use crate::index::MOST_WORDS;
use crate::rules::RingSymmetry;

/// A set of a row's lanes.
pub(in crate::generate) type Lanes = [u64; MOST_WORDS];

/// 64 rows of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Square(pub [u64; 64]);

/// What a move does to the outer ring, as ranks.
#[derive(Clone, Copy, Debug)]
pub(in crate::generate) struct RowPair {
    pub before: u16,
    pub after: u16,
}

/// Many moves of one kind, from the rows of one tile into the rows of another.
#[derive(Clone, Copy)]
pub(in crate::generate) struct RowMoves<'a> {
    pub pairs: &'a [RowPair],
    /// The tile that the moves lead into, which is stored turned by `symmetry`.
    pub source: &'a [u64],
    pub symmetry: RingSymmetry,
    /// The row of `source` for each rank after a move.
    pub source_rows: &'a [u16],
    /// The inner rings with which the moves count.
    pub lanes: &'a Lanes,
}

impl RowMoves<'_> {
    /// Calls `add(row of the sum, row of the source)` for each move.
    #[inline(always)]
    pub(super) fn each<const W: usize>(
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
pub(super) const fn source_bit(symmetry: RingSymmetry, bit: usize) -> usize {
    symmetry.after(RingSymmetry::ALL[bit]).index()
}
