//! The limits on a record: what is just within one is read, and what is past it is refused.

use merels::Position;
use merels::notation::LONGEST_RECORD;

use super::{games, refused};
use crate::common::{no_tables, run_with_input};

#[test]
fn a_record_has_at_most_8_mib() {
    let longest = format!("d6{}", " ".repeat(LONGEST_RECORD - 2));
    assert_eq!(games(&longest), [Ok("d6".into())]);
    run_with_input(&no_tables(), &["review", "-"], longest + " ").fails(2, &["8 MiB"]);
}

#[test]
fn a_file_has_at_most_10_000_bad_games() {
    assert_eq!(games("}* ".repeat(10_000) + "d6").pop(), Some(Ok("d6".into())));
    let read = games("}* ".repeat(20_000) + "d6");
    assert!(
        read.len() == 10_001 && read[10_000].as_ref().is_err_and(|e| e.contains("left unread"))
    );
}

#[test]
fn a_game_has_at_most_20_000_plies() {
    let header =
        "[DrawAfter \"never\"][Repetition \"false\"][FEN \"W.W.W.../B.B.B.../........ w\"]";
    let longest = format!("{header}\n{}", "a7-a4 b6-b4 a4-a7 b4-b6\n".repeat(5_000));
    assert_eq!(games(&longest).remove(0).unwrap().split(' ').count(), 20_000);
    refused(&(longest + "a7-a4"), &["line 5002, ply 20001", "at most 20,000 plies"]);
}

#[test]
fn variations_nest_100_deep() {
    let nested = |depth| format!("d6 {}{} f4", "(a1 ".repeat(depth), ")".repeat(depth));
    assert_eq!(games(nested(100)), [Ok("d6 f4".into())]);
    refused(&nested(101), &["line 1", "100 deep"]);
    refused(&nested(100_000), &["100 deep"]);
}

#[test]
fn a_position_has_at_most_64_kib() {
    let longest = format!("start{}", " ".repeat(64 * 1024 - 5));
    assert_eq!(longest.parse(), Ok(Position::START));
    assert!((longest + " ").parse::<Position>().unwrap_err().to_string().contains("64 KiB"));
}

#[test]
fn a_games_tags_take_at_most_256_kib() {
    let tags = |count| "[Ab \"c\"]".repeat(count) + " d6";
    assert_eq!(games(tags(32 * 1024)), [Ok("d6".into())]);
    refused(&tags(32 * 1024 + 1), &["256 KiB"]);
}

/// Holding all of these games at once would take over 100 MB.
#[cfg(target_os = "linux")]
#[test]
fn games_are_read_one_at_a_time() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "d6 * ".repeat(400_000)).unwrap();
    let script = "ulimit -d 50000; exec \"$0\" play --friend --from \"$1\"";
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_merels")]).arg(file.path());
    crate::common::Run::of(&mut shell).fails(0, &["holds 400000 games"]);
}
