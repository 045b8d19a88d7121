//! Whole games between two players, and the score that they add up to.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::index::Sector;
use crate::oracle::Oracle;
use crate::rules::{DrawLimit, Game, Position, Side, Value};
use crate::store::{TableError, if_there};

/// Whether a match goes on with this game. Rules with no draw limit would let it go on for ever.
pub(crate) fn goes_on(game: &Game) -> bool {
    game.ending().is_none() && game.position().counter() < DrawLimit::MOST_PLIES.into()
}

/// How often a side threw a result away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slips {
    pub wins: u32,
    pub draws: u32,
}

/// One game of a match, with its entrants in the match's order.
pub(crate) struct Played {
    pub game: Game,
    /// The first entrant's colour.
    pub first_plays: Side,
    /// The side that gave no legal move, and what it did instead.
    pub forfeit: Option<(Side, String)>,
    slips: [Slips; 2],
    /// The moves whose effect on the value is known.
    judged: usize,
}

impl Played {
    /// Judges each move that there are tables for.
    pub fn new(
        oracle: &Oracle,
        game: Game,
        first_plays: Side,
        forfeit: Option<(Side, String)>,
    ) -> Result<Self, TableError> {
        let value = |&position: &Position| match Sector::of(position) {
            Some(sector) if !oracle.tables.folder.is_solved(sector) => Ok(None),
            _ => if_there(oracle.value(position)),
        };
        let whole = game.positions().iter().filter(|position| !position.owes_capture());
        let mut values = whole.map(value).collect::<Result<Vec<_>, _>>()?;
        // Values know nothing of repetition, but a win that ends in one has been let go too.
        if let (Some(last), Some(ending)) = (values.last_mut(), game.ending()) {
            *last = Some(ending.value());
        }
        let (mut slips, mut judged) = ([Slips::default(); 2], 0);
        for (position, pair) in game.positions().iter().zip(values.windows(2)) {
            let (Some(before), Some(reply)) = (pair[0], pair[1]) else { continue };
            let mover = usize::from(position.turn() != first_plays);
            judged += 1;
            match before {
                _ if before == -reply => {}
                Value::Win => slips[mover].wins += 1,
                Value::Draw => slips[mover].draws += 1,
                Value::Loss => slips[1 - mover].wins += 1,
            }
        }
        Ok(Self { game, first_plays, forfeit, slips, judged })
    }

    pub fn winner(&self) -> Option<Side> {
        self.forfeit.as_ref().map(|&(loser, _)| !loser).or(self.game.winner())
    }
}

/// The standing of a match. Pairs are in the order of its entrants.
#[derive(Debug, Default)]
pub(crate) struct Score {
    pub games: u32,
    pub wins: [u32; 2],
    pub slips: [Slips; 2],
    pub forfeits: u32,
    /// The games that were cut short, and count as draws.
    pub endless: u32,
    pub moves: usize,
    pub judged: usize,
    fingerprints: HashSet<u64>,
    hasher: RandomState,
}

impl Score {
    pub fn add(&mut self, played: &Played) {
        self.games += 1;
        if let Some(winner) = played.winner() {
            self.wins[usize::from(winner != played.first_plays)] += 1;
        }
        for (sum, slips) in self.slips.iter_mut().zip(played.slips) {
            *sum = Slips { wins: sum.wins + slips.wins, draws: sum.draws + slips.draws };
        }
        self.forfeits += u32::from(played.forfeit.is_some());
        self.endless += u32::from(played.forfeit.is_none() && played.game.ending().is_none());
        self.moves += played.game.moves().len();
        self.judged += played.judged;
        self.fingerprints.insert(self.hasher.hash_one(played.game.moves()));
    }

    pub fn draws(&self) -> u32 {
        self.games - self.wins[0] - self.wins[1]
    }

    /// An entrant's share of the points, in percent. A draw is half a point.
    pub fn percent(&self, entrant: usize) -> f64 {
        50.0 * f64::from(2 * self.wins[entrant] + self.draws()) / f64::from(self.games)
    }

    pub fn different_games(&self) -> usize {
        self.fingerprints.len()
    }
}
