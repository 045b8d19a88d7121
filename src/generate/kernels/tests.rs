//! Every kernel that this CPU can run, against its portable twin.

use std::io::Write;

use super::*;
use crate::rules::RingSymmetry;

const WIDTHS: [usize; 8] = [1, 2, 3, 5, 7, 8, 9, 10];
const PORTABLE: Kernels = Kernels::PORTABLE;

fn all_kernels() -> impl Iterator<Item = Kernels> {
    Kernels::compiled().filter_map(|(name, kernels)| {
        if kernels.is_none() {
            // Not with `eprintln!`, whose output a passing test hides.
            let test = std::thread::current().name().unwrap_or_default().to_owned();
            writeln!(std::io::stderr(), "skipped: this CPU lacks {name}, in {test}").unwrap();
        }
        kernels
    })
}

fn noise(rng: &mut fastrand::Rng, words: usize) -> Vec<u64> {
    (0..words).map(|_| rng.u64(..) & rng.u64(..)).collect()
}

#[test]
fn rows_are_added_alike() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, symmetry) in
        WIDTHS.into_iter().flat_map(|width| RingSymmetry::ALL.map(|s| (width, s)))
    {
        let pairs: Vec<_> =
            (0..30).map(|_| RowPair { before: rng.u16(..20), after: rng.u16(..25) }).collect();
        let source_rows: Vec<u16> = (0..25).rev().collect();
        let (source, start) = (noise(&mut rng, 25 * width), noise(&mut rng, 20 * width));
        let lanes = &std::array::from_fn(|_| rng.u64(..));
        let moves =
            RowMoves { pairs: &pairs, source: &source, symmetry, source_rows: &source_rows, lanes };
        let sum_by = |kernels: Kernels| {
            let mut sum = start.clone();
            let mut ahead = Prefetcher::default();
            ahead.push(&start);
            kernels.or_rows(&mut sum, width, &[moves], &mut ahead);
            sum
        };
        assert_ne!(sum_by(PORTABLE), start);
        all_kernels()
            .for_each(|kernels| assert_eq!(sum_by(kernels), sum_by(PORTABLE), "{kernels:?}"));
    }
}

/// So many rings, in any order.
fn shuffled(rng: &mut fastrand::Rng, rings: usize) -> LaneOrder {
    let mut ranks: Vec<u16> = (0..rings as u16).collect();
    rng.shuffle(&mut ranks);
    LaneOrder::new(ranks)
}

#[test]
fn tiles_are_transposed_bit_for_bit() {
    let mut rng = fastrand::Rng::with_seed(2);
    let bit = |words: &[u64], at: usize| words.get(at / 64).map_or(0, |word| word >> (at % 64) & 1);
    for (width, out_width) in WIDTHS.into_iter().zip(WIDTHS.into_iter().rev()) {
        let (lanes, rows) = (64 * width - 3, 64 * out_width - 5);
        let (from, to) = (shuffled(&mut rng, lanes), shuffled(&mut rng, rows));
        let (tile, start) = (noise(&mut rng, rows * width), noise(&mut rng, lanes * out_width));
        for (kernels, merge) in
            all_kernels().flat_map(|kernels| [(kernels, false), (kernels, true)])
        {
            let mut out = start.clone();
            u64::transpose(&mut Transposer::new(kernels), &tile, [&from, &to], &mut out, merge);
            for (lane, &out_row) in from.ranks()[..lanes].iter().enumerate() {
                for (i, &row) in to.ranks().iter().enumerate() {
                    let moved = bit(&tile, 64 * width * usize::from(row) + lane);
                    let at = 64 * out_width * usize::from(out_row) + i;
                    assert_eq!(
                        bit(&out, at),
                        moved | u64::from(merge) & bit(&start, at),
                        "{kernels:?}"
                    );
                }
            }
        }
    }
}

#[test]
fn marked_bytes_are_selected_alike() {
    let mut rng = fastrand::Rng::with_seed(3);
    let bytes: Vec<[u8; 64]> = (0..9).map(|_| std::array::from_fn(|_| rng.u8(..))).collect();
    let marks = [noise(&mut rng, 7), vec![0, u64::MAX]].concat();
    let marked = |i: &usize| marks[i / 64] >> (i % 64) & 1 == 1;
    let expected: Vec<u8> = (0..9 * 64).filter(marked).map(|i| bytes[i / 64][i % 64]).collect();
    for kernels in all_kernels() {
        let mut out = [0; 9 * 64];
        let len = kernels.select(&bytes, &marks, &mut out);
        assert_eq!(out[..len], expected, "{kernels:?}");
    }
}

fn random_scores(rng: &mut fastrand::Rng, words: usize) -> Vec<Scores> {
    (0..words).map(|_| Scores(std::array::from_fn(|_| rng.u8(..)))).collect()
}

#[test]
fn each_lane_keeps_its_highest_score() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (width, symmetry) in
        WIDTHS.into_iter().flat_map(|width| RingSymmetry::ALL.map(|s| (width, s)))
    {
        let pairs: Vec<_> =
            (0..60).map(|_| RowPair { before: rng.u16(..20), after: rng.u16(..25) }).collect();
        let source_rows: Vec<u16> = (0..25).rev().collect();
        let [source, start] = [25, 20].map(|rows| random_scores(&mut rng, rows * width));
        let lanes = &std::array::from_fn(|w| if w == 1 { u64::MAX } else { rng.u64(..) });
        let mut expected = start.clone();
        for (pair, lane) in
            pairs.iter().flat_map(|pair| (0..64 * width).map(move |lane| (pair, lane)))
        {
            let (word, lane) = (lane / 64, lane % 64);
            let from = source[usize::from(24 - pair.after) * width + word].0
                [8 * symmetry.after(RingSymmetry::ALL[lane / 8]).index() + lane % 8];
            let sum = &mut expected[usize::from(pair.before) * width + word].0[lane];
            *sum = (*sum).max(from * (lanes[word] >> lane & 1) as u8);
        }
        let moves =
            RowMoves { pairs: &pairs, source: &source, symmetry, source_rows: &source_rows, lanes };
        for kernels in all_kernels() {
            let mut sum = start.clone();
            kernels.max_rows(&mut sum, width, &[moves]);
            assert_eq!(sum, expected, "{kernels:?}");
        }
    }
}

#[test]
fn scores_are_transposed_and_merged() {
    let mut rng = fastrand::Rng::with_seed(5);
    let (from, to) = (shuffled(&mut rng, 70), shuffled(&mut rng, 150));
    let (tile, start) = (random_scores(&mut rng, 150 * 2), random_scores(&mut rng, 70 * 3));
    let score = |words: &[Scores], at: usize| words[at / 64].0[at % 64];
    for (kernels, merge) in all_kernels().flat_map(|kernels| [(kernels, false), (kernels, true)]) {
        let mut out = start.clone();
        Scores::transpose(&mut Transposer::new(kernels), &tile, [&from, &to], &mut out, merge);
        for ((lane, &row), i) in
            from.ranks()[..70].iter().enumerate().flat_map(|lane| (0..192).map(move |i| (lane, i)))
        {
            let moved = to.ranks()[..150]
                .get(i)
                .map_or(0, |&row| score(&tile, usize::from(row) * 128 + lane));
            let at = usize::from(row) * 192 + i;
            assert_eq!(
                score(&out, at),
                moved.max(u8::from(merge) * score(&start, at)),
                "{kernels:?}"
            );
        }
    }
}

#[test]
fn high_scores_are_marked_and_spread_out_again() {
    let scores = random_scores(&mut fastrand::Rng::with_seed(6), 9);
    let expected: Vec<_> =
        scores.iter().map(|word| Scores(word.0.map(|score| score.max(128)))).collect();
    for kernels in all_kernels() {
        let (mut marks, mut selected, mut out) = ([0; 9], [0; 10 * 64], scores.clone());
        kernels.mark_above(&scores, 128, &mut marks);
        let len = kernels.select(bytemuck::cast_slice(&scores), &marks, &mut selected);
        assert!(selected[..len].iter().all(|&score| score > 128), "{kernels:?}");
        kernels.spread(&selected, &marks, 128, &mut out);
        assert_eq!(out, expected, "{kernels:?}");
    }
}
