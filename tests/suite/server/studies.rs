//! Games with side lines, from PGN to the page's tree and back.

use merels::{Position, Rules};
use serde_json::{Value, json};

use super::Server;
use crate::common::no_tables;

/// Each node as `ply:move`, with its mark and comment.
fn outline(tree: &Value) -> String {
    let word = |node: &Value| {
        let text = |field: &str| node[field].as_str().unwrap_or_default();
        let comment = node["comment"].as_str().map(|comment| format!("{{{comment}}}"));
        format!("{}:{}{}{}", node["ply"], text("move"), text("mark"), comment.unwrap_or_default())
    };
    tree["nodes"].as_array().unwrap().iter().map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn variations_become_side_lines_and_the_unplayable_become_comments() {
    let server = Server::start(&no_tables(), &[]);
    for (pgn, expected) in [
        (
            "{a} 1. d6! {b} f4 $2 (1... b4 2. d5 (2. a1)) (1... g1) 2. d2",
            "0:{a} 1:d6!{b} 2:f4? 3:d2 2:b4 3:d5 3:a1 2:g1",
        ),
        (
            "1. d6 (1. a1 (1. g1) a4) f4 (1... {or} b4 {!})",
            "0: 1:d6 2:f4 2:b4{or !} 1:a1 2:a4 1:g1",
        ),
        ("d6 f4 d5 b4 a1 (d7 xb4 g4 $14)", "0: 1:d6 2:f4 3:d5 4:b4 5:a1 5:d7xb4 6:g4$14"),
        (
            "1. d6 f4 (1... d6) (see below) 2. a1 (2. a4 (2. f4))",
            "0: 1:d6 2:f4{1... d6 see below} 3:a1 3:a4{2. f4}",
        ),
    ] {
        assert_eq!(outline(&server.post("/internal/read", pgn).json()["tree"]), expected, "{pgn}");
    }
}

/// Lists random continuations depth first.
fn grow(nodes: &mut Vec<Value>, position: Position, ply: usize, rng: &mut fastrand::Rng) {
    let mut moves = position.legal_moves(Rules::default()).to_vec();
    rng.shuffle(&mut moves);
    for play in moves.into_iter().take(if ply > 24 {
        0
    } else {
        [1, 1, 1, 1, 1, 1, 1, 2, 3, 0][rng.usize(..10)]
    }) {
        let mut node = json!({"ply": ply, "move": play.to_string()});
        if rng.u8(..4) == 0 {
            node["mark"] = json!(rng.choice(["!", "??", "?!", "$14"]));
        }
        if rng.u8(..4) == 0 {
            node["comment"] = json!(rng.choice(["1-0; d6 (or \"f4\"", "Mühle\n2. a1", "% *)"]));
        }
        nodes.push(node);
        grow(nodes, position.play(play, Rules::default()).unwrap(), ply + 1, rng);
    }
}

#[test]
fn any_tree_reads_back_from_its_pgn() {
    let server = Server::start(&no_tables(), &[]);
    for seed in 0..60 {
        let start = ["start", "WW.W.B../..B..BW./W...B..B b"][seed % 2];
        let mut nodes = vec![json!({"ply": 0, "move": ""})];
        grow(&mut nodes, start.parse().unwrap(), 1, &mut fastrand::Rng::with_seed(seed as u64));
        let written = server
            .post("/internal/study", json!({"start": start, "tags": [], "nodes": nodes}))
            .json();
        let pgn = written["pgn"].as_str().unwrap();
        let read = server.post("/internal/read", pgn).json();
        assert_eq!((&read["tree"]["nodes"], &read["notes"]), (&json!(nodes), &json!([])), "{pgn}");
    }
}

#[test]
fn a_spoilt_tree_is_refused_in_the_pages_words() {
    let server = Server::start(&no_tables(), &[]);
    for (second, words) in [
        (json!({"ply": 3, "move": "f4"}), "`f4` follows no move"),
        (json!({"ply": 0, "move": "f4"}), "`f4` follows no move"),
        (json!({"ply": 1, "move": "f4", "mark": "a1"}), "the mark is `a1`"),
        (
            json!({"ply": 2, "move": "a1-a4"}),
            "ply 2, `a1-a4`, is illegal: it moves a man, but Black still",
        ),
    ] {
        let nodes = json!([{"ply": 0, "move": ""}, {"ply": 1, "move": "d6"}, second]);
        server
            .post("/internal/study", json!({"start": "start", "tags": [], "nodes": nodes}))
            .fails(400, words);
    }
}
