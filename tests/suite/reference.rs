//! Counts and positions from an independent brute-force solver.

use std::path::Path;

use merels::{Generator, Rules, Scope, Sector, Variant};

use crate::common::{
    data, men, no_tables, position, rules, run, run_with_input, tables, timed_tables,
};

pub fn rows(file: &str) -> Vec<Vec<String>> {
    let text = std::fs::read_to_string(data(file)).unwrap();
    text.lines().skip(1).map(|line| line.split('\t').map(String::from).collect()).collect()
}

fn sector_of(row: &[String]) -> Sector {
    let number = |i: usize| row[i].parse().unwrap();
    Sector::new(Variant::Nine, [number(0), number(1), number(2), number(3)]).unwrap()
}

pub fn counts(folder: &Path, flags: &[&str]) -> Vec<Vec<String>> {
    let fields = [
        "mover",
        "opponent",
        "mover_hand",
        "opponent_hand",
        "wins",
        "draws",
        "losses",
        "longest_win",
        "longest_loss",
    ];
    let stats = run(folder, &[&["stats", "--json"][..], flags].concat()).json();
    let as_row = |row: &serde_json::Value| {
        fields.map(|field| row[field].to_string().replace("null", "-")).to_vec()
    };
    stats["sectors"].as_array().unwrap().iter().map(as_row).collect()
}

fn matches_up_to_six_men(flying: bool, limit: &str) {
    let name = format!("{}flying-{limit}", if flying { "" } else { "no" });
    let folder = tables(rules(flying, limit), men(6));
    let flags = [if flying { "--flying" } else { "--no-flying" }, "--draw-after", limit];

    for scope in (3..=6).map(men).flat_map(|scope| [scope, scope.endgames_only()]) {
        let size = |sector| folder.join(format!("{name}/{sector}.table")).metadata().unwrap().len();
        let promised = Generator::new(no_tables(), rules(flying, limit)).scope(scope).estimate();
        assert!(scope.sectors().map(size).sum::<u64>() <= promised.disk, "{scope:?}");
    }

    let found = counts(&folder, &flags);
    let mut expected = rows(&format!("counts-{name}.tsv"));
    expected.retain(|row| men(6).contains(sector_of(row)));
    assert_eq!(found, expected);

    matches_positions(&format!("positions-{name}.tsv"), &folder, &flags);
}

pub fn matches_positions(file: &str, folder: &Path, flags: &[&str]) {
    let expected = rows(file);
    let input: String = expected.iter().map(|row| format!("{}\n", row[0])).collect();
    for details in [&["--no-moves"][..], &[]] {
        let args = [&["query", "--batch"], details, flags].concat();
        let answers = run_with_input(folder, &args, input.clone()).ok();
        let found: Vec<Vec<&str>> =
            answers.lines().map(|line| line.split('\t').take(3).collect()).collect();
        assert_eq!(found, expected);
    }
}

/// The position, value and dtm that the program gives for the position of each row.
pub fn answers_to_the_end(rows: &[Vec<String>], folder: &Path, flags: &[&str]) -> Vec<Vec<String>> {
    let input: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let args = [&["query", "--batch", "--json"], flags].concat();
    let as_row = |line| {
        let answer: serde_json::Value = serde_json::from_str(line).unwrap();
        ["position", "value", "dtm"]
            .map(|field| answer[field].to_string().replace('"', "").replace("null", "-"))
            .to_vec()
    };
    run_with_input(folder, &args, input).ok().lines().map(as_row).collect()
}

#[test]
fn flying_with_limit_100() {
    matches_up_to_six_men(true, "100");
}

#[test]
fn flying_with_limit_50() {
    matches_up_to_six_men(true, "50");
}

#[test]
fn flying_with_no_limit() {
    matches_up_to_six_men(true, "never");
}

#[test]
fn no_flying_with_limit_100() {
    matches_up_to_six_men(false, "100");
}

#[test]
fn other_games() {
    for (name, most) in [
        ("twelve-flying-100", 5),
        ("morabaraba-flying-100", 5),
        ("lasker-flying-100", 5),
        ("flying-100-take-from-mills", 4),
    ] {
        let variant = name.split('-').next().unwrap().parse().unwrap_or(Variant::Nine);
        let rules = Rules::default().with_variant(variant).with_take_from_mills(most == 4);
        let (folder, variant) = (tables(rules, men(most)), variant.to_string());
        let switch = if most == 4 { "--take-from-mills" } else { "--no-take-from-mills" };
        let flags = ["--variant", &variant, switch];
        assert!(folder.join(name).is_dir());
        // With so few men, the board never fills.
        let name = name.replace("morabaraba", "twelve");
        assert_eq!(counts(&folder, &flags), rows(&format!("counts-{name}.tsv")), "{name}");
        matches_positions(&format!("positions-{name}.tsv"), &folder, &flags);
    }
    let sectors = Variant::ALL.iter().map(|&variant| Scope::whole(variant).sectors().count());
    assert_eq!(sectors.collect::<Vec<_>>(), [498, 1216, 1216, 3121]);
}

#[test]
fn the_sectors_are_the_498_of_the_reference_in_its_order() {
    let expected: Vec<_> = rows("counts-flying-100.tsv").iter().map(|row| sector_of(row)).collect();
    assert_eq!(Sector::all().collect::<Vec<_>>(), expected);
    assert_eq!(Sector::of(position("start")), expected.last().copied());
}

#[test]
fn distances_to_the_end() {
    let folder = timed_tables(Rules::default(), men(5));
    assert_eq!(counts(&folder, &["--to-end"]), rows("counts-to-end.tsv"));

    // No dtm here reaches the default limit, so its values are those of no limit.
    let expected = rows("positions-to-end.tsv");
    assert_eq!(answers_to_the_end(&expected, &folder, &[]), expected);
}
