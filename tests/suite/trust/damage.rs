//! Damaged files give the right answer or an error, and are found and replaced.

use std::fs;

use merels::{Generator, Oracle, Rules, TableError};

use super::readers::TableFile;
use super::{contents, own_copy};
use crate::common::{
    cases, data, men, oracle, random_position, rules, run, run_with_input, tables,
};

const THREE_A_SIDE: &str = "W.W.W.../.B....../..B.B... w";

#[test]
fn no_corruption_gives_a_wrong_answer_or_goes_unnoticed() {
    // No sums are published for these rules, so the files' own checksums must do.
    let (own_rules, scope, mut rng) = (rules(true, "99"), men(3), fastrand::Rng::with_seed(7));
    let (folder, sound) = (own_copy(own_rules, scope), oracle(own_rules, scope));
    let files = contents(folder.path());
    let of_other_rules = contents(&tables(rules(false, "99"), scope));
    let questions = (0..200)
        .map(|_| random_position(&mut rng, scope))
        .map(|position| (position, sound.verdict(position).unwrap()));
    let questions: Vec<_> = questions.collect();
    let stored: Vec<usize> = (0..files.len()).filter(|&i| files[i].1.len() > 64).collect();

    let mut refusals = 0;
    for round in 0..cases(2_100) {
        let which = if round % 10 == 0 {
            rng.usize(..files.len())
        } else {
            stored[rng.usize(..stored.len())]
        };
        let (path, original) = (folder.path().join(&files[which].0), &files[which].1);
        let (mut bytes, at) = (original.clone(), rng.usize(..original.len()));
        let stretch = at..original.len().min(at + rng.usize(1..2_000));
        match rng.u8(..12) {
            0..3 => bytes[at] ^= 1 << rng.u8(..8),
            3 => bytes[at % 64] ^= 1 << rng.u8(..8),
            4 => rng.fill(&mut bytes[stretch]),
            5 => bytes[stretch].fill(if rng.bool() { 0 } else { 0xff }),
            6 => bytes[stretch].rotate_left(1),
            7 => bytes.truncate(if rng.u8(..5) == 0 { 0 } else { at }),
            8 => bytes.extend_from_within(stretch),
            9 => bytes = files[rng.usize(..files.len())].1.clone(),
            10 => bytes = of_other_rules[which].1.clone(),
            _ => bytes[stretch.clone()]
                .iter_mut()
                .zip(of_other_rules[which].1.iter().skip(at))
                .for_each(|(byte, other)| *byte = *other),
        }
        if bytes == *original {
            bytes[at] ^= 0x80;
        }
        fs::write(&path, &bytes).unwrap();

        let oracle = Oracle::open(folder.path(), own_rules);
        for &(position, verdict) in &questions {
            match oracle.verdict(position) {
                Ok(answer) => assert_eq!(answer, verdict, "round {round}: {position}"),
                Err(TableError::Damaged { path: blamed, .. }) if blamed == path => {
                    refusals += 1;
                    break;
                }
                Err(other) => panic!("round {round}: {other}"),
            }
        }
        drop(oracle);
        let build = Generator::new(folder.path(), own_rules).scope(scope).prepare().unwrap();
        assert!(
            matches!(build.damaged(), [TableError::Damaged { path: blamed, .. }] if *blamed == path),
            "round {round}"
        );
        fs::write(&path, original).unwrap();
    }
    assert!(refusals > cases(1_000), "only {refusals} corruptions were in a question's way");
}

#[test]
fn verify_names_each_bad_file_and_generate_replaces_only_those() {
    let folder = own_copy(Rules::default(), men(5));
    let (root, file) =
        (folder.path(), |sector: &str| folder.path().join(format!("flying-100/{sector}.table")));
    assert!(run(root, &["verify"]).ok().contains("match the published checksums"));
    run(root, &["verify", "--men", "6", "--endgames-only"])
        .fails(3, &["6-6-0-0.table is missing", "merels generate --men 6 --endgames-only"]);

    fs::remove_file(file("2-2-3-3")).unwrap();
    run(root, &["verify"])
        .fails(3, &["2-2-3-3.table is missing", "1 of", "merels generate --men 5"]);
    run(root, &["verify", "--endgames-only", "--men", "5"]).ok();
    fs::write(file("5-4-0-0"), "").unwrap();
    fs::rename(file("3-3-1-1"), file("3-3-2-2")).unwrap();
    let bad = [
        "2-2-3-3.table is missing",
        "3-3-1-1.table is missing",
        "5-4-0-0.table is damaged",
        "it holds sector 3-3-1-1, not 3-3-2-2",
    ];
    run(root, &["verify"]).fails(4, &bad);
    run(root, &["stats"]).fails(4, &["5-4-0-0.table"]);
    run(root, &["query", "--no-moves", "WW.W.W.W/B.B.B.B./........ w"])
        .fails(4, &["5-4-0-0.table", "Repair it with: merels generate --men 5"]);

    let written = || file("4-5-0-0").metadata().unwrap().modified().unwrap();
    let before = written();
    assert!(run(root, &["generate", "--men", "5"]).ok().contains("Sectors: 4 solved"));
    assert_eq!(written(), before);
    assert!(contents(root) == contents(&tables(Rules::default(), men(5))));
}

#[test]
fn a_newer_format_is_refused_and_not_overwritten() {
    let folder = own_copy(Rules::default(), men(3));
    let path = folder.path().join("flying-100/3-3-0-0.table");
    let mut table = TableFile::read(&fs::read(&path).unwrap());
    table.header[8] = 3;
    fs::write(&path, table.to_bytes()).unwrap();
    for args in [&["query", THREE_A_SIDE][..], &["verify"], &["generate", "--men", "3"]] {
        run(folder.path(), args).fails(4, &["3-3-0-0.table is in format 3", "Upgrade merels"]);
    }
    assert!(fs::read(&path).unwrap() == table.to_bytes());
}

#[test]
fn an_oracle_sees_a_repaired_table_without_being_reopened() {
    let folder = own_copy(Rules::default(), men(3));
    let path = folder.path().join("flying-100/3-3-0-0.table");
    let mut bytes = fs::read(&path).unwrap();
    bytes[64..].fill(1);
    fs::write(&path, bytes).unwrap();
    let (oracle, position) =
        (Oracle::open(folder.path(), Rules::default()), THREE_A_SIDE.parse().unwrap());
    assert!(matches!(oracle.value(position), Err(TableError::Damaged { .. })));
    run(folder.path(), &["generate", "--men", "3"]).ok();
    assert_eq!(oracle.value(position).unwrap(), merels::Value::Win);
}

#[test]
fn a_table_of_format_1_is_read_whole() {
    let folder = data("format-1");
    let report = run(&folder, &["verify", "--deep", "--men", "3", "--endgames-only"]).ok();
    assert!(
        report.contains("All 1 tables") && report.contains("match the published checksums"),
        "{report}"
    );
    assert_eq!(run(&folder, &["stats", "--json"]).json()["sectors"][0]["wins"], 2_232_160);
    let reference = fs::read_to_string(data("positions-flying-100.tsv")).unwrap();
    let rows: Vec<&str> = reference
        .lines()
        .filter(|row| row.contains(" 0,0 ") && row.matches(['W', 'B']).count() == 6)
        .collect();
    let input: String =
        rows.iter().map(|row| format!("{}\n", row.split('\t').next().unwrap())).collect();
    let answers = run_with_input(&folder, &["query", "--batch", "--no-moves"], input).ok();
    assert!(!rows.is_empty() && answers.lines().eq(rows));
}

#[test]
fn a_table_of_format_2_is_read_whole() {
    let run = |args: &[&str]| {
        run(&data("format-2"), &[args, &["--variant=morabaraba-tournament"]].concat())
    };
    let report = run(&["verify", "--deep", "--men", "3", "--endgames-only"]).ok();
    assert!(
        report.contains("All 1 tables") && report.contains("match the published checksums"),
        "{report}"
    );
    assert_eq!(run(&["stats", "--json"]).json()["sectors"][0]["wins"], 2_226_204);
}
