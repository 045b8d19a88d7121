//! Counts, histograms and longest wins.

use std::collections::{BTreeMap, HashSet};

use merels::rules::{Point, PointSet};
use merels::stats::counts;
use merels::stats::longest_win;
use merels::{Distance, Oracle, Rules, Sector, Setup, Symmetry, Value, Variant};

use super::{folder, oracle};
use crate::common::{men, no_tables, position, rules, run, tables};

/// Every set of so many of some points.
fn sets(points: &[Point], men: u8) -> Vec<PointSet> {
    let with_first =
        |i: usize| sets(&points[i + 1..], men - 1).into_iter().map(move |set| set.with(points[i]));
    if men == 0 { vec![PointSet::EMPTY] } else { (0..points.len()).flat_map(with_first).collect() }
}

/// The boards at each distance, by asking for one placing of the mover's men of each symmetry class.
fn counted(oracle: &Oracle, sector: Sector, distance: Distance) -> BTreeMap<(Value, usize), u64> {
    let (mut boards, mut seen) = (BTreeMap::new(), HashSet::new());
    for white in sets(&Point::ALL, sector.mover()) {
        let images =
            Symmetry::all().filter(|symmetry| seen.insert(symmetry.of_points(white))).count();
        for black in
            sets(&Vec::from_iter(!white), sector.opponent()).into_iter().filter(|_| images > 0)
        {
            let mut setup = Setup::default();
            (setup.white, setup.white_hand) = (white, sector.mover_hand());
            (setup.black, setup.black_hand) = (black, sector.opponent_hand());
            let position = merels::Position::from_setup(setup, sector.variant()).unwrap();
            let plies = match distance {
                Distance::ToCapture => oracle.verdict(position).unwrap().dtz,
                Distance::ToEnd => oracle.dtm(position).unwrap().map(|dtm| dtm.plies),
            };
            if let Some(plies) = plies {
                *boards.entry((oracle.value(position).unwrap(), plies.into())).or_default() +=
                    images as u64;
            }
        }
    }
    boards
}

#[test]
fn a_histogram_and_the_longest_win_agree_with_the_answers_for_single_boards() {
    let lasker = Rules::default().with_variant(Variant::Lasker);
    for (oracle, sector, distance) in [
        (
            Oracle::open(tables(rules(false, "13"), men(5)), rules(false, "13")),
            "3-4",
            Distance::ToCapture,
        ),
        (oracle(), "2-2-1-1", Distance::ToEnd),
        (Oracle::open(no_tables(), lasker), "3-2-0-1", Distance::ToCapture),
        (Oracle::open(no_tables(), lasker), "2-2-1-1", Distance::ToEnd),
    ] {
        let sector = Sector::parse(sector, oracle.rules().variant()).unwrap();
        let histogram = oracle.histogram(sector, distance).unwrap();
        let bars =
            [(Value::Win, histogram.wins), (Value::Loss, histogram.losses)].into_iter().flat_map(
                |(value, boards)| (0..).zip(boards).map(move |(plies, n)| ((value, plies), n)),
            );
        let expected = counted(&oracle, sector, distance);
        assert_eq!(bars.filter(|&(_, boards)| boards > 0).collect::<BTreeMap<_, _>>(), expected);

        let win = longest_win(&oracle, sector, distance).unwrap().unwrap();
        let plies = match distance {
            Distance::ToCapture => oracle.verdict(win).unwrap().dtz.unwrap(),
            Distance::ToEnd => oracle.dtm(win).unwrap().unwrap().plies,
        };
        let longest = expected.keys().filter(|(value, _)| *value == Value::Win).max();
        assert_eq!(longest, Some(&(oracle.value(win).unwrap(), plies.into())));
        assert_eq!(Sector::of(win), Some(sector));
    }
}

#[test]
fn the_counts_have_percentages_subtotals_and_a_position_for_the_longest_win() {
    let text = run(&folder(), &["stats"]).ok();
    let row = |name: &str| {
        let line = text.lines().find(|line| line.trim_start().starts_with(name)).unwrap();
        line.split_whitespace().collect::<Vec<_>>()
    };
    assert_eq!(row("3-3").join(" "), "3-3 0-0 2,232,160 82.92% 4,112 0.15% 455,648 16.93% 25 26");
    let wins = |name| row(name)[1].replace(',', "").parse::<u64>().unwrap();
    let stats = counts(&oracle(), Distance::ToCapture).unwrap();
    let moving = stats.iter().filter(|stats| !stats.sector.is_placing()).map(|stats| stats.wins);
    assert_eq!([wins("moving"), wins("all")], [moving.sum(), wins("moving") + wins("placing")]);

    let csv = run(&no_tables(), &["stats", "--sector", "3-3", "--csv"]).ok();
    let (counts, longest) = csv.lines().nth(1).unwrap().split_once('"').unwrap();
    assert_eq!(counts, "3,3,0,0,2232160,4112,455648,82.920741,0.152753,16.926506,25,26,");
    assert_eq!(oracle().verdict(position(longest)).unwrap().dtz, Some(25));
    run(&folder(), &["stats", "--sector", "6-6"]).fails(3, &["merels generate --men 6"]);
    run(&folder(), &["stats", "--sector", "10-3"]).fails(2, &["10-3", "3 to 9"]);
}

#[test]
fn a_histogram_comes_as_bars_json_csv_and_a_plot() {
    let drawn = |flags: &[&str]| {
        run(&folder(), &[&["stats", "--histogram", "--to-end", "--sector", "3-3"], flags].concat())
    };
    let wins = oracle().histogram("3-3".parse().unwrap(), Distance::ToEnd).unwrap().wins;
    assert_eq!(drawn(&["--json"]).json()["wins"], serde_json::json!(wins));
    assert!(
        drawn(&["--csv"]).ok().starts_with(&format!("dtm,wins,losses\n0,0,0\n1,{},0\n", wins[1]))
    );
    let text = drawn(&[]).ok();
    let bars: Vec<usize> =
        text.lines().map(|line| line.matches('#').count()).filter(|&n| n > 0).collect();
    assert!(bars.len() == 26 && bars[0] == 40 && bars[24] == 18, "{text}");
    assert_eq!(drawn(&["--svg"]).ok().matches("<rect x=").count(), 26);
}

#[test]
fn totals_of_a_part_of_the_tables_say_so() {
    let stats = |flags: &[&str]| run(&folder(), &[&["stats"], flags].concat());
    assert!(stats(&[]).ok().contains("not the whole game's: they cover 67 of the game's 498"));
    assert_eq!(stats(&["--json"]).json()["whole_game"], false);
}
