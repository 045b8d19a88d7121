//! Reviews of several files, and each player's mistakes over them.

use std::fs;

use serde_json::json;

use super::folder;
use crate::common::{Run, merels};

const DRAWN: &str = "[FEN \"BBBW..../.....W../W....... w\"]";

const NAME: &str = "<b>Eve</b> & co";

/// She makes one mistake twice, the second time in the mirror and after a transposition, and another once.
fn season() -> String {
    let game = |fen: &str, moves: &str| format!("[White \"{NAME}\"][FEN \"{fen}\"] {moves}\n\n");
    [
        game("BBBW..../.....W../W....... w", "g4-g1 a7-d5 0-1"),
        game("BBB....W/.....W../..W..... w", "a4-a1 g7-d5 0-1"),
        game("BB.W..../..B..W../W..W.... b", "f6-g7xe4 g4-f4 1/2-1/2"),
        game("BBBW..../.....W../W....... w", "d2-d5 1-0"),
    ]
    .concat()
}

fn review(args: &[&str]) -> Run {
    with_files(&[&["review"], args].concat())
}

fn with_files(args: &[&str]) -> Run {
    let files = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.pgn", format!("[White \"Anna\"][Black \"Ben\"]{DRAWN} g4-g1 g7-d1")),
        ("b.pgn", format!("[White \"BEN\"][Black \"Zoë\"]{DRAWN} d2-d5 *\n{DRAWN} g4-g1")),
        ("c.pgn", "[White \"Anna\"][FEN \"W......./.B....../........ w 2,2\"] b6".into()),
        ("season.pgn", season()),
        ("bad.pgn", "d6 d6".into()),
    ] {
        fs::write(files.path().join(name), text).unwrap();
    }
    Run::of(merels(&folder()).current_dir(files.path()).args(args))
}

#[test]
fn a_summary_counts_mistakes_over_moves_by_phase_across_files() {
    let text = review(&["a.pgn", "b.pgn", "c.pgn", "--summary"]).ok();
    assert!(text.starts_with("Rules: flying, draw after 100"), "{text}");
    let rows: Vec<String> = text
        .lines()
        .skip(4)
        .take_while(|row| !row.is_empty())
        .map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(rows[..2], ["Anna 2 1/1 100.0% 1/1 100.0% 1 1", "Ben 2 0/0 - 1/2 50.0% 1 0"]);
    assert_eq!(rows.len(), 5, "{text}");
    let ben = review(&["a.pgn", "b.pgn", "--summary", "--player", "ben", "--json"]).json();
    assert_eq!(
        ben["moving"],
        json!({"moves": 2, "mistakes": 1, "wins_let_go": 1, "draws_let_go": 0})
    );
    review(&["a.pgn", "--summary", "--player", "Eve"]).fails(2, &["Anna; Ben"]);
}

#[test]
fn a_bad_or_missing_file_is_named_and_does_not_stop_the_rest() {
    let run = review(&["gone.pgn", "bad.pgn", "b.pgn"]);
    run.fails(2, &["cannot read gone.pgn", "bad.pgn, game 1: line 1, ply 2"]);
    assert!(
        run.out.starts_with("Game 1 of 2 in b.pgn") && run.out.contains("Game 2 of 2 in b.pgn")
    );
    let run = review(&["bad.pgn", "a.pgn", "--summary"]);
    assert!(run.status == 2 && run.out.contains("Anna"), "{run:?}");
}

#[test]
fn a_player_is_found_however_the_accents_are_composed() {
    let player = review(&["b.pgn", "--summary", "--player", "Zoe\u{308}", "--json"]).json();
    assert_eq!(player["name"], "Zoë");
}

#[test]
fn mistakes_in_positions_that_are_alike_count_as_one_that_recurs() {
    let eve = review(&["season.pgn", "--summary", "--json", "--player", NAME]).json();
    let [mistake] = &eve["recurring"].as_array().unwrap()[..] else { panic!("{eve}") };
    assert_eq!(mistake["position"], "BBBW..../.....W../W....... w 0,0 0");
    assert_eq!(mistake["times"], 3);
    assert_eq!(
        [&mistake["played"], &mistake["best"]],
        [&json!(["g4-g1", "g4-f4"]), &json!(["d2-d5"])]
    );
    let results = |opening: &serde_json::Value| {
        ["games", "won", "drawn", "lost"].map(|name| opening[name].as_u64().unwrap())
    };
    let openings = Vec::from_iter(eve["openings"].as_array().unwrap().iter().map(results));
    assert_eq!(openings, [[2, 0, 0, 2], [1, 0, 1, 0], [1, 1, 0, 0]]);
}

#[test]
fn the_report_to_print_has_a_diagram_and_its_names_stay_text() {
    let sheet = review(&["season.pgn", "--summary", "--html"]).ok();
    assert!(sheet.contains("&lt;b&gt;Eve&lt;/b&gt; &amp; co") && !sheet.contains(NAME), "{sheet}");
    assert!(
        sheet.contains("3 times as White: 1. g4-g1?? (also g4-f4)")
            && sheet.contains("<article><svg"),
        "{sheet}"
    );
}

#[test]
fn a_players_mistakes_become_puzzles_once_each() {
    let puzzle =
        with_files(&["puzzles", "--games", "season.pgn", "--player", NAME, "--json"]).json();
    assert_eq!(
        [&puzzle["task"], &puzzle["theme"], &puzzle["mistake"]["move"]],
        ["hold", "two-threats", "g4-g1"]
    );
    assert_eq!(puzzle["keys"], json!(["d2-d5"]));
    with_files(&["puzzles", "--games", "season.pgn", "--player", NAME, "--task", "win"])
        .fails(2, &["no mistake"]);
}
