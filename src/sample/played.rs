//! Positions from played games. Uniformly random boards look nothing like them.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::SampleFilter;
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::player::matches::goes_on;
use crate::player::{Level, Player};
use crate::rules::{Game, Position, Verdict};
use crate::store::TableError;

/// More from one game would be too much alike.
const MOST_PER_GAME: usize = 4;
/// After this many games in a row with nothing to offer, the filter is taken to be hopeless.
const MOST_FRUITLESS_GAMES: usize = 300;

pub(super) type Sample = Result<(Position, Verdict), TableError>;

impl Oracle {
    /// Like [`sample`](Self::sample), but from games between Easy and Medium, with the counter as
    /// it stood. The samples end once 300 games in a row have had no position that passes.
    pub fn sample_played(
        &self,
        filter: SampleFilter,
        seed: u64,
    ) -> Result<impl Iterator<Item = Sample>, TableError> {
        let is_possible = self.sample(filter.clone(), seed)?.next().transpose()?.is_some();
        let (sectors, mut rng) = (self.sectors_for(&filter)?, Rng::with_seed(seed));
        let next_game = move || {
            let mut games =
                (0..MOST_FRUITLESS_GAMES).map(|_| self.sample_game(&filter, &sectors, &mut rng));
            is_possible.then(|| games.find(|samples| !samples.is_empty()))?
        };
        Ok(std::iter::from_fn(next_game).flatten())
    }

    fn sample_game(
        &self,
        filter: &SampleFilter,
        sectors: &BTreeSet<Sector>,
        rng: &mut Rng,
    ) -> Vec<Sample> {
        let mut positions = match self.casual_game(rng) {
            Ok(game) => game.positions()[..game.moves().len()].to_vec(),
            Err(error) => return vec![Err(error)],
        };
        rng.shuffle(&mut positions);
        positions
            .into_iter()
            .filter(|&position| {
                Sector::of(position).is_some_and(|sector| sectors.contains(&sector))
            })
            .filter_map(|position| {
                let verdict = filter.judge(self, &mut self.probe(position), position);
                Some(verdict.transpose()?.map(|verdict| (position, verdict)))
            })
            .take(MOST_PER_GAME)
            .collect()
    }

    fn casual_game(&self, rng: &mut Rng) -> Result<Game, TableError> {
        let mut players = [(); 2].map(|()| casual_player(rng));
        let mut game = Game::new(Position::start(self.rules().variant()), self.rules());
        while goes_on(&game)
            && let Some(choice) = players[game.moves().len() % 2].choose(self, &game)?
        {
            game.play(choice.play).expect("a player's move is legal");
        }
        Ok(game)
    }
}

pub(super) fn casual_player(rng: &mut Rng) -> Player {
    Player::new(if rng.bool() { Level::Easy } else { Level::Medium }, rng.u64(..))
}
