//! Puzzles, and diagrams.

use std::collections::{HashMap, HashSet};

use merels::puzzles::{Goal, Phase, Puzzle};
use merels::review::Theme;
use merels::{
    Game, Level, Move, Oracle, Player, Position, PuzzleFilter, Record, Rules, Value, Variant,
};
use serde_json::Value as Json;

use super::{folder, oracle};
use crate::common::{men, no_tables, position, run, tables};

/// The moves that win within so many plies, by the rules alone.
fn wins_within(position: Position, rules: Rules, plies: u16, known: &mut Known) -> Vec<Move> {
    let moves = position.legal_moves(rules).into_iter();
    moves
        .filter(|&m| is_lost_within(position.play(m, rules).unwrap(), rules, plies - 1, known))
        .collect()
}

type Known = HashMap<(Position, u16), bool>;

fn is_lost_within(position: Position, rules: Rules, plies: u16, known: &mut Known) -> bool {
    let ending = position.ending(rules);
    if ending.is_some() || plies == 0 {
        return ending.is_some_and(|ending| ending.value() == Value::Loss);
    }
    if let Some(&is_lost) = known.get(&(position, plies)) {
        return is_lost;
    }
    let is_lost = position.legal_moves(rules).into_iter().all(|m| {
        let next = position.play(m, rules).unwrap();
        let mut replies = next.legal_moves(rules).into_iter();
        replies
            .any(|reply| is_lost_within(next.play(reply, rules).unwrap(), rules, plies - 2, known))
    });
    known.insert((position, plies), is_lost);
    is_lost
}

/// Five men leave few themes, and the search for more would take most of a test's time.
fn unmixed() -> PuzzleFilter {
    let mut filter = PuzzleFilter::default();
    filter.set_size = usize::MAX;
    filter
}

/// How a review's reason begins.
fn words_of(theme: Theme) -> &'static [&'static str] {
    match theme {
        Theme::OpenMill => &["An open mill"],
        Theme::TwoThreats => &["Two threats"],
        Theme::OutOfReach => &["A mill out of reach", "A mill that opens"],
        Theme::Overload => &["Too much to guard"],
        Theme::Zugzwang => &["Zugzwang"],
        Theme::Squeeze => &["A squeeze"],
        Theme::LesserEvil => &["The lesser evil"],
        Theme::RunningMill => &["A running mill"],
        _ => &["A blockade"],
    }
}

#[track_caller]
fn assert_has_theme(theme: Theme, reasons: &[String]) {
    assert!(
        words_of(theme).iter().any(|words| reasons[0].starts_with(words)),
        "{theme}: {reasons:?}"
    );
}

/// The `oracle` has the distances.
#[track_caller]
fn assert_sound(oracle: &Oracle, puzzle: &Puzzle) {
    let Puzzle { position, line, rules, .. } = puzzle;
    let dtm = puzzle.dtm.unwrap();
    let moves = oracle.ranked_moves(*position).unwrap();
    let is_fast = |plies| plies <= dtm.plies;
    let fast =
        moves.iter().filter(|m| m.verdict.value == Value::Win && is_fast(m.dtm.unwrap().plies));
    assert_eq!(fast.map(|m| (m.play, m.dtm)).collect::<Vec<_>>(), [(line[0], Some(dtm))]);
    if dtm.plies <= 7 {
        let known = &mut Known::new();
        assert_eq!(wins_within(*position, *rules, dtm.plies, known), puzzle.keys);
        assert_eq!(wins_within(*position, *rules, dtm.plies - 2, known), []);
    }
    let captures = moves.iter().filter(|m| m.play.capture().is_some());
    let mills: HashSet<_> = captures.map(|m| m.play.without_capture()).collect();
    assert!(line[0].capture().is_none() || mills.len() > 1, "{position}");
    let mut game = Game::new(*position, oracle.rules());
    line.iter().for_each(|&m| game.play(m).unwrap());
    assert_eq!((game.winner(), line.len()), (Some(position.turn()), dtm.plies.into()));
    assert_has_theme(puzzle.theme, &puzzle.reasons());
}

#[test]
fn a_set_is_mixed_and_each_theme_is_the_reason_that_a_review_gives() {
    // With so few men, other rules leave only two themes.
    let rules = Rules::default().with_variant(Variant::Twelve).with_flying(false);
    let oracle = Oracle::open(no_tables(), rules);
    let filter = PuzzleFilter::default().with_win_in(2..=9).with_men(4);
    let mut themes = HashMap::<Theme, usize>::new();
    for puzzle in oracle.puzzles(filter, 3).unwrap().take(6).map(Result::unwrap) {
        assert_sound(&oracle, &puzzle);
        let why = oracle.why(&Game::new(puzzle.position, puzzle.rules)).unwrap().unwrap();
        assert_eq!((why.best.reasons(), &why.best.line), (puzzle.reasons(), &puzzle.line));
        *themes.entry(puzzle.theme).or_default() += 1;
    }
    assert!(
        themes.values().sum::<usize>() == 6 && themes.values().all(|&count| count <= 2),
        "{themes:?}"
    );
}

#[test]
fn short_wins_of_a_theme_need_no_distances() {
    let plain = Oracle::open(tables(Rules::default(), men(5)), Rules::default());
    for (theme, count) in [(Theme::TwoThreats, 3), (Theme::Blockade, 1)] {
        let filter = PuzzleFilter::default().with_theme(theme).with_win_in(3..=5);
        let mut puzzles = plain.puzzles(filter, 1).unwrap();
        for puzzle in (0..count).map(|_| puzzles.next().unwrap().unwrap()) {
            assert_sound(&oracle(), &puzzle);
            assert_eq!(puzzle.theme, theme);
        }
    }
}

#[test]
fn one_move_alone_holds_a_draw_and_the_theme_is_what_another_loses_to() {
    let oracle = oracle();
    let puzzles = oracle.puzzles(unmixed().with_goal(Goal::Hold), 1).unwrap();
    let puzzles: Vec<Puzzle> = puzzles.take(6).map(Result::unwrap).collect();
    assert_eq!(puzzles.len(), 6);
    for Puzzle { position, keys, line, mistake, theme, .. } in puzzles {
        let moves = oracle.ranked_moves(position).unwrap();
        assert_eq!([moves[0].verdict.value, moves[1].verdict.value], [Value::Draw, Value::Loss]);
        assert_eq!((keys, line[0]), (vec![moves[0].play], moves[0].play));
        let mut game = Game::new(position, oracle.rules());
        game.play(mistake.unwrap().play).unwrap();
        let review = oracle.review(&Record::of_game(&game)).unwrap();
        assert_has_theme(theme, &review.winning_line().unwrap().reasons());
    }
}

/// These levels and seeds have no part in the rating.
#[test]
fn levels_of_the_ladder_solve_fewer_puzzles_as_the_difficulty_rises() {
    let oracle = oracle();
    let filter = unmixed().with_win_in(2..=9);
    let mut tries = [[0.0; 2]; 3];
    for puzzle in oracle.puzzles(filter, 1).unwrap().take(60).map(Result::unwrap) {
        let game = Game::new(puzzle.position, puzzle.rules);
        for level in [Level::Four, Level::Six, Level::Nine] {
            let choice = Player::new(level, 99).choose(&oracle, &game).unwrap().unwrap();
            let [solved, tried] = &mut tries[usize::from(puzzle.difficulty) / 2];
            *solved += f64::from(puzzle.keys.contains(&choice.play));
            *tried += 1.0;
        }
    }
    let [easy, medium, hard] = tries.map(|[solved, tried]| solved / tried);
    assert!(easy > medium && medium > hard, "{tries:?}");
}

#[test]
fn one_move_wins_that_fast_and_it_is_not_the_only_capture() {
    let oracle = oracle();
    for (win_in, phase) in [(2..=2, Phase::Moving), (3..=6, Phase::Moving), (2..=3, Phase::Placing)]
    {
        let filter = unmixed().with_win_in(win_in.clone()).with_phase(phase);
        let puzzles = oracle.puzzles(filter, 1).unwrap().take(6);
        let mut different = HashSet::new();
        for puzzle in puzzles.map(Result::unwrap) {
            assert_sound(&oracle, &puzzle);
            assert!(win_in.contains(&puzzle.dtm.unwrap().moves()));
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
        run(
            &folder(),
            &[&["puzzles", "3", "--win-in", "3", "--seed", "5", "--theme", "two-threats"], flags]
                .concat(),
        )
        .ok()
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
        run(&folder, &["puzzles", "--win-in", "5"]).fails(3, &["merels generate", "--to-end"]);
    }
    run(&no_tables(), &["puzzles"]).fails(3, &["merels generate"]);
    run(&folder(), &["puzzles", "--win-in", "1", "--theme", "zugzwang"])
        .fails(2, &["found 0 of the 6"]);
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

#[test]
#[ignore = "needs the whole game's tables"]
fn twelve_puzzles_of_the_whole_game_are_mixed() {
    let oracle = Oracle::open(merels::default_folder(), Rules::default());
    let mut filter = PuzzleFilter::default();
    filter.set_size = 12;
    let mut themes = HashMap::<Theme, usize>::new();
    for puzzle in oracle.puzzles(filter, 1).unwrap().take(12).map(Result::unwrap) {
        let plies = puzzle.dtm.unwrap().plies;
        assert_eq!(
            wins_within(puzzle.position, puzzle.rules, plies, &mut Known::new()),
            puzzle.keys
        );
        assert_has_theme(puzzle.theme, &puzzle.reasons());
        *themes.entry(puzzle.theme).or_default() += 1;
    }
    assert!(
        themes.values().sum::<usize>() == 12 && themes.values().all(|&count| count <= 4),
        "{themes:?}"
    );
}
