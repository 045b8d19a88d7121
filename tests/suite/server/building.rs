//! Building tables from the page, and the puzzles that come from them.

use std::time::Duration;

use merels::{Position, Rules, Side};
use serde_json::{Value, json};

use super::{FIVE_EACH, Server};
use crate::common::{men, oracle, tables};

/// The report on the tables, once no build runs.
fn when_idle(server: &Server) -> Value {
    loop {
        let report = server.get("/internal/tables").json();
        if report["build"].is_null() {
            return report;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn hard_becomes_exact_when_the_build_is_done() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--men", "5"]);
    let is_exact =
        || server.post("/api/move", json!({"position": FIVE_EACH})).json()["exact"] == true;
    assert_eq!(when_idle(&server)["perfect_up_to"], 4);
    assert!(!is_exact());
    server.order("/internal/tables/build").json();
    let report = when_idle(&server);
    assert_eq!((&report["perfect_up_to"], &report["offer"]), (&json!(5), &json!(null)));
    assert!(is_exact());
    assert_eq!(server.get("/internal/tables?flying=false").json()["perfect_up_to"], 4);
}

#[test]
fn one_build_runs_at_a_time_until_it_is_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--men", "7"]);
    for _ in 0..2 {
        assert!(server.order("/internal/tables/build").json()["build"].is_object());
        server.order("/internal/tables/build?flying=false").fails(409, "running already");
        server.order("/internal/tables/cancel").json();
        let report = when_idle(&server);
        assert!(report["offer"].is_object() && report["failure"].is_null(), "{report}");
    }
}

#[test]
fn a_build_that_fails_says_why() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let server = Server::start(file.path(), &["--men", "5"]);
    server.order("/internal/tables/build").json();
    assert!(when_idle(&server)["failure"].as_str().unwrap().contains("cannot create"));
}

#[test]
fn puzzles_fit_what_was_asked_for() {
    let (rules, scope) = (Rules::default(), men(5));
    let (server, oracle) = (Server::start(&tables(rules, scope), &[]), oracle(rules, scope));
    let puzzle = |params: &str| server.get(&format!("/internal/puzzle?goal=only-move&{params}"));
    for men in 3..=5 {
        // With four men, no win is long enough to be hard.
        let hard = if men == 4 { 6..=13 } else { 14..=100 };
        for (difficulty, dtz) in [("easy", 2..=5), ("medium", 6..=13), ("hard", hard)] {
            let scene = puzzle(&format!("men={men}&difficulty={difficulty}")).json();
            let position: Position = scene["position"].as_str().unwrap().parse().unwrap();
            assert_eq!(position.men(Side::White).len().max(position.men(Side::Black).len()), men);
            let moves = oracle.ranked_moves(position).unwrap();
            assert_eq!(moves[0].verdict.value, merels::Value::Win);
            assert_ne!(moves[1].verdict.value, merels::Value::Win);
            assert!(dtz.contains(&moves[0].verdict.dtz.unwrap()), "{position}");
        }
    }
    puzzle("men=6&difficulty=easy").fails(503, "merels generate");
    puzzle("men=3&difficulty=hard&draw_after=1").fails(400, "no such puzzle");
}
