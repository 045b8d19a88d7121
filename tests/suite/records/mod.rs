//! Notations, records and reviews.

mod annotations;
mod batch;
mod convert;
mod files;
mod inputs;
mod layouts;
mod limits;
mod positions;
mod remarks;
mod reviews;
mod round_trips;
mod rows;
mod samples;
mod stated_rules;
mod variants;

use std::path::PathBuf;

use merels::{Game, Move, Position, Record, Rules, read_records};

use crate::common::{data, men, tables};

/// A game with a capture, which most layouts are tried on.
const SHORT_GAME: &str = "d6 f4 d5 b4 d7xb4 g4";

/// Tables that spare each run of the program from solving its endgame anew.
fn small_tables() -> PathBuf {
    tables(Rules::default(), men(5))
}

fn sample(name: &str) -> Vec<u8> {
    std::fs::read(data("records").join(name)).unwrap()
}

/// The one record of a text.
#[track_caller]
fn record(text: impl AsRef<[u8]>) -> Record {
    let mut records = read_records(text.as_ref()).unwrap();
    assert_eq!(records.len(), 1, "{}", String::from_utf8_lossy(text.as_ref()));
    records.remove(0).unwrap()
}

fn names(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// The moves of each game of a text, or what is wrong with it.
fn games(text: impl AsRef<[u8]>) -> Vec<Result<String, String>> {
    let records = read_records(text.as_ref()).unwrap_or_else(|error| vec![Err(error)]);
    let played = records.into_iter().map(|record| record.and_then(|r| r.game(r.rules())));
    played.map(|game| game.map(|game| names(game.moves())).map_err(|e| e.to_string())).collect()
}

/// Asserts that the first game of a text is refused with each of these words.
#[track_caller]
fn refused(text: &str, words: &[&str]) {
    let error = games(text).remove(0).expect_err(text);
    words.iter().for_each(|word| assert!(error.contains(word), "no `{word}` in: {error}"));
}

/// Up to this many random plies.
fn random_game(rng: &mut fastrand::Rng, start: Position, rules: Rules, plies: usize) -> Game {
    let mut game = Game::new(start, rules);
    while let Some(&m) = rng.choice(&*game.legal_moves()).filter(|_| game.moves().len() < plies) {
        game.play(m).unwrap();
    }
    game
}

/// A text in the encodings that people save it in.
fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    [text.into(), marked.as_str().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
}
