//! Counting a player's mistakes over many games, which takes only the values.

use std::ops::Add;

use super::reviewer::{ReviewError, go_through};
use crate::notation::{Record, Replay};
use crate::oracle::Oracle;
use crate::rules::{Move, Position, Value};
use crate::store::TableError;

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

pub(crate) fn tally(oracle: &Oracle, record: &Record) -> Result<[Tally; 2], ReviewError> {
    Ok(tally_with(oracle, &record.replay(oracle.rules())?, |_| ())?)
}

/// The same, showing each mistake: the plies before it, its position and its move.
pub(super) fn tally_with(
    oracle: &Oracle,
    replay: &Replay,
    mut on_mistake: impl FnMut((usize, Position, Move)),
) -> Result<[Tally; 2], TableError> {
    let mut tallies = [Tally { games: 1, ..Tally::default() }; 2];
    let mut plies = 0;
    go_through(oracle, replay, |oracle, game, play| {
        let position = game.position();
        let (before, after) = if game.may_repeat() {
            let moves = oracle.judged(game)?;
            let played = moves.iter().find(|m| m.play == play).expect("a replayed move is legal");
            (moves[0].verdict.value, played.verdict.value)
        } else {
            let mut probe = oracle.probe(position);
            let before = probe.value(position)?;
            (before, probe.value_of_move(position, play, before)?)
        };
        tallies[position.turn() as usize].phase_of(position).add_move(before, after);
        if after < before {
            on_mistake((plies, position, play));
        }
        plies += 1;
        Ok(())
    })?;
    Ok(tallies)
}

impl Tally {
    /// The moves of both phases.
    pub fn total(self) -> Mistakes {
        self.placing + self.moving
    }

    pub(crate) fn phase_of(&mut self, position: Position) -> &mut Mistakes {
        if position.is_placing() { &mut self.placing } else { &mut self.moving }
    }
}

impl Mistakes {
    /// The mistakes of both kinds.
    pub const fn count(self) -> u64 {
        self.wins_let_go + self.draws_let_go
    }

    pub(crate) fn add_move(&mut self, before: Value, after: Value) {
        self.moves += 1;
        self.wins_let_go += u64::from(before == Value::Win && after < before);
        self.draws_let_go += u64::from(before == Value::Draw && after < before);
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
