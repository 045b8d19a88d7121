//! The kernels for CPUs with AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_mut, cast_ref};

use super::prefetch::Prefetcher;
use super::rows::{Lanes, RowMoves, SHUFFLES, Scores, Stroke, bytes_of};
use super::transpose::{ScoreSquare, Transpose, flip, zipped};
use crate::rules::RingSymmetry;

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

#[target_feature(enable = "avx2")]
pub(super) fn or_rows<const W: usize>(
    sum: &mut [u64],
    batch: &[RowMoves<u64>],
    ahead: &mut Prefetcher,
) {
    for moves in batch {
        let shuffle = _mm256_broadcastsi128_si256(shuffle_for(moves.symmetry));
        let lanes = *moves.lanes;
        moves.each::<W>(sum, ahead, |sum, row| or_words((sum, row, &lanes), 0, shuffle));
    }
}

/// The shuffle that undoes a symmetry in two words.
#[inline]
pub(super) fn shuffle_for(symmetry: RingSymmetry) -> __m128i {
    let first = u64::from_le_bytes(SHUFFLES[symmetry.index()]);
    cast([first, first | 0x0808_0808_0808_0808])
}

/// A row is covered by vectors of falling size. Masked accesses would be fewer, but neighbouring
/// rows would then overlap and stall each other.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn or_words<const W: usize>(
    (sum, row, lanes): (&mut [u64; W], &[u64; W], &Lanes),
    at: usize,
    shuffle: __m256i,
) {
    let four = |words: [u64; 4]| cast(_mm256_shuffle_epi8(cast(words), shuffle));
    let two =
        |words: [u64; 2]| cast(_mm_shuffle_epi8(cast(words), _mm256_castsi256_si128(shuffle)));
    let at = add_words((sum, row, lanes), at, four);
    let at = add_words((sum, row, lanes), at, two);
    add_words((sum, row, lanes), at, |[word]| [two([word, 0])[0]]);
}

/// Adds the words of a row from `at` on, `N` at a time, and returns where fewer are left.
#[inline(always)]
pub(super) fn add_words<const N: usize, const W: usize>(
    (sum, row, lanes): (&mut [u64; W], &[u64; W], &Lanes),
    mut at: usize,
    shuffle: impl Fn([u64; N]) -> [u64; N],
) -> usize {
    while at + N <= W {
        let words = |words: &[u64]| words[at..].as_chunks::<N>().0[0];
        let added = zipped(shuffle(words(row)), words(lanes), |shuffled, lanes| shuffled & lanes);
        let added = zipped(words(sum), added, |held, added| held | added);
        sum[at..at + N].copy_from_slice(&added);
        at += N;
    }
    at
}

#[target_feature(enable = "avx2")]
pub(super) fn transpose(mut tile: Transpose<u64>) {
    tile.deal(|words| cross(words));
    tile.collect(|square| flip(square, |words| flip_bytes(words)), |words| cross(words));
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn cross(words: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
    let [a, b, c, d]: [__m256i; 4] = cast(words);
    let even = (_mm256_unpacklo_epi64(a, b), _mm256_unpacklo_epi64(c, d));
    let odd = (_mm256_unpackhi_epi64(a, b), _mm256_unpackhi_epi64(c, d));
    let low = |(upper, lower)| _mm256_permute2x128_si256::<0x20>(upper, lower);
    let high = |(upper, lower)| _mm256_permute2x128_si256::<0x31>(upper, lower);
    cast([low(even), low(odd), high(even), high(odd)])
}

/// Two riffles gather each column's bytes from four words, and the two halves then join theirs.
#[inline]
#[target_feature(enable = "avx2")]
fn flip_bytes(words: [u64; 8]) -> [u64; 8] {
    let [a, b, c, d]: [__m128i; 4] = cast(words);
    let upper = _mm256_set_m128i(c, a);
    let lower = _mm256_set_m128i(d, b);
    let even = _mm256_unpacklo_epi8(upper, lower);
    let odd = _mm256_unpackhi_epi8(upper, lower);
    let joined = |columns| _mm256_permutevar8x32_epi32(columns, cast([0_u32, 4, 1, 5, 2, 6, 3, 7]));
    cast([joined(_mm256_unpacklo_epi8(even, odd)), joined(_mm256_unpackhi_epi8(even, odd))])
}

/// By eight marks, the shuffle that gathers the marked bytes and the one that puts them back. `pext` and
/// `pdep` would need no table, but take hundreds of cycles on the first two Zens.
static MARKED_BYTES: [[[u8; 8]; 2]; 256] = {
    const NONE: u8 = 0x80;
    let mut shuffles = [[[NONE; 8]; 2]; 256];
    let mut i: usize = 0;
    while i < 8 * 256 {
        let (marks, lane) = (i / 8, i % 8);
        if marks >> lane & 1 == 1 {
            let earlier = (marks & ((1 << lane) - 1)).count_ones();
            shuffles[marks][0][earlier as usize] = lane as u8;
            shuffles[marks][1][lane] = earlier as u8;
        }
        i += 1;
    }
    shuffles
};

#[inline]
#[target_feature(enable = "avx2")]
fn shuffled(bytes: [u8; 8], shuffle: [u8; 8]) -> [u8; 8] {
    let vector = |bytes| _mm_cvtsi64_si128(i64::from_le_bytes(bytes));
    _mm_cvtsi128_si64(_mm_shuffle_epi8(vector(bytes), vector(shuffle))).to_le_bytes()
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn select(bytes: &[[u8; 64]], marks: &[u64], out: &mut [u8]) -> usize {
    let mut len = 0;
    for (bytes, &marks) in bytes.iter().zip(marks).filter(|(_, marks)| **marks != 0) {
        for (&bytes, marks) in bytes.as_chunks().0.iter().zip(marks.to_le_bytes()) {
            let [gather, _] = MARKED_BYTES[usize::from(marks)];
            out[len..len + 8].copy_from_slice(&shuffled(bytes, gather));
            len += marks.count_ones() as usize;
        }
    }
    len
}

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn spread(bytes: &[u8], marks: &[u64], filler: u8, out: &mut [Scores]) -> usize {
    let mut taken = 0;
    for (out, marks) in out.iter_mut().zip(marks) {
        for (out, marks) in cast_mut::<_, [u64; 8]>(out).iter_mut().zip(marks.to_le_bytes()) {
            let [_, put_back] = MARKED_BYTES[usize::from(marks)];
            let marked = shuffled(bytes[taken..][..8].as_chunks().0[0], put_back);
            *out = u64::from_le_bytes(marked) | u64::from_le_bytes([filler; 8]) & !bytes_of(marks);
            taken += marks.count_ones() as usize;
        }
    }
    taken
}

/// Each lane gets a copy of its byte of the marks, and looks for its own bit in that.
#[target_feature(enable = "avx2")]
pub(super) fn paint(strokes: &[Stroke], tile: &mut [Scores]) {
    let own_bytes: [__m256i; 2] = cast(std::array::from_fn::<u8, 64, _>(|lane| lane as u8 / 8));
    let own_bits: __m256i = cast([0x8040_2010_0804_0201_u64; 4]);
    for &Stroke { lanes, word, score } in strokes {
        let halves: &mut [__m256i; 2] = cast_mut(&mut tile[usize::from(word)]);
        for (half, own_bytes) in halves.iter_mut().zip(own_bytes) {
            let marks = _mm256_shuffle_epi8(_mm256_set1_epi64x(lanes as i64), own_bytes);
            let is_marked = _mm256_cmpeq_epi8(_mm256_and_si256(marks, own_bits), own_bits);
            *half = _mm256_blendv_epi8(*half, _mm256_set1_epi8(score as i8), is_marked);
        }
    }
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

/// A mirroring makes the halves of a word trade places, and any symmetry permutes each half.
#[target_feature(enable = "avx2")]
pub(super) fn max_rows<const W: usize>(
    sum: &mut [Scores],
    batch: &[RowMoves<Scores>],
    ahead: &mut Prefetcher,
) {
    for moves in batch {
        let sources = SHUFFLES[moves.symmetry.index()];
        let orders: [__m256i; 2] =
            cast(sources.map(|eighth| [0, 1].map(|i| u32::from(2 * eighth + i))));
        let mut wanted = [[u64::MAX; 8]; W];
        for (wanted, lanes) in
            wanted.iter_mut().zip(moves.lanes).filter(|(_, lanes)| **lanes != u64::MAX)
        {
            *wanted = lanes.to_le_bytes().map(bytes_of);
        }
        moves.each::<W>(sum, ahead, |sum, row| {
            for w in 0..W {
                let row: &[__m256i; 2] = cast_ref(&row[w]);
                let wanted: [__m256i; 2] = cast(wanted[w]);
                for (half, sum) in cast_mut::<_, [__m256i; 2]>(&mut sum[w]).iter_mut().enumerate() {
                    let source = row[usize::from(sources[4 * half]) / 4 % 2];
                    let shuffled = _mm256_permutevar8x32_epi32(source, orders[half]);
                    *sum = _mm256_max_epu8(*sum, _mm256_and_si256(shuffled, wanted[half]));
                }
            }
        });
    }
}

/// Each half of a vector takes its own 16 rows.
#[target_feature(enable = "avx2")]
#[inline(never)]
pub(super) fn flip_scores(square: &ScoreSquare) {
    for (quarter, places) in square.places.as_chunks::<16>().0.iter().enumerate() {
        let mut halves = [[_mm256_setzero_si256(); 16]; 2];
        for (half, rows) in halves.iter_mut().zip(square.rows.as_chunks::<32>().0) {
            let piece = |row: usize| cast_ref::<_, [__m128i; 4]>(rows[row])[quarter];
            let rows = sixteen!(row => _mm256_set_m128i(piece(row + 16), piece(row)));
            *half = riffled!(rows, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8);
        }
        for (lane, place) in places.iter().enumerate() {
            let mut word = [halves[0][lane], halves[1][lane]];
            if square.merge {
                let [low, high]: [__m256i; 2] = cast(place.get());
                word = [_mm256_max_epu8(low, word[0]), _mm256_max_epu8(high, word[1])];
            }
            place.set(cast(word));
        }
    }
}
