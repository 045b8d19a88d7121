//! Whole games between two players, and the score that they add up to.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;

use crate::index::Sector;
use crate::oracle::Oracle;
use crate::review::Tally;
use crate::rules::{DrawLimit, Game, Lots, Side, Value};
use crate::store::{TableError, if_there};

/// Whether a match goes on with this game. Rules with no draw limit would let it go on for ever.
pub(crate) fn goes_on(game: &Game) -> bool {
    game.ending().is_none() && game.position().counter() < DrawLimit::MOST_PLIES.into()
}

/// Plays random plies, which keep the value where there are tables to tell. None ends the game.
pub(crate) fn play_opening(
    game: &mut Game,
    oracle: &Oracle,
    plies: usize,
    rng: &mut Rng,
) -> Result<(), TableError> {
    'plies: for _ in 0..plies {
        let value = known_value(oracle, game)?;
        let mut moves = game.legal_moves();
        rng.mix(&mut moves);
        for m in moves {
            game.play(m).expect("the move is legal");
            let after = known_value(oracle, game)?;
            if goes_on(game) && value.zip(after).is_none_or(|(value, after)| value == -after) {
                continue 'plies;
            }
            game.undo();
        }
        break;
    }
    Ok(())
}

fn known_value(oracle: &Oracle, game: &Game) -> Result<Option<Value>, TableError> {
    match Sector::of(game.position()) {
        Some(sector) if !oracle.is_solved(sector) => Ok(None),
        _ => if_there(oracle.value_in(game)),
    }
}

/// One game of a match, with its entrants in the match's order.
pub(crate) struct Played {
    pub game: Game,
    /// The first entrant's colour.
    pub first_plays: Side,
    /// The side that gave no legal move, and what it did instead.
    pub forfeit: Option<(Side, String)>,
    tallies: [Tally; 2],
}

impl Played {
    /// Judges each move after the opening that there are tables for.
    pub fn new(
        oracle: &Oracle,
        game: Game,
        opening_plies: usize,
        first_plays: Side,
        forfeit: Option<(Side, String)>,
    ) -> Result<Self, TableError> {
        let mut tallies = [Tally::default(); 2];
        let mut so_far = Game::new(game.start(), game.rules());
        let mut before = known_value(oracle, &so_far)?;
        for (ply, &play) in game.moves().iter().enumerate() {
            let position = so_far.position();
            if so_far.play(play).is_err() {
                // An engine has forfeited between a mill and its capture.
                break;
            }
            let reply = known_value(oracle, &so_far)?;
            if let Some((before, reply)) = before.zip(reply).filter(|_| ply >= opening_plies) {
                let mover = usize::from(position.turn() != first_plays);
                tallies[mover].phase_of(position).add_move(before, -reply);
            }
            before = reply;
        }
        Ok(Self { game, first_plays, forfeit, tallies })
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
    pub tallies: [Tally; 2],
    pub forfeits: u32,
    /// The games that were cut short, and count as draws.
    pub endless: u32,
    pub moves: usize,
    fingerprints: HashSet<u64>,
    hasher: RandomState,
}

impl Score {
    pub fn add(&mut self, played: &Played) {
        self.games += 1;
        if let Some(winner) = played.winner() {
            self.wins[usize::from(winner != played.first_plays)] += 1;
        }
        self.tallies = [0, 1].map(|entrant| self.tallies[entrant] + played.tallies[entrant]);
        self.forfeits += u32::from(played.forfeit.is_some());
        self.endless += u32::from(played.forfeit.is_none() && played.game.ending().is_none());
        self.moves += played.game.moves().len();
        self.fingerprints.insert(self.hasher.hash_one(played.game.moves()));
    }

    pub fn draws(&self) -> u32 {
        self.games - self.wins[0] - self.wins[1]
    }

    /// An entrant's share of the points, from 0 to 1. A draw is half a point.
    pub fn share(&self, entrant: usize) -> f64 {
        f64::from(2 * self.wins[entrant] + self.draws()) / f64::from(2 * self.games)
    }

    /// Wilson's 95% interval of that share. Draws make it err on the wide side.
    pub fn interval(&self, entrant: usize) -> [f64; 2] {
        let share = self.share(entrant);
        let weight = 1.96 * 1.96 / f64::from(self.games);
        let spread = (weight * share * (1.0 - share) + weight * weight / 4.0).sqrt();
        let [low, high] =
            [-spread, spread].map(|off| (share + weight / 2.0 + off) / (1.0 + weight));
        // Rounding must not leave a share of 0 or 1 outside.
        [low.clamp(0.0, share), high.clamp(share, 1.0)]
    }

    pub fn different_games(&self) -> usize {
        self.fingerprints.len()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;

    #[test]
    fn random_plies_keep_a_value_that_is_known() {
        let oracle = Oracle::open("no tables", Rules::default());
        let start = "BBBW..../.....W../W....... w".parse().unwrap();
        for seed in 0..10 {
            let mut game = Game::new(start, oracle.rules());
            play_opening(&mut game, &oracle, 4, &mut Rng::with_seed(seed)).unwrap();
            let values: Vec<_> =
                game.positions().iter().map(|&p| oracle.value(p).unwrap()).collect();
            assert_eq!(values, [Value::Draw; 5]);
        }
    }
}
