//! Every kernel that this CPU can run, against the same done lane by lane.

use std::array::from_fn;
use std::fmt::Debug;
use std::io::Write;
use std::sync::Once;

use fastrand::Rng;

use super::*;
use crate::rules::{RingSymmetry, each_bit};

const WIDTHS: [usize; 8] = [1, 2, 3, 5, 7, 8, 9, 10];

fn all_kernels() -> impl Iterator<Item = Kernels> {
    static NAMED: Once = Once::new();
    NAMED.call_once(|| {
        for (name, _) in Kernels::compiled().filter(|(_, kernels)| kernels.is_none()) {
            // Not with `eprintln!`, whose output a passing test hides.
            writeln!(std::io::stderr(), "skipped: the {name} kernels, which this CPU lacks")
                .unwrap();
        }
    });
    Kernels::compiled().filter_map(|(_, kernels)| kernels)
}

/// A word whose lanes can be taken one by one.
trait Plain: Word + Debug + PartialEq {
    fn random(rng: &mut Rng) -> Self;
    fn lane(&self, lane: usize) -> u8;
    fn add_to_lane(&mut self, lane: usize, value: u8);
}

impl Plain for u64 {
    /// Few bits are set, so that sums do not fill up.
    fn random(rng: &mut Rng) -> Self {
        rng.u64(..) & rng.u64(..)
    }

    fn lane(&self, lane: usize) -> u8 {
        (self >> lane & 1) as u8
    }

    fn add_to_lane(&mut self, lane: usize, value: u8) {
        *self |= u64::from(value) << lane;
    }
}

impl Plain for Scores {
    fn random(rng: &mut Rng) -> Self {
        Self(from_fn(|_| rng.u8(..)))
    }

    fn lane(&self, lane: usize) -> u8 {
        self.0[lane]
    }

    fn add_to_lane(&mut self, lane: usize, value: u8) {
        self.0[lane] = self.0[lane].max(value);
    }
}

fn random<T: Plain>(rng: &mut Rng, words: usize) -> Vec<T> {
    (0..words).map(|_| T::random(rng)).collect()
}

fn assert_rows_are_added<T: Plain>(rng: &mut Rng, width: usize, symmetry: RingSymmetry) {
    let pairs: &[_; 60] = &from_fn(|_| RowPair { before: rng.u16(..40), after: rng.u16(..25) });
    let source_rows: &[_; 25] = &from_fn(|rank| 24 - rank as u16);
    let source = &random::<T>(rng, 25 * width);
    let start = random::<T>(rng, 40 * width);
    let lanes = &from_fn(|word| if word == 1 { u64::MAX } else { rng.u64(..) });
    let mut expected = start.clone();
    for pair in pairs {
        let row = &source[usize::from(24 - pair.after) * width..];
        let sum = &mut expected[usize::from(pair.before) * width..];
        for word in 0..width {
            for lane in each_bit(lanes[word]) {
                let image = 8 * symmetry.after(RingSymmetry::ALL[lane / 8]).index() + lane % 8;
                sum[word].add_to_lane(lane, row[word].lane(image));
            }
        }
    }
    let moves = [RowMoves { pairs, source, symmetry, source_rows, lanes }];
    for kernels in all_kernels() {
        let mut sum = start.clone();
        let mut ahead = Prefetcher::default();
        ahead.near.push(source);
        T::add_rows(kernels, Sum { words: &mut sum, width }, &moves, &mut ahead);
        assert_eq!(sum, expected, "{kernels:?}");
    }
}

#[test]
fn each_lane_of_a_sum_keeps_its_highest_value() {
    let rng = &mut Rng::with_seed(1);
    for width in WIDTHS {
        for symmetry in RingSymmetry::ALL {
            assert_rows_are_added::<u64>(rng, width, symmetry);
            assert_rows_are_added::<Scores>(rng, width, symmetry);
        }
    }
}

/// So many rings, in any order.
fn shuffled(rng: &mut Rng, rings: usize) -> LaneOrder {
    let mut ranks: Vec<u16> = (0..rings as u16).collect();
    rng.shuffle(&mut ranks);
    LaneOrder::new(ranks)
}

fn assert_is_transposed<T: Plain>(rng: &mut Rng, rows: usize, lanes: usize) {
    let from = shuffled(rng, lanes);
    let to = shuffled(rng, rows);
    let tile = random::<T>(rng, rows * from.width());
    let start = random::<T>(rng, lanes * to.width());
    let mut transposed = vec![T::zeroed(); start.len()];
    let mut merged = start.clone();
    for (lane, &out_row) in from.0.as_flattened()[..lanes].iter().enumerate() {
        for (out_lane, &row) in to.0.as_flattened()[..rows].iter().enumerate() {
            let value = tile[usize::from(row) * from.width() + lane / 64].lane(lane % 64);
            let word = usize::from(out_row) * to.width() + out_lane / 64;
            transposed[word].add_to_lane(out_lane % 64, value);
            merged[word].add_to_lane(out_lane % 64, value);
        }
    }
    for kernels in all_kernels() {
        let mut out = start.clone();
        Transposer::new(kernels).merge(&tile, [&from, &to], &mut out);
        assert_eq!(out, merged, "{kernels:?}");
        Transposer::new(kernels).write(&tile, [&from, &to], &mut out);
        assert_eq!(out, transposed, "{kernels:?}");
    }
}

#[test]
fn tiles_are_transposed_lane_for_lane() {
    let rng = &mut Rng::with_seed(2);
    for (width, out_width) in WIDTHS.into_iter().zip(WIDTHS.into_iter().rev()) {
        assert_is_transposed::<u64>(rng, 64 * out_width - 5, 64 * width - 3);
    }
    assert_is_transposed::<Scores>(rng, 150, 70);
}

#[test]
fn high_scores_are_marked_and_selected_and_spread_out_again() {
    let mut scores = random::<Scores>(&mut Rng::with_seed(3), 7);
    scores.extend([Scores([128; 64]), Scores([129; 64])]);
    let bytes: &[u8] = bytemuck::cast_slice(&scores);
    let high: Vec<u8> = bytes.iter().copied().filter(|&score| score > 128).collect();
    let raised: Vec<_> = scores.iter().map(|word| Scores(word.0.map(|s| s.max(128)))).collect();
    for kernels in all_kernels() {
        let mut marks = [0; 9];
        kernels.mark_above(&scores, 128, &mut marks);
        let mut selected = [0; 10 * 64];
        let len = kernels.select(bytes.as_chunks().0, &marks, &mut selected);
        assert_eq!(selected[..len], high, "{kernels:?}");
        let mut out = scores.clone();
        assert_eq!(kernels.spread(&selected, &marks, 128, &mut out), len);
        assert_eq!(out, raised, "{kernels:?}");
    }
}

#[test]
fn strokes_change_their_own_lanes_alone() {
    let rng = &mut Rng::with_seed(4);
    let start = random::<Scores>(rng, 5);
    let strokes: [_; 12] =
        from_fn(|_| Stroke { lanes: u64::random(rng), word: rng.u16(..5), score: rng.u8(..) });
    let mut expected = start.clone();
    for Stroke { lanes, word, score } in strokes {
        for lane in (0..64).filter(|&lane| lanes.lane(lane) == 1) {
            expected[usize::from(word)].0[lane] = score;
        }
    }
    for kernels in all_kernels() {
        let mut tile = start.clone();
        kernels.paint(&strokes, &mut tile);
        assert_eq!(tile, expected, "{kernels:?}");
    }
}
