//! The kernels for CPUs with AVX-512 and GFNI, whose affine instruction multiplies each byte by
//! an 8×8 matrix of bits.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut};

use super::prefetch::Prefetcher;
use super::rows::{RowMoves, Scores, Square, TURNED_SCORES, source_bit};
use crate::rules::RingSymmetry;

pub(super) fn is_supported() -> bool {
    super::avx2::is_supported()
        && is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vl")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("avx512vbmi2")
        && is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("gfni")
}

#[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vpopcntdq,bmi1,bmi2,popcnt")]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// For each symmetry, the matrix that turns a byte of lanes back. Byte `7 - i` makes bit `i`.
const TURNS: [u64; 8] = {
    let mut matrices = [0; 8];
    let mut i = 0;
    while i < 64 {
        let (symmetry, bit) = (i / 8, i % 8);
        matrices[symmetry] |= 1 << (8 * (7 - bit) + source_bit(RingSymmetry::ALL[symmetry], bit));
        i += 1;
    }
    matrices
};

#[target_feature(enable = "avx512f,avx512bw,avx512vl,gfni")]
pub(super) fn or_rows(
    sum: &mut [u64],
    width: usize,
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    with_width!(width, or_rows_of(sum, batch, ahead));
}

/// A row is covered by vectors of falling size. Masked accesses would be fewer, but neighbouring
/// rows would then overlap and stall each other.
#[target_feature(enable = "avx512f,avx512bw,avx512vl,gfni")]
fn or_rows_of<const W: usize>(sum: &mut [u64], batch: &[RowMoves<u64>], ahead: &mut Prefetcher) {
    for moves in batch {
        let matrix = _mm512_set1_epi64(TURNS[moves.symmetry.index()] as i64);
        let lanes = *moves.lanes;
        moves.each::<W>(sum, ahead, |sum, row| {
            let mut at = 0;
            macro_rules! add {
                ($words:literal, $turn:expr) => {
                    if W - at >= $words {
                        let turned: [u64; $words] =
                            $turn(std::array::from_fn::<u64, $words, _>(|w| row[at + w]));
                        (0..$words).for_each(|w| sum[at + w] |= turned[w] & lanes[at + w]);
                        at += $words;
                    }
                };
            }
            let narrow = |words: [u64; 2]| -> [u64; 2] {
                cast(_mm_gf2p8affine_epi64_epi8::<0>(cast(words), _mm512_castsi512_si128(matrix)))
            };
            add!(8, |words| cast(_mm512_gf2p8affine_epi64_epi8::<0>(cast(words), matrix)));
            add!(4, |words| cast(_mm256_gf2p8affine_epi64_epi8::<0>(
                cast(words),
                _mm512_castsi512_si256(matrix)
            )));
            add!(2, narrow);
            add!(1, |[word]: [u64; 1]| [narrow([word, 0])[0]]);
            debug_assert_eq!(at, W);
        });
    }
}

/// A square is 8×8 cells of 8×8 bits. Each cell is gathered into one word and transposed there,
/// the cells trade places across the diagonal, and their bytes are spread over the rows again.
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi,gfni")]
pub(super) fn flip(squares: &mut [Square]) {
    let gather: __m512i =
        cast(std::array::from_fn::<u8, 64, _>(|i| (8 * (7 - i % 8) + i / 8) as u8));
    let spread: __m512i = cast(std::array::from_fn::<u8, 64, _>(|i| (8 * (i % 8) + i / 8) as u8));
    let single_bits = _mm512_set1_epi64(0x8040_2010_0804_0201_u64 as i64);
    for square in squares {
        let rows: &mut [__m512i; 8] = cast_mut(square);
        let mut cells = *rows;
        for cells in &mut cells {
            *cells = _mm512_gf2p8affine_epi64_epi8::<0>(
                single_bits,
                _mm512_permutexvar_epi8(gather, *cells),
            );
        }
        for step in [1, 2, 4] {
            let low: [usize; 8] =
                std::array::from_fn(|w| if w & step == 0 { w } else { 8 + w - step });
            let (low, high) = (cast(low), cast(low.map(|w| w + step)));
            for i in (0..8).filter(|i| i & step == 0) {
                let (upper, lower) = (cells[i], cells[i + step]);
                cells[i] = _mm512_permutex2var_epi64(upper, low, lower);
                cells[i + step] = _mm512_permutex2var_epi64(upper, high, lower);
            }
        }
        for (rows, cells) in rows.iter_mut().zip(cells) {
            *rows = _mm512_permutexvar_epi8(spread, cells);
        }
    }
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
pub(super) fn mark_above(scores: &[Scores], floor: u8, marks: &mut [u64]) {
    for (&scores, marks) in scores.iter().zip(marks) {
        *marks = _mm512_cmpgt_epu8_mask(cast(scores), _mm512_set1_epi8(floor as i8));
    }
}

#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn max_rows(sum: &mut [Scores], width: usize, batch: &[RowMoves<Scores>]) {
    with_width!(width, max_rows_of(sum, batch));
}

#[target_feature(enable = "avx512f,avx512bw")]
fn max_rows_of<const W: usize>(sum: &mut [Scores], batch: &[RowMoves<Scores>]) {
    for moves in batch {
        let (shuffle, lanes) = (cast(TURNED_SCORES[moves.symmetry.index()]), *moves.lanes);
        moves.each::<W>(sum, |sum, row| {
            for w in 0..W {
                let turned = _mm512_maskz_shuffle_epi8(lanes[w], cast(row[w]), shuffle);
                sum[w] = cast(_mm512_max_epu8(cast(sum[w]), turned));
            }
        });
    }
}

/// Each quarter of a vector takes its own 16 rows, so that it ends as a whole word.
#[target_feature(enable = "avx512f,avx512bw")]
pub(super) fn flip_scores(
    rows: &[&Scores; 64],
    places: &[usize; 64],
    out: &mut [Scores],
    merge: bool,
) {
    let quarters = sixteen!(row => {
        let [a, b, c, d]: [__m512i; 4] = [0, 16, 32, 48].map(|first| cast(*rows[first + row]));
        let (ab, cd) = (deal_quarters(a, b), deal_quarters(c, d));
        let (even, odd) = (deal_quarters(ab[0], cd[0]), deal_quarters(ab[1], cd[1]));
        [even[0], odd[0], even[1], odd[1]]
    });
    for (quarter, places) in places.as_chunks::<16>().0.iter().enumerate() {
        let rows = sixteen!(row => quarters[row][quarter]);
        let lanes = riffled!(rows, _mm512_unpacklo_epi8, _mm512_unpackhi_epi8);
        sixteen!(lane => if let Some(out) = out.get_mut(places[lane]) {
            *out = cast(if merge { _mm512_max_epu8(cast(*out), lanes[lane]) } else { lanes[lane] });
        });
    }
}

/// The even quarters of two vectors, and the odd ones.
#[target_feature(enable = "avx512f")]
fn deal_quarters(a: __m512i, b: __m512i) -> [__m512i; 2] {
    [_mm512_shuffle_i64x2::<0x88>(a, b), _mm512_shuffle_i64x2::<0xdd>(a, b)]
}
