//! What a reader passes over or assumes, which it must always name.

use merels::Records;
use merels::notation::Numbering;

use super::{SHORT_GAME, games, names, record, refused, sample};

const SIX_PLIES: &str = "b4 f4 d6 d2 a4 c4";

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

/// Asserts a text's one game, and that its warnings are one for each of these words.
#[track_caller]
fn reads(text: &str, moves: &str, warnings: &[&str]) {
    assert_eq!(games(text), [Ok(moves.into())], "{text}");
    let given = record(text).warnings();
    let agree = given.iter().zip(warnings).all(|(warning, words)| warning.contains(words));
    assert!(agree && given.len() == warnings.len(), "{text}: {given:?}");
}

#[test]
fn typed_games_are_read_as_their_writers_meant() {
    reads(&text("typed-from-zero.txt"), "d2 f4 b4 d6 d1 d3", &[]);
    reads(&text("typed-bullets.txt"), SIX_PLIES, &[]);
    reads(&text("typed-hash-comment.txt"), SIX_PLIES, &["`# g4?` on line 3"]);
    reads(
        &text("typed-slashes.txt"),
        "b2 f4 b6 b4 d6 f6 f2 d2 d7 d5 d3 e4 g4 c5 e5 c4 a4 c3xd3 a4-a7 c3-d3 a7-a4",
        &[],
    );
    reads(
        &text("typed-remark-after.txt"),
        "d6 d2 b4 f4 g4 a4 f6 d7 e4 c4 d3 e5 d1 a7 b6xa7 b2 g1",
        &["`← a weak last placement` on line 1"],
    );
    reads(
        &text("typed-remark-below.txt"),
        "d6 d2 f4 b4 f6 f2 b6xf2 f2 b2 e4 c4 a7 d1 g7 d7",
        &["`d7 looks like the mistake` on line 10"],
    );
    assert_eq!(record(sample("typed-black-first.txt")).warnings(), [""; 0]);
}

#[test]
fn a_heading_of_numbers_is_no_game() {
    let game = text("same-plain.txt");
    reads(&text("typed-number-heading.txt"), game.trim(), &["`3` on line 1"]);
    for heading in ["12.3.24", "12.3.", "19:15", "2024", "No. 7", "7.", "12 3", "R2", "1:0"] {
        for rows in ["1. d6 f4\n2. d5 b4\n3. d7xb4 g4", "1. 5 14 2. 8 11 3. 2x11 15"] {
            let one = format!("{heading}\n\nAnna and Ben\n{rows}\n");
            reads(&one, SHORT_GAME, &[heading, "Anna and Ben"]);
            if heading != "7." {
                assert_eq!(
                    games(one.repeat(2)),
                    [Ok(SHORT_GAME.into()), Ok(SHORT_GAME.into())],
                    "{one}"
                );
            }
        }
    }
}

#[test]
fn move_numbers_tell_remarks_from_moves() {
    for (text, remark) in [
        ("1. d6 f4\nhello there\n2. d5 b4 3. d7xb4 g4", "`hello there` on line 2"),
        ("1. d6 f4 better than a1\n2. d5 b4 3. d7xb4 g4", "`better than a1` on line 1"),
        ("1. d6 strong\n1... f4 2. d5 b4 3. d7xb4 g4", "`strong` on line 1"),
        ("1. d6 2. f4\nPlcae to a1\n3. d5 4. b4 5. d7xb4 6. g4", "`Plcae to a1` on line 2"),
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4\n3. d7xf4 was better", "`3. d7xf4 was better` on line 2"),
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4\nBetter: a1", "`Better: a1` on line 2"),
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4\na1 or a4", "`a1 or a4` on line 2"),
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4 1-0 after a1", "`after a1` on line 1"),
        ("d6 f4 d5 b4 d7xb4 g4\noops", "`oops` on line 2"),
        ("go for it\n1. d6 f4 2. d5 b4 3. d7xb4 g4", "`go for it` on line 1"),
        ("[Result \"1-0\"] d6 f4 d5 b4 d7xb4 g4 0-1", "`0-1` on line 1"),
        (
            "position startpos moves a1\n1. d6 f4 2. d5 b4 3. d7xb4 g4",
            "`position startpos moves a1`",
        ),
    ] {
        reads(text, SHORT_GAME, &[remark]);
    }
}

#[test]
fn what_stands_among_moves_is_not_taken_for_one() {
    for (text, remark) in [
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4 a1 was next", "`a1 was next` on line 1"),
        ("1. d6 f4 [or a1]\n2. d5 b4 3. d7xb4 g4", "`[or a1]` on line 1"),
        ("1. d6 f4 2. d5 b4 3. d7xb4 g4 ...", "`...` on line 1"),
        ("1. d6 (a1) f4 2. d5 b4 3. d7xb4 g4", "`(a1)` on line 1"),
        ("1,d6,0:12,f4\n2,d5,b4\n3,d7xb4,g4", "`0:12` on line 1"),
        ("B2\n1. d6 f4 2. d5 b4 3. d7xb4 g4", "`B2` on line 1"),
        ("17,d6 f4 d5 b4 d7xb4 g4", "`17` on line 1"),
    ] {
        reads(text, SHORT_GAME, &[remark]);
    }
    reads("1,W,d6\n2,B,f4\n3,W,d5\n4,B,b4\n5,W,d7 takes b4\n6,B,g4", SHORT_GAME, &[]);
    reads("1. d6 f4\n-----\n2. d5 b4 3. d7xb4 g4\n-----", SHORT_GAME, &[]);
}

#[test]
fn a_title_goes_with_the_game_below_it_and_only_so_many_lines_are_quoted() {
    let records = Records::new(b"First\n1. d6 f4 1-0 on time\nSecond\n1. a1 a4\nThe end").unwrap();
    let counts: Vec<_> = records.map(|record| record.unwrap().warnings().len()).collect();
    assert_eq!(counts, [2, 2]);
    let warnings = record("word\n".repeat(500) + "d6").warnings();
    assert_eq!(warnings[20..], ["More text is passed over, from line 21 on."]);
}

#[test]
fn what_is_ambiguous_is_refused_with_its_cause() {
    refused(&text("typed-semicolons.txt"), &["line 1", "`;` starts a comment"]);
    refused(&text("typed-numbered-rows.tsv"), &["line 1", "first column"]);
    refused("1;11;14\n2;5;20", &["first column"]);
    refused(&text("typed-by-side.txt"), &["line 2", "one for each side"]);
    refused("Anna: d6 d5\nBen: f4 b4", &["one for each side"]);
    refused("White,d6,d5\nBlack,f4", &["one for each side"]);
    refused("White: d6\nWhite: d5\nBlack: f4", &["line 2", "White's, whose turn it is not"]);
    refused("1,white,d6,d2\n2,black,f4,b4", &["line 2", "Black's, whose turn it is not"]);
    refused("1. d6 f4  3. d2 b2\n2. d5 b4  4. a1 a4", &["line 2", "two columns"]);
    refused("d6 f4\n-----\nd2 f2", &["line 2", "if another game begins"]);
    refused("1,,f4\n2,,b4", &["line 1", "Black's, whose turn it is not"]);
    refused("d6 f4 ... d2 f2", &["ply 3", "`...`"]);
    refused("d6 f4 [a1 a4] d5", &["ply 3", "`[a1`"]);
}

#[test]
fn numbers_out_of_step_are_refused_unless_a_later_one_shows_that_no_move_is_missing() {
    refused("4. d6 f4 5. d5 b4 6. d7xb4 g4", &["line 1", "number 4 does not fit"]);
    refused("1. d6 f4 2. ... d5 b4 d7xb4 g4", &["number 2 does not fit"]);
    refused("1. d6 f4\n2. d5\n3. a1 a4\n4. g1 g4", &["line 3", "number 3 does not fit"]);
    refused("1. d6 f4\n3. a1 a4\n4. g1 g4", &["line 2", "number 3 does not fit"]);
    refused("1. d6 f4 2. d5 3. b4", &["number 3 does not fit"]);
    reads("1. d6 f4\n8. d5 b4\n3. d7xb4 g4", SHORT_GAME, &[]);
}

#[test]
fn bare_numbers_are_refused_unless_their_numbering_is_known() {
    let bare = text("numbers-from-zero.txt");
    refused(&bare, &["PlayOK's", "OpenSpiel's"]);
    reads("24 2 15", "g1 d7 g4", &[]);
    reads("1. 5 14 2. 8 11 3. 2x11 15", SHORT_GAME, &[]);
    refused("4 0 7", &["ply 2", "openspiel"]);
    let actions = |text: &str| {
        let mut records = Records::with(text.as_bytes(), Some(Numbering::OpenSpiel), None).unwrap();
        let record = records.next().unwrap().unwrap();
        assert_eq!((record.warnings().len(), records.count()), (0, 0));
        names(record.game(record.rules()).unwrap().moves())
    };
    assert_eq!(actions(&bare), "a1 g7 c3 c4 f6 d5");
    // The start of a random game, as OpenSpiel's `history()` gave it.
    assert_eq!(
        actions(
            "[7, 19, 18, 4, 13, 20, 2, 0, 23, 8, 14, 4, 5, 21, 12, 16, 17, 18, 11, 4, 298, 502]"
        ),
        "d5 d2 b2 d6 f4 f2 g7 a7 g1 e5 g4xd6 f6 a1 e4 d3 e3xb2 c4 d6 c4-b4 d2-d1"
    );
}
