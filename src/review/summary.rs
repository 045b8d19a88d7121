//! The summary of many games: what each player keeps getting wrong, and how their openings go.

use std::cmp::Reverse;
use std::collections::HashMap;

use rayon::prelude::*;

use super::findings::ReviewedPly;
use super::reviewer::{ReviewError, review_ply};
use super::season::{PlayedGame, PlayerSeason, Season, likeness};
use super::tally::Tally;
use crate::oracle::Oracle;
use crate::rules::{Game, Move, Position, Rules, Side, Value};
use crate::store::{TableError, gathered};

/// As many as somebody can work on.
const MOST_RECURRING: usize = 10;
/// An opening has from one move of each side to three.
const OPENING_PLIES: [usize; 3] = [6, 4, 2];
/// Openings are as long as still leaves half of a player's games to so many of them.
const MAIN_OPENINGS: usize = 8;

/// What some games say about their players.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// In the order of their names.
    pub players: Vec<PlayerSummary>,
    /// Those of the games.
    pub rules: Vec<Rules>,
    /// The games that were left out, each with its index.
    pub failures: Vec<(usize, ReviewError)>,
}

/// One player's part of a [`Summary`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerSummary {
    /// That of the `White` or `Black` tag, or else the colour.
    pub name: String,
    /// The moves and mistakes, by phase.
    pub tally: Tally,
    /// Up to ten positions in which the player went wrong more than once, the most frequent first.
    pub recurring: Vec<RecurringMistake>,
    /// The results by opening, the most frequent first.
    pub openings: Vec<OpeningResults>,
}

/// A position in which somebody keeps going wrong. Those that are alike under a symmetry count as one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecurringMistake {
    /// The first game that came to the position, as far as that.
    pub game: Game,
    /// How often they went wrong there.
    pub times: u64,
    /// The wrong moves, the most frequent first.
    pub played: Vec<Move>,
    /// The review of the first of those, with the moves that hold.
    pub review: ReviewedPly,
}

/// How a player's games went that began alike, or came to the same.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningResults {
    /// The player's side.
    pub side: Side,
    /// Where the first of those games began.
    pub start: Position,
    /// Its first moves.
    pub moves: Vec<Move>,
    /// Its rules.
    pub rules: Rules,
    /// All the games, with those that have no result.
    pub games: u64,
    /// Those that the player won.
    pub won: u64,
    /// Those that were drawn.
    pub drawn: u64,
    /// Those that the player lost.
    pub lost: u64,
}

pub(crate) fn summary(season: Season) -> Result<Summary, TableError> {
    let Season { players, oracles, failures } = season;
    let players = players.into_par_iter().map(|player| PlayerSummary::new(&oracles, player));
    let rules = oracles.iter().map(Oracle::rules).collect();
    Ok(Summary { players: gathered(players.collect::<Vec<_>>())?, rules, failures })
}

/// One of some oracles, for a game of theirs. That may have dropped the rule of repetition.
pub(crate) fn oracle_for(oracles: &[Oracle], game: &Game) -> Oracle {
    let own = oracles.iter().find(|oracle| oracle.rules() == game.rules());
    own.unwrap_or(&oracles[0]).with_rules(game.rules())
}

impl PlayerSummary {
    fn new(oracles: &[Oracle], player: PlayerSeason) -> Result<Self, TableError> {
        let PlayerSeason { name, tally, mut stumbles, games, .. } = player;
        stumbles.retain(|stumble| stumble.times() > 1);
        stumbles.truncate(MOST_RECURRING);
        let recurring = stumbles.into_par_iter().map(|stumble| {
            let times = stumble.times();
            let game = stumble.game();
            let played: Vec<Move> = stumble.played.iter().map(|&(play, _)| play).collect();
            let review = review_ply(&oracle_for(oracles, &game), &game, played[0])?;
            Ok(RecurringMistake { game, times, played, review })
        });
        let recurring = gathered(recurring.collect::<Vec<_>>())?;
        let mut openings = Vec::new();
        for plies in OPENING_PLIES {
            openings = by_opening(&games, plies);
            let repeated = openings.iter().take(MAIN_OPENINGS).filter(|opening| opening.games > 1);
            if 2 * repeated.map(|opening| opening.games).sum::<u64>() >= games.len() as u64 {
                break;
            }
        }
        Ok(Self { name, tally, recurring, openings })
    }
}

fn by_opening(games: &[PlayedGame], plies: usize) -> Vec<OpeningResults> {
    let mut openings = Vec::new();
    let mut places = HashMap::new();
    for &PlayedGame { ref game, side, result } in games {
        let plies = plies.min(game.moves().len());
        let rules = game.rules();
        let index = *places
            .entry((side, rules, likeness(game.positions()[plies])))
            .or_insert(openings.len());
        if index == openings.len() {
            let start = game.start();
            let moves = game.moves()[..plies].to_vec();
            openings.push(OpeningResults {
                side,
                start,
                moves,
                rules,
                games: 0,
                won: 0,
                drawn: 0,
                lost: 0,
            });
        }
        let opening = &mut openings[index];
        opening.games += 1;
        opening.won += u64::from(result == Some(Value::Win));
        opening.drawn += u64::from(result == Some(Value::Draw));
        opening.lost += u64::from(result == Some(Value::Loss));
    }
    openings.sort_by_key(|opening| Reverse(opening.games));
    openings
}
