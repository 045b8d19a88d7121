//! Reviews, on games with few men.

use merels::review::Review;
use merels::rules::Ending;
use merels::{Game, Oracle, Rules, Value, write_pgn};
use serde_json::{Value as Json, json};

use super::{names, random_game, record, small_tables};
use crate::common::{Run, men, oracle, random_position, rules, run_with_input};

/// White alone can hold this, by d2-d5.
const DRAWN: &str = "BBBW..../.....W../W....... w 0,0 0";
const LOST_GAME: &str = "g4-g1 a7-d5 c5-a1 d5-a7xa1";
/// White wins this within 23 plies.
const WON: &str = "B.WWW.B./.....B../........ w 0,0";
/// Four men a side, and moves that bring the position back.
const QUIET: &str = "W.W.W.W./B.B.B.B./........ w 0,0";
const ROUND: &str = "a7-a4 b6-b4 a4-a7 b4-b6 ";

fn pgn(start: &str, moves: &str) -> String {
    format!("[FEN \"{start}\"]\n\n{moves}\n")
}

fn review(text: &str, flags: &[&str]) -> Run {
    run_with_input(&small_tables(), &[&["review", "-"], flags].concat(), text)
}

fn rules_json(flying: bool, draw_after: u16, repetition: bool) -> Json {
    json!({"variant": "nine", "flying": flying, "draw_after": draw_after,
           "return_ban": false, "endgame_draw_after": null, "fly_after_placing": false,
           "take_from_mills": false, "repetition": repetition})
}

fn reviewed(start: &str, moves: &str, rules: Rules) -> Review {
    Oracle::open(small_tables(), rules).review(&record(pgn(start, moves))).unwrap()
}

#[test]
fn the_json_gives_each_plys_values_and_the_deciding_move() {
    let review = review(&pgn(DRAWN, LOST_GAME), &["--json"]).json();
    assert_eq!(review["start"], DRAWN);
    assert_eq!(review["rules"], rules_json(true, 100, true));
    assert_eq!(
        review["moves"][0],
        json!({"ply": 1, "side": "white", "move": "g4-g1", "before": "draw", "after": "loss",
               "dtz": 4, "dtm": 4, "dtm_exact": true, "best": ["d2-d5"], "position": DRAWN,
               "mark": "??",
               "refutation": {"line": review["line"], "key_plies": 3, "reasons": review["reasons"]}})
    );
    let outline = |ply: &Json| json!([ply["side"], ply["before"], ply["after"], ply["dtz"]]);
    assert_eq!(
        review["moves"].as_array().unwrap()[1..].iter().map(outline).collect::<Json>(),
        json!([
            ["black", "win", "win", 3],
            ["white", "loss", "loss", 2],
            ["black", "win", "win", 1]
        ])
    );
    assert_eq!(
        json!([review["decided_at"], review["over"], review["notes"]]),
        json!([1, "two-men", []])
    );
    assert_eq!(review["line"], json!(["a7-d5", "c5-a1", "d5-a7xa1"]));
    assert_eq!(review["final_position"], "BBB.W.../.....W../........ w 0,0 0");
}

#[test]
fn every_spelling_gets_the_same_review() {
    let expected = review(&pgn(DRAWN, LOST_GAME), &["--json"]).ok();
    for moves in [
        "1. G4–G1?, A7–D5\r\n2. C5–A1, D5–A7×A1",
        "1. 15-24 1-8 2. 7-22 8-1x22",
        "1\tg4 -> g1\ta7 -> d5\n2\tc5 -> a1\td5 -> a7, take a1",
        "(3,3)->(3,4) (3,8)->(1,1) (1,8)->(3,6) (1,1)->(3,8) -(3,6)",
    ] {
        assert_eq!(review(&pgn(DRAWN, moves), &["--json"]).ok(), expected, "{moves}");
    }
}

#[test]
fn the_text_marks_the_mistake_and_shows_the_board_and_the_line() {
    let text = review(&pgn(DRAWN, LOST_GAME), &[]).ok();
    for words in [
        "Rules: flying, draw after 100 quiet plies",
        "4 plies, 1 mistake.",
        "1. g4-g1?? (White, ply 1) Throws away the draw and loses in 2 moves.",
        "The draw was held by: d2-d5",
        "Refutation: 1... a7-d5 2. c5-a1 d5-a7xa1",
        "7  B-----------B-----------B",
        "decided at ply 1: White's g4-g1 turned a draw into a loss.",
    ] {
        assert!(text.contains(words), "no `{words}` in:\n{text}");
    }
}

#[test]
fn a_sound_game_takes_a_few_lines_unless_all_plies_are_wanted() {
    let game = pgn(&format!("{WON} 0"), "g4-a4 d2-g4");
    assert!(review(&game, &[]).ok().lines().count() <= 6);
    assert!(review(&game, &["--all"]).ok().contains("1  White  g4-a4        win    23 plies"));
}

#[test]
fn every_mistake_has_its_refutation_in_the_text_the_json_and_the_pgn() {
    let game = pgn(DRAWN, "g4-g1 g7-d1");
    let text = review(&game, &[]).ok();
    assert_eq!(text.matches("Refutation: ").count(), 2, "{text}");
    assert!(text.contains("1... a7-d5 would have won in 2 moves."), "{text}");
    let first = &review(&game, &["--json"]).json()["moves"][0]["refutation"];
    assert_eq!(first["line"], json!(["a7-d5", "c5-a1", "d5-a7xa1"]));
    let annotated = review(&game, &["--pgn"]).ok();
    for variation in ["(1. d2-d5)", "(1... a7-d5 2. c5-a1 d5-a7xa1)", "(1... g7-d1 2. "] {
        assert!(annotated.contains(variation), "no `{variation}` in:\n{annotated}");
    }
    let late = review(&pgn(&DRAWN.replace("0,0 0", "0,0 96"), "g4-g1 g7-d1"), &[]).ok();
    assert!(late.contains("only draws") && late.contains("White saves the draw with"), "{late}");
}

#[test]
fn the_last_mistake_decides_unless_the_end_is_a_draw() {
    let twice = reviewed(DRAWN, "g4-g1 g7-d1", Rules::default());
    assert!(twice.summary().contains("ply 2: Black's g7-d1 turned a win into a loss"));
    assert_eq!(twice.decided_at.unwrap(), 2);

    // With the counter this high, the same two moves leave White too little time.
    let evened = reviewed(&DRAWN.replace("0,0 0", "0,0 96"), "g4-g1 g7-d1", Rules::default());
    assert!(evened.decided_at.is_none() && evened.summary().contains("though 2 changed its value"));
    assert!(evened.to_pgn().contains("g7-d1? {Throws away the win and only draws."));

    let sound = reviewed(&format!("{WON} 0"), "g4-a4 d2-g4", Rules::default());
    assert!(
        sound.decided_at.is_none() && sound.summary().contains("White was winning from the start")
    );
}

#[test]
fn a_record_plays_on_past_a_repetition_with_a_note() {
    let moves = ROUND.repeat(4);
    let review = reviewed(&format!("{QUIET} 0"), &moves, Rules::default());
    assert_eq!((review.plies.len(), review.notes().len()), (16, 1));
    assert!(review.notes()[0].contains("drawn by repetition at ply 8"), "{:?}", review.notes());
    let without = reviewed(&format!("{QUIET} 0"), &moves, Rules::default().with_repetition(false));
    assert_eq!((without.notes(), without.plies), (vec![], review.plies));
    let stopped = reviewed(&format!("{QUIET} 0"), &ROUND.repeat(2), Rules::default());
    assert_eq!((stopped.ending, stopped.notes()), (Some(Ending::Repetition), vec![]));
    let moves = "c5-c4 d5-e5 c4-c5 e5-d5 ".repeat(2) + "c5-a1";
    let won = reviewed(".BB.W.../.....W../WB...... w", &moves, Rules::default());
    assert!(won.notes()[0].contains("at ply 8, with Black winning"), "{:?}", won.notes());
}

#[test]
fn a_record_that_counts_repetitions_as_sanmill_does_is_not_said_to_have_other_rules() {
    let note = |more: &str| {
        let moves = format!("a1 b2 {}{more}", ROUND.repeat(2));
        reviewed("W.W.W.../B.B.B.../........ w 1,1", &moves, Rules::default()).notes().remove(0)
    };
    assert!(note("a7-a4").contains("at ply 10") && note("a7-a4").contains("as Sanmill does"));
    assert!(note("g7-g4 f6-f4").contains("as Sanmill does"));
    assert!(note("a7-a4 b6-b4").contains("other rules"));
}

#[test]
fn the_counter_restarts_where_a_record_plays_on_past_the_limit() {
    let review = reviewed(&format!("{WON} 98"), "g4-a4 d2-g4 g1-b4", Rules::default());
    let outline =
        review.plies.iter().map(|ply| (ply.position.counter(), ply.before, ply.after.dtz));
    assert_eq!(
        outline.collect::<Vec<_>>(),
        [(98, Value::Draw, None), (99, Value::Draw, None), (0, Value::Win, Some(21))]
    );
    assert!(
        review.notes()[0].contains("drawn at ply 2") && review.notes()[0].contains("restarts at 0")
    );
    let late = reviewed(&format!("{WON} 250"), "g4-a4", Rules::default());
    assert!(late.notes()[0].contains("at the start") && late.plies[0].after.dtz == Some(23));
}

#[test]
fn a_record_may_stop_before_a_removal_or_begin_with_one() {
    let stopped = review(&pgn(DRAWN, "g4-g1 a7-d5 c5-a1 d5-a7"), &["--json"]).json();
    assert_eq!(stopped["moves"].as_array().unwrap().len(), 3);
    assert_eq!(json!([stopped["decided_at"], stopped["unfinished"]]), json!([1, "d5-a7"]));
    assert!(
        stopped["notes"][0]
            .as_str()
            .unwrap()
            .contains("Ply 4, d5-a7, closes a mill and still owes")
    );
    let begun = reviewed("WWW...../BB..B.../........ w 0,0 5 x", "xd6", Rules::default());
    assert_eq!(
        (begun.plies[0].after.dtz, names(&begun.plies[0].best)),
        (Some(1), "xb6 xd6 xf2".into())
    );
}

#[test]
fn what_is_odd_in_a_record_gets_a_note() {
    let notes =
        |moves: &str| reviewed(&format!("{QUIET} 0"), moves, Rules::default()).notes().join(" ");
    assert!(notes("[Variant \"Custom\"] a7-a4").contains("`Custom`"));
    assert!(notes("a7-a4 0-1").contains("a win for Black"));
    assert_eq!(notes("1. a7-a4 {!} 1. ... b6-b4 2. a4-a7 2... b4-b6 3. a7-a4 1/2-1/2"), "");
    assert_eq!(notes("1. a7-a4 2. b6-b4 3. a4-a7"), "");
}

#[test]
fn a_saved_game_is_reviewed_under_its_rules_unless_a_flag_says_otherwise() {
    let saved = write_pgn(&Game::new(DRAWN.parse().unwrap(), rules(false, "7")), &[]);
    let stated =
        |flags: &[&str]| review(&saved, &[flags, &["--json"]].concat()).json()["rules"].take();
    assert_eq!(stated(&[]), rules_json(false, 7, true));
    assert_eq!(stated(&["--flying", "--no-repetition"]), rules_json(true, 7, false));
}

#[test]
fn each_game_of_a_file_gets_its_review_and_the_highest_status_comes_at_the_end() {
    let good = pgn(DRAWN, LOST_GAME);
    let text = [&good, &pgn(DRAWN, "g4-g7"), "[Event \"whole game\"] d6\n", &good].concat();
    let run = review(&text, &["--json"]);
    run.fails(3, &["games without an answer: 2", "game 3"]);
    let lines: Vec<Json> =
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let outline = lines.iter().map(|line| json!([line["decided_at"], line["game"]]));
    assert_eq!(outline.collect::<Json>(), json!([[1, null], [null, 2], [null, 3], [1, null]]));
    assert!(lines[1]["error"].as_str().unwrap().contains("line 6, ply 1"));
    let run = review(&text, &[]);
    run.fails(3, &["game 2: line 6, ply 1"]);
    assert!(run.out.contains("Game 1 of 4") && run.out.contains("Game 4 of 4"));
}

#[test]
fn an_annotated_record_is_reviewed_as_the_plain_one_is() {
    let text = pgn(DRAWN, LOST_GAME) + &pgn(&format!("{QUIET} 95"), &ROUND.repeat(3));
    let annotated = review(&text, &["--pgn"]).ok();
    assert!(annotated.contains("1. g4-g1?? {Throws away the draw"), "{annotated}");
    assert_eq!(review(&annotated, &["--pgn"]).ok(), annotated);
}

#[test]
fn the_reasons_say_what_the_line_shows() {
    let [flying, sliding] =
        [Rules::default(), rules(false, "13")].map(|rules| oracle(rules, men(5)));
    for (oracle, start, mistake, expected) in [
        (
            &flying,
            DRAWN,
            "g4-g1",
            &["on a7 and on d6. White cannot stop both, and 2... d5-a7xa1"][..],
        ),
        (
            &flying,
            "BW.....B/B......W/.......W w",
            "d7-g7",
            &["closes it at once with 1... b6-a1xb4"],
        ),
        (&flying, "..B.WWWB/....BB../........ w 1,1", "g4", &["after 1... f4, none of White's 4"]),
        (&flying, "WWWB.B.B/.B....../..W..WB. w", "e5-e4", &["A blockade: from 4... b2-b4xc3 on"]),
        (
            &sliding,
            "BBBW...W/B.B...../.W...W.. w",
            "g4-g1",
            &["A running mill: Black's man goes back and forth between d7 and d6"],
        ),
        (
            &sliding,
            "BW...B../.....W../BBBW...W w",
            "c4-b4",
            &["1... c5-c4 opens it, White cannot get to c5"],
        ),
        (
            &sliding,
            ".B....../..W...../.BWBB..W w",
            "c4-c3",
            &["after 4... g4-g7, White cannot get to d7"],
        ),
        (
            &sliding,
            "..W.B.B./B....WBW/..B..W.. w",
            "b4-c4",
            &["stop the mill on f6 only by allowing another"],
        ),
    ] {
        let reasons =
            oracle.review(&record(pgn(start, mistake))).unwrap().winning_line().unwrap().reasons();
        let agree = reasons.iter().zip(expected).all(|(reason, words)| reason.contains(words));
        assert!(agree && reasons.len() == expected.len(), "{reasons:?}");
    }
}

#[test]
fn reviews_of_random_games_agree_with_the_oracle_and_come_back_from_their_pgn() {
    let (oracle, rng) = (oracle(Rules::default(), men(5)), &mut fastrand::Rng::with_seed(9));
    let mut decided = 0;
    for _ in 0..150 {
        let start = random_position(rng, men(5));
        let game = random_game(rng, start, oracle.rules(), 12);
        let review = oracle.review(&record(write_pgn(&game, &[]))).unwrap();
        let again = oracle.review(&record(review.to_pgn())).unwrap();
        assert_eq!((&again.plies, again.to_pgn()), (&review.plies, review.to_pgn()));
        for (ply, &next) in review.plies.iter().zip(&game.positions()[1..]) {
            assert_eq!(ply.before, oracle.value(ply.position).unwrap());
            assert_eq!(ply.after.value, -oracle.value(next).unwrap());
            assert_eq!(ply.best.contains(&ply.play), !ply.is_mistake());
            assert_eq!(ply.refutation.is_some(), ply.is_mistake());
        }
        let tallies = oracle.tally(&record(review.to_pgn())).unwrap();
        let counted: u64 = tallies.iter().map(|tally| (tally.placing + tally.moving).count()).sum();
        assert_eq!(counted, review.mistakes().count() as u64);
        let Some((ply, mistake)) = review.decision() else { continue };
        decided += 1;
        assert!(!review.plies[ply..].iter().any(|ply| ply.is_mistake()));
        let mut line = Game::new(mistake.position, oracle.rules());
        line.play(mistake.play).unwrap();
        let win = review.winning_line().unwrap();
        win.line.iter().for_each(|&m| line.play(m).unwrap());
        assert_eq!(line.winner(), Some(!mistake.position.turn()));
        let reasons = win.reasons().join(" ");
        assert_eq!(reasons.contains("blockade"), line.ending() == Some(Ending::Blocked));
        let mut shown = win.reasons();
        shown.retain(|reason| !reason.contains("would have won"));
        let cited = shown
            .iter()
            .flat_map(|reason| reason.split([' ', '(', ')', ',', '.']))
            .filter(|word| word.contains('x'));
        cited.for_each(|m| assert!(win.line.contains(&m.parse().unwrap()), "{reasons}"));
    }
    assert!(decided > 30, "{decided}");
}
