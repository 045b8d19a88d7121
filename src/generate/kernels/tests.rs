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

#[test]
fn tiles_are_transposed_bit_for_bit() {
    let mut rng = fastrand::Rng::with_seed(2);
    let bit = |words: &[u64], at: usize| words[at / 64] >> (at % 64) & 1;
    for (width, out_width) in WIDTHS.into_iter().zip(WIDTHS.into_iter().rev()) {
        let tile = noise(&mut rng, 100 * width);
        let rows: Vec<u16> = (0..64 * out_width - 5).map(|_| rng.u16(..100)).collect();
        let lanes: Vec<u16> = (0..70).map(|_| rng.u16(..64 * width as u16)).collect();
        for kernels in all_kernels() {
            let mut out = vec![u64::MAX; lanes.len() * out_width];
            let mut transposer = Transposer::new(kernels);
            transposer.load(&tile, width, &rows);
            transposer.store(&lanes, &mut out);
            for (out, &lane) in out.chunks(out_width).zip(&lanes) {
                for i in 0..64 * out_width {
                    let expected = rows
                        .get(i)
                        .map_or(0, |&row| bit(&tile[row as usize * width..], lane.into()));
                    assert_eq!(bit(out, i), expected, "{kernels:?}");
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
