//! `sample`

use std::collections::HashMap;

use merels::{Rules, Value};

use crate::common::{men, no_tables, oracle, position, run, tables};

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
