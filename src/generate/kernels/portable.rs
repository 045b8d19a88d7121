//! The kernels in plain Rust. They define what the vector forms must do.

use std::array::from_fn;

use bytemuck::cast;

use super::prefetch::Prefetcher;
use super::rows::{RowMoves, Scores, Square, source_bit};
use crate::rules::{RingSymmetry, each_bit};

/// Each byte of lanes, turned back by each symmetry.
pub(super) static TURNED_BYTES: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 * 8 {
        let (symmetry, byte, bit) = (i / 2048, i / 8 % 256, i % 8);
        table[symmetry][byte] |=
            (byte as u8 >> source_bit(RingSymmetry::ALL[symmetry], bit) & 1) << bit;
        i += 1;
    }
    table
};

/// For a step of 1, 2, 4 … 32, the lower half of each group of twice that many bits.
pub(super) const LOW_HALVES: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[inline(always)]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

pub(super) fn or_rows(
    sum: &mut [u64],
    width: usize,
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    with_width!(width, or_rows_of(sum, batch, ahead));
}

fn or_rows_of<const W: usize>(sum: &mut [u64], batch: &[RowMoves<u64>], ahead: &mut Prefetcher) {
    for moves in batch {
        if moves.symmetry == RingSymmetry::IDENTITY {
            moves.each::<W>(sum, ahead, |sum, row| {
                (0..W).for_each(|w| sum[w] |= row[w] & moves.lanes[w])
            });
        } else {
            let table = &TURNED_BYTES[moves.symmetry.index()];
            let turned = |word: u64| {
                u64::from_le_bytes(word.to_le_bytes().map(|byte| table[usize::from(byte)]))
            };
            moves.each::<W>(sum, ahead, |sum, row| {
                (0..W).for_each(|w| sum[w] |= turned(row[w]) & moves.lanes[w])
            });
        }
    }
}

/// Each stage swaps the two off-diagonal quarters of all sub-squares of one size.
pub(super) fn flip(squares: &mut [Square]) {
    fn swap_quarters<const STEP: usize>(rows: &mut [u64; 64]) {
        for group in rows.chunks_exact_mut(2 * STEP) {
            let (upper, lower) = group.split_at_mut(STEP);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differ = (*upper >> STEP ^ *lower) & LOW_HALVES[STEP.ilog2() as usize];
                *upper ^= differ << STEP;
                *lower ^= differ;
            }
        }
    }
    for Square(rows) in squares {
        swap_quarters::<32>(rows);
        swap_quarters::<16>(rows);
        swap_quarters::<8>(rows);
        swap_quarters::<4>(rows);
        swap_quarters::<2>(rows);
        swap_quarters::<1>(rows);
    }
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

pub(super) fn mark_above(scores: &[Scores], floor: u8, marks: &mut [u64]) {
    const GATHER_LOWEST_BITS: u64 = 0x0102_0408_1020_4080;
    for (scores, marks) in scores.iter().zip(marks) {
        let flags: [u64; 8] = cast(scores.0.map(|score| u8::from(score > floor)));
        *marks = cast(flags.map(|flags| (flags.wrapping_mul(GATHER_LOWEST_BITS) >> 56) as u8));
    }
}

/// A turn rotates each four lanes of a ring, and a mirroring first reverses all eight.
pub(super) fn max_rows(sum: &mut [Scores], width: usize, batch: &[RowMoves<Scores>]) {
    fn add<const W: usize>(sum: &mut [Scores], moves: &RowMoves<Scores>) {
        let (is_mirrored, turns) = (moves.symmetry.index() >= 4, moves.symmetry.index() as u32 % 4);
        let rotation = 8 * if is_mirrored { 3 - turns } else { turns };
        let wanted: [[u8; 64]; W] =
            from_fn(|w| from_fn(|lane| u8::MAX * (moves.lanes[w] >> lane & 1) as u8));
        moves.each::<W>(sum, |sum, row| {
            for ((sum, &word), wanted) in sum.iter_mut().zip(row).zip(&wanted) {
                let rings: [u64; 8] = cast(word);
                let fours: [u32; 16] =
                    cast(if is_mirrored { rings.map(u64::swap_bytes) } else { rings });
                let turned: [u8; 64] = cast(fours.map(|four| four.rotate_right(rotation)));
                sum.0 = from_fn(|lane| sum.0[lane].max(turned[lane] & wanted[lane]));
            }
        });
    }
    batch.iter().for_each(|moves| with_width!(width, add(sum, moves)));
}

pub(super) fn flip_scores(
    rows: &[&Scores; 64],
    places: &[usize; 64],
    out: &mut [Scores],
    merge: bool,
) {
    for (lane, &place) in places.iter().enumerate() {
        let Some(out) = out.get_mut(place) else { continue };
        let (kept, column) = (if merge { out.0 } else { [0; 64] }, rows.map(|row| row.0[lane]));
        out.0 = from_fn(|i| kept[i].max(column[i]));
    }
}
