//! `generate`, `query`, `stats` and `perft`, as a user runs them.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use merels::Rules;
use serde_json::json;

use crate::common::{men, no_tables, run, run_with_input, tables};

const WIN_IN_23: &str = "B.WWW.B./.....B../........ w";

#[test]
fn a_first_query_needs_no_tables() {
    let text = run(&no_tables(), &["query", WIN_IN_23]).ok();
    assert!(text.starts_with("7  B-----------.-----------W\n"), "{text}");
    assert!(
        text.contains("White wins in 12 moves.\nNext capture or end within 23 plies"),
        "{text}"
    );
    assert!(!text.contains('\x1b') && !no_tables().exists());
    let placing =
        run(&no_tables(), &["query", "--json", "WW....../BB....../........ w 1,1"]).json();
    let capture =
        json!({"move": "g7xb6", "value": "win", "dtz": null, "dtm": 1, "dtm_exact": true});
    assert!(placing["moves"].as_array().unwrap().contains(&capture), "{placing}");
}

#[test]
fn the_counter_turns_a_win_into_a_draw_and_the_text_says_so() {
    let query =
        |counter, flag| run(&no_tables(), &["query", &format!("{WIN_IN_23} 0,0 {counter}"), flag]);
    assert_eq!(query(77, "--json").json()["dtz"], 23);
    assert_eq!(query(78, "--json").json()["value"], "draw");
    assert!(
        query(78, "--line").ok().contains("Only the counter makes it a draw, with 22 plies left")
    );
    assert!(query(0, "--draw-after=21").ok().contains("Only the draw limit makes it a draw"));
}

#[test]
fn finished_games_have_a_reason_and_no_moves() {
    let query = |args: &[&str]| run(&no_tables(), &[&["query", "--json"], args].concat()).json();
    let blocked = "WWWB...B/WB.....B/.......B w 0,0 0";
    let rules = json!({"variant": "nine", "flying": true, "draw_after": 100, "repetition": true,
                       "take_from_mills": false, "return_ban": false, "endgame_draw_after": null,
                       "fly_after_placing": false});
    assert_eq!(
        query(&[blocked]),
        json!({"position": blocked, "rules": rules, "value": "loss", "dtz": 0,
               "dtm": 0, "dtm_exact": true, "over": "blocked", "best": null, "moves": []})
    );
    for (args, over, dtz) in [
        (&["W......./BBB...../........ w 1,1"][..], "two-men", json!(0)),
        (&["WW.WW.W./BB.BB.../...B.... w 0,0 250"], "counter", json!(null)),
        (
            &["WW.W..../BB.B..../........ w", "--moves", &"a7-a4 b6-b4 a4-a7 b4-b6 ".repeat(2)],
            "repetition",
            json!(null),
        ),
    ] {
        let answer = query(args);
        assert_eq!(
            (&answer["over"], &answer["dtz"], &answer["moves"]),
            (&json!(over), &dtz, &json!([]))
        );
    }
}

#[test]
fn a_move_that_repeats_is_marked_and_one_past_the_end_is_refused() {
    let (start, moves) =
        ("WW.W..../BB.B..../........ w", "a7-a4 b6-b4 a4-a7 b4-b6 a7-a4 b6-b4 a4-a7");
    let answer = run(&no_tables(), &["query", start, "--moves", moves, "--json"]).json();
    let marked: Vec<_> = answer["moves"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|m| m["repetition"] == true)
        .map(|m| &m["move"])
        .collect();
    assert_eq!(marked, ["b4-b6"]);
    run(&no_tables(), &["query", start, "--moves", &format!("{moves} b4-b6 a7-a4")])
        .fails(2, &["ply 9", "a7-a4", "the game is over"]);
}

#[test]
fn a_placing_line_takes_the_soonest_win_and_the_most_stubborn_defence() {
    let line = |position| {
        run(&no_tables(), &["query", position, "--line", "--json"]).json()["line"]
            .as_array()
            .unwrap()
            .len()
    };
    assert_eq!(line("white d6 f6 black a1 turn white hands 2,2"), 1);
    assert!(line("white d6 f6 f4 black a1 turn black hands 1,2") >= 2);
    assert!(line("white d6 f6 black a1 turn black hands 2,3") > 4);
}

#[test]
fn traps_count_the_replies_that_lose() {
    let (folder, start) = (tables(Rules::default(), men(6)), "....BW.B/..W...B./.......W w 3,3");
    let answer = run(&folder, &["query", start, "--traps", "--json"]).json();
    let traps = answer["traps"].as_array().unwrap();
    assert_eq!(
        traps.len(),
        answer["moves"].as_array().unwrap().iter().filter(|m| m["value"] == "draw").count()
    );
    assert!(traps.is_sorted_by_key(|trap| std::cmp::Reverse(trap["losing_replies"].as_u64())));
    let replies =
        run(&folder, &["query", start, "--moves", traps[0]["move"].as_str().unwrap(), "--json"])
            .json();
    let losing =
        replies["moves"].as_array().unwrap().iter().filter(|m| m["value"] == "loss").count();
    assert!(
        losing > 0
            && traps[0]["losing_replies"] == losing
            && traps[0]["replies"] == replies["moves"].as_array().unwrap().len(),
        "{traps:?}"
    );
}

#[test]
fn bad_input_exits_with_2_and_names_the_place() {
    let query = |args: &[&str]| run(&no_tables(), &[&["query"], args].concat());
    query(&["WWW...../BBB..../........ w"]).fails(2, &["middle ring", "BBB...."]);
    query(&["WWW...../BBB...../........"]).fails(2, &["side to move"]);
    query(&["WWW...../BBB...../........ w 0,0 -1"]).fails(2, &["counter", "-1"]);
    query(&["start", "--moves", "d6 d6"]).fails(2, &["ply 2", "d6 is not empty"]);
    query(&["start", "--moves", "d6 d4"]).fails(2, &["ply 2", "d4"]);
    query(&["start", "--draw-after", "1001"]).fails(2, &["1 to 1000"]);
    query(&["--batch", "no such file"]).fails(2, &["no such file"]);
}

#[test]
fn a_missing_table_exits_with_3_and_gives_the_command_that_builds_it() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("é tables");
    let args = ["query", "WW.W.W.W/B.B.B.B./........ b", "--no-flying", "--draw-after", "9"];
    let command = format!(
        "merels generate --men 5 --endgames-only --no-flying --draw-after 9 --tables '{}'",
        folder.display()
    );
    run(&folder, &args).fails(3, &[&command, "--tables DIR", "MERELS_TABLES"]);
    run(
        &folder,
        &["generate", "--men", "5", "--endgames-only", "--no-flying", "--draw-after", "9"],
    )
    .ok();
    run(&folder, &args).ok();
    run(&folder, &args[..3]).fails(3, &["--endgames-only --no-flying --tables"]);
    run(&folder, &["query", "start"]).fails(3, &["merels generate --tables"]);
}

#[test]
fn generate_grows_a_folder_without_solving_stored_sectors_again() {
    let folder = tempfile::tempdir().unwrap();
    let generate = |args: &[&str]| run(folder.path(), &[&["generate", "--men"], args].concat());
    let first = generate(&["4", "--endgames-only"]);
    assert!(first.err.contains("of disk and") && first.ok().contains("4 solved, 0 already there"));
    let file = folder.path().join("flying-100/4-4-0-0.table");
    let written = file.metadata().unwrap().modified().unwrap();
    generate(&["4"]).ok();
    generate(&["5", "--threads", "1"]).ok();
    assert!(generate(&["5"]).ok().contains("0 solved"));
    assert_eq!(file.metadata().unwrap().modified().unwrap(), written);
    for sector in men(5).sectors() {
        let read = |root: &std::path::Path| {
            std::fs::read(root.join(format!("flying-100/{sector}.table"))).unwrap()
        };
        assert!(read(folder.path()) == read(&tables(Rules::default(), men(5))), "{sector}");
    }
}

#[test]
fn a_batch_answers_each_line_in_its_place_and_ends_with_the_highest_status() {
    let input =
        format!("# comment\n{WIN_IN_23}\n\nnonsense\nstart\n{}\n{WIN_IN_23}", "W".repeat(70_000));
    let batch =
        run_with_input(&no_tables(), &["query", "--batch", "--json", "--no-moves"], input.clone());
    let lines: Vec<serde_json::Value> =
        batch.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let places: Vec<_> =
        lines.iter().map(|line| (line["dtz"].as_u64(), line["line"].as_u64())).collect();
    assert_eq!(
        places,
        [(Some(23), None), (None, Some(4)), (None, Some(5)), (None, Some(6)), (Some(23), None)]
    );
    assert!(lines[3]["error"].as_str().unwrap().contains("64 KiB"));
    batch.fails(3, &["line 5"]);
    let text = run_with_input(&no_tables(), &["query", "--batch"], input).out;
    assert!(
        text.lines().count() == 5 && text.starts_with(&format!("{WIN_IN_23} 0,0 0\twin\t23\t")),
        "{text}"
    );
}

#[test]
fn a_batch_works_as_a_co_process_and_a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_merels"));
    command.args(["query", "--batch", "--no-moves", "--tables"]).arg(no_tables());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (counter, value) in [(77, "win"), (78, "draw")] {
        writeln!(input, "{WIN_IN_23} 0,0 {counter}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap().split('\t').nth(1), Some(value));
    }
    drop(answers);
    while writeln!(input, "{WIN_IN_23}").is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn stats_of_an_empty_folder_and_perft_need_no_tables() {
    assert_eq!(run(&no_tables(), &["stats", "--json"]).json()["sectors"], json!([]));
    assert_eq!(run(&no_tables(), &["perft", "4"]).ok(), "255024\n");
}
