//! What the kernels work on.

use super::prefetch::{Prefetcher, prefetch};
use crate::index::MOST_WORDS;
use crate::rules::RingSymmetry;

/// A set of a row's lanes.
pub(in crate::generate) type Lanes = [u64; MOST_WORDS];

/// 64 rows of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Square(pub [u64; 64]);

/// A byte for each of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(in crate::generate) struct Scores(pub [u8; 64]);

/// Which ring of a class is in which lane.
pub(in crate::generate) struct LaneOrder {
    /// By rank, the ring's first lane.
    pub lanes: Vec<u16>,
    /// By lane, the ring's rank.
    pub ranks: Vec<u16>,
}

impl LaneOrder {
    /// The words in a row.
    pub fn width(&self) -> usize {
        self.ranks.len().div_ceil(64)
    }
}

/// What a move does to the outer ring, as ranks.
#[derive(Clone, Copy, Debug)]
pub(in crate::generate) struct RowPair {
    pub before: u16,
    pub after: u16,
}

/// Many moves of one kind, from the rows of one tile into the rows of another.
#[derive(Clone, Copy)]
pub(in crate::generate) struct RowMoves<'a, T> {
    pub pairs: &'a [RowPair],
    /// The tile that the moves lead into, which is stored turned by `symmetry`.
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

impl RowMoves<'_, Scores> {
    /// The same for scores. Their tiles are too large to fetch ahead, so this fetches rows.
    #[inline(always)]
    pub(super) fn each<const W: usize>(
        &self,
        sum: &mut [Scores],
        mut add: impl FnMut(&mut [Scores; W], &[Scores; W]),
    ) {
        const LINES_AHEAD: usize = 40;
        let (sum, source) = (sum.as_chunks_mut().0, self.source.as_chunks().0);
        let row = |pair: &RowPair| -> &[Scores; W] {
            &source[usize::from(self.source_rows[usize::from(pair.after)])]
        };
        let fetch = |pair| row(pair).iter().for_each(|line| prefetch(line));
        let mut ahead = self.pairs.iter();
        ahead.by_ref().take(LINES_AHEAD / W).for_each(fetch);
        for pair in self.pairs {
            ahead.next().into_iter().for_each(fetch);
            add(&mut sum[usize::from(pair.before)], row(pair));
        }
    }
}

/// Calls `flip(rows, places)` for each square of 64 by 64 scores in a tile, with the words of its transpose that
/// its lanes go to. The tile's row `rows[i]` is to become lane `i`, and its lane `j` row `lanes[j]`.
#[inline(always)]
pub(super) fn each_square(
    tile: &[Scores],
    width: usize,
    rows: &[u16],
    lanes: &[u16],
    mut flip: impl FnMut(&[&Scores; 64], &[usize; 64]),
) {
    let out_width = rows.len().div_ceil(64);
    let (mut square, mut places) = ([&Scores([0; 64]); 64], [0; 64]);
    for (column, rows) in rows.chunks(64).enumerate() {
        square[rows.len()..].fill(&Scores([0; 64]));
        for (word, lanes) in lanes.chunks(64).enumerate() {
            square
                .iter_mut()
                .zip(rows)
                .for_each(|(line, &row)| *line = &tile[usize::from(row) * width + word]);
            places
                .iter_mut()
                .zip(lanes)
                .for_each(|(place, &row)| *place = usize::from(row) * out_width + column);
            places[lanes.len()..].fill(usize::MAX);
            flip(&square, &places);
        }
    }
}

/// For each symmetry, the shuffle that turns a word of scores back, within groups of 16 bytes.
#[cfg(target_arch = "x86_64")]
pub(super) static TURNED_SCORES: [Scores; 8] = {
    let mut table = [Scores([0; 64]); 8];
    let mut i = 0;
    while i < 8 * 64 {
        table[i / 64].0[i % 64] = ((i & 8) + source_bit(RingSymmetry::ALL[i / 64], i % 8)) as u8;
        i += 1;
    }
    table
};

/// The bit of a source byte that lands in `bit` when a row's lanes are turned back.
pub(super) const fn source_bit(symmetry: RingSymmetry, bit: usize) -> usize {
    symmetry.after(RingSymmetry::ALL[bit]).index()
}
