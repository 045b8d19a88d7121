//! What the kernels work on.

use super::prefetch::{Prefetcher, prefetch};
use crate::index::MOST_WORDS;
use crate::rules::RingSymmetry;

/// A set of a row's lanes.
pub(in crate::generate) type Lanes = [u64; MOST_WORDS];

/// A byte for each of 64 lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(in crate::generate) struct Scores(pub [u8; 64]);

/// For each word of a row, the ranks of the rings in its lanes.
pub(in crate::generate) struct LaneOrder(pub(super) Vec<[u16; 64]>);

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

    pub fn ranks(&self) -> &[u16] {
        self.0.as_flattened()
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
        let (source_rows, (eights, rest)) = (self.source_rows, self.pairs.as_chunks::<8>());
        let rows = |pair: RowPair| {
            (usize::from(pair.before), usize::from(source_rows[usize::from(pair.after)]))
        };
        for pairs in eights {
            ahead.step();
            each_below!(8, i => {
                let (before, after) = rows(pairs[i]);
                add(&mut sum[before], &source[after]);
            });
        }
        ahead.step();
        for &pair in rest {
            let (before, after) = rows(pair);
            add(&mut sum[before], &source[after]);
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

/// Calls `flip(rows, places)` for each square of 64 by 64 scores in a tile, with the words of its
/// transpose that its lanes go to. The tile's lanes are in the first order, and the transpose's in the
/// second.
#[inline(always)]
pub(super) fn each_square(
    tile: &[Scores],
    [from, to]: [&LaneOrder; 2],
    mut flip: impl FnMut(&[&Scores; 64], &[usize; 64]),
) {
    const BLANK: &Scores = &Scores([0; 64]);
    let (mut square, mut places) = ([BLANK; 64], [0; 64]);
    for (column, rows) in to.0.iter().enumerate() {
        for (word, lanes) in from.0.iter().enumerate() {
            for (line, &row) in square.iter_mut().zip(rows) {
                *line = tile.get(usize::from(row) * from.width() + word).unwrap_or(BLANK);
            }
            for (place, &row) in places.iter_mut().zip(lanes) {
                *place = usize::from(row) * to.width() + column;
            }
            flip(&square, &places);
        }
    }
}

/// For each symmetry, which eighth of a word each eighth comes from when its lanes are turned back.
pub(super) static TURNS: [[u8; 8]; 8] = {
    let mut turns = [[0; 8]; 8];
    let mut i = 0;
    while i < 64 {
        turns[i / 8][i % 8] =
            RingSymmetry::ALL[i / 8].after(RingSymmetry::ALL[i % 8]).index() as u8;
        i += 1;
    }
    turns
};
