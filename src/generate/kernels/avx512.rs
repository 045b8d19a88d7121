//! The kernels for CPUs with AVX-512, and its instructions that permute and compress bytes.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::avx2;
use super::prefetch::Prefetcher;
use super::rows::{RowMoves, SHUFFLES, Scores, Stroke};
use super::transpose::{ScoreSquare, Square, Transpose};

pub(super) fn is_supported() -> bool {
    avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi1,bmi2,popcnt")]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl")]
pub(super) fn or_rows<const W: usize>(
    sum: &mut [u64],
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    for moves in batch {
        let shuffle = _mm512_broadcast_i32x4(avx2::shuffle_for(moves.symmetry));
        let lanes = *moves.lanes;
        let eight = |words: [u64; 8]| cast(_mm512_shuffle_epi8(cast(words), shuffle));
        moves.each::<W>(sum, ahead, |sum, row| {
            let at = avx2::add_words((sum, row, &lanes), 0, eight);
            avx2::or_words((sum, row, &lanes), at, _mm512_castsi512_si256(shuffle));
        });
    }
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi")]
pub(super) fn transpose(mut tile: Transpose<u64>) {
    match tile.from.width() {
        8.. => tile.deal(|words| cross(words)),
        _ => tile.deal(|words| avx2::cross(words)),
    }
    match tile.to.width() {
        8.. => tile.collect(|square| flip(square), |words| cross(words)),
        _ => tile.collect(|square| flip(square), |words| avx2::cross(words)),
    }
}

/// As [`flip`](super::transpose::flip) does it, but with the whole square in registers.
#[inline]
#[target_feature(enable = "avx512f,avx512vbmi")]
fn flip(Square(square): &mut Square) {
    const BITS_OF_FIRST: i32 = 0xca;
    let columns: __m512i = cast(std::array::from_fn::<u8, 64, _>(|i| (8 * (i % 8) + i / 8) as u8));
    let mut rows: [__m512i; 8] = cast(*square);
    each_below!(8, j => rows[j] = _mm512_permutexvar_epi8(columns, rows[j]));
    each_below!(3, stage => {
        let apart = 4 >> stage;
        let low = _mm512_set1_epi8([0x0f, 0x33, 0x55][stage]);
        let shift = _mm512_set1_epi64(apart as i64);
        each_below!(8, j => if j & apart == 0 {
            let upper = rows[j];
            let lower = rows[j | apart];
            rows[j] = _mm512_ternarylogic_epi64::<BITS_OF_FIRST>(low, upper, _mm512_sllv_epi64(lower, shift));
            rows[j | apart] = _mm512_ternarylogic_epi64::<BITS_OF_FIRST>(low, _mm512_srlv_epi64(upper, shift), lower);
        });
    });
    *square = cast(rows);
}

#[inline]
#[target_feature(enable = "avx512f")]
fn cross(words: [[u64; 8]; 8]) -> [[u64; 8]; 8] {
    let [a, b, c, d, e, f, g, h]: [__m512i; 8] = cast(words);
    let low = |a, b| _mm512_unpacklo_epi64(a, b);
    let high = |a, b| _mm512_unpackhi_epi64(a, b);
    let even = flip_quarters([low(a, b), low(c, d), low(e, f), low(g, h)]);
    let odd = flip_quarters([high(a, b), high(c, d), high(e, f), high(g, h)]);
    cast([even[0], odd[0], even[1], odd[1], even[2], odd[2], even[3], odd[3]])
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn select(bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
    let mut len = 0;
    for (&bytes, &marks) in bytes.iter().zip(marks) {
        let selected: [u8; 64] = cast(_mm512_maskz_compress_epi8(marks, cast(bytes)));
        out[len..len + 64].copy_from_slice(&selected);
        len += marks.count_ones() as usize;
    }
    len
}

#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2,popcnt")]
pub(super) fn spread(bytes: &[u8], marks: &[u64], filler: u8, out: &mut [Scores]) -> usize {
    let mut taken = 0;
    for (out, &marks) in out.iter_mut().zip(marks) {
        let next: [u8; 64] = bytes[taken..][..64].as_chunks().0[0];
        *out = cast(_mm512_mask_expand_epi8(_mm512_set1_epi8(filler as i8), marks, cast(next)));
        taken += marks.count_ones() as usize;
    }
    taken
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn paint(strokes: &[Stroke], tile: &mut [Scores]) {
    for &Stroke { lanes, word, score } in strokes {
        let word = &mut tile[usize::from(word)];
        *word = cast(_mm512_mask_set1_epi8(cast(*word), lanes, score as i8));
    }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn mark_above(scores: &[Scores], floor: u8, marks: &mut [u64]) {
    for (&scores, marks) in scores.iter().zip(marks) {
        *marks = _mm512_cmpgt_epu8_mask(cast(scores), _mm512_set1_epi8(floor as i8));
    }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn max_rows<const W: usize>(
    sum: &mut [Scores],
    batch: &[RowMoves<Scores>],
    ahead: &mut Prefetcher,
) {
    for moves in batch {
        let shuffle = cast(SHUFFLES[moves.symmetry.index()].map(u64::from));
        let lanes = *moves.lanes;
        moves.each::<W>(sum, ahead, |sum, row| {
            for w in 0..W {
                let held = cast(sum[w]);
                let shuffled = _mm512_permutexvar_epi64(shuffle, cast(row[w]));
                sum[w] = cast(_mm512_mask_max_epu8(held, lanes[w], held, shuffled));
            }
        });
    }
}

/// Each quarter of a vector takes its own 16 rows, so that it ends as a whole word.
#[target_feature(enable = "avx512f,avx512bw")]
#[inline(never)]
pub(super) fn flip_scores(square: &ScoreSquare) {
    let quarters = sixteen!(row => flip_quarters([0, 16, 32, 48].map(|first| cast(*square.rows[first + row]))));
    for (quarter, places) in square.places.as_chunks::<16>().0.iter().enumerate() {
        let rows = sixteen!(row => quarters[row][quarter]);
        let lanes = riffled!(rows, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
        if square.merge {
            let merged = |lane: usize| _mm512_max_epu8(cast(places[lane].get()), lanes[lane]);
            sixteen!(lane => places[lane].set(cast(merged(lane))));
        } else {
            sixteen!(lane => places[lane].set(cast(lanes[lane])));
        }
    }
}

/// Transposes the quarters of four vectors.
#[inline]
#[target_feature(enable = "avx512f")]
fn flip_quarters([a, b, c, d]: [__m512i; 4]) -> [__m512i; 4] {
    let deal = |a, b| [_mm512_shuffle_i64x2::<0x88>(a, b), _mm512_shuffle_i64x2::<0xdd>(a, b)];
    let ab = deal(a, b);
    let cd = deal(c, d);
    let even = deal(ab[0], cd[0]);
    let odd = deal(ab[1], cd[1]);
    [even[0], odd[0], even[1], odd[1]]
}
