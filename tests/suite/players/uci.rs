//! `merels uci`

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use merels::{Oracle, Position, Rules, Value};

use super::{FIVE_A_SIDE, assert_says, damaged_tables, game};
use crate::common::{men, no_tables, random_position, run_with_input, tables};

/// Sends commands that are separated by semicolons.
fn talk_with(tables: &Path, commands: &str) -> String {
    run_with_input(tables, &["uci"], commands.replace("; ", "\n")).ok()
}

fn talk(commands: &str) -> String {
    talk_with(&no_tables(), commands)
}

fn best_moves(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| Some(line.split_once("bestmove ")?.1)).collect()
}

#[test]
fn the_level_may_be_a_number() {
    let output = run_with_input(&no_tables(), &["uci", "--level", "9"], "uci\n").ok();
    assert_says(&output, &["Level type combo default 9 var Easy", "var 1 var 2", "var 12\n"]);
    let nodes = |level| {
        let output = talk(&format!("setoption name Level value {level}; position startpos; go"));
        output.split_once(" nodes ").unwrap().1.split(' ').next().unwrap().parse::<u64>().unwrap()
    };
    assert!([8, 9, 10, 11, 12].map(nodes).is_sorted_by(|fewer, more| 2 * fewer < *more));
}

#[test]
fn a_runners_opening_is_tolerated() {
    let output = talk(
        "uci; setoption name Threads value 1; setoption name Clear Hash; \
         setoption name PiecesCount value 12; setoption name LEVEL value easy; \
         setoption name NMoveRule value many; isready; ucinewgame; position startpos; go depth 0",
    );
    assert_says(&output, &["id name merels", "option name Level type combo default Hard", "uciok"]);
    assert_says(
        &output,
        &["ignored: the option is `Clear Hash`", "is no variant", "`many`", "readyok"],
    );
    assert!(best_moves(&output).len() == 1 && !output.contains("not perfect"), "{output}");
}

#[test]
fn a_removal_is_its_own_token_and_keeps_the_value_of_the_move() {
    let (folder, rules) = (tables(Rules::default(), men(5)), Rules::default());
    let (oracle, mut rng) = (Oracle::open(&folder, rules), fastrand::Rng::with_seed(1));
    let hangs_on_the_removal = |position: &Position| {
        let moves = oracle.ranked_moves(*position).unwrap();
        let wins = || moves.iter().filter(|ranked| ranked.verdict.value == Value::Win);
        let mill = wins().next().and_then(|win| win.play.without_capture());
        wins().count() == 1 && moves.iter().filter(|m| m.play.without_capture() == mill).count() > 1
    };
    let positions = std::iter::repeat_with(|| random_position(&mut rng, men(5)));
    for position in positions.filter(hangs_on_the_removal).take(5) {
        let win = oracle.ranked_moves(position).unwrap()[0].play;
        let (mill, removal) = (win.without_capture().unwrap(), win.capture().unwrap());
        let ask_again = format!("position fen {position} moves {mill}; go");
        let output = talk_with(&folder, &format!("position fen {position}; go; {ask_again}; go"));
        assert_eq!(
            best_moves(&output),
            [mill.to_string(), format!("x{removal}"), format!("x{removal}")]
        );
    }
}

#[test]
fn positions_come_as_sanmill_fen_or_as_split_or_joined_tokens() {
    let go =
        |position| talk(&format!("setoption name Seed value 3; position {position}; go depth 2"));
    assert_eq!(go("startpos moves d6 f4 d5 b4 d7 xb4"), go("startpos moves d6 f4 d5 b4 d7xb4"));
    let owing = go("fen O*******/O*@***@*/O******* w p r 3 6 2 7 1 0 -1 -1 -1 -1 0 0 3 ids:nodes");
    assert!(["xb4", "xf4"].contains(&best_moves(&owing)[0]), "{owing}");
    let cut = go("startpos moves d6 f4 d5 b4 bestmove d7");
    assert_says(&cut, &["the moves before it stand"]);
    assert_eq!(best_moves(&cut), ["d7"]);
    assert_says(&go("fen nonsense"), &["the start position is used", "bestmove"]);
}

#[test]
fn options_select_the_rules_and_a_finished_game_is_answered_too() {
    let circle = "moves a7-d7 a1-d1 d7-a7 d1-a1 a7-d7 a1-d1 d7-a7 d1-a1";
    let circle = format!("position fen white a7 f6 e4 black a1 b2 e3 turn white {circle}");
    let blocked = "position fen white a7 d7 g7 black a4 d6 g4 turn white";
    let counted = "position fen B.WWW.B./.....B../........ w 0,0 50";
    for (position, option, before, after) in [
        (circle.as_str(), "ThreefoldRepetitionRule value false", Some("draw"), None),
        (blocked, "MayFly value false", None, Some("none")),
        (counted, "NMoveRule value 50", None, Some("draw")),
    ] {
        let output = talk(&format!("{position}; go; setoption name {option}; go"));
        let ends = best_moves(&output).into_iter().map(|m| Some(m).filter(|m| !m.contains('-')));
        assert_eq!(ends.collect::<Vec<_>>(), [before, after], "{output}");
    }
}

#[test]
fn scores_are_from_whites_side() {
    let go =
        |turn| talk(&format!("position fen white a7 d7 g4 black a1 d1 f4 turn {turn}; go topn 2"));
    assert_says(&go("white"), &["rank 1 move g4-g7", "rank 2", "score mate 1 "]);
    assert_says(&go("black"), &["score mate -1 ", "bestmove f4-g1"]);
}

#[test]
fn an_exact_distance_is_a_mate_score_for_either_side() {
    let won = "position fen B.WWW.B./.....B../........ w";
    assert_says(&talk(&format!("{won}; go")), &["score mate 12 "]);
    let first = best_moves(&talk(&format!("{won}; go")))[0].to_owned();
    assert_says(&talk(&format!("{won} moves {first}; go")), &["score mate 11 "]);
    assert_says(&talk("position fen W.BBB.W./.....W../........ b; go"), &["score mate -12 "]);
}

#[test]
fn sanmills_options_choose_a_variant_together() {
    let go = |options: &[&str], moves| {
        let options = options.iter().map(|option| format!("setoption name {option}; "));
        talk(&format!(
            "{}isready; position startpos moves {moves}; go depth 1",
            options.collect::<String>()
        ))
    };
    let (diagonal, slide) = ("a7 d1 b6 d2 c5 xd1", "a7 d1 a7-d7");
    let (twelve, lines) = ("PiecesCount value 12", "HasDiagonalLines value true");
    for (options, legal, illegal) in [
        (&[twelve, lines][..], diagonal, slide),
        (&["Variant value morabaraba", lines, twelve], diagonal, slide),
        (&["PiecesCount value 10", "MayMoveInPlacingPhase value 1"], slide, diagonal),
    ] {
        let output = go(options, legal);
        assert!(!output.contains("illegal") && !output.contains("no variant"), "{output}");
        assert_says(&go(options, illegal), &["is illegal"]);
    }
    assert_eq!(go(&[lines], "a7").matches("no variant that merels plays").count(), 2);
}

#[test]
fn hard_says_once_that_it_lacks_tables() {
    let output = talk("go nodes 100; go movetime 1; go wtime 20 btime 20");
    assert_eq!((output.matches("not perfect yet").count(), best_moves(&output).len()), (1, 3));
    assert_says(&output, &["merels generate --tables"]);
}

#[test]
fn a_damaged_table_is_reported_and_the_engine_stays_up() {
    let folder = damaged_tables();
    let output = talk_with(folder.path(), &format!("position fen {FIVE_A_SIDE}; go; go; isready"));
    assert_says(&output, &["info string error:", "5-5-0-0.table is damaged", "readyok"]);
    let is_legal = |m: &&str| game(FIVE_A_SIDE, "").play_partly(m.parse().unwrap()).is_ok();
    assert_eq!(best_moves(&output).into_iter().filter(is_legal).count(), 2);
}

/// A running engine.
struct Engine {
    process: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    fn start() -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
        command.arg("uci").env("MERELS_TABLES", no_tables());
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { output: BufReader::new(process.stdout.take().unwrap()).lines(), process }
    }

    /// Sends commands, and returns the next line that is not for people.
    fn ask(&mut self, commands: &str) -> String {
        writeln!(self.process.stdin.as_ref().unwrap(), "{commands}").unwrap();
        self.output
            .by_ref()
            .map(Result::unwrap)
            .find(|line| !line.starts_with("info string"))
            .unwrap()
    }
}

#[test]
fn pondering_answers_after_a_hit_or_a_stop_and_not_before() {
    let mut engine = Engine::start();
    for release in ["ponderhit", "stop", "quit"] {
        // The line of `topn` shows that the search has ended.
        assert_says(&engine.ask("go ponder depth 1 topn 1"), &["rank 1"]);
        std::thread::sleep(std::time::Duration::from_millis(30));
        assert_eq!(engine.ask("isready"), "readyok");
        assert_says(&engine.ask(release), &["bestmove"]);
    }
    assert!(engine.process.wait().unwrap().success());
}

#[test]
fn searchmoves_limits_the_choice() {
    let go = |moves: &str, rest: &str| talk(&format!("position startpos moves {moves}; go {rest}"));
    let mill = "d6 f4 d5 b4";
    assert_eq!(best_moves(&go(mill, "searchmoves a1 depth 2")), ["a1"]);
    let ranked = go(mill, "depth 2 searchmoves a1 d7 d6 topn 5");
    assert_says(&ranked, &["rank 1 move d7", "rank 2 move a1", "`d6`, but must be a legal move"]);
    assert!(!ranked.contains("rank 3"), "{ranked}");
    for removal in ["xb4", "xf4"] {
        let (whole, ask) =
            (format!("searchmoves d7{removal}"), format!("position startpos moves {mill} d7"));
        assert_eq!(best_moves(&go(mill, &format!("{whole}; {ask}; go"))), ["d7", removal]);
        let overruled = go(mill, &format!("searchmoves d7xb4; {ask}; go searchmoves {removal}"));
        assert_eq!(best_moves(&overruled), ["d7", removal]);
    }
    assert_eq!(best_moves(&go(mill, "depth 1 searchmoves d6")), ["d7"]);
}

#[test]
fn the_position_after_the_last_placement_does_not_count_towards_a_repetition() {
    let placed = "d6 f4 d2 b4 g4 d7 a4 d1 e4 d5 c4 d3 f6 b6 b2 f2 g7 g1";
    let twice = "c4-c5 d3-c3 c5-c4 c3-d3 ".repeat(2);
    for (more, is_drawn) in [("", false), ("e4-e5 d3-e3", false), ("c4-c5", true)] {
        let commands = format!("position startpos moves {placed} {twice} {more}; go depth 1");
        let output = talk(&commands);
        assert_eq!(best_moves(&output) == ["draw"], is_drawn, "{output}");
        assert!(!output.contains("illegal") && !output.contains("bestmove none"), "{output}");
    }
}

#[test]
fn options_are_read_as_sanmill_writes_them() {
    let with = |option: &str| talk(&format!("setoption name {option}; uci"));
    for (option, listed) in [
        ("SearchShuffleSeed value 0x2A", "Seed type spin default 42 "),
        ("Seed value 7; setoption name SearchShuffleSeed value auto", "Seed type spin default -1 "),
        ("May Fly value 0", "MayFly type check default false"),
        ("MayFly value 0; setoption name may fly value 1", "MayFly type check default true"),
        ("N Move Rule\u{a0}value\t50", "NMoveRule type spin default 50 "),
        ("Has Diagonal Lines value 0", "uciok"),
    ] {
        let output = with(option);
        assert!(output.contains(listed) && !output.contains("info string"), "{option}: {output}");
    }
}

#[test]
fn a_no_break_space_is_a_space_in_any_encoding() {
    let commands =
        "position fen white a7 d7 g4 black a1 d1 f4 turn black moves f4-f6\ngo depth 1\n";
    for space in [&b"\xa0"[..], "\u{a0}".as_bytes()] {
        let input = commands.split(' ').map(str::as_bytes).collect::<Vec<_>>().join(space);
        let output = run_with_input(&no_tables(), &["uci", "--level", "easy"], input).ok();
        assert!(best_moves(&output) == ["g4-g7"] && !output.contains("info string"), "{output}");
    }
}

#[test]
fn an_endless_search_answers_when_it_is_stopped_and_not_before() {
    let mut engine = Engine::start();
    let mut ask = |commands: &str| engine.ask(commands);
    assert_eq!(ask("stop"), "info score 0 bestmove none");
    assert_eq!(ask("position fen WBWWB..W/W.B...BB/BWW.B..W w\nisready"), "readyok");
    for go in ["go infinite", "go depth 60", "go movetime 3600000"] {
        assert_eq!(ask(&format!("{go}\nisready")), "readyok");
        assert_says(&ask("stop"), &["bestmove"]);
        assert_eq!(ask("stop\nisready"), "readyok");
    }
    assert_says(&ask("go depth 60\nquit"), &["bestmove"]);
    assert!(engine.process.wait().unwrap().success());
}

#[test]
fn every_go_gets_one_answer_whatever_is_sent() {
    let words = "position startpos fen moves d6 f4 xb4 a1-a4 setoption name value NMoveRule Seed \
                 MoveTime uci ucinewgame depth nodes topn movetime wtime infinite bestmove ponder searchmoves \
                 -1 0 3 99999999999999999999999999999999999999999 é \0";
    let (words, mut rng): (Vec<&str>, _) =
        (words.split(' ').collect(), fastrand::Rng::with_seed(1));
    let mut input = format!("setoption name Level value medium\n{}\n", "y".repeat(70_000));
    let starts = ["go", "position", "position startpos moves", "setoption name", "say"];
    for start in starts.iter().cycle().take(1000) {
        let rest: Vec<&str> = (0..rng.usize(..6)).map(|_| *rng.choice(&words).unwrap()).collect();
        input += &format!("{start} {}\n", rest.join(" "));
    }
    let input = [input.as_bytes(), b"\xff\xfe\n"].concat();
    assert_eq!(best_moves(&run_with_input(&no_tables(), &["uci"], input).ok()).len(), 200);
}
