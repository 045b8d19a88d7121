//! The kernels in plain Rust. They define what the vector forms must do.

use std::array::from_fn;

use bytemuck::{cast, cast_ref};

use super::prefetch::Prefetcher;
use super::rows::{RowMoves, SHUFFLES, Scores, Stroke, bytes_of};
use super::transpose::{ScoreSquare, Transpose, flip, flip_cells};
use crate::rules::each_bit;

#[inline(always)]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// A rotation of the board rotates each half of a word, and a mirroring first reverses its bytes. Any
/// vector unit can do both.
pub(super) fn or_rows<const W: usize>(
    sum: &mut [u64],
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    #[inline(never)]
    fn add<const W: usize, const IS_MIRRORED: bool>(
        sum: &mut [u64],
        moves: &RowMoves<u64>,
        ahead: &mut Prefetcher,
        quarters: usize,
    ) {
        let bits = 8 * (quarters % 4);
        let low = u64::from(u32::MAX >> bits) * 0x1_0000_0001;
        let [down, up] = [low, !low].map(|moved| from_fn::<_, W, _>(|w| moves.lanes[w] & moved));
        moves.each::<W>(
            sum,
            ahead,
            #[inline(always)]
            |sum, &row| {
                let mut added = *sum;
                for w in 0..W {
                    let word = if IS_MIRRORED { row[w].swap_bytes() } else { row[w] };
                    added[w] |= word >> bits & down[w] | word << (32 - bits) & up[w];
                }
                *sum = added;
            },
        );
    }
    for moves in batch {
        match moves.symmetry.index() {
            rotation @ ..4 => add::<W, false>(sum, moves, ahead, rotation),
            mirroring => add::<W, true>(sum, moves, ahead, 7 - mirroring),
        }
    }
}

pub(super) fn transpose(mut tile: Transpose<u64>) {
    let cross = |[[a, b], [c, d]]: [[u64; 2]; 2]| [[a, c], [b, d]];
    tile.deal(cross);
    tile.collect(|square| flip(square, flip_cells::<8>), cross);
}

pub(super) fn select(bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
    let mut len = 0;
    for (bytes, &marks) in bytes.iter().zip(marks) {
        for bit in each_bit(marks) {
            out[len] = bytes[bit];
            len += 1;
        }
    }
    len
}

pub(super) fn spread(bytes: &[u8], marks: &[u64], filler: u8, out: &mut [Scores]) -> usize {
    let mut taken = 0;
    for (out, &marks) in out.iter_mut().zip(marks) {
        out.0.fill(filler);
        each_bit(marks).zip(&bytes[taken..]).for_each(|(lane, &byte)| out.0[lane] = byte);
        taken += marks.count_ones() as usize;
    }
    taken
}

pub(super) fn paint(strokes: &[Stroke], tile: &mut [Scores]) {
    for &Stroke { lanes, word, score } in strokes {
        let word = &mut tile[usize::from(word)];
        each_bit(lanes).for_each(|lane| word.0[lane] = score);
    }
}

// On its own, `tools/check-release arm` can find it.
#[inline(never)]
pub(super) fn mark_above(scores: &[Scores], floor: u8, marks: &mut [u64]) {
    const GATHER_LOWEST_BITS: u64 = 0x0102_0408_1020_4080;
    for (scores, marks) in scores.iter().zip(marks) {
        let flags: [u64; 8] = cast(scores.0.map(|score| u8::from(score > floor)));
        *marks = cast(flags.map(|flags| (flags.wrapping_mul(GATHER_LOWEST_BITS) >> 56) as u8));
    }
}

pub(super) fn max_rows<const W: usize>(
    sum: &mut [Scores],
    batch: &[RowMoves<Scores>],
    ahead: &mut Prefetcher,
) {
    for moves in batch {
        let sources = SHUFFLES[moves.symmetry.index()].map(|eighth| usize::from(eighth) % 8);
        let wanted: [[u8; 64]; W] = from_fn(|w| cast(moves.lanes[w].to_le_bytes().map(bytes_of)));
        moves.each::<W>(sum, ahead, |sum, row| {
            for ((sum, word), wanted) in sum.iter_mut().zip(row).zip(&wanted) {
                let shuffled: [u8; 64] =
                    cast(sources.map(|eighth| cast_ref::<_, [u64; 8]>(word)[eighth]));
                sum.0 = from_fn(|lane| sum.0[lane].max(shuffled[lane] & wanted[lane]));
            }
        });
    }
}

/// Riffling the two halves of 64 by 64 bytes six times transposes them.
pub(super) fn flip_scores(square: &ScoreSquare) {
    let mut rows: [[u8; 64]; 64] = from_fn(|row| square.rows[row].0);
    let mut riffled = [[0; 64]; 64];
    for _ in 0..3 {
        riffle(rows.as_flattened(), riffled.as_flattened_mut());
        riffle(riffled.as_flattened(), rows.as_flattened_mut());
    }
    for (place, row) in square.places.iter().zip(rows) {
        let Scores(held) = place.get();
        place.set(Scores(if square.merge { from_fn(|i| held[i].max(row[i])) } else { row }));
    }
}

#[inline(always)]
fn riffle(bytes: &[u8], out: &mut [u8]) {
    let (upper, lower) = bytes.split_at(bytes.len() / 2);
    for ((pair, &upper), &lower) in out.as_chunks_mut().0.iter_mut().zip(upper).zip(lower) {
        *pair = [upper, lower];
    }
}
