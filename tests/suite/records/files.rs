//! The `game*` and `position-diagram` files: layouts that a rule of thumb would misread.

use merels::default_folder;

use super::{games, record, refused, sample};
use crate::common::{Run, no_tables, run, run_with_input};

const SIX_PLIES: &str = "b4 f4 d6 d2 b6 b2";

fn to_moves(name: &str, flags: &[&str]) -> Run {
    let args = [&["convert", "-", "--to", "moves"], flags].concat();
    run_with_input(&no_tables(), &args, sample(name))
}

#[test]
fn each_file_gives_the_games_that_its_writer_meant() {
    for (name, expected) in [
        ("game-comment-like-a-rule.pgn", &["b4 f4 d6 d2"][..]),
        ("game-comment-like-a-variant.pgn", &["b4 f4 d6 d2"]),
        ("game-brace-in-comment.pgn", &["d6 f4 d5 b4 d7xb4 g4"]),
        ("game-black-column-first.csv", &[SIX_PLIES]),
        ("game-better-column.csv", &[SIX_PLIES]),
        ("game-timed.txt", &[SIX_PLIES]),
        ("game-joined.txt", &["g4-g1 a7-d5 c5-a1 d5-a7xa1"]),
        ("game-codingame.txt", &["b4 f4 d6 d2 b6 b2 f6xd2 d2"]),
        ("game-mssa.txt", &["a7 d6 b6 c5 a1 a4 g1 d5 d1xd5 d5"]),
        ("game-mssa-or-not.txt", &["e4 a1"]),
        ("games-one-a-line.txt", &["b4 f4 d6 d2", "a7 g1 a1 g7"]),
        ("games-short-row.csv", &["b4 f4 d6 d2", "d6 f4", "d2 d6 b4 f4"]),
        ("games-comma-and-space.csv", &["b4 f4 d6 d2", "d2 d6 b4 f4"]),
    ] {
        let read: Result<Vec<_>, _> = games(sample(name)).into_iter().collect();
        assert_eq!(read.expect(name), expected, "{name}");
    }
    let lasker = to_moves("game-source-target-taken.txt", &["--variant", "lasker"]);
    assert_eq!(lasker.ok(), "b4 f4 d6 d2 b6 b2 f6xd2 f4-g4\n");
}

#[test]
fn a_comment_states_a_rule_only_as_one_of_sanmills_settings() {
    assert!(record(sample("game-comment-like-a-rule.pgn")).rules().flying());
    assert!(record("d6 {MayFly = false would change this}").rules().flying());
    assert!(!record("d6 {MayFly = false}").rules().flying());
}

#[test]
fn what_could_be_read_in_two_ways_is_refused() {
    to_moves("game-black-begins.txt", &[]).fails(2, &["White's first move is missing"]);
    to_moves("game-mssa-or-not.txt", &["--variant=twelve"]).fails(2, &["--numbering mssa"]);
    let mssa = to_moves("game-mssa-or-not.txt", &["--variant=twelve", "--numbering=mssa"]);
    assert_eq!(mssa.ok(), "g4 b6\n");
}

#[test]
fn a_score_sheet_may_have_its_columns_in_any_order_and_some_empty() {
    for sheet in [
        "Black,No,White\nf4,1,b4\nd2,2,d6\nb2,3,b6",
        "No;White;Black\n1.0;b4;f4\n2.0;d6;d2\n3.0;b6;b2",
        "No,,White,,Black,\n1,,b4,,f4,\n2,,d6,,d2,\n3,,b6,,b2,",
        "Club night\n\nBLACK\tWHITE\tTime\nf4\tb4\t0:11\n\t\t\nd2\td6\t0:26\nb2\tb6\t0:44",
    ] {
        assert_eq!(games(sheet), [Ok(SIX_PLIES.into())], "{sheet}");
    }
}

#[test]
fn a_games_name_may_follow_its_moves() {
    let read = games("b4 f4 d6,first\nd2 d6 b4,second");
    assert_eq!(read, [Ok("b4 f4 d6".into()), Ok("d2 d6 b4".into())]);
}

#[test]
fn a_diagram_is_a_position_once_it_has_a_side_to_move() {
    let diagram = String::from_utf8(sample("position-diagram.txt")).unwrap();
    refused(&diagram, &["whose turn it is"]);
    let start = record(format!("{diagram}Black to move")).start();
    assert_eq!(start.to_string(), "B.WWW.B./.....B../........ b 0,0 0");
    let printed = run(&no_tables(), &["query", &start.to_string(), "--no-moves"]).ok();
    assert_eq!(record(printed).start(), start);
}

#[test]
#[ignore = "needs the whole game's tables"]
fn a_win_that_is_lost_by_repetition_is_marked() {
    let game = sample("game-win-lost-by-repetition.txt");
    let review = |form| run_with_input(&default_folder(), &["review", "-", form], game.clone());
    let last = review("--json").json()["moves"][7].take();
    assert_eq!([&last["move"], &last["before"], &last["after"]], ["f2-f4", "win", "draw"]);
    assert!(review("--pgn").ok().contains("f2-f4? "));
}
