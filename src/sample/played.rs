//! Positions from played games. Uniformly random boards look nothing like them.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{SampleFilter, Samples};
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::player::matches::goes_on;
use crate::player::{Level, Player};
use crate::rules::{Game, Lots, Move, Position, Verdict};
use crate::store::TableError;

/// More from one game would be too much alike.
const MOST_PER_GAME: usize = 4;
/// After this many games in a row with nothing to offer, the filter is taken to be hopeless.
const MOST_FRUITLESS_GAMES: usize = 300;

pub(super) type Sample = Result<(Position, Verdict), TableError>;

pub(super) fn played_samples(
    oracle: &Oracle,
    filter: SampleFilter,
    seed: u64,
) -> Result<impl Iterator<Item = Sample>, TableError> {
    let is_possible = Samples::new(oracle, filter.clone(), seed)?.next().transpose()?.is_some();
    let patience = if is_possible { MOST_FRUITLESS_GAMES } else { 0 };
    let sectors = filter.sectors_in(oracle)?;
    let mut rng = Rng::with_seed(seed);
    let next_game = move || {
        let mut games = (0..patience).map(|_| sample_game(oracle, &filter, &sectors, &mut rng));
        games.find(|samples| !samples.is_empty())
    };
    Ok(std::iter::from_fn(next_game).flatten())
}

fn sample_game(
    oracle: &Oracle,
    filter: &SampleFilter,
    sectors: &BTreeSet<Sector>,
    rng: &mut Rng,
) -> Vec<Sample> {
    let mut players = CasualPlayers::new(rng);
    let mut game = Game::new(Position::start(oracle.rules().variant()), oracle.rules());
    while goes_on(&game) {
        game.play(players.choose(&game)).expect("a player's move is legal");
    }
    let mut positions = game.positions()[..game.moves().len()].to_vec();
    rng.mix(&mut positions);
    positions.retain(|&position| {
        !position.has_ban() && Sector::of(position).is_some_and(|own| sectors.contains(&own))
    });
    let judged = positions.into_iter().filter_map(|position| {
        let verdict = filter.judge(oracle, &mut oracle.probe(position), position);
        Some(verdict.transpose()?.map(|verdict| (position, verdict)))
    });
    judged.take(MOST_PER_GAME).collect()
}

/// Two players, each of them Easy or Medium.
pub(crate) struct CasualPlayers([Player; 2]);

impl CasualPlayers {
    pub fn new(rng: &mut Rng) -> Self {
        let player =
            |_| Player::new(if rng.bool() { Level::Easy } else { Level::Medium }, rng.u64(..));
        Self(std::array::from_fn(player))
    }

    /// The next move of a game that is not over.
    pub fn choose(&mut self, game: &Game) -> Move {
        self.0[game.moves().len() % 2].unaided_move(game)
    }
}
