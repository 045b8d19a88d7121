//! `merels match`

use std::collections::HashSet;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use merels::{Game, Rules, Side, Variant, read_records};
use serde_json::Value;

use super::assert_says;
use crate::common::{men, no_tables, run, tables};

pub(super) fn play_match(tables: &Path, a: &str, b: &str, flags: &str) -> String {
    run(tables, &[vec!["match", a, b], flags.split(' ').collect()].concat()).ok()
}

/// The table of a match, and the games that it saved.
fn saved_match(tables: &Path, a: &str, b: &str, flags: &str) -> (String, Vec<Game>) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let args = vec!["match", a, b, "--save", file.path().to_str().unwrap()];
    let table = run(tables, &[args, flags.split(' ').collect()].concat()).ok();
    let records = read_records(&std::fs::read(&file).unwrap()).unwrap();
    let games = records.into_iter().map(Result::unwrap).map(|record| record.game(record.rules()));
    (table, games.map(Result::unwrap).collect())
}

/// Won, drawn, lost, score, wins let go and draws let go.
pub(super) fn row(table: &str, name: &str) -> Vec<f64> {
    let line = table.lines().find_map(|line| line.strip_prefix(name)).unwrap();
    line.split_whitespace().filter_map(|cell| cell.trim_end_matches('%').parse().ok()).collect()
}

#[test]
fn each_level_beats_the_one_below() {
    for (level, games) in (2..=11).zip([100, 100, 100, 100, 100, 100, 60, 60, 40, 20]) {
        let (a, b) = (level.to_string(), (level - 1).to_string());
        let flags = format!("--games {games} --openings 2 --json");
        let result: Value =
            serde_json::from_str(&play_match(&no_tables(), &a, &b, &flags)).unwrap();
        let score = result["a"]["score"].as_f64().unwrap();
        assert!((0.55..0.92).contains(&score), "level {level}: {result}");
    }
    let table = play_match(&no_tables(), "medium", "easy", "--games 40");
    assert!(row(&table, "Medium")[3] >= 80.0, "{table}");
    let table = play_match(&no_tables(), "easy", "random", "--games 100");
    assert!(row(&table, "Easy")[3] >= 80.0, "{table}");
    assert_says(&table, &["Different games: 100 of 100"]);
}

#[test]
fn the_ladder_rises_in_every_variant() {
    for variant in &Variant::ALL[1..] {
        for (a, b) in [("1", "random"), ("4", "1"), ("7", "4"), ("9", "7")] {
            let flags = format!("--games 20 --variant {variant} --json");
            let result: Value =
                serde_json::from_str(&play_match(&no_tables(), a, b, &flags)).unwrap();
            assert!(result["a"]["score"].as_f64().unwrap() >= 0.7, "{variant}: {result}");
        }
    }
}

#[test]
fn from_the_empty_board_medium_opens_in_many_ways_and_level_8_beats_it() {
    let (table, games) = saved_match(&no_tables(), "8", "medium", "--games 60");
    assert!(row(&table, "Level 8")[3] > 62.0, "{table}");
    let first_moves = games.iter().skip(1).step_by(2).map(|game| game.positions()[1].canonical());
    assert!(first_moves.collect::<HashSet<_>>().len() >= 3);
}

#[test]
fn a_seed_gives_the_same_match_on_any_number_of_threads() {
    let folder = tables(Rules::default(), men(5));
    let table = |flags| play_match(&folder, "easy", "easy", &format!("--games 150 {flags}"));
    assert_eq!(table("--seed 7 --threads 1"), table("--seed 7 --threads 3"));
    assert_ne!(table("--seed 7"), table("--seed 8"));
    let easy = row(&table("--seed 7"), "Easy");
    assert!(easy[4] > 0.0 && easy[5] > 0.0, "{easy:?}");
}

#[test]
fn the_table_counts_the_games_that_were_played() {
    let flags = "--games 150 --seed 7 --draw-after 10";
    let (table, games) = saved_match(&no_tables(), "easy", "easy", flags);
    let count = |winner: fn(Side) -> Option<Side>| {
        let first_plays = [Side::White, Side::Black].into_iter().cycle();
        games.iter().zip(first_plays).filter(|(game, side)| game.winner() == winner(*side)).count()
    };
    let counts = [count(Some), count(|_| None), count(|side| Some(!side))].map(|n| n as f64);
    let easy = row(&table, "Easy");
    assert_eq!((games.len(), &easy[..3]), (150, &counts[..]));
    assert!((easy[3] - (counts[0] + counts[1] / 2.0) / 1.5).abs() < 0.051, "{table}");
    assert!(counts.iter().all(|&count| count > 0.0), "{table}");
}

/// Any change to either level, to the order of the moves or to the random numbers shows here.
#[test]
fn medium_against_easy_is_a_known_game() {
    let known = "f6 a1 d6 b6 f4 f2 d7 e5 d5xf2 f2 b2 e3 e4 g4 a7 g7 g1 c5 g1-d1 b6-b4 d6-b6 a1-a4 \
                 f6-d6xb4 g4-g1 b6-b4 e3-d3 d6-b6xf2 d3-e3 b6-d6xe3 a4-a1 d6-f6 g1-g4 a7-a4 c5-c4 \
                 f6-d6xc4 g4-g1 f4-g4";
    let (_, games) = saved_match(&no_tables(), "medium", "easy", "--games 1 --seed 0");
    let played: Vec<String> = games[0].moves().iter().map(ToString::to_string).collect();
    assert_eq!(played.join(" "), known);
}

#[test]
fn saved_games_alternate_colours_and_keep_their_rules() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let args = ["match", "easy", "random", "--games", "4", "--no-flying", "--save"];
    let args = [&args[..], &[file.to_str().unwrap()]].concat();
    run(&no_tables(), &args).ok();
    let text = std::fs::read_to_string(&file).unwrap();
    let whites: Vec<&str> = text.lines().filter(|line| line.starts_with("[White ")).collect();
    assert_eq!(whites, ["[White \"Easy\"]", "[White \"random\"]"].repeat(2));
    for record in read_records(text.as_bytes()).unwrap().into_iter().map(Result::unwrap) {
        assert!(
            !record.rules().flying() && record.game(record.rules()).unwrap().ending().is_some()
        );
    }
    run(&no_tables(), &args).fails(2, &["games.pgn exists"]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), text);
}

#[test]
fn hard_without_tables_says_so() {
    let run = run(&no_tables(), &["match", "hard", "random", "--games", "1"]);
    assert_says(&run.err, &["Hard is not perfect yet", "merels generate --tables"]);
    assert_eq!(row(&run.ok(), "Hard")[0], 1.0);
}

#[test]
fn a_name_that_is_no_player_is_refused() {
    run(&no_tables(), &["match", "easy", "hardest"]).fails(2, &["`hardest`", "easy, medium, hard"]);
    run(&no_tables(), &["match", "easy", "'open"]).fails(2, &["quote"]);
    run(&no_tables(), &["match", "easy", "easy", "--option-a", "A=1"]).fails(2, &["no options"]);
}

#[test]
fn json_has_the_tables_figures_with_an_interval_and_by_phase() {
    let folder = tables(Rules::default(), men(5));
    let table = play_match(&folder, "easy", "easy", "--games 20");
    let json = run(&folder, &["match", "easy", "easy", "--games", "20", "--json"]).json();
    for (side, line) in ["a", "b"].into_iter().zip(table.lines().skip(3)) {
        let of = |field: &str| json[side][field].as_f64().unwrap();
        let sum = |field: &str| {
            ["placing", "moving"]
                .map(|phase| json[side][phase][field].as_f64().unwrap())
                .iter()
                .sum()
        };
        let figures = [
            of("won"),
            of("drawn"),
            of("lost"),
            100.0 * of("score"),
            sum("wins_let_go"),
            sum("draws_let_go"),
        ];
        assert_eq!(row(line, "Easy"), figures.map(|figure| (10.0 * figure).round() / 10.0));
        assert!(sum("mistakes") == figures[4] + figures[5] && sum("mistakes") <= sum("moves"));
    }
    let json = run(&folder, &["match", "easy", "random", "--games", "20", "--json"]).json();
    // Wilson's interval for 20 of 20 is 0.8389 to 1.
    let low = json["a"]["interval"][0].as_f64().unwrap();
    assert!(json["games"] == 20 && json["a"]["won"] == 20 && (low - 0.8389).abs() < 1e-4, "{json}");
}

#[test]
fn each_pair_of_games_has_an_opening_of_its_own() {
    let (_, games) = saved_match(&no_tables(), "medium", "easy", "--games 6 --openings 5");
    let openings: Vec<_> = games.iter().map(|game| &game.moves()[..5]).collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]), "{openings:?}");
    assert_eq!(openings.iter().collect::<HashSet<_>>().len(), 3);
}

#[test]
fn a_match_keeps_its_file_to_itself_and_leaves_whole_games_when_it_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    let args =
        ["match", "medium", "medium", "--games", "1000000", "--save", file.to_str().unwrap()];
    let mut first = Command::new(env!("CARGO_BIN_EXE_merels"));
    let mut first = first.args(args).env("MERELS_TABLES", no_tables()).spawn().unwrap();
    while std::fs::metadata(&file).map_or(true, |saved| saved.len() == 0) {
        std::thread::sleep(Duration::from_millis(10));
    }
    let second = run(&no_tables(), &args);
    first.kill().and_then(|()| first.wait()).unwrap();
    second.fails(2, &["another match"]);
    for record in read_records(&std::fs::read(&file).unwrap()).unwrap() {
        assert!(record.unwrap().game(Rules::default()).unwrap().ending().is_some());
    }
}
