//! Moves with their numbers, as players write them.

use std::fmt;

use crate::rules::{Move, Position, Side};

/// A move and its place in a game. It prints as `3. a4`, or as `3... d2` if it is Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NumberedMove {
    /// Counted from 0, which is White's even where Black begins.
    half_move: usize,
    pub play: Move,
}

impl NumberedMove {
    /// A move of a game that began at `start`. Its `ply` is counted from 1.
    pub fn new(start: Position, ply: usize, play: Move) -> Self {
        Self { half_move: ply - usize::from(start.turn() == Side::White), play }
    }

    /// Some moves in a row, the first of which is made at `ply`.
    pub fn line(start: Position, ply: usize, moves: &[Move]) -> Vec<Self> {
        (ply..).zip(moves).map(|(ply, &play)| Self::new(start, ply, play)).collect()
    }

    fn is_whites(self) -> bool {
        self.half_move.is_multiple_of(2)
    }
}

impl fmt::Display for NumberedMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dots = if self.is_whites() { "." } else { "..." };
        f.pad(&format!("{}{dots} {}", self.half_move / 2 + 1, self.play))
    }
}

/// The moves of a line as they are written. Of Black's, only a first one has its number.
pub(crate) fn written(line: &[NumberedMove]) -> Vec<String> {
    let word = |(i, m): (usize, &NumberedMove)| match i == 0 || m.is_whites() {
        true => m.to_string(),
        false => m.play.to_string(),
    };
    line.iter().enumerate().map(word).collect()
}
