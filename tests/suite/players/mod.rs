//! The computer opponents, and their front ends.

#[cfg(unix)]
mod engines;
pub mod hard;
mod levels;
mod matches;
mod play;
mod uci;

use std::path::Path;

use merels::player::Choice;
use merels::{Game, Level, Oracle, Player, Rules};
use tempfile::TempDir;

use crate::common::{men, position, tables};

/// A position that takes the table for five men against five.
const FIVE_A_SIDE: &str = "WW.W.B../..BW.BW./B......B w";

fn choice(level: Level, seed: u64, oracle: &Oracle, game: &Game) -> Choice {
    Player::new(level, seed).choose(oracle, game).unwrap().unwrap()
}

/// A game under the default rules after some moves, the last of which may owe its capture.
fn game(start: &str, moves: &str) -> Game {
    let mut game = Game::new(position(start), Rules::default());
    moves.split_whitespace().for_each(|m| game.play_partly(m.parse().unwrap()).unwrap());
    game
}

/// The endgames of up to five men, with the table for five against five cut short.
fn damaged_tables() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let subfolder = |root: &Path| root.join("flying-100");
    std::fs::create_dir(subfolder(folder.path())).unwrap();
    for file in subfolder(&tables(Rules::default(), men(5))).read_dir().unwrap() {
        let file = file.unwrap();
        std::fs::copy(file.path(), subfolder(folder.path()).join(file.file_name())).unwrap();
    }
    std::fs::write(subfolder(folder.path()).join("5-5-0-0.table"), "cut").unwrap();
    folder
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(text.contains(phrase), "no `{phrase}` in:\n{text}"));
}
