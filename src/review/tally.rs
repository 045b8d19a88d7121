//! Counting a player's mistakes over many games, which takes only the values.

use std::ops::Add;

use super::ReviewError;
use crate::notation::Record;
use crate::oracle::Oracle;
use crate::rules::{Side, Value};

/// How often some moves threw a result away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistakes {
    /// The moves that were valued.
    pub moves: u64,
    /// Those that turned a win into a draw or a loss.
    pub wins_let_go: u64,
    /// Those that turned a draw into a loss.
    pub draws_let_go: u64,
}

/// One player's moves in some games, by phase. Tallies can be added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The games.
    pub games: u64,
    /// The moves made while men were in hand.
    pub placing: Mistakes,
    /// The slides and flights.
    pub moving: Mistakes,
}

impl Oracle {
    /// White's and Black's mistakes in a record. They are those that a [review](Self::review) marks,
    /// but this is much quicker.
    ///
    /// ```
    /// use merels::{Oracle, read_records};
    ///
    /// let record = read_records(b"BBBW..../.....W../W....... w g4-g1 a7-d5")?.remove(0)?;
    /// let [white, black] = Oracle::open("tables", record.rules()).tally(&record)?;
    /// assert_eq!((white.moving.draws_let_go, black.moving.count()), (1, 0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tally(&self, record: &Record) -> Result<[Tally; 2], ReviewError> {
        let mut replay = record.replay(self.rules())?;
        replay.plies.pop_if(|_| replay.end.owes_capture());
        let mut tallies = [Tally { games: 1, ..Tally::default() }; 2];
        for (position, play) in replay.plies {
            let tally = &mut tallies[usize::from(position.turn() == Side::Black)];
            let phase = if position.is_placing() { &mut tally.placing } else { &mut tally.moving };
            phase.add_move(self.value(position)?, -self.value(position.after(play))?);
        }
        Ok(tallies)
    }
}

impl Mistakes {
    /// The mistakes of both kinds.
    pub const fn count(self) -> u64 {
        self.wins_let_go + self.draws_let_go
    }

    fn add_move(&mut self, before: Value, after: Value) {
        self.moves += 1;
        self.wins_let_go += u64::from(before == Value::Win && after != before);
        self.draws_let_go += u64::from(before == Value::Draw && after != before);
    }
}

impl Add for Mistakes {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            moves: self.moves + other.moves,
            wins_let_go: self.wins_let_go + other.wins_let_go,
            draws_let_go: self.draws_let_go + other.draws_let_go,
        }
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            placing: self.placing + other.placing,
            moving: self.moving + other.moving,
        }
    }
}
