//! What surrounds the moves of a record, and the slips that must not pass.

use merels::{Move, Rules};

use super::{SHORT_GAME, games, record, refused, small_tables};
use crate::common::{position, rules, run};

const LATE_FEN: &str = "******@*/*@**@O**/O*O*@**O b m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";

#[test]
fn every_layout_gives_the_same_moves() {
    for text in [
        "1.d6 f4 2.d5 b4 3.d7 xb4 g4 *",
        "1) d6, f4 2) d5, b4 3) d7 x b4, g4.",
        "1. d6 2. f4 3. d5 4. b4 5. d7xb4 6. g4",
        "1 d6 f4\n2 d5 b4\n3 d7xb4 g4",
        "d6\nf4\nd5\nb4\nd7\nxb4\ng4",
        "１． ｄ６，ｆ４ ２． ｄ５，ｂ４ ３． ｄ７×ｂ４，ｇ４ ½–½",
        "\x1b[1;32md6\x1b[0m f4 d5 b4\0\0 d7xb4 g4\x1a",
        "```\nd6 f4 d5 b4 d7xb4 g4\n```",
        "Moves: d6 f4 d5 b4 d7xb4 g4",
        "Me vs AI\nd6 f4 d5 b4 d7xb4 g4\n1-0 (Black gave up)",
        "2026-03-09\n九子棋\nd6 f4 d5 b4 d7xb4 g4 1-0 on time",
        "1. Runde\nWhy d6 is best\n1. d6 f4 2. d5 b4 3. d7xb4 g4",
        "% a1\n# a1\n1. d6 ; a1 a4\n1... f4 {[%clk 0:01] (a1} 2. d5!? $14 b4?? 3. d7!{why}xb4 g4",
        "d6 {a} {second one} f4 {an {open one} d5 b4 (2... d6 (d9 {)}) ; )\n) d7xb4 g4",
        "1. 5 14 2. 8 11 3. 2x11 15",
        "TXT\n[Site \"PlayOK\"]\n\n1. 5 14 2.\n8 11 3. 2\nx11 15 1/2-1/2\nTXT",
        "5 14 8 11 2x11 15",
        "No;White;Black\n1;d6;f4\n;;\n2;d5;b4\n3;d7xb4;g4;",
        "\"1\",\"d6\",\"f4\"\n\"2\",\"d5\",\"b4\"\n\"3\",\"d7xb4\",\"g4\"",
        "| No | White | Black |\n|---|---|---|\n| 1 | d6 | f4 |\n| 2 | d5 | b4 |\n| 3 | d7xb4 | g4 |",
        "d6 ; f4 ; d5 ; b4 ; d7xb4 ; g4",
        "d6/f4 d5/b4 d7/xb4 g4 draw",
        "d6 f4 d5 b4 d7-/xb4 g4",
        "['d6', 'f4', 'd5', 'b4', 'd7xb4', 'g4']",
        "- d6 f4\n- d5 b4\n- d7xb4 g4",
        "> 1. d6 f4\n> 2. d5 b4\n> 3. d7xb4 g4",
        "• 1. d6 f4 // a1\n• 2. d5 b4 # a1\n• 3. d7xb4# g4",
        "White: d6\nBlack: f4\nWhite: d5\nBlack: b4\nWhite: d7 xb4\nBlack: g4",
        "Move 1: d6 f4\nMove 2: d5 b4\nMove 3: d7xb4 g4",
        "game7\t d6 f4 d5 b4 d7xb4 g4 \topen",
        "1,,d6,f4\n2,,d5,b4\n3,,d7xb4,g4",
        "id\tmoves\tresult\ngame7\td6 f4 d5 b4 d7xb4 g4\topen",
        "d6 （a1） f4 ｛a1｝ d5 b4 d7xb4 g4",
        "(2,1) (2,3) (1,1) (2,7) (3,1) -(2,7) (3,3)",
        " 1.    (2,1)    (2,3)\n 2.    (1,1)    (2,7)\n 3.    (3,1)-(2,7)    (3,3)",
        "GoldToken\n12 new games\nGo to 1 2 3\nTurn\t(Player 1)\t(Player 2)\n\
         1\tPlace to d6\tPlace to f4\n2\tPlace to d5\tPlace to b4\n\
         3\tPlace to d7, take b4\tPlace to g4\n4\t\nQuick Jump\na1 -> a4\n5 more",
        "1 Place to d6\n2 Place to f4\n3 Place to d5\n4 Place to b4\n\
         5 Place to d7, take b4\n6 Place to g4",
        "> uci\n< id name Sanmill\n> setoption name PiecesCount value 9\n\
         [10:15:02] position startpos moves d6 f4 d5 b4 d7\n> go\n\
         < info depth 1 score cp 5 nodes 2 bestmove xb4\n\
         > position startpos moves d6 f4 d5 b4 d7 xb4\n> go\n< bestmove g4 ponder a1",
        "position startpos moves d6 f4 d5\nb4 d7 xb4 g4",
        &format!(
            "MayFly = true\nposition fen {LATE_FEN} moves d2-f2\n1. d6 f4 2. d5 b4 3. d7xb4 g4"
        ),
        "position fen cut short\n(2,1) (2,3) (1,1) (2,7) (3,1) -(2,7) (3,3)",
    ] {
        assert_eq!(games(text), [Ok(SHORT_GAME.into())], "{text}");
    }
}

#[test]
fn a_record_may_begin_at_any_position() {
    let start = position("WW.W.B../..B..BW./.......B b");
    for text in [
        format!(
            "[FEN \"{LATE_FEN}\"]\n[SetUp \"1\"]\n\n1... d2-f2? {{lets the mill close}}\n\
             2. g4-g7xc4! (2. b2-b4 $6) 2... d1-a4 *"
        ),
        format!("position fen {LATE_FEN} moves d2-f2 g4-g7 xc4\nd1-a4"),
        format!("{start}\nd2 – f2, g4 → g7 ✕ c4, d1 -> a4"),
    ] {
        assert_eq!(record(&text).start(), start);
        assert_eq!(games(&text), [Ok("d2-f2 g4-g7xc4 d1-a4".into())], "{text}");
    }
}

#[test]
fn a_mistyped_move_is_never_skipped() {
    for (text, place, word) in [
        ("d8 f4 d5", "line 1, ply 1", "d8"),
        ("oops f4 d5 b4\n1. a1", "line 1, ply 1", "oops"),
        ("dd6\nf4", "line 1, ply 1", "dd6"),
        ("White played d6\nf4 d5", "line 1, ply 1", "White"),
        ("1. oops f4 *\n1. d6", "line 1, ply 1", "oops"),
        ("d6\nf4\noops\nd5", "line 3, ply 3", "oops"),
        ("1. d6\nhello there\n2. d5", "line 2, ply 2", "hello"),
        ("1. d6 f4\nPlcae to d5\n3. a1", "line 2, ply 3", "Plcae"),
        ("1. d6 f4 good 2. d5 b4", "line 1, ply 3", "good"),
        ("1. d6 f4\n2. d8", "line 2, ply 3", "d8"),
        ("d6 f4\nthen d5", "line 2, ply 3", "then"),
        ("d6 f4 oops d5", "line 1, ply 3", "oops"),
        ("1. d6 ; f4", "line 1, ply 2", "`;` starts a comment"),
        ("d6 f4 d5 b4 d7xb9", "ply 5", "d7xb9"),
        ("d6 f4d5", "ply 2", "`f4-d5`, is illegal"),
        ("d6 f4\n5 b4", "line 2, ply 3", "`5`"),
        ("1. d6 f4 2. 3 b4", "ply 3", "`3`"),
        ("d6 f4 5", "ply 3", "`5`"),
        ("1. 5 14 2. 25 11", "ply 3", "1 to 24"),
        ("1. 5 oops\n2. 8 11", "ply 2", "oops"),
        ("(2,1) (2,9) (1,1)", "ply 2", "(2,9)"),
        ("(2,1) (2.3) (1,1)", "ply 2", "(2.3)"),
        ("Past Moves\n1\tPlace to d6\tPlace at f4", "line 2, ply 2", "Place"),
        ("position startpos moves d6 f5", "line 1, ply 2", "f5"),
        ("1. d6; f4\n2. d5; b4", "line 1", "`;` starts a comment"),
        ("d6; f9; d5 1-0", "line 1, ply 2", "f9"),
        ("d6\n{f4 d5", "line 2", "never closed"),
        ("d6 (f4 d5", "line 1", "never closed"),
        ("d6 {a {nested} one} f4", "line 1, ply 2", "one}"),
        ("d6 f4) d5", "line 1", "closes nothing"),
        ("[Event unquoted]\nd6", "line 1", "[Event unquoted]"),
    ] {
        refused(text, &[place, word]);
    }
}

#[test]
fn an_illegal_move_gives_its_line_its_ply_and_the_rule() {
    refused("d6 f4\n\nd5 d5", &["line 3, ply 4, `d5`", "d5 is not empty"]);
    refused("d6 f4 d5 b4 d7\ng4", &["line 1, ply 5, `d7`", "must take a man"]);
    refused("d6 f4 d5 xf4", &["ply 3, `d5xf4`", "closes no mill"]);
    refused("d6 f4 d5 b4 d7 xb4 xf4", &["ply 6", "closes no mill"]);
    refused("[FEN \"WWW...../BB....../........ b\"]\nb6-b4", &["line 2, ply 1", "game is over"]);
}

#[test]
fn other_games_and_bad_tags_are_refused_by_name() {
    refused("[Variant \"Six Men's Morris\"] d6", &["Six Men's Morris"]);
    refused("PiecesCount = 12\n1. d6", &["line 1", "PiecesCount is set to `12`", "variant"]);
    refused(
        "setoption name HasDiagonalLines value true\nposition startpos",
        &["HasDiagonalLines", "variant"],
    );
    refused("[Event \"?\"]\n[FEN \"WW w\"]", &["line 2", "FEN tag", "the board"]);
    refused("[DrawAfter \"0\"]", &["DrawAfter", "1 to 1000"]);
    refused("[Flying \"maybe\"]", &["Flying", "maybe"]);
    refused(" \n", &["empty"]);
    refused("Dear diary", &["no moves", "Dear diary"]);
    refused("d\x006\0", &["UTF-16 with no byte-order mark"]);
    refused("PK\x03\x04", &["not text"]);
    for name in ["Nine Men’s Morris", "standard_9mm", "Custom"] {
        assert_eq!(games(format!("[Variant \"{name}\"] d6")), [Ok("d6".into())]);
    }
}

#[test]
fn tags_keep_their_names_and_give_the_rules() {
    let text = b"[White \"J\xfcrgen \\\"J\\\" O\x92Neil\"]\r\n[Flying \"false\"][DrawAfter \"never\"] d6 0-1";
    let saved = record(text);
    assert_eq!(saved.tags()[0], ("White".into(), "Jürgen \"J\" O’Neil".into()));
    assert_eq!(saved.tags()[3], ("Result".into(), "0-1".into()));
    assert_eq!(saved.rules(), rules(false, "never"));
    assert_eq!(record("[Black “Zoë”] d6").tags()[0].1, "Zoë");
    assert_eq!(record("d6").rules(), Rules::default());
}

#[test]
fn a_file_splits_into_its_games_and_a_bad_one_does_not_stop_the_rest() {
    let text = "[Event \"1\"]\n1. d6 f4 1-0\n\n[Event \"2\"]\n1. a1 {never closed\n\n\
                [Event \"3\"]\n1. a4 a7\nSecond round\n1. b2 b3\n1. c3 c4 *\nd1 d2 * g1\n\
                position startpos moves e3\nposition startpos moves e4";
    let outline: Vec<_> = games(text).into_iter().map(Result::ok).collect();
    let expected = [
        Some("d6 f4"),
        None,
        Some("a4 a7"),
        None,
        Some("c3 c4"),
        Some("d1 d2"),
        Some("g1"),
        Some("e3"),
        Some("e4"),
    ];
    assert_eq!(outline.iter().map(Option::as_deref).collect::<Vec<_>>(), expected);
}

#[test]
fn single_moves_and_the_moves_of_a_query_take_every_spelling() {
    let expected = "a1-a4xg7".parse::<Move>().unwrap();
    for text in ["A1–A4×G7", "22-10x3", "a1 -> a4, take g7", "(3,6)->(3,7) -(3,2)", " a1-a4! xg7 "]
    {
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
    for text in ["", "d4", "25", "0", "d6 f4", "d6-", "d6x", "xb4xb2", "(4,1)", "é"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
    let start = "WW.W.B../..B..BW./.......B b";
    for moves in ["1... d2-f2 2. g4-g7 xc4", "20-21 15-3x12", "(2,5)->(2,4) (3,3)->(3,2) -(1,7)"] {
        let answer = run(&small_tables(), &["query", start, "--json", "--moves", moves]).json();
        assert_eq!(answer["position"], "WWW..B../..B.B.W./........ b 0,0 0", "{moves}");
    }
}
