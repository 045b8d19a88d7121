//! Easy and Medium, and what all levels have in common.

use std::collections::HashSet;

use merels::{Game, Level, Move, Oracle, Player, Position, Rules, SampleFilter, Value};

use super::{choice, game};
use crate::common::{men, no_tables, oracle, position};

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
    for level in [Level::Easy, Level::Medium, Level::Hard] {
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
        assert!((0..10).map(played).collect::<HashSet<_>>().len() >= 5, "{level}");
    }
}

#[test]
fn a_finished_game_has_no_move() {
    let (oracle, over) =
        (Oracle::open(no_tables(), Rules::default()), "WWWB...B/WB.....B/.......B w");
    for level in [Level::Easy, Level::Medium, Level::Hard] {
        assert_eq!(Player::new(level, 1).choose(&oracle, &game(over, "")).unwrap(), None);
    }
}

#[test]
fn samples_from_played_games_pass_the_filter_and_repeat() {
    let (oracle, mut filter) = (oracle(Rules::default(), men(5)), SampleFilter::default());
    filter.value = Some(Value::Win);
    let sample = |seed| -> Vec<Position> {
        let samples = oracle.sample_played(filter.clone(), seed).unwrap();
        samples.take(6).map(|sample| sample.unwrap().0).collect()
    };
    let positions = sample(1);
    assert_eq!((positions.len(), &positions), (6, &sample(1)));
    assert!(positions.iter().all(|&position| oracle.value(position).unwrap() == Value::Win));
    filter.dtz = Some(90..=100);
    assert_eq!(oracle.sample_played(filter, 1).unwrap().count(), 0);
}
