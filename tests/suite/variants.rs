//! What sets the other games apart, through the library.

use merels::rules::{Ending, IllegalMove};
use merels::sample::Samples;
use merels::stats::counts;
use merels::{
    Distance, Game, Level, Oracle, Player, Position, Rules, SampleFilter, Sector, Side, TableError,
    Value, Variant, proof,
};

use crate::common::{cases, men, no_tables, position, random_position, run, tables, timed_tables};

fn rules_of(variant: Variant) -> Rules {
    Rules::default().with_variant(variant)
}

fn play(variant: Variant, moves: &str) -> Result<Game, IllegalMove> {
    let mut game = Game::new(Position::start(variant), rules_of(variant));
    moves.split(' ').try_for_each(|m| game.play(m.parse().unwrap()))?;
    Ok(game)
}

fn names(position: Position, rules: Rules) -> Vec<String> {
    position.legal_moves(rules).iter().map(ToString::to_string).collect()
}

#[test]
fn diagonals_make_mills_and_carry_slides() {
    let moves = "a7 d1 b6 d2 c5xd1";
    assert!(play(Variant::Twelve, moves).is_ok() && play(Variant::Morabaraba, moves).is_ok());
    assert!(matches!(play(Variant::Lasker, moves), Err(IllegalMove::NoMill(_))));
    for (variant, slides) in [(Variant::Twelve, true), (Variant::Nine, false)] {
        let position = Position::parse("WWWW..../....BBBB/........ w 0,0", variant).unwrap();
        assert_eq!(names(position, rules_of(variant)).contains(&"a7-b6".into()), slides);
    }
}

#[test]
fn a_man_in_a_mill_is_taken_only_with_the_switch() {
    let position = position("WW....../BBB.B.../........ w 3,3");
    let captures = |rules| names(position, rules).iter().filter(|m| m.contains('x')).count();
    assert_eq!([false, true].map(|on| captures(Rules::default().with_take_from_mills(on))), [1, 4]);
}

#[test]
fn a_full_board_loses_with_twelve_men_and_draws_in_morabaraba() {
    for (variant, ending, value) in [
        (Variant::Twelve, Ending::Blocked, Value::Win),
        (Variant::Morabaraba, Ending::FullBoard, Value::Draw),
    ] {
        let last = Position::parse("WBWBWBWB/BWBWBWBW/WBWBWBW. b 0,1", variant).unwrap();
        let oracle = Oracle::open(no_tables(), rules_of(variant));
        let full = last.play("c4".parse().unwrap(), oracle.rules()).unwrap();
        assert_eq!(full.ending(oracle.rules()), Some(ending));
        assert_eq!([last, full].map(|position| oracle.value(position).unwrap()), [value, -value]);
        assert_eq!(oracle.dtm(full).unwrap().is_some(), value == Value::Win);
    }
}

#[test]
fn in_lasker_morris_slides_count_and_repeat_while_men_are_in_hand() {
    let counter = |moves| play(Variant::Lasker, moves).unwrap().position().counter();
    assert_eq!([counter("a7 g1 a7-d7 g1-d1"), counter("a7 g1 a7-d7 g1-d1 b4")], [2, 0]);
    let circle = "a7 g1 a7-d7 g1-d1 d7-a7 d1-g1 a7-d7 g1-d1 d7-a7 d1-g1";
    assert_eq!(play(Variant::Lasker, circle).unwrap().ending(), Some(Ending::Repetition));
    let uneven = play(Variant::Lasker, "a7 g1 b4 g1-d1 c5 d1-a1").unwrap().position();
    assert_eq!([Side::White, Side::Black].map(|side| uneven.hand(side)), [7, 9]);
    assert!(matches!(play(Variant::Twelve, "a7 g1 a7-d7"), Err(IllegalMove::MustPlace(_))));
}

#[test]
fn in_lasker_morris_three_men_fly_wherever_they_are() {
    let moves = |board, hand| {
        let position = Position::parse(&format!("{board} w {hand},0"), Variant::Lasker).unwrap();
        position.legal_moves(rules_of(Variant::Lasker)).len()
    };
    let (one_man, none) = ("W......./.B.B.B../........", "......../.B.B.B../........");
    assert_eq!([moves(one_man, 2), moves(one_man, 3), moves(none, 3)], [20 + 20, 20 + 2, 21]);
}

#[test]
fn tables_of_one_game_never_answer_for_another() {
    let folder = tempfile::tempdir().unwrap();
    let twelve = rules_of(Variant::Twelve);
    let nine = position("B.WWW.B./.....B../........ w");
    let refusal = Oracle::open(folder.path(), twelve).value(nine);
    assert!(matches!(refusal, Err(TableError::OtherRules(_))), "{refusal:?}");

    let file = tables(Rules::default(), men(3)).join("flying-100/3-3-0-0.table");
    for (name, flag) in [
        ("twelve-flying-100", "--variant=twelve"),
        ("lasker-flying-100", "--variant=lasker"),
        ("flying-100-take-from-mills", "--take-from-mills"),
    ] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        std::fs::copy(&file, folder.path().join(name).join("3-3-0-0.table")).unwrap();
        run(folder.path(), &["verify", flag]).fails(4, &["solved for other rules"]);
        assert!(run(folder.path(), &["tables"]).ok().contains(name));
    }
    run(folder.path(), &["generate", "--men=11", "--variant=lasker"]).fails(2, &["3 to 10"]);
}

#[test]
fn distances_to_the_end_are_proved_and_played_out_in_every_game() {
    for variant in [Variant::Morabaraba, Variant::Lasker] {
        let (rules, scope) = (rules_of(variant), men(4).with_variant(variant));
        let oracle = Oracle::open(timed_tables(rules, scope), rules);
        let samples = cases(40_000) as u64;
        assert!(
            proof::verify(&oracle, scope).is_empty()
                && proof::prove(&oracle, scope, samples, 1).unwrap() > samples
        );
        let flag = format!("--variant={variant}");
        let everything = run(oracle.folder(), &["verify", "--deep", "--men=3", &flag]).ok();
        assert_eq!(everything.matches(": all ").count(), 2, "{everything}");

        let mut rng = fastrand::Rng::with_seed(1);
        let positions = std::iter::repeat_with(|| random_position(&mut rng, scope));
        for (start, dtm) in
            positions.filter_map(|p| Some((p, oracle.dtm(p).unwrap()?))).take(cases(40))
        {
            let (mut game, mut hard) = (Game::new(start, rules), Player::new(Level::Hard, 1));
            while let Some(choice) = hard.choose(&oracle, &game).unwrap() {
                game.play(choice.play).unwrap();
            }
            let lengths = [game.moves().len(), oracle.line(start).unwrap().len()];
            assert_eq!(lengths, [usize::from(dtm.plies); 2], "{start}");
        }
    }
}

#[test]
fn the_rarest_distances_of_lasker_morris_are_sampled() {
    let rules = rules_of(Variant::Lasker);
    let oracle = Oracle::open(timed_tables(rules, men(4).with_variant(Variant::Lasker)), rules);
    let sector = Sector::new(Variant::Lasker, [3, 4, 1, 0]);
    let longest = |stats: Vec<merels::tables::SectorStats>| {
        let own = stats.into_iter().find(|stats| Some(stats.sector) == sector);
        own.unwrap().longest_win.unwrap()
    };
    let (dtz, dtm) = (
        longest(counts(&oracle, Distance::ToCapture).unwrap()),
        longest(counts(&oracle, Distance::ToEnd).unwrap()),
    );
    let filter = SampleFilter::default().with_sectors(sector);
    let first = |filter| Samples::new(&oracle, filter, 1).unwrap().next().unwrap().unwrap();
    assert_eq!(first(filter.clone().with_dtz(dtz..=dtz)).1.dtz, Some(dtz));
    assert_eq!(oracle.dtm(first(filter.with_dtm(dtm..=dtm)).0).unwrap().unwrap().plies, dtm);
}

#[test]
fn medium_beats_random_play_in_every_game_over_uci_too() {
    let engine = format!("'{}' uci --level medium", env!("CARGO_BIN_EXE_merels"));
    for variant in &Variant::ALL[1..] {
        let flag = format!("--variant={variant}");
        let args = ["match", &engine, "random", "--games=4", "--json", "--take-from-mills", &flag];
        let outcome = run(&no_tables(), &args);
        assert_eq!(outcome.err, "");
        let score = outcome.json();
        assert_eq!(score["a"]["won"], 4, "{score}");
    }
}
