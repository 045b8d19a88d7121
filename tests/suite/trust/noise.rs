//! Quick, seeded versions of the fuzzers in `tools/fuzz`.

use std::fs;

use super::readers;
use crate::common::{data, no_tables, run_with_input};

/// One of the seeds with a few bytes or stretches changed.
fn mutant(rng: &mut fastrand::Rng, seeds: &[Vec<u8>]) -> Vec<u8> {
    const ODD: [&str; 12] = [
        "é",
        "×",
        "\u{feff}",
        "\0",
        "99999999999999999999",
        "255",
        "-1",
        "(",
        "{",
        "[",
        "\"",
        "\n",
    ];
    let mut bytes = rng.choice(seeds).unwrap().clone();
    for _ in 0..rng.u8(1..4) {
        let at = rng.usize(..=bytes.len());
        let stretch = at..bytes.len().min(at + rng.usize(..4));
        let other = rng.choice(seeds).unwrap();
        let new = match rng.u8(..4) {
            0 => vec![rng.u8(..)],
            1 => ODD[rng.usize(..ODD.len())].into(),
            2 => {
                other.iter().copied().skip(rng.usize(..other.len())).take(rng.usize(..6)).collect()
            }
            _ => Vec::new(),
        };
        bytes.splice(stretch, new);
    }
    bytes
}

/// Both kinds of outcome must occur, or the inputs would test little.
fn accepts_some_of(rounds: usize, mut accepts: impl FnMut(&mut fastrand::Rng) -> bool) {
    let mut rng = fastrand::Rng::with_seed(10);
    let accepted = (0..rounds).filter(|_| accepts(&mut rng)).count();
    assert!(accepted > rounds / 100 && accepted < rounds, "{accepted} of {rounds}");
}

#[test]
fn positions() {
    let seeds: Vec<Vec<u8>> =
        fs::read_to_string(data("seeds/positions.txt")).unwrap().lines().map(Vec::from).collect();
    accepts_some_of(30_000, |rng| readers::position(&mutant(rng, &seeds)));
}

#[test]
fn records() {
    let mut files: Vec<_> =
        fs::read_dir(data("records")).unwrap().map(|file| file.unwrap().path()).collect();
    files.retain(|path| path.extension().is_some_and(|extension| extension == "txt"));
    files.sort();
    let seeds: Vec<Vec<u8>> = files.iter().map(|path| fs::read(path).unwrap()).collect();
    accepts_some_of(10_000, |rng| readers::record(&mutant(rng, &seeds)));
}

#[test]
fn tables() {
    accepts_some_of(200, |rng| readers::table(&rng.u32(..).to_le_bytes()));
}

#[test]
fn uci() {
    let mut rng = fastrand::Rng::with_seed(11);
    let seeds: Vec<Vec<u8>> =
        fs::read_to_string(data("seeds/uci.txt")).unwrap().lines().map(Vec::from).collect();
    let lines: Vec<Vec<u8>> = (0..3_000).map(|_| mutant(&mut rng, &seeds)).collect();
    let ending = b"\nstop\nposition startpos\ngo depth 1\n";
    let script = [&b"setoption name Level value Easy\n"[..], &lines.join(&b'\n'), ending].concat();
    let output = run_with_input(&no_tables(), &["uci"], script).ok();
    assert!(output.lines().last().unwrap().contains("bestmove") && output.contains("info string"));
}
