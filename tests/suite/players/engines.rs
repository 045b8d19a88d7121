//! `merels match` with outside engines, most of them shell scripts.

use std::fs::File;
use std::io::Read;
use std::process::{Command, Stdio};

use super::assert_says;
use super::matches::{play_match, row};
use crate::common::{Run, no_tables, run};

/// An engine that says only what it must, after these cases of a line.
fn scripted(cases: &str) -> String {
    let script = format!(
        "while read line; do case $line in {cases} \
         uci) echo uciok;; isready) echo readyok;; quit) exit;; go*) exit;; esac; done"
    );
    shlex::try_join(["sh", "-c", &script]).unwrap()
}

fn one_game(engine: &str, flags: &str) -> Run {
    let args = vec!["match", engine, "easy", "--games", "1"];
    run(&no_tables(), &[args, flags.split_whitespace().collect()].concat())
}

#[test]
fn an_outside_engine_gets_the_rules_and_its_options() {
    let log = tempfile::NamedTempFile::new().unwrap();
    let (script, path) = ("tee -a \"$1\" | \"$0\" uci", log.path().to_str().unwrap());
    let engine = shlex::try_join(["sh", "-c", script, env!("CARGO_BIN_EXE_merels"), path]).unwrap();
    let flags = "--games 4 --no-flying --draw-after 30 --no-repetition --option-b Level=Medium";
    let table = play_match(&no_tables(), "random", &engine, flags);
    assert!(row(&table, &engine)[3] > 80.0 && !table.contains("forfeit"), "{table}");

    let heard = std::fs::read_to_string(&log).unwrap();
    let rules = ["MayFly value false", "NMoveRule value 30", "ThreefoldRepetitionRule value false"];
    for option in rules.into_iter().chain(["Level value Medium"]) {
        let times = heard.matches(&format!("setoption name {option}\n")).count();
        assert_eq!(times, heard.matches("uci\n").count(), "{option}");
    }
    assert_eq!(play_match(&no_tables(), "random", &engine, flags), table);
}

#[test]
fn an_engine_that_misbehaves_forfeits_the_game() {
    for (on_go, fault) in [
        ("echo bestmove d6", "which is illegal: d6 is not empty"),
        ("echo info bestmove none", "gave no move: the move is `none`"),
        ("exit", "ended before it said `bestmove`"),
        (":", "did not say `bestmove` within 2 s"),
    ] {
        let engine = scripted(&format!("go*) {on_go};;"));
        let run = run(&no_tables(), &["match", &engine, "easy", "--games", "1", "--timeout", "2"]);
        assert_says(&run.err, &["forfeits game 1", fault]);
        assert_eq!(row(&run.ok(), "Easy")[..3], [1.0, 0.0, 0.0]);
    }
    run(&no_tables(), &["match", "easy", "true"]).fails(2, &["ended before it said `uciok`"]);
}

#[test]
fn the_seed_reaches_an_engine_that_knows_only_sanmills_name_for_it() {
    let script = "grep --line-buffered -v 'name Seed' | \"$0\" uci --level easy";
    let engine = shlex::try_join(["sh", "-c", script, env!("CARGO_BIN_EXE_merels")]).unwrap();
    let games = |seed| one_game(&engine, &format!("--seed {seed} --save /dev/stderr")).err;
    let first = games(1);
    assert!(first.contains("1. ") && first == games(1) && first != games(2), "{first}");
}

#[test]
fn a_rule_that_an_engine_refuses_stops_the_match() {
    let refuses = scripted("*' NMoveRule'*) echo info string unsupported value;;");
    let clamps = scripted(
        "uci) echo option name N Move Rule type spin default 100 min 10 max 200; echo uciok;;",
    );
    one_game(&refuses, "--draw-after never")
        .fails(2, &["refuses NMoveRule=0", "unsupported value"]);
    one_game(&clamps, "--draw-after 300").fails(2, &["refuses NMoveRule=300", "10 to 200"]);
    assert!(!one_game(&clamps, "--draw-after 200").err.contains("NMoveRule=200"));

    for (engine, flags, warning) in [
        (&refuses, "", "taken NMoveRule=100: it says"),
        (&refuses, "--draw-after 7 --option-a NMoveRule=7", "taken NMoveRule=7: it says"),
        (&clamps, "--no-flying", "taken MayFly=false: it lists no such option"),
    ] {
        one_game(engine, flags).fails(0, &[warning]);
    }
    let ours = shlex::try_join([env!("CARGO_BIN_EXE_merels"), "uci", "--level", "easy"]).unwrap();
    assert_eq!(one_game(&ours, "--no-flying --draw-after 20").err, "");
}

#[test]
fn an_engines_children_end_with_its_game_or_with_us() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    for (then, is_killed) in [("echo bestmove none", false), ("wait", true)] {
        let on_go = format!(
            "go*) exec 3> '{}'; (echo; sleep 20; echo alive) >&3 & {then};;",
            pipe.display()
        );
        let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
        command.args(["match", &scripted(&on_go)]);
        command.args(["easy", "--games", "1", "--tables"]).arg(no_tables());
        let mut merels = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // The pipe ends once the last process that holds it has.
        let (mut pipe, mut said) = (File::open(&pipe).unwrap(), String::new());
        if is_killed {
            pipe.read_exact(&mut [0]).unwrap();
            merels.kill().unwrap();
        }
        pipe.read_to_string(&mut said).unwrap();
        assert_eq!((said.trim(), merels.wait().unwrap().success()), ("", !is_killed));
    }
}

#[test]
fn a_command_keeps_the_backslashes_of_a_path_and_its_escapes() {
    let folder = tempfile::tempdir().unwrap();
    for (name, typed) in [(r"C:\bin\.x\mill.exe", r"C:\bin\.x\mill.exe"), ("my mill", r"my\ mill")]
    {
        std::os::unix::fs::symlink(env!("CARGO_BIN_EXE_merels"), folder.path().join(name)).unwrap();
        let engine = format!("{}/{typed} uci --level easy", folder.path().display());
        assert!(!one_game(&engine, "").ok().contains("forfeit"));
    }
}
