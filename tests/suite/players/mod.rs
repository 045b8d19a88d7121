//! The computer opponents, and their front ends.

mod hard;

use merels::{Choice, Game, Level, Oracle, Player};

fn choice(level: Level, seed: u64, oracle: &Oracle, game: &Game) -> Choice {
    Player::new(level, seed).choose(oracle, game).unwrap().unwrap()
}
