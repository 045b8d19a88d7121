//! A batch gives one answer for each row, whatever else the rows hold.

use fastrand::Rng;
use merels::{Position, Rules};
use serde_json::{Value, json};

use super::{sample, small_tables};
use crate::common::{Run, cases, men, oracle, random_position, run_with_input};

const BATCH: [&str; 4] = ["query", "--batch", "--no-moves", "--json"];

fn answers(run: &Run) -> Vec<Value> {
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_row_of_the_sample_files_has_its_own_position_or_an_error() {
    // Their position takes more tables than the tests have, so its rings give way to others.
    let smaller = |name| {
        let text = String::from_utf8(sample(name)).unwrap();
        text.replace("BBB.WWWB", "B.WWW.B.")
            .replace(".WWBW..B", ".....B..")
            .replace("WB......", "........")
    };
    let won = json!("B.WWW.B./.....B../........ w 0,0 0");
    for (name, expected) in [
        ("rows-id-like-a-point.csv", json!([won, won])),
        ("rows-empty-cell.csv", json!([won, null, won])),
        ("rows-numbers-after.tsv", json!([won])),
        ("rows-hash-ids.csv", json!([won, won])),
        ("rows-not-available.csv", json!([won, null, won])),
        ("rows-escaped-slash.jsonl", json!([won])),
    ] {
        let batch = run_with_input(&small_tables(), &BATCH, smaller(name));
        let positions: Value = answers(&batch).iter().map(|row| row["position"].clone()).collect();
        assert_eq!(positions, expected, "{name}");
    }
    let record = run_with_input(&small_tables(), &BATCH, sample("rows-a-record.pgn"));
    record.fails(2, &["record"]);
    assert_eq!(record.out, "");
}

#[test]
fn a_row_is_answered_under_its_own_rules_unless_a_flag_overrides_them() {
    let answer = |flags: &[&str]| {
        let args = [&BATCH, flags].concat();
        let row = run_with_input(&small_tables(), &args, sample("rows-own-rules.jsonl")).json();
        json!([row["rules"]["variant"], row["value"], row["dtz"]])
    };
    assert_eq!(answer(&[]), json!(["morabaraba", "win", 1]));
    assert_eq!(answer(&["--variant=nine"]), json!(["nine", "draw", null]));
}

#[test]
fn what_a_script_or_a_chat_makes_of_some_rows_gives_the_same_answers() {
    let won = "B.WWW.B./.....B../........ w 0,0 0";
    for text in [
        format!("```csv\n{won}\n{won}\n```"),
        format!("\"{}\"\n", won.replace(',', "\",\"")).repeat(2),
        format!("{:#}", json!([{"position": won, "rules": {"draw_after": 100.0}}, won])),
        json!([{"FEN": won}, {"FEN": won}]).to_string(),
    ] {
        let batch = run_with_input(&small_tables(), &BATCH[..3], text);
        assert_eq!(batch.ok(), format!("{won}\twin\t23\n").repeat(2));
    }
}

/// Cells that look like moves, fields, comments or nothing.
const OTHER_CELLS: &str = "A1|d6|13|1|0,0|x|w|#7|#N/A|# note|||a1-a4|1-0|*|1. d6 f4|a, b; c|\"so\" it is|\
    two\nlines|{x}|[y]|(z|12.3.24|start|Zoë|=1+1|-";

/// A table of some positions, where `None` is an empty cell.
fn table(rng: &mut Rng, positions: &[Option<Position>]) -> String {
    let others: Vec<&str> = OTHER_CELLS.split('|').collect();
    let mut names = vec!["id", "score", "Remark", "table"];
    names.truncate(rng.usize(1..=4));
    names.push(rng.choice(["position", "Position", "FEN"]).unwrap());
    rng.shuffle(&mut names);
    let delimiter = rng.choice([",", ";", "\t"]).unwrap();
    let is_json = rng.u8(..4) == 0;
    let mut text = if is_json { String::new() } else { names.join(delimiter) + "\n" };
    for position in positions {
        let cells = names.iter().map(|name| match name.to_lowercase().as_str() {
            "position" | "fen" => position.map_or(String::new(), |position| position.to_string()),
            // A row with nothing in it is no row.
            "id" if position.is_none() => "B2".into(),
            _ => rng.choice(&others).unwrap().to_string(),
        });
        let quoted = |cell: String| match cell.contains(['"', '\n']) || cell.contains(delimiter) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell,
        };
        text += &if is_json {
            Value::from_iter(names.iter().copied().zip(cells)).to_string()
        } else {
            Vec::from_iter(cells.map(quoted)).join(delimiter)
        };
        text += rng.choice(["\n", "\n", "\r\n", "\n\n"]).unwrap();
    }
    text
}

#[test]
fn any_table_gives_one_answer_for_each_row() {
    let oracle = oracle(Rules::default(), men(5));
    for seed in 0..cases(250) as u64 {
        let rng = &mut Rng::with_seed(seed);
        let positions: Vec<_> = (0..rng.usize(1..12))
            .map(|_| (rng.u8(..6) > 0).then(|| random_position(rng, men(5).endgames_only())))
            .collect();
        let text = table(rng, &positions);
        let batch = run_with_input(oracle.folder(), &BATCH, text.clone());
        let given = answers(&batch).into_iter().map(|row| json!([row["position"], row["value"]]));
        let expected = positions.iter().map(|position| {
            json!([position, position.map(|position| oracle.value(position).unwrap())])
        });
        assert!(given.eq(expected), "{text}\n{}", batch.out);
    }
}
