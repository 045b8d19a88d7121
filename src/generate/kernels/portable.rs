//! The kernels in plain Rust. They define what the vector forms must do.

use super::prefetch::Prefetcher;
use super::rows::{RowMoves, Square, source_bit};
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

pub(super) fn or_rows(sum: &mut [u64], width: usize, batch: &[RowMoves], ahead: &mut Prefetcher) {
    with_width!(width, or_rows_of(sum, batch, ahead));
}

fn or_rows_of<const W: usize>(sum: &mut [u64], batch: &[RowMoves], ahead: &mut Prefetcher) {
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
