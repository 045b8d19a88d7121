//! Puzzles, and diagrams.

use std::collections::HashSet;

use merels::puzzles::{Phase, Puzzle};
use merels::{Game, Oracle, Position, PuzzleFilter, Rules, Value, Variant};
use serde_json::Value as Json;

use super::{folder, oracle};
use crate::common::{men, no_tables, position, run, tables};

#[track_caller]
fn assert_sound(oracle: &Oracle, Puzzle { position, dtm, line, .. }: &Puzzle) {
    let moves = oracle.ranked_moves(*position).unwrap();
    let is_fast = |plies| plies <= dtm.plies;
    let fast =
        moves.iter().filter(|m| m.verdict.value == Value::Win && is_fast(m.dtm.unwrap().plies));
    assert_eq!(fast.map(|m| (m.play, m.dtm)).collect::<Vec<_>>(), [(line[0], Some(*dtm))]);
    let captures = moves.iter().filter(|m| m.play.capture().is_some());
    let mills: HashSet<_> = captures.map(|m| m.play.without_capture()).collect();
    assert!(line[0].capture().is_none() || mills.len() > 1, "{position}");
    let mut game = Game::new(*position, oracle.rules());
    line.iter().for_each(|&m| game.play(m).unwrap());
    assert_eq!((game.winner(), line.len()), (Some(position.turn()), dtm.plies.into()));
}

#[test]
fn one_move_wins_that_fast_and_it_is_not_the_only_capture() {
    let oracle = oracle();
    for (win_in, phase) in [(2..=2, Phase::Moving), (3..=6, Phase::Moving), (2..=3, Phase::Placing)]
    {
        let filter = PuzzleFilter::default().with_win_in(win_in.clone()).with_phase(phase);
        let puzzles = oracle.puzzles(filter, 1).unwrap().take(6);
        let mut different = HashSet::new();
        for puzzle in puzzles.map(Result::unwrap) {
            assert_sound(&oracle, &puzzle);
            assert!(win_in.contains(&puzzle.dtm.moves()));
            assert_eq!(puzzle.position.is_placing(), phase == Phase::Placing);
            different.insert(puzzle.position.canonical());
        }
        assert_eq!(different.len(), 6);
    }
}

#[test]
fn games_of_four_men_give_puzzles_with_no_files_in_any_variant() {
    for variant in [Variant::Twelve, Variant::Lasker] {
        let oracle = Oracle::open(no_tables(), Rules::default().with_variant(variant));
        let mut puzzles = oracle.puzzles(PuzzleFilter::default().with_men(4), 2).unwrap();
        assert_sound(&oracle, &puzzles.next().unwrap().unwrap());
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_as_json_as_text_and_on_the_sheet() {
    let made = |flags: &[&str]| {
        run(&folder(), &[&["puzzles", "3", "--win-in", "3", "--seed", "5"], flags].concat()).ok()
    };
    let (json, text, sheet) = (made(&["--json"]), made(&[]), made(&["--html"]));
    let (diagrams, solutions) = sheet.split_once("Solutions").unwrap();
    assert_eq!((json.lines().count(), diagrams.matches("<svg").count()), (3, 3));
    for puzzle in json.lines().map(|line| serde_json::from_str::<Json>(line).unwrap()) {
        let [start, key] =
            [&puzzle["position"], &puzzle["line"][0]].map(|text| text.as_str().unwrap());
        let side = position(start).turn();
        assert!(puzzle["dtm"] == 5 && text.contains(start) && diagrams.contains(start));
        assert!(diagrams.contains(&format!("{side} wins in 3 moves")));
        assert!(
            solutions.contains(&format!(". {key}<")) && !diagrams.contains(&format!(". {key}<"))
        );
    }
}

#[test]
fn without_distances_the_command_that_builds_them_is_named() {
    for folder in [no_tables(), tables(Rules::default(), men(5))] {
        run(&folder, &["puzzles", "3"]).fails(3, &["merels generate", "--to-end"]);
    }
    run(&folder(), &["puzzles", "--win-in", "120"]).fails(2, &["found 0 of the 6"]);
}

#[test]
fn a_diagram_has_each_man_on_his_point() {
    let svg = run(&no_tables(), &["convert", "a7 d2 g1", "--to", "svg"]).ok();
    let men = svg.split("<circle ").filter(|circle| circle.contains("r=\"17\""));
    assert_eq!(
        men.map(|circle| circle.split_once("/>").unwrap().0).collect::<Vec<_>>(),
        [
            r##"cx="50" cy="30" r="17" fill="#fff""##,
            r##"cx="350" cy="330" r="17" fill="#fff""##,
            r##"cx="200" cy="280" r="17" fill="#000""##
        ]
    );
    assert!(svg.contains("Black to move. In hand: White 7, Black 8"));
    let lines = |variant| merels::write_svg(Position::start(variant)).matches('L').count();
    assert_eq!([Variant::Nine, Variant::Twelve].map(lines), [32, 40]);
}
