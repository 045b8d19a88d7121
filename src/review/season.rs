//! Going through many games on all cores, for each player's mistakes and results.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use rayon::prelude::*;

use super::players::{UnknownPlayer, check_player, key_of, name_of, plays};
use super::reviewer::ReviewError;
use super::tally::{Tally, tally_with};
use crate::notation::{Record, read_result};
use crate::oracle::Oracle;
use crate::rules::{Game, Move, Position, Rules, Side, Symmetry, Value};
use crate::store::TableError;

/// What some games show, before any of it is explained.
pub(crate) struct Season {
    /// By name.
    pub players: Vec<PlayerSeason>,
    /// For the rules of each game that was counted.
    pub oracles: Vec<Oracle>,
    /// The games that were not, by their index.
    pub failures: Vec<(usize, ReviewError)>,
}

#[derive(Default)]
pub(crate) struct PlayerSeason {
    /// As it first came.
    pub name: String,
    pub tally: Tally,
    /// The most frequent first.
    pub stumbles: Vec<Stumble>,
    pub(super) games: Vec<PlayedGame>,
    /// The index of each position's stumble.
    pub(super) places: HashMap<(Position, Rules), usize>,
}

/// A position in which a player went wrong, once or more.
pub(crate) struct Stumble {
    /// The first game that came to it, and after how many plies.
    whole_game: Arc<Game>,
    plies: usize,
    position: Position,
    /// Each wrong move as that game would have it, and how often it was made.
    pub played: Vec<(Move, u64)>,
}

pub(super) struct PlayedGame {
    pub game: Arc<Game>,
    pub side: Side,
    /// For that side, if the game has one.
    pub result: Option<Value>,
}

struct Valued {
    game: Arc<Game>,
    tallies: [Tally; 2],
    mistakes: Vec<(usize, Position, Move)>,
}

/// What positions have in common that are alike under a symmetry, however they were reached.
pub(crate) fn likeness(position: Position) -> Position {
    position.with_counter(0).canonical()
}

impl Season {
    /// Each record is valued under its own rules and those that the oracle states. `on_game` hears of each.
    pub fn of(
        oracle: &Oracle,
        records: &[Record],
        player: Option<&str>,
        on_game: &(dyn Fn() + Sync),
    ) -> Result<Self, UnknownPlayer> {
        check_player(player, records)?;
        let mut season = Self { players: Vec::new(), oracles: Vec::new(), failures: Vec::new() };
        let sides = |record| {
            [Side::White, Side::Black].into_iter().filter(move |&side| plays(player, record, side))
        };
        let mut wanted = Vec::new();
        for (index, record) in records.iter().enumerate() {
            match oracle.for_rules(record.stated_rules()) {
                _ if sides(record).next().is_none() => on_game(),
                Ok(own) => wanted.push((index, season.keeping(&own))),
                Err(conflict) => season.failures.push((index, conflict.into())),
            }
        }
        let value = |&(index, own): &(usize, usize)| {
            let valued = Valued::of(&season.oracles[own], &records[index]);
            on_game();
            (index, valued)
        };
        let valued: Vec<_> = wanted.par_iter().map(value).collect();

        let mut players = BTreeMap::<String, PlayerSeason>::new();
        for (index, valued) in valued {
            let record = &records[index];
            let Ok(valued) = valued.map_err(|error| season.failures.push((index, error))) else {
                continue;
            };
            let names = [Side::White, Side::Black].map(|side| name_of(record, side));
            for side in sides(record) {
                let name = &names[side as usize];
                let new = || PlayerSeason { name: name.clone(), ..PlayerSeason::default() };
                let player = players.entry(key_of(name)).or_insert_with(new);
                player.add_mistakes(&valued, side);
                // Whoever has both sides has played one game.
                if side == Side::White || key_of(&names[0]) != key_of(&names[1]) {
                    player.add_game(record, &valued.game, side);
                }
            }
        }
        season.failures.sort_by_key(|&(index, _)| index);
        season.players = players.into_values().map(PlayerSeason::sorted).collect();
        Ok(season)
    }

    /// The first failure that is no fault of its game.
    pub fn table_failure(&self) -> Option<TableError> {
        self.failures.iter().find_map(|(_, error)| match error {
            ReviewError::Table(error) => Some(error.clone()),
            ReviewError::Record(_) => None,
        })
    }

    /// The index of the oracle with these rules, so that their games share its open tables.
    fn keeping(&mut self, oracle: &Oracle) -> usize {
        self.oracles.iter().position(|kept| kept.rules() == oracle.rules()).unwrap_or_else(|| {
            self.oracles.push(oracle.clone());
            self.oracles.len() - 1
        })
    }
}

impl Valued {
    fn of(oracle: &Oracle, record: &Record) -> Result<Self, ReviewError> {
        let replay = record.replay(oracle.rules())?;
        let mut mistakes = Vec::new();
        let tallies = tally_with(oracle, &replay, |mistake| mistakes.push(mistake))?;
        Ok(Self { game: replay.game.into(), tallies, mistakes })
    }
}

impl PlayerSeason {
    fn add_game(&mut self, record: &Record, game: &Arc<Game>, side: Side) {
        let recorded = record.tag("Result").and_then(read_result);
        let result = recorded.or(game.ending().map(|_| game.winner())).map(|winner| match winner {
            None => Value::Draw,
            Some(winner) if winner == side => Value::Win,
            Some(_) => Value::Loss,
        });
        self.tally.games += 1;
        self.games.push(PlayedGame { game: game.clone(), side, result });
    }

    fn add_mistakes(&mut self, valued: &Valued, side: Side) {
        self.tally = self.tally + Tally { games: 0, ..valued.tallies[side as usize] };
        let own = valued.mistakes.iter().filter(|(_, position, _)| position.turn() == side);
        for &(plies, position, play) in own {
            let key = (likeness(position), valued.game.rules());
            let index = *self.places.entry(key).or_insert(self.stumbles.len());
            if index == self.stumbles.len() {
                self.stumbles.push(Stumble {
                    whole_game: valued.game.clone(),
                    plies,
                    position,
                    played: Vec::new(),
                });
            }
            self.stumbles[index].add(position, play);
        }
    }

    fn sorted(mut self) -> Self {
        self.places.clear();
        self.stumbles.sort_by_key(|stumble| Reverse(stumble.times()));
        for stumble in &mut self.stumbles {
            stumble.played.sort_by_key(|&(_, times)| Reverse(times));
        }
        self
    }
}

impl Stumble {
    pub fn times(&self) -> u64 {
        self.played.iter().map(|&(_, times)| times).sum()
    }

    /// The first game that came to it, as far as that.
    pub fn game(&self) -> Game {
        let mut game = Game::new(self.whole_game.start(), self.whole_game.rules());
        game.pass_draw();
        for &play in &self.whole_game.moves()[..self.plies] {
            game.play(play).expect("a replayed move is legal");
            game.pass_draw();
        }
        game
    }

    /// Adds a move that was made in a position like its own.
    fn add(&mut self, position: Position, play: Move) {
        let own = self.position.with_counter(0);
        let fitting =
            Symmetry::all().filter(|&symmetry| position.with_counter(0).image(symmetry) == own);
        let images: Vec<Move> = fitting.map(|symmetry| symmetry.of_move(play)).collect();
        match self.played.iter_mut().find(|(known, _)| images.contains(known)) {
            Some((_, times)) => *times += 1,
            None if images.contains(&play) => self.played.push((play, 1)),
            None => self.played.push((images[0], 1)),
        }
    }
}
