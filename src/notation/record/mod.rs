//! Records of games, in any layout.
//!
//! One reader takes them all, since they differ only in how moves are spelled and in what
//! surrounds them. It sorts each line by its kind, and reads the tokens of those that hold moves.

mod draft;
mod lines;
mod numbering;
mod reader;
mod replay;
pub(super) mod tags;

pub(crate) use replay::Replay;

use super::moves::{Written, play_ply};
use super::{ParseError, text};
use crate::rules::{Game, Position, Rules};

/// The most bytes that [`read_records`] takes: 8 MiB.
pub const LONGEST_RECORD: usize = 8 * 1024 * 1024;

/// A game as it was written down. Its moves are checked when they are played, since what is legal
/// depends on the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    tags: Vec<(String, String)>,
    start: Position,
    rules: Rules,
    plies: Vec<Written>,
    doubts: Vec<String>,
}

/// Reads every game of a file: PGN, plain and numbered lists, PlayOK, GoldToken or an engine's
/// log, in UTF-8, UTF-16 or Windows-1252. There is at least one, and a bad game does not stop the
/// rest.
///
/// ```
/// let record = merels::read_records(b"1. d6 f4 2. d5 b4 3. d7xb4 g4")?.remove(0)?;
/// let game = record.game(record.rules())?;
/// assert_eq!(game.position().to_string(), ".W.B..../.W.B..../.W...... w 6,6 0");
/// # Ok::<(), merels::ParseError>(())
/// ```
///
/// # Errors
/// The file is longer than [`LONGEST_RECORD`], is not text, or holds no game.
pub fn read_records(bytes: &[u8]) -> Result<Vec<Result<Record, ParseError>>, ParseError> {
    if bytes.len() > LONGEST_RECORD {
        return Err(ParseError::new("a record may be at most 8 MiB long"));
    }
    let text = text::decode(bytes);
    if text.contains(|c| matches!(c, '\x01'..='\x08')) {
        return Err(ParseError::new(
            "the record is not text in UTF-8, UTF-16 or Windows-1252: save it as plain text",
        ));
    }
    reader::read(&text)
}

impl Record {
    /// Where the game began.
    pub fn start(&self) -> Position {
        self.start
    }

    /// The rules that the record states, and the default ones where it is silent.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The names and values of the PGN tags, in order. A result after the moves counts as one.
    pub fn tags(&self) -> &[(String, String)] {
        &self.tags
    }

    /// Plays the moves under these rules. The game may end with a capture owed.
    ///
    /// # Errors
    /// The line and ply of the first illegal move, and the rule that it breaks. A move after a
    /// draw is one.
    pub fn game(&self, rules: Rules) -> Result<Game, ParseError> {
        let mut game = Game::new(self.start, rules);
        (0..self.plies.len()).try_for_each(|i| play_ply(&mut game, &self.plies, i))?;
        Ok(game)
    }

    /// What the reader found odd, in sentences.
    pub(crate) fn doubts(&self) -> &[String] {
        &self.doubts
    }
}
