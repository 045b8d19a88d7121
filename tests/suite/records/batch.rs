//! `query --batch` on files as people save them.

use merels::Rules;

use super::{encodings, small_tables};
use crate::common::{men, random_position, run_with_input, tables};

const BATCH: [&str; 3] = ["query", "--batch", "--no-moves"];

#[test]
fn every_encoding_and_line_break_gives_the_same_answers_and_line_numbers() {
    let lines = [
        "# für später",
        "B.WWW.B./.....B../........ w",
        "\u{a0},,",
        "\"********/****@***/*OOO*@*@ w m s 3 0 3 0 0 78 1\"",
        "nonsense",
        "WHITE G7, G4, G1 BLACK A7, A1, D2 TURN WHITE COUNTER 77",
    ];
    let board = "B.WWW.B./.....B../........ w 0,0";
    for line_break in ["\n", "\r\n", "\r"] {
        for bytes in encodings(&lines.join(line_break)) {
            let batch = run_with_input(&small_tables(), &BATCH, bytes);
            batch.fails(2, &["line 5", "nonsense"]);
            let answers: Vec<&str> =
                batch.out.lines().filter_map(|line| line.strip_prefix(board)).collect();
            assert_eq!(answers, [" 0\twin\t23", " 78\tdraw\t-", " 77\twin\t23"]);
        }
    }
}

#[test]
fn windows_1252_is_read_too() {
    let answers =
        run_with_input(&small_tables(), &BATCH, b"# f\xfcr\nB.WWW.B./\x85..B../\x85\x85..\xa0w");
    assert_eq!(answers.ok(), "B.WWW.B./.....B../........ w 0,0 0\twin\t23\n");
}

#[test]
fn answers_keep_their_order_across_many_chunks() {
    let lines: Vec<String> =
        (0..10_000).map(|counter| format!("B.WWW.B./.....B../........ w 0,0 {counter}")).collect();
    let answers = run_with_input(&small_tables(), &BATCH, lines.join("\n")).ok();
    assert!(answers.lines().map(|line| line.split('\t').next().unwrap()).eq(&lines));
}

#[test]
fn lines_that_are_valued_in_bulk_get_the_answers_of_those_asked_one_by_one() {
    let mut rng = fastrand::Rng::with_seed(1);
    let repeated =
        "W.W.W.../.B.B.B../........ w moves".to_owned() + &" a7-d7 d6-b6 d7-a7 b6-d6".repeat(2);
    let line = |number| match number % 100 {
        7 => "nonsense".to_owned(),
        8 => repeated.clone(),
        9 => "WWWW.WW./BBBB.BB./........ w".to_owned(),
        _ => random_position(&mut rng, men(5).endgames_only())
            .with_counter(rng.u32(..110))
            .to_string(),
    };
    let lines = (0..5_000).map(line).collect::<Vec<_>>().join("\n");
    let answers = |flags: &[&str]| -> Vec<serde_json::Value> {
        let args = [&["query", "--batch", "--json"], flags].concat();
        let run = run_with_input(&tables(Rules::default(), men(5)), &args, lines.clone());
        run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    };
    let (in_bulk, mut one_by_one) = (answers(&["--no-moves"]), answers(&[]));
    for answer in &mut one_by_one {
        answer.as_object_mut().unwrap().retain(|field, _| field != "moves" && field != "best");
    }
    assert!(in_bulk.len() == 5_000 && in_bulk == one_by_one);
    assert_eq!(in_bulk[4_908]["over"], "repetition");
    assert!(in_bulk[4_909]["error"].as_str().unwrap().contains("6-6"), "{}", in_bulk[4_909]);
}

#[test]
fn a_files_titles_and_fences_ask_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let text = "```\nValues,,\nposition,value\n\"B.WWW.B./.....B../........ w\",?\n```\n";
    std::fs::write(&file, text).unwrap();
    let args = [&BATCH[..], &[file.path().to_str().unwrap()]].concat();
    assert_eq!(run_with_input(&small_tables(), &args, "").ok().lines().count(), 1);
}
