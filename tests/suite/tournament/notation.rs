//! Bans and presets in positions, records and saved games.

use merels::{Game, Position, Rules, Variant, read_records, write_fen, write_pgn};
use serde_json::{Value, json};

use super::{BANNED, FLAG, five_men, position, tournament, with_two_mills};
use crate::common::{data, no_tables, run, run_with_input};

fn rules_of(text: &str) -> Rules {
    read_records(text.as_bytes()).unwrap().remove(0).unwrap().rules()
}

fn query(name: &str) -> Value {
    let file = data("records").join(name);
    run(five_men().folder(), &["query", file.to_str().unwrap(), "--json"]).json()
}

#[test]
fn bans_come_back_from_every_notation() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for men in (5..=10).cycle().take(200) {
        let own = with_two_mills(rng, Variant::Morabaraba, men, true);
        assert!(own.to_string().contains(" ban:") && own.to_string().matches(',').count() == 2);
        for text in [own.to_string(), write_fen(own), format!("7,{own},win")] {
            assert_eq!(position(&text), own, "{text}");
        }
        assert_eq!(serde_json::from_value::<Position>(json!(own)).unwrap(), own);
        let game = Game::new(own, tournament());
        let saved = read_records(write_pgn(&game, &[]).as_bytes()).unwrap().remove(0).unwrap();
        assert_eq!(saved.game(saved.rules()), Ok(game));
    }
}

#[test]
fn a_ban_that_does_not_hold_is_dropped_and_any_takes_the_rule() {
    let (board, _) = BANNED.split_once(" ban").unwrap();
    for ban in ["a7-d7", "b2-a1", "g4-g1", "a1-c3"] {
        assert_eq!(position(&format!("{board} ban:{ban}")), position(board));
        run(&no_tables(), &["convert", &format!("{board} ban:{ban}")]).fails(2, &["--return-ban"]);
    }
    run(&no_tables(), &["convert", &format!("{board} ban:a1"), FLAG]).fails(2, &["`ban:a1-b2`"]);
}

#[test]
fn a_fens_last_mills_count_only_under_the_ban_in_either_numbering() {
    let fen = |mills| format!("@******@/*@*O*O@*/@**OOO** w m s 5 0 5 0 0 0 {mills}");
    for text in [fen("12 20 -1 -1 0 0 1 ids:nodes"), fen("20 28 0 0 0 0 1")] {
        assert!(position(&text).to_string().ends_with(" ban:d1-d2"));
        assert!(!Position::parse(&text, Variant::Morabaraba).unwrap().has_ban());
    }
}

#[test]
fn sanmills_records_are_read_under_its_presets() {
    let moves =
        |answer: &Value| Vec::from_iter(answer["moves"].as_array().unwrap().iter().cloned());
    let banned = moves(&query("rules-ban-in-fen.pgn"));
    assert!(!banned.is_empty() && !banned.iter().any(|m| m["move"].to_string().contains("d1-d2")));
    assert_eq!(query("rules-short-draw.pgn")["value"], "draw");
    let mut lasker = moves(&query("rules-lasker-flight.pgn"));
    lasker.retain(|m| m["value"] == "win");
    assert!(
        !lasker.is_empty() && lasker.iter().all(|m| m["move"].as_str().unwrap().starts_with("g7"))
    );

    let slide = run(
        &no_tables(),
        &["convert", data("records/rules-return-ban.pgn").to_str().unwrap(), "--to=pgn"],
    );
    assert_eq!(slide.err, "");
    let back = slide.ok().replace("a7-a4", "c5-d5xg1");
    run_with_input(&no_tables(), &["convert", "-", FLAG], back).fails(2, &["ply 3", "return ban"]);
}

#[test]
fn a_saved_game_or_a_row_means_just_the_rules_that_it_lists() {
    let plain = Rules::from(Variant::Morabaraba);
    assert_eq!(rules_of("[Variant \"Morabaraba\"] d6"), tournament());
    assert_eq!(rules_of("[Variant \"Morabaraba\"][DrawAfter \"100\"] d6"), plain);
    assert_eq!(rules_of(r#"{"variant": "morabaraba", "moves": "d6"}"#), plain);
    assert_eq!(rules_of("variant,moves\nmorabaraba-tournament,d6"), tournament());
    assert_eq!(rules_of(&format!("Rules: {}.\nd6", tournament())), tournament());
    let settings = "PiecesCount = 12\nHasDiagonalLines = true\nBoardFullAction = 4\n\
                    RestrictRepeatedMillsFormation = true\nEndgameNMoveRule = 10\nd6";
    assert_eq!(rules_of(settings), tournament());
    let report = r#"{"settings": {"piecesCount": 10, "mayMoveInPlacingPhase": true,
                    "custodianCaptureEnabled": false}, "moves": "d6 f4 d6-d5"}"#;
    assert_eq!(rules_of(report), Rules::from(Variant::Lasker).with_fly_after_placing(true));
}

#[test]
fn a_saved_game_has_sanmills_name_only_for_sanmills_rules() {
    let lasker = Rules::from(Variant::Lasker);
    for (rules, name) in [
        (Rules::default(), "Nine Men's Morris"),
        (Rules::default().with_flying(false), "Custom"),
        (Variant::Twelve.into(), "Twelve Men's Morris"),
        (tournament(), "Morabaraba"),
        (Variant::Morabaraba.into(), "Custom"),
        (lasker.with_fly_after_placing(true), "Lasker Morris"),
        (lasker, "Custom"),
    ] {
        let pgn = write_pgn(&Game::new(Position::START, rules), &[]);
        let saved = read_records(pgn.as_bytes()).unwrap().remove(0).unwrap();
        assert_eq!((saved.tag("Variant"), saved.rules()), (Some(name), rules));
        assert_eq!((saved.to_pgn(rules).unwrap(), saved.warnings()), (pgn, vec![]));
    }
}
