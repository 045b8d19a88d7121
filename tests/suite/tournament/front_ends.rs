//! These rules in the commands, in UCI and in matches.

use serde_json::json;

use super::{BANNED, BEFORE, FLAG, five_men, tournament};
use crate::common::{no_tables, run, run_with_input};

#[test]
fn the_preset_is_two_switches_which_other_flags_override() {
    let rules = |flags: &[&str]| {
        let args = [&["query", "WW....../BBB...../........ w", "--json"], flags].concat();
        run(&no_tables(), &args).json()["rules"].take()
    };
    assert_eq!(rules(&[FLAG]), json!(tournament()));
    assert_eq!(
        rules(&["--variant=morabaraba", "--return-ban", "--endgame-draw-after=10"]),
        rules(&[FLAG])
    );
    assert_eq!(rules(&["--endgame-draw-after=20", FLAG])["endgame_draw_after"], 20);
    assert_eq!(rules(&["--no-return-ban", FLAG])["return_ban"], false);
}

#[test]
fn the_terminal_shows_a_ban_and_refuses_the_move_with_its_reason() {
    let folder = five_men().folder().to_owned();
    let text = run(&folder, &["query", BANNED, FLAG, "--line"]).ok();
    assert!(text.contains("The return a1-b2 is banned.") && !text.contains("--to-end"), "{text}");
    let play = run_with_input(&folder, &["play", "--friend", "--from", BANNED, FLAG], "a1-b2\n");
    assert!((play.out + &play.err).contains("the return ban keeps it"));
    run(&no_tables(), &["generate", "--to-end", FLAG]).fails(2, &["up to four men"]);
}

#[test]
fn an_engine_takes_the_rules_by_its_own_names_or_by_sanmills() {
    let sanmills = "PiecesCount value 12; HasDiagonalLines value true; BoardFullAction value 4; \
                    RestrictRepeatedMillsFormation value true; EndgameNMoveRule value 10";
    let talk = |options: &str| {
        let options = options.split("; ").map(|option| format!("setoption name {option}\n"));
        let position = format!("position fen {BEFORE} moves b2-a1 xe3 g4-g1 a1-b2\ngo\n");
        run_with_input(
            five_men().folder(),
            &["uci", "--seed=1"],
            String::from_iter(options) + &position,
        )
        .ok()
    };
    let answer = talk("Variant value morabaraba-tournament");
    assert!(
        answer.contains("the return ban keeps it") && !answer.contains("not perfect"),
        "{answer}"
    );
    assert_eq!(talk(sanmills), answer);
    let plain = talk("Variant value morabaraba-tournament; Variant value morabaraba");
    assert!(plain.contains("bestmove x"), "{plain}");
}

#[cfg(unix)]
#[test]
fn a_match_tells_an_engine_of_sanmills_kind_all_these_rules() {
    let log = tempfile::NamedTempFile::new().unwrap();
    // Sanmill lists no variants, and takes the options of a game one by one without a word.
    let script = "tee -a \"$1\" | \"$0\" uci --level easy | grep --line-buffered -iv variant";
    let words = ["sh", "-c", script, env!("CARGO_BIN_EXE_merels"), log.path().to_str().unwrap()];
    let engine = shlex::try_join(words).unwrap();
    let games = |flag| run(&no_tables(), &["match", &engine, "medium", "--games=2", flag]);
    assert!(!games(FLAG).ok().contains("forfeit"));
    let heard = std::fs::read_to_string(&log).unwrap();
    for option in [
        "BoardFullAction value 4",
        "MillsFormation value true",
        "EndgameNMoveRule value 10",
        "DeveloperMode value false",
    ] {
        assert!(heard.contains(option), "{heard}");
    }
    games("--variant=lasker").fails(0, &["--fly-after-placing"]);
}
