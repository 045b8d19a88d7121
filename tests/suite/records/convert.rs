//! `merels convert`

use super::{SHORT_GAME, sample};
use crate::common::{data, no_tables, run, run_with_input};

fn convert(input: &str, to: &str) -> String {
    run(&no_tables(), &["convert", input, "--to", to]).ok()
}

#[test]
fn positions_and_moves_go_from_one_notation_to_another() {
    let native = ".W.B..../.W.B..../.W...... w 6,6 0\n";
    let fen = "O*******/O*@*****/O*@***** w p p 3 6 2 6 0 0 -1 -1 -1 -1 0 0 4 ids:nodes\n";
    assert_eq!([convert(native, "fen"), convert(SHORT_GAME, "fen")], [fen, fen]);
    assert_eq!(convert(fen, "native"), native);
    assert_eq!(convert("1. 5 14 2. 8 11 3. 2x11 15", "moves").trim(), SHORT_GAME);
    let lines = run_with_input(&no_tables(), &["convert", "-"], [fen, native].concat());
    assert_eq!(lines.ok(), native.repeat(2));
}

#[test]
fn the_saved_game_format_stays_as_it_is() {
    let game = "[White \"A \\\"B\\\"\"] [FEN \"WW.W.B../..B..BW./.......B b\"] d2-f2 g4-g7xc4 1-0";
    let args = ["convert", game, "--to", "pgn", "--no-flying", "--draw-after", "never"];
    let expected = r#"[White "A \"B\""]
[Result "1-0"]
[Variant "Custom"]
[BaseVariant "Nine Men's Morris"]
[Flying "false"]
[DrawAfter "never"]
[Repetition "true"]
[FEN "******@*/*@**@O**/O*O*@**O b m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes"]
[SetUp "1"]

1... d2-f2
2. g4-g7xc4 1-0
"#;
    assert_eq!(run(&no_tables(), &args).ok(), expected);
    assert_eq!(convert(expected, "pgn"), expected);
}

#[test]
fn a_file_converts_whole_even_past_a_draw() {
    let file = |name| data("records").join(name).display().to_string();
    assert_eq!(convert(&file("same-playok.txt"), "moves").as_bytes(), sample("same-plain.txt"));
    assert!(convert(&file("past-repetition.txt"), "pgn").ends_with("\n14. e3-e4 *\n"));
}

#[test]
fn bad_input_is_named_for_what_it_seems_to_be() {
    let convert = |input| run(&no_tables(), &["convert", input]);
    convert("games/missing.pgn").fails(2, &["`games/missing.pgn` is no file"]);
    convert("WWW...../BBB..../........ w").fails(2, &["middle ring"]);
    convert("white a1 a4 a9 turn white").fails(2, &["`a9` is not a point"]);
    convert("d6 f4 d6").fails(2, &["ply 3", "d6 is not empty"]);
}
