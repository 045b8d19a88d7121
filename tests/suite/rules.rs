//! The rules, above all those that programs get wrong.

use merels::rules::{Ending, IllegalMove, Point};
use merels::{Game, Move, Position, Rules, Scope, Side, Value, Variant, perft};

use crate::common::{men, oracle, position, random_position, rules};

fn names(position: Position, rules: Rules, prefix: &str) -> Vec<String> {
    let mut moves = position.legal_moves(rules).to_vec();
    moves.sort();
    moves.iter().map(Move::to_string).filter(|name| name.starts_with(prefix)).collect()
}

fn game(start: &str, rules: Rules, moves: &str) -> Game {
    let mut game = Game::new(position(start), rules);
    moves.split_whitespace().for_each(|m| game.play_partly(m.parse().unwrap()).unwrap());
    game
}

#[test]
fn perft_from_the_start() {
    let counts = [1, 2, 3, 4, 5, 6].map(|depth| perft(Position::START, Rules::default(), depth));
    assert_eq!(counts, [24, 552, 12_144, 255_024, 5_140_800, 99_274_176]);
}

#[test]
fn a_man_in_a_mill_is_safe_only_while_another_is_not() {
    let loose = position("white a7 d7 black a1 d1 g1 d5 turn white hands 3,3");
    assert_eq!(names(loose, Rules::default(), "g7"), ["g7xd5"]);
    let all_in_mills = position("white a7 d7 black a1 d1 g1 turn white hands 3,3");
    assert_eq!(names(all_in_mills, Rules::default(), "g7"), ["g7xa1", "g7xd1", "g7xg1"]);
}

#[test]
fn two_mills_at_once_take_one_man() {
    let game =
        game("white a7 d7 g4 g1 black b2 d5 e3 turn white hands 2,2", Rules::default(), "g7xb2");
    assert_eq!((game.position().turn(), game.position().men(Side::Black).len()), (Side::Black, 2));
}

#[test]
fn a_reopened_mill_counts_again() {
    let game = game(
        "white a7 d7 g7 a1 black b2 d5 e3 f4 f6 turn white",
        Rules::default(),
        "g7-g4 b2-b4 g4-g7xb4 d5-c5 g7-g4 c5-d5",
    );
    assert_eq!(names(game.position(), game.rules(), "g4-g7").len(), 4);
}

#[test]
fn a_side_can_be_blocked_right_after_the_last_placement() {
    let game =
        game("white a7 g7 a1 g1 black d7 a4 g4 turn black hands 0,1", Rules::default(), "d1");
    assert_eq!((game.ending(), game.winner()), (Some(Ending::Blocked), Some(Side::Black)));
    assert_eq!(oracle(game.rules(), men(4)).value(game.start()).unwrap(), Value::Win);
}

#[test]
fn a_block_on_the_counters_last_ply_wins() {
    let start = "white a7 g7 a1 g1 black d7 a4 g4 d2 turn black counter 99";
    assert_eq!(game(start, Rules::default(), "d2-d1").ending(), Some(Ending::Blocked));
    assert_eq!(game(start, Rules::default(), "d2-b2").ending(), Some(Ending::Counter));
    let verdict = oracle(Rules::default(), men(4)).verdict(position(start)).unwrap();
    assert_eq!((verdict.value, verdict.dtz), (Value::Win, Some(1)));
}

#[test]
fn a_flier_cannot_be_blocked() {
    let hemmed_in = position("white a7 g7 a1 black d7 a4 g4 d1 turn white");
    assert_eq!(hemmed_in.legal_moves(Rules::default()).len(), 3 * 17);
    assert_eq!(hemmed_in.ending(rules(false, "100")), Some(Ending::Blocked));
}

#[test]
fn placements_and_captures_reset_the_counter() {
    assert_eq!(position("WW....../BB....../........ w 7,7 40").counter(), 0);
    let start = "white a7 d7 g4 a1 black b2 d5 e3 f6 turn white counter 40";
    assert_eq!(game(start, Rules::default(), "a1-a4").position().counter(), 41);
    assert_eq!(game(start, Rules::default(), "g4-g7xb2").position().counter(), 0);
}

#[test]
fn the_third_occurrence_draws_unless_that_rule_is_off() {
    let (start, moves) = (
        "white a7 d7 g4 a1 black b2 d5 e3 f6 turn white",
        "a1-d1 b2-b4 d1-a1 b4-b2 a1-d1 b2-b4 d1-a1",
    );
    let last = "b4-b2".parse().unwrap();
    for (repetition, ending) in [(true, Some(Ending::Repetition)), (false, None)] {
        let mut game = game(start, Rules::default().with_repetition(repetition), moves);
        assert_eq!((game.ending(), game.draws_by_repetition(last)), (None, repetition));
        game.play(last).unwrap();
        assert_eq!((game.ending(), game.legal_moves().is_empty()), (ending, repetition));
    }
}

#[test]
fn a_separate_removal_joins_its_move() {
    let owing = game("start", Rules::default(), "d6 f4 d5 b4 d7");
    assert_eq!(owing.position().to_string(), ".W....../.W.B...B/.W...... w 6,7 0 x");
    assert_eq!(names(owing.position(), owing.rules(), ""), ["xb4", "xf4"]);
    assert_eq!(
        game("start", Rules::default(), "d6 f4 d5 b4 d7 xb4"),
        game("start", Rules::default(), "d6 f4 d5 b4 d7xb4")
    );
}

#[test]
fn exactly_the_listed_moves_can_be_played() {
    let mut rng = fastrand::Rng::with_seed(6);
    let steps = Point::ALL.into_iter().flat_map(|to| {
        Point::ALL.map(|from| Move::step(from, to)).into_iter().chain([Move::place(to)])
    });
    let every_move: Vec<Move> =
        steps.flat_map(|m| Point::ALL.map(|man| m.taking(man)).into_iter().chain([m])).collect();
    for _ in 0..300 {
        let (scope, rules) = (
            if rng.bool() {
                Scope::whole(Variant::Nine)
            } else {
                Scope::whole(Variant::Nine).endgames_only()
            },
            rules(rng.bool(), "100"),
        );
        let position = random_position(&mut rng, scope);
        let mut playable: Vec<_> = every_move
            .iter()
            .filter(|&&m| position.play(m, rules).is_ok())
            .map(Move::to_string)
            .collect();
        playable.sort();
        assert_eq!(playable, names(position, rules, ""), "{position}");
    }
}

#[test]
fn an_illegal_move_names_the_rule() {
    let moving = position("white a7 d7 g4 a1 black b2 d2 f2 f6 turn white");
    let point = |name| Point::named(name).unwrap();
    for (m, rule) in [
        ("d6", IllegalMove::NothingInHand(Side::White)),
        ("b2-b4", IllegalMove::NoManToMove(Side::White, point("b2"))),
        ("a7-d7", IllegalMove::Occupied(point("d7"))),
        ("a1-g1", IllegalMove::TooManyToFly(point("a1"), point("g1"))),
        ("g4-g7", IllegalMove::MustCapture(Side::White)),
        ("a1-a4xf6", IllegalMove::NoMill(point("f6"))),
        ("g4-g7xa1", IllegalMove::NoManToTake(Side::Black, point("a1"))),
        ("g4-g7xd2", IllegalMove::TakesFromMill(point("d2"), point("f6"))),
    ] {
        assert_eq!(moving.play(m.parse().unwrap(), Rules::default()), Err(rule));
    }
}

#[test]
fn a_position_that_is_not_well_formed_names_the_condition() {
    for (text, words) in [
        ("WWWWWWWW/WW....../BBB..... w", "at most 9"),
        ("WWW...../BBB...../........ w 200,200", "at most 9"),
        ("WWW...../BB....../........ w", "not to move needs at least three"),
        ("W......./BBB...../........ w", "to move needs at least two"),
        ("W......./B......./........ w 8,7", "hands 8,7"),
        ("W......./B......./........ b 8,8", "hands 8,8"),
        ("W......./......../........ w 8,8", "Black moved last"),
        ("WW.W..../BBB...../........ w 0,0 0 x", "no mill"),
        ("WWW...../BB....../........ w 0,0 0 x", "no man to lose"),
        ("WWW...../BB....../........ w 7,7 0 x", "at most 9"),
        ("white a1 a4 a7 black a1 b2 b4 turn white", "both sides have a man on a1"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(words), "{text}: {error}");
    }
}
