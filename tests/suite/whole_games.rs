//! Whole games against the reference data. `tools/check-release` generates each game's tables in the
//! default folder, and then runs its test.

use merels::{Distance, Oracle, Rules, Sector, Variant, default_folder, stats};

use crate::common::{data, run};
use crate::players::hard::assert_converts;
use crate::reference::{answers_to_the_end, counts, matches_positions, rows};
use crate::tournament::plain_search::by_moves;
use crate::tournament::with_two_mills;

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

#[test]
#[ignore = "tools/check-release morabaraba-tournament"]
fn morabaraba_tournament() {
    let flags = ["--variant", "morabaraba-tournament"];
    let name = "morabaraba-flying-100-return-ban-endgame-10";
    assert_start_is("win", &flags);
    assert_counts(name, 1216, &flags);
    matches_positions(&format!("positions-{name}.tsv"), &default_folder(), &flags);
    matches_positions("positions-with-bans.tsv", &default_folder(), &flags);
    run(&default_folder(), &[&["verify", "--deep"], &flags[..]].concat()).ok();

    // With more men than the reference has, one ban follows another.
    let oracle = Oracle::open(default_folder(), Rules::morabaraba_tournament());
    let rng = &mut fastrand::Rng::with_seed(1);
    for (men, is_banned) in (6..=8).cycle().zip([false, false, true].into_iter().cycle()).take(600)
    {
        let position = with_two_mills(rng, Variant::Morabaraba, men, is_banned);
        let verdict = oracle.verdict(position).unwrap();
        assert_eq!((verdict.value, verdict.dtz), by_moves(&oracle, position), "{position}");
    }
    for sector in ["6-3", "6-4", "6-6", "7-6", "7-7", "9-9"] {
        let sector = Sector::parse(sector, Variant::Morabaraba).unwrap();
        let longest = stats::longest_win(&oracle, sector, Distance::ToCapture).unwrap();
        assert_converts(&oracle, longest.unwrap());
    }

    let record = data("records/rules-return-ban.pgn");
    let review = run(&default_folder(), &["review", record.to_str().unwrap()]).ok();
    let (_, last_move) = review.split_once("2. a7-a4").unwrap_or_default();
    assert!(!last_move.lines().take(2).any(|line| line.contains("c5-d5")), "{review}");
}
