//! The real games of `tests/data/records`.

use merels::rules::Ending;
use merels::{Rules, Side, default_folder};
use serde_json::{Value as Json, json};

use super::{encodings, games, record, sample};
use crate::common::{no_tables, run_with_input};

const LAYOUTS: [&str; 8] =
    ["annotated", "columns", "engine-log", "goldtoken", "old-engine", "plain", "playok", "typed"];

fn same_game(layout: &str) -> Vec<u8> {
    sample(&format!("same-{layout}.txt"))
}

#[test]
fn eight_layouts_read_as_one_game_however_they_are_saved() {
    let moves = String::from_utf8(same_game("plain")).unwrap().trim().to_owned();
    for layout in LAYOUTS {
        let game = record(same_game(layout)).game(Rules::default()).unwrap();
        assert_eq!((game.ending(), game.winner()), (Some(Ending::Blocked), Some(Side::Black)));
        let text = String::from_utf8(same_game(layout)).unwrap().replace(['\r', '\u{feff}'], "");
        for text in [
            text.trim_end().into(),
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            text.replace(' ', "\u{a0}"),
            text.to_uppercase(),
            format!("Mühle, 9.3.2026, round 2\n=====\n{text}\nWhite was shut in"),
        ] {
            for bytes in encodings(&text) {
                assert_eq!(games(bytes), [Ok(moves.clone())], "{text}");
            }
        }
    }
}

#[test]
fn bad_games_exit_with_2_before_any_table_is_needed() {
    let review = |name| run_with_input(&no_tables(), &["review", "-"], sample(name));
    review("bad-tenth-man.txt").fails(2, &["line 10", "ply 19", "`a1`", "White has none in hand"]);
    review("bad-takes-from-mill.txt")
        .fails(2, &["line 1", "ply 8", "takes d7, which stands in a mill while b6 does not"]);
    review("bad-other-game.txt").fails(3, &["merels generate", "--variant twelve"]);
    review("same-plain.txt").fails(3, &["merels generate"]);
}

#[test]
fn a_game_stops_at_its_draw_and_may_stop_before_a_removal() {
    let repeated = record(sample("past-repetition.txt"));
    let error = repeated.game(Rules::default()).unwrap_err().to_string();
    assert!(error.contains("line 14, ply 27") && error.contains("three times"), "{error}");
    assert_eq!(repeated.game(Rules::default().with_repetition(false)).unwrap().moves().len(), 27);
    let stopped = record(sample("stops-before-removal.txt")).game(Rules::default()).unwrap();
    assert!(stopped.position().owes_capture());
    assert_eq!(super::names(stopped.moves()), "c3 d2 b4 d6 f4 d1 c5 d3xf4 c4");
}

#[test]
#[ignore = "needs the whole game's tables"]
fn the_whole_games_tables_find_the_deciding_moves() {
    let review =
        |bytes| run_with_input(&default_folder(), &["review", "--json", "-"], bytes).json();
    let outline =
        |review: &Json| json!([review["moves"].as_array().unwrap().len(), review["decided_at"]]);
    let plain = review(same_game("plain"));
    assert_eq!((outline(&plain), &plain["over"]), (json!([30, 5]), &json!("blocked")));
    let plies = plain["moves"].as_array().unwrap();
    assert_eq!(plies.iter().filter(|ply| ply["before"] != ply["after"]).count(), 1);
    let held: Vec<&str> = "a1 a7 b6 c3 c5 d1 d3 e3 e4 e5 f2 g1 g4 g7".split(' ').collect();
    assert_eq!(plies[4]["best"], json!(held));
    for layout in LAYOUTS {
        let mut other = review(same_game(layout));
        // The notes quote what each layout has around its moves.
        (other["tags"], other["notes"]) = (json!({}), json!([]));
        assert_eq!(other, plain, "{layout}");
    }
    for (name, expected) in [("typed-slashes.txt", [21, 21]), ("typed-from-zero.txt", [6, 5])] {
        assert_eq!(outline(&review(sample(name))), json!(expected));
    }
    for (name, expected, note) in [
        ("past-repetition.txt", [27, 15], "repetition at ply 26, with Black winning"),
        ("past-repetition.txt", [27, 15], "as Sanmill does"),
        ("typed-remark-after.txt", [17, 17], "`← a weak last placement` on line 1"),
        ("typed-remark-below.txt", [15, 15], "`d7 looks like the mistake` on line 10"),
        ("stops-before-removal.txt", [8, 7], "Ply 9, c4, closes a mill and still owes its capture"),
    ] {
        let review = review(sample(name));
        assert_eq!(outline(&review), json!(expected));
        assert!(review["notes"][0].as_str().unwrap().contains(note), "{review}");
    }
}
