//! `sample`

use std::collections::{HashMap, HashSet};

use merels::sample::Samples;
use merels::{DataSet, Position, Rules, SampleFilter, Side, Value};

use crate::common::{men, no_tables, oracle, position, run, run_with_input, tables};

fn sample(args: &str) -> crate::common::Run {
    run(&tables(Rules::default(), men(6)), &format!("sample {args}").split(' ').collect::<Vec<_>>())
}

#[test]
fn samples_are_seeded_and_carry_their_verdicts() {
    let (oracle, text) = (oracle(Rules::default(), men(6)), sample("200 --seed 3").ok());
    assert_eq!(text, sample("200 --seed 3").ok());
    assert_ne!(text, sample("200 --seed 4").ok());
    assert_eq!(text.lines().count(), 200);
    for fields in text.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        let verdict = oracle.verdict(position(fields[0])).unwrap();
        assert_eq!(
            fields[1..],
            [verdict.value.name(), &verdict.dtz.map_or("-".into(), |dtz| dtz.to_string())]
        );
    }
}

#[test]
fn values_come_as_often_as_their_boards() {
    let wins = sample("4000 --sector 3-3").ok().matches("win").count();
    assert!(
        (3220..3420).contains(&wins),
        "2,232,160 of 2,691,920 boards are won, but {wins} of 4,000 samples"
    );
}

#[test]
fn a_rare_filter_finds_every_board_about_equally_often() {
    // The counts are the reference's. The second sector is not stored.
    for (sector, value, boards) in [("4-4", "loss", 339), ("3-5-1-0", "win", 360)] {
        let mut seen = HashMap::<String, usize>::new();
        for line in
            sample(&format!("{} --sector {sector} --value {value}", 100 * boards)).ok().lines()
        {
            *seen.entry(line.into()).or_default() += 1;
        }
        assert_eq!(seen.len(), boards);
        assert!(
            seen.iter().all(|(line, times)| line.contains(value) && (55..150).contains(times)),
            "{seen:?}"
        );
    }
}

#[test]
fn the_longest_wins_and_losses_are_found() {
    for (dtz, value) in [(99, Value::Win), (100, Value::Loss)] {
        let text = sample(&format!("50 --dtz {dtz} --json")).ok();
        let rows: Vec<serde_json::Value> =
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert!(
            rows.len() == 50
                && rows.iter().all(|row| row["dtz"] == dtz && row["value"] == value.name())
        );
    }
}

#[test]
fn an_empty_filter_says_so() {
    for filter in [
        "--sector 3-4 --value loss",
        "--dtz 101-",
        "--value draw --dtz 5",
        "--sector 3-3 --value win --dtz 24",
    ] {
        sample(filter).fails(2, &["no position passes"]);
    }
    run(&no_tables(), &["sample"]).fails(3, &["merels generate"]);
}

#[test]
fn csv_quotes_the_position() {
    let text = sample("1 --sector 3-3 --dtz 1 --format csv").ok();
    assert!(
        text.starts_with("position,value,dtz\n\"") && text.ends_with(" w 0,0 0\",win,1\n"),
        "{text}"
    );
}

#[test]
fn played_samples_pass_the_filter_and_carry_their_verdicts() {
    let (oracle, text) = (oracle(Rules::default(), men(6)), sample("3 --played --value win").ok());
    assert_eq!(text.lines().count(), 3);
    for fields in text.lines().map(|line| line.split('\t').collect::<Vec<_>>()) {
        assert_eq!((oracle.value(position(fields[0])).unwrap(), fields[1]), (Value::Win, "win"));
    }
}

/// The position and the value of each row.
fn rows(text: &str) -> Vec<(Position, Value)> {
    let cells = text.lines().map(|line| line.split('\t').collect::<Vec<_>>());
    cells.map(|cells| (position(cells[0]), cells[1].parse().unwrap())).collect()
}

#[test]
fn rows_made_in_bulk_are_those_drawn_one_by_one() {
    let oracle = oracle(Rules::default(), men(6));
    // The second filter is rare enough for a census on the way.
    for sector in ["5-6", "4-4"] {
        let filter =
            SampleFilter::default().with_sectors([sector.parse().unwrap()]).with_value(Value::Loss);
        let single: Vec<_> = Samples::new(&oracle, filter.clone(), 5).unwrap().take(300).collect();
        let bulk = oracle.data_set(&DataSet::new(300).with_filter(filter).with_seed(5)).unwrap();
        assert!(bulk.map(Result::unwrap).eq(single.into_iter().map(Result::unwrap)), "{sector}");
    }
}

#[test]
fn a_balanced_set_has_as_many_of_each_value_in_each_phase() {
    let sectors = "--sector 6-6 --sector 6-3 --sector 3-6 --sector 2-3-1-1";
    let text = sample(&format!("450 --balanced --distinct --seed 2 {sectors}")).ok();
    let mut groups = HashMap::<_, usize>::new();
    for (at, value) in rows(&text) {
        let flies = !at.is_placing()
            && [Side::White, Side::Black].iter().any(|&side| at.men(side).len() == 3);
        *groups.entry((at.is_placing(), flies, value)).or_default() += 1;
    }
    assert_eq!(groups.into_values().collect::<Vec<_>>(), [50; 9]);
    let fewer = sample(&format!("100 --balanced --distinct --seed 2 {sectors}")).ok();
    assert!(text.starts_with(&fewer) && fewer.lines().count() == 100);
}

#[test]
fn a_distinct_set_has_each_class_once_and_says_when_there_are_no_more() {
    let classes = |text: &str| -> HashSet<_> {
        rows(text).into_iter().map(|(at, _)| at.canonical()).collect()
    };
    let all = classes(&sample("5000 --sector 4-4 --value loss").ok());
    let run = sample("5000 --sector 4-4 --value loss --distinct");
    assert_eq!((classes(&run.out), run.out.lines().count()), (all.clone(), all.len()));
    assert!(run.err.contains(&format!("No more than {} such", all.len())), "{run:?}");
}

#[test]
fn best_moves_keep_the_value_and_a_batch_still_reads_the_rows() {
    let oracle = oracle(Rules::default(), men(6));
    let text = sample("60 --balanced --best-moves").ok();
    for (line, (at, value)) in text.lines().zip(rows(&text)) {
        let holding = oracle.ranked_moves(at).unwrap().into_iter();
        let holding = holding.filter(|m| m.verdict.value == value).map(|m| m.play.to_string());
        let best = line.split('\t').nth(3).unwrap().split(' ').filter(|&name| name != "-");
        assert_eq!(best.map(String::from).collect::<HashSet<_>>(), holding.collect(), "{line}");
    }
    for format in ["text", "csv", "jsonl"] {
        let input =
            sample(&format!("60 --balanced --best-moves --show-dtm --format {format}")).ok();
        let answers = run_with_input(oracle.folder(), &["query", "--batch", "--no-moves"], input);
        assert_eq!(rows(&answers.ok()), rows(&text), "{format}");
    }
}
