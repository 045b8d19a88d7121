//! The stable routes.

use std::fs;
use std::io;

use merels::Rules;
use serde_json::json;

use super::{FIVE_EACH, Server, THREE_EACH};
use crate::common::{self, men, no_tables, run, run_with_input, tables};

const RECORD: &str = "[FEN \"B.WWW.B./.....B../........ w\"] 1. g4-a4 d2-g4 2. a4-b4 g4-a4xb4 0-1";

#[test]
fn a_query_answers_as_the_command_does() {
    let server = Server::start(&no_tables(), &[]);
    for (params, flags) in [
        ("", &[][..]),
        ("&line=true&traps=true", &["--line", "--traps"]),
        ("&moves=g4-a4 d2-g4", &["--moves", "g4-a4 d2-g4"]),
        ("&flying=false&draw_after=never", &["--no-flying", "--draw-after", "never"]),
    ] {
        let expected = run(&no_tables(), &[&["query", "--json", THREE_EACH], flags].concat());
        assert_eq!(server.query(&format!("{THREE_EACH}{params}")).json(), expected.json());
    }
}

#[test]
fn the_distance_to_the_end_stands_beside_every_dtz() {
    let server = Server::start(&no_tables(), &[]);
    let distances = |it: &serde_json::Value| json!([it["dtz"], it["dtm"], it["dtm_exact"]]);
    let answer = server.query(THREE_EACH).json();
    assert_eq!(distances(&answer), json!([23, 23, true]));
    assert_eq!(distances(&answer["moves"][0]), json!([23, 23, true]));
    let drawn = server.query(&format!("{THREE_EACH}&draw_after=22")).json();
    assert_eq!(distances(&drawn), json!([null, null, null]));
    let review = server.post("/api/review", RECORD).json();
    assert_eq!(distances(&review["moves"][2]), json!([2, 2, true]));
}

#[test]
fn rules_default_to_the_servers_flags() {
    let server = Server::start(&no_tables(), &["--draw-after", "22", "--no-repetition"]);
    assert_eq!(server.query(THREE_EACH).json()["value"], "draw");
    assert_eq!(server.query(&format!("{THREE_EACH}&draw_after=23")).json()["value"], "win");
    let repeating = format!("{THREE_EACH}&moves=g4-a4{}", " d2-d3 a4-b4 d3-d2 b4-a4".repeat(2));
    assert_eq!(server.query(&repeating).json()["over"], json!(null));
    assert_eq!(server.query(&format!("{repeating}&repetition=true")).json()["over"], "repetition");
}

#[test]
fn a_review_answers_as_the_command_does() {
    let server = Server::start(&no_tables(), &[]);
    let mut expected = run_with_input(&no_tables(), &["review", "--json", "-"], RECORD).json();
    assert_eq!(expected["decided_at"], 3);
    expected["games"] = json!(1);
    assert_eq!(server.post("/api/review", RECORD).json(), expected);

    let two_games = format!("{}\n\n{RECORD}", RECORD.replace("2. a4-b4 g4-a4xb4 0-1", "*"));
    expected["games"] = json!(2);
    assert_eq!(server.post("/api/review?game=2", &two_games).json(), expected);
    server.post("/api/review?game=3", &two_games).fails(400, "no game 3");
}

#[test]
fn a_records_rules_hold_unless_a_parameter_or_a_flag_says_otherwise() {
    let record = format!("[DrawAfter \"50\"] {RECORD}");
    let limit = |flags: &[&str], path| {
        Server::start(&no_tables(), flags).post(path, &record).json()["rules"]["draw_after"].take()
    };
    assert_eq!(limit(&[], "/api/review"), 50);
    assert_eq!(limit(&["--draw-after", "100"], "/api/review"), 100);
    assert_eq!(limit(&["--draw-after", "100"], "/api/review?draw_after=30"), 30);
}

#[test]
fn a_move_is_exact_only_where_it_is_proved() {
    let server = Server::start(&no_tables(), &[]);
    let choose = |request| server.post("/api/move", request).json();
    assert_eq!(
        choose(json!({"position": THREE_EACH})),
        json!({"move": "g4-a4", "exact": true, "rules": merels::Rules::default()})
    );
    for level in ["easy", "medium", "hard"] {
        let choice = choose(json!({"position": "start", "moves": ["d6"], "level": level}));
        assert_eq!(choice["exact"], false);
        assert_ne!(
            choice["move"].as_str().unwrap().parse::<merels::rules::Point>().unwrap().name(),
            "d6"
        );
    }
    let seeded = || (0..8).map(|seed| choose(json!({"level": "easy", "seed": seed})));
    assert!(seeded().eq(seeded()));
    for level in [json!(3), json!("3")] {
        assert!(seeded().eq((0..8).map(|seed| choose(json!({"level": level, "seed": seed})))));
    }
    let owing = choose(json!({"moves": ["d6", "f4", "d5", "b4", "d7"], "level": "easy"}));
    assert!(["xf4", "xb4"].contains(&owing["move"].as_str().unwrap()));
}

#[test]
fn bad_requests_get_their_cause_in_json() {
    let server = Server::start(&no_tables(), &[]);
    for (params, words) in [
        ("", "`position` is missing"),
        ("?position=nonsense", "nonsense"),
        ("?position=start&flying=maybe", "flying"),
        ("?position=start&draw_after=0", "from 1 to 1000"),
        ("?position=start&position=start", "duplicate"),
        ("?moves=d6 d6", "ply 2"),
    ] {
        server.get(&format!("/api/query{params}")).fails(400, words);
    }
    for (body, words) in [
        ("", "bad JSON"),
        (r#"{"moves": "d6"}"#, "expected a sequence"),
        (r#"{"postion": "start"}"#, "postion"),
        (r#"{"level": "brutal"}"#, "easy, medium or hard"),
        (r#"{"level": 13}"#, "1 to 12"),
        (r#"{"position": "WWWB...B/WB.....B/.......B w"}"#, "White has no move"),
    ] {
        server.post("/api/move", body).fails(400, words);
    }
    server.post("/api/move", json!({"moves": vec!["a1-a4"; 20_001]})).fails(400, "20,000 plies");
    server.post("/api/review", "1. d6 d6").fails(400, "ply 2");
    server.get("/api/nothing").fails(404, "no such route");
    server.get("/api/move").fails(405, "method");
}

#[test]
fn what_is_too_large_is_refused() {
    let server = Server::start(&no_tables(), &[]);
    let padded = |length| format!("{RECORD}{}", " ".repeat(length - RECORD.len()));
    assert_eq!(server.post("/api/review", padded(8 << 20)).json()["decided_at"], 3);
    server.post("/api/review", padded((8 << 20) + 1)).fails(413, "8192 KiB");
    server.post("/api/review", padded(20 << 20)).fails(413, "8192 KiB");
    server.post("/api/move", " ".repeat(1 << 20)).fails(413, "512 KiB");
    server.post("/api/move", json!({"position": " ".repeat(65 << 10)})).fails(413, "64 KiB");
}

/// HTTP libraries will not send so long a URL.
#[test]
fn a_position_too_long_for_a_url_is_refused_in_the_same_way() {
    let server = Server::start(&no_tables(), &[]);
    let stream =
        server.connect(&format!("GET /api/query?position={} HTTP/1.1\r\n\r\n", "W".repeat(70_000)));
    let reply = io::read_to_string(stream).unwrap();
    let (head, body) = reply.split_once("\r\n\r\n").unwrap();
    assert!(head.starts_with("HTTP/1.1 413"), "{head}");
    let body: serde_json::Value = serde_json::from_str(body).unwrap();
    assert!(body["error"].as_str().unwrap().contains("64 KiB"));
}

#[test]
fn tables_may_be_missing_damaged_and_repaired_under_one_server() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(folder.path(), &[]);
    server.query(FIVE_EACH).fails(503, "merels generate --men 5");
    server.post("/api/review", "1. d6 f4").fails(503, "merels generate");

    fs::create_dir(folder.path().join("flying-100")).unwrap();
    fs::write(folder.path().join("flying-100/5-5-0-0.table"), "not a table").unwrap();
    server.query(FIVE_EACH).fails(500, "5-5-0-0.table is damaged");
    server.post("/api/move", json!({"position": FIVE_EACH})).fails(500, "is damaged");
    assert_eq!(server.query(THREE_EACH).json()["dtz"], 23);

    common::generate(folder.path(), Rules::default(), men(5).endgames_only());
    let expected = run(folder.path(), &["query", "--json", FIVE_EACH]).json();
    assert_eq!(server.query(FIVE_EACH).json(), expected);
}

#[test]
fn more_clients_than_threads_all_get_their_own_answers() {
    let scope = men(5);
    let oracle = common::oracle(Rules::default(), scope);
    let server = Server::start(&tables(Rules::default(), scope), &[]);
    std::thread::scope(|threads| {
        for seed in 0..80 {
            let (server, oracle) = (&server, &oracle);
            threads.spawn(move || {
                let mut rng = fastrand::Rng::with_seed(seed);
                for position in (0..5).map(|_| common::random_position(&mut rng, scope)) {
                    let answer = server.query(&position.to_string()).json();
                    let verdict = oracle.verdict(position).unwrap();
                    assert_eq!(answer["position"], position.to_string());
                    assert_eq!(answer["value"], verdict.value.name());
                    assert_eq!(answer["dtz"], json!(verdict.dtz));
                }
            });
        }
    });
}
