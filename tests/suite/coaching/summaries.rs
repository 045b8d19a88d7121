//! Reviews of several files, and each player's mistakes over them.

use std::fs;

use serde_json::json;

use super::folder;
use crate::common::{Run, merels};

const DRAWN: &str = "[FEN \"BBBW..../.....W../W....... w\"]";

fn review(args: &[&str]) -> Run {
    let files = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("a.pgn", format!("[White \"Anna\"][Black \"Ben\"]{DRAWN} g4-g1 g7-d1")),
        ("b.pgn", format!("[White \"BEN\"][Black \"Zoë\"]{DRAWN} d2-d5 *\n{DRAWN} g4-g1")),
        ("c.pgn", "[White \"Anna\"][FEN \"W......./.B....../........ w 2,2\"] b6".into()),
        ("bad.pgn", "d6 d6".into()),
    ] {
        fs::write(files.path().join(name), text).unwrap();
    }
    Run::of(merels(&folder()).current_dir(files.path()).arg("review").args(args))
}

#[test]
fn a_summary_counts_mistakes_over_moves_by_phase_across_files() {
    let text = review(&["a.pgn", "b.pgn", "c.pgn", "--summary"]).ok();
    assert!(text.starts_with("Rules: flying, draw after 100"), "{text}");
    let rows: Vec<String> = text
        .lines()
        .skip(4)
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
