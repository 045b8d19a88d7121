//! One game of a file.

use super::note::Note;
use crate::notation::error::ParseError;
use crate::notation::moves::{Written, play_ply};
use crate::rules::{Game, Position, Rules};

/// A game as it was written down. Its moves are checked when they are played, since what is legal
/// depends on the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub(super) tags: Vec<(String, String)>,
    pub(super) start: Position,
    pub(super) rules: Rules,
    pub(super) plies: Vec<Written>,
    pub(super) notes: Vec<Note>,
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

    /// How many plies it has.
    pub(crate) fn length(&self) -> usize {
        self.plies.len()
    }

    /// What the reader found odd.
    pub(crate) fn notes(&self) -> &[Note] {
        &self.notes
    }
}
