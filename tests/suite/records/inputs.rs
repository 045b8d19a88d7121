//! The commands fit together: each takes a position, moves, a file or `-`.

use std::fs;

use super::{SHORT_GAME, sample, small_tables};
use crate::common::{Run, data, merels, no_tables, run, run_with_input};

const DRAWN: &str = "BBBW..../.....W../W....... w 0,0 0";
const AFTER_TWO: &str = ".BB.W.../.....W../WB...... w 0,0 2";
const BATCH: [&str; 3] = ["query", "--batch", "--no-moves"];

#[test]
fn every_command_takes_an_argument_a_file_or_standard_input() {
    let (folder, game) = (tempfile::tempdir().unwrap(), format!("{DRAWN} g4-g1 a7-d5"));
    let file = folder.path().join("my game.pgn");
    fs::write(&file, &game).unwrap();
    for (command, expected) in [
        (&["query"][..], AFTER_TWO),
        (&["convert"], AFTER_TWO),
        (&["perft", "1"], "54"),
        (&["review"], "decided at ply 1"),
        (&["play", "--friend", "--from"], "Last move: Black a7-d5"),
    ] {
        for input in [&game, file.to_str().unwrap(), "-"] {
            let piped = if input == "-" { &game } else { "" };
            let output = run_with_input(&small_tables(), &[command, &[input]].concat(), piped).ok();
            assert!(output.contains(expected), "{command:?} {input}: {output}");
        }
        for name in ["a1.txt", "3.pgn", "lost game.pgn"] {
            run(&no_tables(), &[command, &[name]].concat()).fails(2, &[name, "is no file"]);
        }
    }
    // From the empty board the moves are read, and only the tables are lacking.
    for args in [&["query", "d6 f4"][..], &["query", "--moves", "d6 f4"], &["review", "d6", "f4"]] {
        run(&no_tables(), args).fails(3, &["merels generate"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_files_name_need_not_be_utf_8() {
    use std::os::unix::ffi::OsStrExt;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join(std::ffi::OsStr::from_bytes(b"m\xfchle.txt"));
    fs::write(&file, DRAWN).unwrap();
    for command in
        [&["convert"][..], &["play", "--friend", "--from"], &["review"], &["query"], &BATCH]
    {
        Run::of(merels(&small_tables()).args(command).arg(&file)).ok();
    }
}

#[test]
fn convert_names_on_standard_error_what_it_passes_over_or_assumes() {
    let convert =
        |args: &[&str]| run(&no_tables(), &[&["convert", "--to", "moves"], args].concat());
    let remark = convert(&[&format!("{SHORT_GAME} and so on")]);
    assert_eq!(remark.err, "note: The text `and so on` on line 1 is passed over.\n");
    convert(&["21, 2, 15"]).fails(2, &["PlayOK's", "--numbering openspiel"]);
    let actions = convert(&["21, 2, 15", "--numbering", "openspiel"]);
    assert_eq!((&*actions.out, &*actions.err), ("a1 g7 c3\n", ""));
}

#[test]
fn a_batch_reads_all_that_sample_writes() {
    let written = |format| run(&small_tables(), &["sample", "20", "--format", format]).ok();
    let text = written("text");
    for format in ["text", "csv", "jsonl"] {
        let batch = run_with_input(&small_tables(), &BATCH, written(format));
        assert!(batch.err.contains("with text passed over: 20"), "{batch:?}");
        assert_eq!(batch.ok(), text);
    }
}

#[test]
fn a_line_of_a_batch_may_have_moves() {
    let lines = [
        format!("{DRAWN} g4-g1 a7-d5"),
        format!("{DRAWN} 1. 15-24 1-8"),
        format!("position fen {DRAWN} moves g4-g1 a7-d5"),
        format!("[FEN \"{DRAWN}\"] 1. g4-g1 a7-d5 *"),
        "white g4 d2 c5 black a7 d7 g7 turn white moves g4-g1 a7-d5".into(),
        format!("{DRAWN} g4-g7"),
        format!("[Flying \"false\"][FEN \"{DRAWN}\"]"),
    ];
    let batch = run_with_input(&small_tables(), &BATCH, lines.join("\n"));
    let answers: Vec<&str> = batch.out.lines().collect();
    assert_eq!(answers[..5], [&format!("{AFTER_TWO}\tloss\t2"); 5]);
    assert!(answers[5].starts_with("error\tline 6: ply 1, `g4-g7`, is illegal"), "{batch:?}");
    assert!(answers[6].contains("\tloss\t4\tno flying"), "{batch:?}");
}

#[test]
fn positions_are_found_in_tags_commands_and_cells() {
    let convert =
        |name: &str| run(&no_tables(), &["convert", data("records").join(name).to_str().unwrap()]);
    for (name, expected) in [
        ("position-in-a-tag.txt", "......../WWWBWWWW/B....WWB b 0,0 0"),
        ("position-malom.txt", ".WBW..WB/BW.BWBWW/WB.B.WB. w 0,0 6"),
        ("position-extra-column.csv", "BBB.WWWB/.WWBW..B/WB...... w 0,0 0"),
    ] {
        assert_eq!(convert(name).ok().trim(), expected);
        let text = String::from_utf8(sample(name)).unwrap();
        assert_eq!(text.parse::<merels::Position>().unwrap().to_string(), expected);
    }
    assert!(convert("position-extra-column.csv").err.contains("`59` on line 1"));
    convert("position-24-points.txt").fails(2, &["24 points", "rings", "rows", "as in"]);

    let board = "B.WWW.B./.....B../........";
    for (row, fields) in [
        ("position fen # w 0,0 5", "0,0 5"),
        ("# w 0,0\t59", "0,0 0"),
        ("# w 0,0;59;win", "0,0 0"),
        ("# w 0,0,59", "0,0 0"),
        ("# w,59", "0,0 0"),
        ("\"# w\",1,1", "0,0 0"),
        ("7,\"# w 0,0 5\",win", "0,0 5"),
        ("#,w,1,1,0,win", "1,1 0"),
        ("#\tw\t0\t0\t5", "0,0 5"),
        ("# w 0, 0, 5", "0,0 5"),
    ] {
        let position = row.replace('#', board).parse::<merels::Position>();
        assert_eq!(
            position.map(|found| found.to_string()),
            Ok(format!("{board} w {fields}")),
            "{row}"
        );
    }
    for row in ["#,w,1,3", "# w d6", "[FEN \"# w\"] g4-a4"] {
        assert!(row.replace('#', board).parse::<merels::Position>().is_err(), "{row}");
    }
}

#[cfg(unix)]
#[test]
fn escape_codes_in_a_files_name_never_reach_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let names = ["bad\x1b[2J.pgn", "good\x1b]0;x\x07.pgn", "absent\x1b[2J.pgn"];
    let [bad, good, absent] = names.map(|name| folder.path().join(name).display().to_string());
    fs::write(&bad, "d6 d6").unwrap();
    fs::write(&good, format!("{DRAWN}\n{DRAWN} and so on")).unwrap();
    for args in [
        &["review", &good, &bad, &absent][..],
        &["play", "--friend", "--from", &good],
        &["query", "--batch", &absent],
        &["query", "start", "--tables", &absent],
    ] {
        let run = Run::of(merels(&no_tables()).env("CLICOLOR_FORCE", "1").args(args));
        let text = run.out + &run.err;
        assert!(
            text.contains(".pgn") && !text.contains("\x1b[2J") && !text.contains('\x07'),
            "{text}"
        );
    }
}
