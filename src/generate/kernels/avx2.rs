//! The kernels for CPUs with AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut, cast_ref};

use super::portable::{LOW_HALVES, TURNED_BYTES};
use super::prefetch::Prefetcher;
use super::rows::{RowMoves, Scores, Square, TURNED_SCORES};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// For each symmetry, what a byte's low and its high four lanes turn into.
static TURNED_NIBBLES: [[[u8; 16]; 2]; 8] = {
    let mut table = [[[0; 16]; 2]; 8];
    let mut i = 0;
    while i < 8 * 16 {
        let (symmetry, nibble) = (i / 16, i % 16);
        table[symmetry][0][nibble] = TURNED_BYTES[symmetry][nibble];
        table[symmetry][1][nibble] = TURNED_BYTES[symmetry][nibble << 4];
        i += 1;
    }
    table
};

#[target_feature(enable = "avx2")]
pub(super) fn or_rows(
    sum: &mut [u64],
    width: usize,
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    with_width!(width, or_rows_of(sum, batch, ahead));
}

#[target_feature(enable = "avx2")]
fn or_rows_of<const W: usize>(sum: &mut [u64], batch: &[RowMoves<u64>], ahead: &mut Prefetcher) {
    for moves in batch {
        let [low, high]: [__m256i; 2] =
            TURNED_NIBBLES[moves.symmetry.index()].map(|table| cast([table; 2]));
        let nibble = _mm256_set1_epi8(0x0f);
        let lanes = *moves.lanes;
        moves.each::<W>(sum, ahead, |sum, row| {
            for at in (0..W.div_ceil(4)).map(|vector| 4 * vector) {
                let words: __m256i = cast(std::array::from_fn::<u64, 4, _>(|w| {
                    if at + w < W { row[at + w] } else { 0 }
                }));
                let turned: [u64; 4] = cast(_mm256_or_si256(
                    _mm256_shuffle_epi8(low, _mm256_and_si256(words, nibble)),
                    _mm256_shuffle_epi8(
                        high,
                        _mm256_and_si256(_mm256_srli_epi16::<4>(words), nibble),
                    ),
                ));
                (at..W.min(at + 4)).for_each(|w| sum[w] |= turned[w - at] & lanes[w]);
            }
        });
    }
}

/// The portable stages, on four rows at a time. For the last two, rows that share a vector are
/// first dealt out to two vectors.
#[target_feature(enable = "avx2")]
pub(super) fn flip(squares: &mut [Square]) {
    let halves =
        |(a, b)| (_mm256_permute2x128_si256::<0x20>(a, b), _mm256_permute2x128_si256::<0x31>(a, b));
    let words = |(a, b)| (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
    for square in squares {
        let rows: &mut [__m256i; 16] = cast_mut(square);
        for i in 0..4 {
            let (a, c) = swap_quarters::<32>((rows[i], rows[i + 8]));
            let (b, d) = swap_quarters::<32>((rows[i + 4], rows[i + 12]));
            (rows[i], rows[i + 4]) = swap_quarters::<16>((a, b));
            (rows[i + 8], rows[i + 12]) = swap_quarters::<16>((c, d));
        }
        for group in rows.as_chunks_mut::<4>().0 {
            let (a, c) = swap_quarters::<8>((group[0], group[2]));
            let (b, d) = swap_quarters::<8>((group[1], group[3]));
            for (pair, out) in [(a, b), (c, d)].into_iter().zip(group.as_chunks_mut::<2>().0) {
                let pair = swap_quarters::<2>(halves(swap_quarters::<4>(pair)));
                *out = halves(words(swap_quarters::<1>(words(pair)))).into();
            }
        }
    }
}

#[target_feature(enable = "avx2")]
fn swap_quarters<const STEP: i32>((upper, lower): (__m256i, __m256i)) -> (__m256i, __m256i) {
    let low_halves = _mm256_set1_epi64x(LOW_HALVES[STEP.ilog2() as usize] as i64);
    let differ =
        _mm256_and_si256(_mm256_xor_si256(_mm256_srli_epi64::<STEP>(upper), lower), low_halves);
    (_mm256_xor_si256(upper, _mm256_slli_epi64::<STEP>(differ)), _mm256_xor_si256(lower, differ))
}

#[target_feature(enable = "bmi2,popcnt")]
pub(super) fn select(bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
    let mut len = 0;
    for (bytes, &marks) in bytes.iter().zip(marks).filter(|(_, marks)| **marks != 0) {
        for (&bytes, marks) in bytes.as_chunks().0.iter().zip(marks.to_le_bytes()) {
            let wanted = bytes_of(marks);
            out[len..len + 8]
                .copy_from_slice(&_pext_u64(u64::from_le_bytes(bytes), wanted).to_le_bytes());
            len += marks.count_ones() as usize;
        }
    }
    len
}

#[target_feature(enable = "bmi2,popcnt")]
pub(super) fn spread(bytes: &[u8], marks: &[u64], filler: u8, out: &mut [Scores]) -> usize {
    let mut taken = 0;
    for (out, marks) in out.iter_mut().zip(marks) {
        for (out, marks) in cast_mut::<_, [u64; 8]>(out).iter_mut().zip(marks.to_le_bytes()) {
            let next = u64::from_le_bytes(bytes[taken..][..8].as_chunks().0[0]);
            *out = _pdep_u64(next, bytes_of(marks))
                | u64::from_le_bytes([filler; 8]) & !bytes_of(marks);
            taken += marks.count_ones() as usize;
        }
    }
    taken
}

/// A full byte for each bit that is set.
#[target_feature(enable = "bmi2")]
fn bytes_of(marks: u8) -> u64 {
    _pdep_u64(marks.into(), 0x0101_0101_0101_0101) * 0xff
}

#[target_feature(enable = "avx2")]
pub(super) fn mark_above(scores: &[Scores], floor: u8, marks: &mut [u64]) {
    let floor = _mm256_set1_epi8(floor as i8);
    let above =
        |half| !_mm256_movemask_epi8(_mm256_cmpeq_epi8(_mm256_max_epu8(half, floor), floor));
    for (&scores, marks) in scores.iter().zip(marks) {
        let [low, high]: [__m256i; 2] = cast(scores);
        *marks = cast([above(low), above(high)]);
    }
}

#[target_feature(enable = "avx2,bmi2")]
pub(super) fn max_rows(sum: &mut [Scores], width: usize, batch: &[RowMoves<Scores>]) {
    with_width!(width, max_rows_of(sum, batch));
}

/// A shuffle clears each byte whose index has its top bit set, so it chooses the lanes as well.
#[target_feature(enable = "avx2,bmi2")]
fn max_rows_of<const W: usize>(sum: &mut [Scores], batch: &[RowMoves<Scores>]) {
    for moves in batch {
        let mut shuffles = [TURNED_SCORES[moves.symmetry.index()]; W];
        for (shuffle, lanes) in
            shuffles.iter_mut().zip(moves.lanes).filter(|(_, lanes)| **lanes != u64::MAX)
        {
            let rings = cast_mut::<_, [u64; 8]>(shuffle).iter_mut().zip(lanes.to_le_bytes());
            rings.for_each(|(shuffle, lanes)| *shuffle |= bytes_of(!lanes));
        }
        moves.each::<W>(sum, |sum, row| {
            for w in 0..W {
                let [row, shuffle]: [[__m256i; 2]; 2] = [cast(row[w]), cast(shuffles[w])];
                for (half, sum) in cast_mut::<_, [__m256i; 2]>(&mut sum[w]).iter_mut().enumerate() {
                    *sum = _mm256_max_epu8(*sum, _mm256_shuffle_epi8(row[half], shuffle[half]));
                }
            }
        });
    }
}

/// Each half of a vector takes its own 16 rows.
#[target_feature(enable = "avx2")]
pub(super) fn flip_scores(
    rows: &[&Scores; 64],
    places: &[usize; 64],
    out: &mut [Scores],
    merge: bool,
) {
    for (quarter, half) in (0..8).map(|i| (i / 2, i % 2)) {
        let piece = |row: usize| cast_ref::<_, [__m128i; 4]>(rows[32 * half + row])[quarter];
        let rows = sixteen!(row => _mm256_set_m128i(piece(row + 16), piece(row)));
        let lanes = riffled!(rows, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
        sixteen!(lane => if let Some(out) = out.get_mut(places[16 * quarter + lane]) {
            let out = &mut cast_mut::<_, [__m256i; 2]>(out)[half];
            *out = if merge { _mm256_max_epu8(*out, lanes[lane]) } else { lanes[lane] };
        });
    }
}
