//! The notations of positions.

use merels::{Position, write_fen};
use serde_json::json;

use crate::common::{no_tables, position, run};

const EXAMPLE: &str = ".W.B..../.W.B..../.W...... w 6,6 0";
const OWING: &str = ".W....../.W.B...B/.W...... w 6,7 0 x";
const MOVING: &str = "WW.W.B../..B..BW./.......B b 0,0 12";
const BLACK_HAS_LOST: &str = "WWW...../BB....../........ b 0,0 0";
const MFEN: &str = "MFEN/1.0 mill24-state-v1";

#[test]
fn every_notation_gives_the_same_position() {
    let fen = "O*******/O*@*****/O*@***** w p p 3 6 2 6";
    let owing_fen = "O*******/O*@***@*/O******* w p r 3 6 2 7";
    let state = ".W.B..../.W.B..../.W...... w p p 6,6 - 0 6 -";
    for (text, expected) in [
        (&*format!("{fen} 0 0 -1 -1 -1 -1 0 0 4 ids:nodes"), EXAMPLE),
        (&format!("{fen} 0 0 0 0 0 0 18446744073709551615 1 4"), EXAMPLE),
        (&format!("{fen} 0 0 0 0 0 0 0 4"), EXAMPLE),
        (&format!("{fen} 0 0 0 4"), EXAMPLE),
        (&format!("{fen} 0 0 4"), EXAMPLE),
        (&format!("{owing_fen} 1 0 -1 -1 -1 -1 0 0 3 ids:nodes"), OWING),
        (&format!("{owing_fen} 0 0 0 3"), OWING),
        (&format!("{owing_fen} 1 0 3"), OWING),
        ("******@*/*@**@O**/O*O*@**O b m p 4 0 4 0 0 12 30", MOVING),
        ("********/@******@/OO*****O w o ? 3 0 2 0 0 0 0 40", BLACK_HAS_LOST),
        (&format!("{MFEN} {state}"), EXAMPLE),
        (&format!("{MFEN} {state} lm=-,-;-,- pc=3,3"), EXAMPLE),
        (&format!("MFEN/0.4 mill24-state-v1 {state}"), EXAMPLE),
        (&format!("MFEN/0.3 mill24-state-v1 x-mif-fixture-nmm@2 {state} rh=sha256:00"), EXAMPLE),
        (
            &format!("{MFEN} .W....../.W.B...B/.W...... w p r 6,7 w:mill:b:b:1:008800:b 0 5 -"),
            OWING,
        ),
        (&format!("{MFEN} WW.W.B../..B..BW./.......B - o o 0,0 - 12 41 d:agreement"), MOVING),
        (
            &format!("{MFEN} WWW...../BB....../........ - o o 0,0 - 0 40 w:fewer-than-minimum"),
            BLACK_HAS_LOST,
        ),
        ("White: d7, d6, d5; Black: g4, f4; turn: white; hands: 6, 6", EXAMPLE),
        ("white d7 d6 d5 black b4 f4 turn white hands 6,7 x", OWING),
        ("\u{feff}\".w.b…./.w.b…./.w……\u{a0}W 6, 6\",,", EXAMPLE),
    ] {
        assert_eq!(text.parse(), Ok(position(expected)), "{text}");
    }
}

#[test]
fn a_fen_is_written_as_sanmill_writes_it() {
    assert_eq!(
        [EXAMPLE, OWING, MOVING].map(|text| write_fen(position(text))),
        [
            "O*******/O*@*****/O*@***** w p p 3 6 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes",
            "O*******/O*@***@*/O******* w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes",
            "******@*/*@**@O**/O*O*@**O b m s 4 0 4 0 0 0 -1 -1 -1 -1 0 12 1 ids:nodes",
        ]
    );
}

#[test]
fn a_bad_position_names_its_fault() {
    let (fen, board) = ("O*******/O*@*****/O*@*****", ".W.B..../.W.B..../.W......");
    for (text, words) in [
        (format!("{fen} w"), "this one has 2"),
        (format!("{fen} w p p 3 6 2 6 0 0 0 0 4"), "this one has 13"),
        (format!("{fen} w p p 4 5 2 6 0 0 4"), "counts 4 of White's men"),
        (format!("{fen} w p p 3 six 2 6 0 0 4"), "field 6"),
        (format!("{fen} w q p 3 6 2 6 0 0 4"), "the phase"),
        (format!("{fen} w m s 3 6 2 6 0 0 4"), "still in hand"),
        (
            format!("{fen} w p r 3 6 2 6 2 0 0 4"),
            "owes 2 removals, which belongs to another variant",
        ),
        (format!("{fen} w p r 3 6 2 6 -1 0 0 4"), "variant"),
        (format!("{fen} w p p 3 6 2 6 0 1 0 4"), "out of turn"),
        (format!("{fen} w p p 3 6 2 6 0 0 4 c:w-1-5"), "variant"),
        (format!("{fen} w p p 3 9 2 9 0 0 4"), "at most 9"),
        ("O*******/O*@***X*/O*@***** w p p 3 6 2 6 0 0 4".into(), "blocked point"),
        (format!("MFEN/2.0 mill24-state-v1 {board} w p p 6,6 - 0 6 -"), "version"),
        (format!("MFEN/1.0 mill25 {board} w p p 6,6 - 0 6 -"), "profile"),
        (format!("MFEN/0.3 mill24-state-v1 x-lasker@1 {board} w p p 6,6 - 0 6 -"), "x-lasker@1"),
        (format!("{MFEN} {board} w p p 6,6 - 0 6 - zz=1"), "`zz=1` is unknown"),
        (format!("{MFEN} {board} w p p 6,6 - 0"), "lacks the last 2"),
        (format!("{MFEN} {board} w m m 6,6 - 0 6 -"), "`w p p`"),
        (format!("{MFEN} {board} - o o 6,6 - 0 6 d:board-full"), "the outcome"),
        (format!("{MFEN} .W.b..../.W.B..../.W...... w p p 6,6 - 0 6 -"), "blocked point"),
        (
            format!("{MFEN} .W....../.W.B...B/.W...... w p r 6,7 w:mill:b:b:2:008800:b 0 5 -"),
            "owed",
        ),
        (format!("{board} w 6"), "the hands field is `6`"),
    ] {
        let error = text.parse::<Position>().expect_err(&text).to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}

#[test]
fn a_position_that_owes_a_removal_is_worth_its_best_one() {
    let fen = write_fen(position("WWW...../BB..B.../........ w 0,0 5 x"));
    let answer = run(&no_tables(), &["query", "--json", &fen]).json();
    assert_eq!(json!([answer["value"], answer["dtz"]]), json!(["win", 1]));
    let removals = ["xb6", "xd6", "xf2"]
        .map(|m| json!({"move": m, "value": "win", "dtz": 1, "dtm": 1, "dtm_exact": true}));
    assert_eq!(answer["moves"], json!(removals));
}
