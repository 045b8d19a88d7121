//! What the kernels work on.

use super::prefetch::{Prefetcher, prefetch};
use crate::index::MOST_WORDS;
use crate::rules::RingSymmetry;

/// A set of a row's lanes.
pub(crate) type Lanes = [u64; MOST_WORDS];
pub(crate) const ALL_LANES: Lanes = [u64::MAX; MOST_WORDS];

/// A byte for each of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Scores(pub [u8; 64]);

/// A score for some lanes of one word of a tile.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(crate) struct Stroke {
    pub lanes: u64,
    pub word: u16,
    pub score: u8,
}

/// For each word of a row, the ranks of the rings in its lanes.
pub(crate) struct LaneOrder(pub(super) Vec<[u16; 64]>);

impl LaneOrder {
    /// Lanes past the last get a rank that no tile has a row for.
    pub fn new(ranks: impl IntoIterator<Item = u16>) -> Self {
        let mut ranks: Vec<u16> = ranks.into_iter().collect();
        ranks.resize(ranks.len().next_multiple_of(64), u16::MAX);
        Self(ranks.as_chunks().0.to_vec())
    }

    /// The words in a row.
    pub fn width(&self) -> usize {
        self.0.len()
    }
}

/// What a move does to the outer ring, as ranks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RowPair {
    pub before: u16,
    pub after: u16,
}

/// Many moves of one kind, from the rows of one tile into the rows of another.
#[derive(Clone, Copy)]
pub(crate) struct RowMoves<'a, T> {
    pub pairs: &'a [RowPair],
    /// The tile that the moves lead into, which is stored as its image under `symmetry`.
    pub source: &'a [T],
    pub symmetry: RingSymmetry,
    /// The row of `source` for each rank after a move.
    pub source_rows: &'a [u16],
    /// The inner rings with which the moves count.
    pub lanes: &'a Lanes,
}

impl RowMoves<'_, u64> {
    /// Calls `add(row of the sum, row of the source)` for each move.
    #[inline(always)]
    pub(super) fn each<const W: usize>(
        &self,
        sum: &mut [u64],
        ahead: &mut Prefetcher,
        mut add: impl FnMut(&mut [u64; W], &[u64; W]),
    ) {
        let sum = sum.as_chunks_mut().0;
        let source = self.source.as_chunks().0;
        let source_rows = self.source_rows;
        let (eights, rest) = self.pairs.as_chunks::<8>();
        let rows = |pair: RowPair| {
            (usize::from(pair.before), usize::from(source_rows[usize::from(pair.after)]))
        };
        for pairs in eights {
            ahead.advance();
            each_below!(8, i => {
                let (before, after) = rows(pairs[i]);
                add(&mut sum[before], &source[after]);
            });
        }
        ahead.advance();
        for &pair in rest {
            let (before, after) = rows(pair);
            add(&mut sum[before], &source[after]);
        }
    }
}

impl RowMoves<'_, Scores> {
    /// The same for scores. Their sources outgrow the second cache, so this also fetches the next rows.
    #[inline(always)]
    pub(super) fn each<const W: usize>(
        &self,
        sum: &mut [Scores],
        ahead: &mut Prefetcher,
        mut add: impl FnMut(&mut [Scores; W], &[Scores; W]),
    ) {
        const LINES_AHEAD: usize = 40;
        let sum = sum.as_chunks_mut().0;
        let source = self.source.as_chunks().0;
        let row = |pair: &RowPair| -> &[Scores; W] {
            &source[usize::from(self.source_rows[usize::from(pair.after)])]
        };
        let fetch = |pair| row(pair).iter().for_each(|line| prefetch(line));
        let mut later = self.pairs.iter();
        later.by_ref().take(LINES_AHEAD / W).for_each(fetch);
        for pair in self.pairs {
            later.next().into_iter().for_each(fetch);
            if W >= 5 {
                ahead.advance();
            }
            add(&mut sum[usize::from(pair.before)], row(pair));
        }
    }
}

/// For each symmetry, which eighth of a word each eighth comes from when the symmetry is undone.
pub(super) static SHUFFLES: [[u8; 8]; 8] = {
    let mut shuffles = [[0; 8]; 8];
    let mut i = 0;
    while i < 64 {
        shuffles[i / 8][i % 8] =
            RingSymmetry::ALL[i / 8].after(RingSymmetry::ALL[i % 8]).index() as u8;
        i += 1;
    }
    shuffles
};

/// A full byte for each bit that is set.
#[inline(always)]
pub(super) fn bytes_of(bits: u8) -> u64 {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let own_bits = (u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201;
    ((own_bits + 0x7f * EACH_BYTE) >> 7 & EACH_BYTE) * 0xff
}
