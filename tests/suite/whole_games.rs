//! Whole games against the reference data. `tools/check-release` generates each game's tables in the
//! default folder, and then runs its test.

use merels::default_folder;

use crate::common::run;
use crate::reference::{answers_to_the_end, counts, matches_positions, rows};

#[track_caller]
fn assert_start_is(value: &str, flags: &[&str]) {
    let args = [&["query", "start", "--json"], flags].concat();
    assert_eq!(run(&default_folder(), &args).json()["value"], value);
}

/// Asserts how many sectors are there, and that each row of a file of counts is among them.
#[track_caller]
fn assert_counts(name: &str, sectors: usize, flags: &[&str]) {
    let found = counts(&default_folder(), flags);
    assert_eq!(found.len(), sectors);
    for row in rows(&format!("counts-{name}.tsv")) {
        assert_eq!(found.iter().find(|own| own[..4] == row[..4]), Some(&row));
    }
}

fn matches_nine_mens_morris(name: &str, flags: &[&str]) {
    assert_start_is("draw", flags);
    assert_eq!(rows(&format!("counts-{name}.tsv")).len(), 498);
    assert_counts(name, 498, flags);
    matches_positions(&format!("whole-games/positions-{name}.tsv"), &default_folder(), flags);
}

/// The opening's reference has no draw limit, but a draw or a short game is the same under any.
fn matches_the_openings_values(variant: &str) {
    let mut expected = rows(&format!("whole-games/positions-{variant}-opening.tsv"));
    expected.retain(|row| row[2] == "-" || row[2].parse::<u16>().unwrap() <= 100);
    let found = answers_to_the_end(&expected, &default_folder(), &["--variant", variant]);
    assert_eq!(found.len(), expected.len());
    for (found, expected) in found.iter().zip(&expected) {
        assert_eq!(found[..2], expected[..2]);
    }
}

#[test]
#[ignore = "tools/check-release nine"]
fn nine() {
    matches_nine_mens_morris("flying-100", &[]);
}

#[test]
#[ignore = "tools/check-release limit-50"]
fn limit_50() {
    matches_nine_mens_morris("flying-50", &["--draw-after", "50"]);
}

#[test]
#[ignore = "tools/check-release no-flying"]
fn no_flying() {
    matches_nine_mens_morris("noflying-100", &["--no-flying"]);
}

#[test]
#[ignore = "tools/check-release no-flying-50"]
fn no_flying_50() {
    assert_start_is("draw", &["--no-flying", "--draw-after", "50"]);
}

#[test]
#[ignore = "tools/check-release no-flying-never"]
fn no_flying_never() {
    assert_start_is("draw", &["--no-flying", "--draw-after", "never"]);
}

#[test]
#[ignore = "tools/check-release to-end"]
fn to_end() {
    matches_nine_mens_morris("flying-never", &["--draw-after", "never"]);
    assert_counts("to-end", 498, &["--draw-after", "never", "--to-end"]);
    let expected = rows("whole-games/positions-to-end.tsv");
    let flags = ["--draw-after", "never"];
    assert_eq!(answers_to_the_end(&expected, &default_folder(), &flags), expected);
}

#[test]
#[ignore = "tools/check-release twelve"]
fn twelve() {
    let flags = ["--variant", "twelve"];
    assert_start_is("win", &flags);
    assert_counts("twelve-flying-100", 1216, &flags);
    matches_positions("positions-twelve-flying-100.tsv", &default_folder(), &flags);
}

#[test]
#[ignore = "tools/check-release morabaraba"]
fn morabaraba() {
    let flags = ["--variant", "morabaraba"];
    assert_start_is("win", &flags);
    // With as few men as the reference has, the board never fills.
    assert_counts("twelve-flying-100", 1216, &flags);
    matches_positions("positions-twelve-flying-100.tsv", &default_folder(), &flags);
    matches_the_openings_values("morabaraba");
}

#[test]
#[ignore = "tools/check-release lasker"]
fn lasker() {
    let flags = ["--variant", "lasker"];
    assert_start_is("draw", &flags);
    assert_counts("lasker-flying-100", 3121, &flags);
    matches_positions("positions-lasker-flying-100.tsv", &default_folder(), &flags);
    matches_the_openings_values("lasker");
}
