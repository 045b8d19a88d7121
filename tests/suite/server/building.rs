//! Building tables from the page, and the puzzles that come from them.

#[cfg(target_os = "linux")]
use std::process::Command;
use std::time::Duration;

use merels::{Position, Rules, Side};
use serde_json::{Value, json};

use super::{FIVE_EACH, Server};
use crate::common::{men, oracle, tables, timed_tables};

const FIVE_WON: &str = "W......./......BW/BWW.WBBB w";

/// The report on the tables, once no build runs.
fn when_idle(server: &Server) -> Value {
    loop {
        let report = server.as_owner("GET", "/internal/tables").json();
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
    assert_eq!(report["perfect_up_to"], 5);
    assert!(is_exact());
    assert_eq!(server.get("/internal/tables?flying=false").json()["perfect_up_to"], 4);
}

#[test]
fn the_distances_are_a_second_step_and_are_repaired_like_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &["--men", "5"]);
    let build = |step: &str| {
        let offer = when_idle(&server)["offer"].take();
        assert_eq!(offer["step"], step);
        server.order("/internal/tables/build").json();
        assert_eq!(when_idle(&server)["finished"], true);
        offer["command"].as_str().unwrap().to_owned()
    };
    build("tables");
    assert_eq!(server.query(FIVE_WON).json()["dtm"], json!(null));
    assert!(build("distances").starts_with("merels generate --to-end --men 5"));
    assert_eq!(when_idle(&server)["offer"], json!(null));

    std::fs::write(folder.path().join("flying-to-end/5-5-0-0.table"), "not a table").unwrap();
    server.query(FIVE_WON).fails(500, "is damaged");
    build("repair");
    assert_eq!(server.query(FIVE_WON).json()["dtm"], 43);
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
    assert!(when_idle(&server)["failure"]["error"].as_str().unwrap().contains("cannot create"));
}

/// Why a server that this program starts refuses to build. It must then still answer.
#[cfg(target_os = "linux")]
fn refusal(mut program: Command, script: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    program.args(["-c", &format!("{script} && exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_merels")]);
    let server = Server::start_with(program, folder.path(), &[]);
    server.order("/internal/tables/build").json();
    let report = when_idle(&server);
    assert_eq!(report["offer"]["step"], "tables");
    assert_eq!(server.query(super::THREE_EACH).json()["value"], "win");
    report["failure"]["error"].as_str().unwrap().to_owned()
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_is_refused_for_lack_of_memory() {
    let reason = refusal(Command::new("sh"), "export RAYON_NUM_THREADS=2; ulimit -d 1000000");
    assert!(reason.contains("GB of memory, but only") && reason.contains("--men N"), "{reason}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_is_refused_for_lack_of_disk() {
    // The small disk is mounted for the server alone, and goes with it.
    let private_shell = || {
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh"]);
        unshare
    };
    let trial = private_shell().args(["-c", "true"]).status();
    assert!(trial.is_ok_and(|status| status.success()), "this system allows no private mounts");
    let reason = refusal(private_shell(), "mount -t tmpfs -o size=1000k tmpfs \"$MERELS_TABLES\"");
    assert!(reason.contains("GB of disk, but") && reason.contains("make room"), "{reason}");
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

#[test]
fn wins_in_so_many_moves_are_found_with_few_men_though_games_hardly_come_to_them() {
    let server = Server::start(&tables(Rules::default(), men(5)), &[]);
    for (men, moves) in [(4, 4), (4, 6), (5, 3), (5, 4)].repeat(3) {
        let puzzle =
            server.get(&format!("/internal/puzzle?goal=win-in&men={men}&moves={moves}")).json();
        let position: Position = puzzle["position"].as_str().unwrap().parse().unwrap();
        assert_eq!(position.men(Side::White).len().max(position.men(Side::Black).len()), men);
        assert_eq!(puzzle["dtm"], 2 * moves - 1);
    }
}

#[test]
fn a_win_in_so_many_moves_is_one_in_either_phase() {
    let folder = timed_tables(Rules::default(), men(5));
    let server = Server::start(&folder, &[]);
    for (men, is_placing) in [("5", false), ("placing", true)] {
        let puzzle = server.get(&format!("/internal/puzzle?goal=win-in&men={men}&moves=4")).json();
        let start = puzzle["position"].as_str().unwrap();
        let position: Position = start.parse().unwrap();
        assert_eq!(position.is_placing(), is_placing);
        assert!(
            is_placing || position.men(Side::White).len().max(position.men(Side::Black).len()) == 5
        );
        assert_eq!([&puzzle["dtm"], &server.query(start).json()["dtm"]], [7, 7]);
    }
    server.get("/internal/puzzle?goal=win-in&men=6&moves=5").fails(503, "generate --to-end");
    server.get("/internal/puzzle?goal=win&men=placing&difficulty=easy").fails(503, "generate");
}
