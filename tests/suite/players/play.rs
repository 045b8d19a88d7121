//! `merels play`, with piped input.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use super::{FIVE_A_SIDE, assert_says, damaged_tables};
use crate::common::{Run, merels, no_tables, run_with_input};

const THREE_A_SIDE: &str = "B.WWW.B./.....B../........ w";

/// Types commands that are separated by commas.
fn typed(tables: &Path, flags: &[&str], commands: &str) -> Run {
    run_with_input(tables, &[&["play"], flags].concat(), commands.replace(", ", "\n"))
}

fn play(flags: &[&str], commands: &str) -> String {
    typed(&no_tables(), flags, commands).ok()
}

/// The moves of the game as it stood at the end.
fn played(output: &str) -> Vec<&str> {
    output
        .rsplit_once("Moves played:")
        .map_or(vec![], |(_, moves)| moves.split_whitespace().collect())
}

#[test]
fn friends_see_the_hands_and_the_last_move_and_may_name_a_capture_afterwards() {
    let output = play(&["--friend"], "d6, F4, d5, b4, d7, moves, b4, g4");
    assert_says(&output, &["A mill! Take one of: xb4 xf4", "Last move: White d7xb4"]);
    assert_says(&output, &["White to move. In hand: White 6, Black 6."]);
    assert_eq!(played(&output), ["d6", "f4", "d5", "b4", "d7xb4", "g4"]);
}

#[test]
fn a_finished_game_can_be_reviewed() {
    let flags = ["--friend", "--from", "BBBW..../.....W../W....... w"];
    let output = play(&flags, "g4-g1, a7-d5, c5-a1, d5-a7xa1, review");
    assert_says(&output, &["Type review, rematch", "1. g4-g1??", "Refutation: 1... a7-d5"]);
    assert_says(&play(&["--friend"], "d6, resign, review"), &["A review needs the tables"]);
}

#[test]
fn an_illegal_move_is_answered_with_its_rule() {
    let long = "x".repeat(70_000);
    let output = play(&["--friend"], &format!("d6, d6, d6 d5, f4xd6, d4, \u{1b}é, {long}, f4"));
    assert_says(&output, &["d6 is not empty", "still has men in hand", "closes no mill"]);
    assert_says(&output, &["`d4`, but must be a command", "at most 64 KiB"]);
    assert_eq!(played(&output), ["d6", "f4"]);
}

#[test]
fn undo_takes_back_one_move_of_a_friend_or_a_move_and_its_reply() {
    assert_eq!(played(&play(&["--friend"], "d6, f4, d5, undo")), ["d6", "f4"]);
    assert_eq!(played(&play(&["--friend"], "d6, f4, d5, b4, d7, undo")).len(), 4);
    let medium = ["--level", "medium", "--seed", "1"];
    assert_eq!(played(&play(&medium, "a1, g7, undo")), played(&play(&medium, "a1")));
    let output = play(&["--second"], "undo");
    assert_says(&output, &["You are Black, against Easy", "no move of yours"]);
    assert_eq!(played(&output).len(), 1);
}

#[test]
fn a_rematch_swaps_who_goes_first() {
    let output = play(&[], "d6, resign, f4, rematch");
    assert_says(&output, &["Black has won: White resigned", "The game is over", "You are Black"]);
    assert_eq!(played(&output).len(), 1);
}

#[test]
fn the_counter_is_pointed_out_from_twenty_plies_before_the_draw() {
    let from =
        |counter| play(&["--friend", "--from", &format!("{THREE_A_SIDE} 0,0 {counter}")], "g1 d1");
    assert!(!from(78).contains("Warning"));
    assert_says(&from(79), &["Quiet plies: 80 of 100", "a draw in 20 plies"]);
    assert_says(&from(99), &["Draw: the limit of plies"]);
}

#[test]
fn a_hint_says_whether_it_is_proved() {
    assert_says(
        &play(&["--from", THREE_A_SIDE], "hint"),
        &["Hint: g4-a4. White wins in 12 moves."],
    );
    assert_says(&play(&[], "hint"), &["Hint: ", "not proved"]);
}

#[test]
fn a_saved_game_is_resumed_with_its_rules_and_players() {
    let folder = tempfile::tempdir().unwrap();
    let in_folder = |flags: &str, input: &str| {
        let mut command = merels(&no_tables());
        Run::of(command.current_dir(&folder).args(flags.split(' ')).write_stdin(input)).ok()
    };
    let first = in_folder("play --level medium --second --no-flying --seed 1", "a1\nsave\n");
    assert_says(&first, &["Saved to game-1.pgn"]);
    let resumed = in_folder("play --from game-1.pgn --draw-after 60", "save\nsave no/such\n");
    assert_says(&resumed, &["no flying, draw after 60", "You are Black, against Medium"]);
    assert_says(&resumed, &["Saved to game-1.pgn", "Not saved: cannot write no/such"]);
    assert_eq!(played(&resumed), played(&first));

    in_folder("play --level 5", "d6\nsave five.pgn\n");
    assert_says(&in_folder("play --from five.pgn", ""), &["You are White, against Level 5"]);

    let other = in_folder("play --friend", "d6\nsave game-1.pgn\nsave\n");
    assert_says(&other, &["game-1.pgn exists", "Saved to game-2.pgn"]);
    assert_eq!(played(&in_folder("play --from game-2.pgn", "f4\n")), ["d6", "f4"]);
}

/// Resumes a file between friends, types the commands, and returns the output.
fn resume(file: &Path, commands: &str) -> String {
    play(&["--friend", "--from", file.to_str().unwrap()], commands)
}

#[test]
fn saving_keeps_the_users_tags_and_remarks() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.pgn");
    let game = "[Event \"Club night\"]\n[White \"Zoë\"]\n[Result \"0-1\"]\n{Before – all}\n\
                1. d6!? {a “strong” start} (1. a1 $2) f4 ; 好 × 2\n2. d5 {too soon}";
    std::fs::write(&file, game).unwrap();
    let saved = |commands: &str| {
        assert_says(&resume(&file, &format!("{commands}save {}", file.display())), &["Saved to"]);
        std::fs::read_to_string(&file).unwrap()
    };
    let same = saved("");
    assert_says(&same, &["[Event \"Club night\"]", "[White \"Zoë\"]", "[Result \"0-1\"]"]);
    assert_eq!(saved(""), same);
    let moves = "\n{Before – all}\n1. d6!? {a “strong” start} (1. a1 $2) f4 {好 × 2}\n2. ";
    assert_says(&saved("b4, "), &[&format!("{moves}d5 {{too soon}} b4 *")]);
    assert_says(&saved("undo, undo, a1, "), &[&format!("{moves}a1 (2. d5 {{too soon}} b4) *")]);
    assert!(!play(&["--from", file.to_str().unwrap()], "").contains("You are"));
}

#[test]
fn a_file_that_has_changed_meanwhile_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    play(&["--friend"], &format!("d6, save {}", file.display()));
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.args(["play", "--from"]).arg(&file).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut first = command.spawn().unwrap();
    let mut output = BufReader::new(first.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(output.any(|line| line.contains("Black to move")));

    resume(&file, "f4, save");
    first.stdin.take().unwrap().write_all(b"a1\nsave\n").unwrap();
    assert!(output.any(|line| line.contains("Not saved") && line.contains("has changed")));
    first.wait().unwrap();
    assert_eq!(played(&resume(&file, "")), ["d6", "f4"]);
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_leaves_the_last_one_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.pgn");
    play(&["--friend"], &format!("d6, save {}", file.display()));
    let script = "trap '' XFSZ; ulimit -f 0; exec \"$0\" play --from \"$1\"";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_merels")]).arg(&file).write_stdin("f4\nsave\n");
    assert_says(&Run::of(&mut shell).ok(), &["Not saved: cannot write"]);
    assert_eq!(played(&resume(&file, "")), ["d6"]);
}

#[test]
fn piped_input_may_be_utf_16() {
    let bytes: Vec<u8> = "\u{feff}d6\r\nf4\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(
        played(&run_with_input(&no_tables(), &["play", "--friend"], bytes).ok()),
        ["d6", "f4"]
    );
}

#[test]
fn a_start_that_is_neither_file_nor_position_is_refused() {
    typed(&no_tables(), &["--from", "lost.pgn"], "").fails(2, &["names no file", "no position"]);
}

#[test]
fn hard_offers_to_build_its_tables_and_is_then_perfect() {
    let folder = tempfile::tempdir().unwrap();
    let flags = ["--level", "hard", "--from", FIVE_A_SIDE];
    let output = typed(folder.path(), &flags, "hint, build, hint").ok();
    assert_says(
        &output,
        &["not perfect yet", "merels generate --men 5 --endgames-only", "of disk"],
    );
    assert_eq!(output.matches("not proved").count(), 1);
    assert!(!typed(folder.path(), &flags, "").ok().contains("not perfect"));
}

#[test]
fn a_damaged_table_is_reported_and_the_game_goes_on() {
    let flags = ["--level", "hard", "--second", "--from", FIVE_A_SIDE];
    let run = typed(damaged_tables().path(), &flags, "");
    run.fails(4, &["5-5-0-0.table is damaged"]);
    assert_eq!(played(&run.out).len(), 1);
}

#[test]
fn a_log_is_never_replaced_by_the_game_that_was_read_from_it() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let log = "uci\nposition startpos moves d6\ngo\ninfo depth 9\nbestmove f4\n";
    std::fs::write(&file, log).unwrap();
    let name = file.path().to_str().unwrap();
    let run = typed(&no_tables(), &["--friend", "--from", name], &format!("d5, save {name}"));
    assert_says(&(run.out + &run.err), &["exists"]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), log);
}
