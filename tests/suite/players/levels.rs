//! The levels that read no table, and what all levels have in common.

use std::collections::HashSet;

use merels::{DataSet, Game, Level, Move, Oracle, Player, Position, Rules, SampleFilter, Value};

use super::{FIVE_A_SIDE, choice, damaged_tables, game};
use crate::common::{men, no_tables, oracle, position, random_position};

/// What a level plays with each of a hundred seeds.
fn moves_of(level: Level, game: &Game) -> Vec<Move> {
    let oracle = Oracle::open(no_tables(), Rules::default());
    (0..100).map(|seed| choice(level, seed, &oracle, game).play).collect()
}

fn times(moves: &[Move], names: &str) -> usize {
    moves.iter().filter(|m| names.split(' ').any(|name| m.to_string() == name)).count()
}

#[test]
fn levels_are_read_in_any_case() {
    assert_eq!("mEdIuM".parse::<Level>().unwrap().to_string(), "Medium");
    assert!("best".parse::<Level>().unwrap_err().to_string().contains("easy, medium or hard"));
}

#[test]
fn levels_go_by_their_numbers_too() {
    for (number, &level) in (1..).zip(Level::ALL) {
        assert_eq!((level.number(), Level::numbered(number)), (number, Some(level)));
        for text in [number.to_string(), level.to_string(), format!("LEVEL {number}")] {
            assert_eq!(text.parse::<Level>().unwrap(), level);
        }
    }
    assert_eq!([Level::Easy, Level::Medium, Level::Hard].map(Level::number), [3, 7, 12]);
    for text in ["0", "13", "256", "-1", "2.5", "level", ""] {
        assert!(text.parse::<Level>().unwrap_err().to_string().contains("1 to 12"), "{text}");
    }
}

#[test]
fn the_lowest_levels_block_more_often_as_they_rise() {
    let threatened = game("start", "a7 b4 d7");
    let blocks: Vec<_> =
        Level::ALL[..5].iter().map(|&level| times(&moves_of(level, &threatened), "g7")).collect();
    assert!(blocks.is_sorted() && blocks[0] < 45 && blocks[4] > 90, "{blocks:?}");
}

#[test]
fn every_level_varies_its_openings() {
    for &level in &Level::ALL[..9] {
        let firsts: HashSet<_> = moves_of(level, &game("start", "")).into_iter().collect();
        assert!(firsts.len() >= 4, "{level}: {firsts:?}");
    }
}

#[test]
fn only_hard_reads_tables() {
    let (damaged, game) = (damaged_tables(), game(FIVE_A_SIDE, ""));
    let oracle = Oracle::open(&damaged, Rules::default());
    for &level in Level::ALL {
        let chosen = Player::new(level, 1).choose(&oracle, &game);
        assert_eq!(chosen.is_err(), level == Level::Hard, "{level}");
    }
}

#[test]
fn the_engine_keeps_the_value_more_often_than_medium() {
    let (oracle, rng) = (oracle(Rules::default(), men(5)), &mut fastrand::Rng::with_seed(5));
    let starts: Vec<_> = (0..400).map(|_| random_position(rng, men(5))).collect();
    let slips = |level| {
        let slips = |&&start: &&Position| {
            let game = Game::new(start, oracle.rules());
            Player::new(level, 1).choose(&oracle, &game).unwrap().is_some_and(|chosen| {
                let next = start.play(chosen.play, oracle.rules()).unwrap();
                oracle.value(start).unwrap() != -oracle.value(next).unwrap()
            })
        };
        starts.iter().filter(slips).count()
    };
    let [medium, engine] = [Level::Medium, Level::Ten].map(slips);
    assert!(engine < medium, "{engine} against {medium}");
}

#[test]
fn easy_takes_a_mill_and_usually_blocks_one() {
    let moves = moves_of(Level::Easy, &game("start", "a7 b6 d7 d6"));
    assert!(moves.iter().all(|m| m.capture().is_some()));
    let blocks = times(&moves_of(Level::Easy, &game("start", "a7 b4 d7")), "g7");
    assert!((65..95).contains(&blocks), "{blocks}");
}

#[test]
fn medium_sees_a_double_threat_coming_and_easy_does_not() {
    // White threatens a7, which would open two mills at once.
    let game = game("start", "d7 e3 a4");
    // Black must stand in the way, or make a threat of its own.
    let answers = "a7 g7 a1 c3 d3 e4 e5";
    assert_eq!(times(&moves_of(Level::Medium, &game), answers), 100);
    assert!(times(&moves_of(Level::Easy, &game), answers) < 90);
}

#[test]
fn a_seed_repeats_a_game_and_other_seeds_vary_it() {
    let oracle = oracle(Rules::default(), men(5));
    for level in [Level::Easy, Level::Medium, Level::Nine, Level::Hard] {
        let played = |seed| {
            let mut game = Game::new(position("......../.W....../.....B.. w 4,4"), oracle.rules());
            let mut players = [Player::new(level, seed), Player::new(Level::Medium, 0)];
            while game.moves().len() < 16
                && let Some(chosen) =
                    players[game.moves().len() % 2].choose(&oracle, &game).unwrap()
            {
                game.play(chosen.play).unwrap();
            }
            game.moves().to_vec()
        };
        assert_eq!(played(1), played(1));
        let mut different = HashSet::new();
        assert!(
            (0..10).any(|seed| different.insert(played(seed)) && different.len() == 5),
            "{level}"
        );
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let (oracle, over) =
        (Oracle::open(no_tables(), Rules::default()), "WWWB...B/WB.....B/.......B w");
    for &level in Level::ALL {
        assert_eq!(Player::new(level, 1).choose(&oracle, &game(over, "")).unwrap(), None);
    }
}

#[test]
fn samples_from_played_games_pass_the_filter_and_repeat() {
    let (oracle, mut filter) = (oracle(Rules::default(), men(5)), SampleFilter::default());
    filter.value = Some(Value::Win);
    let played =
        |filter, seed| DataSet::new(6).with_filter(filter).with_played(true).with_seed(seed);
    let sample = |seed| -> Vec<Position> {
        let samples = oracle.data_set(&played(filter.clone(), seed)).unwrap();
        samples.map(|sample| sample.unwrap().0).collect()
    };
    let positions = sample(1);
    assert_eq!((positions.len(), &positions), (6, &sample(1)));
    assert!(positions.iter().all(|&position| oracle.value(position).unwrap() == Value::Win));
    filter.dtz = Some(90..=100);
    assert_eq!(oracle.data_set(&played(filter, 1)).unwrap().count(), 0);
}
