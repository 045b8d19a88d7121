//! What people would play. Three levels of the ladder stand in for them.

use std::collections::BTreeMap;

use fastrand::Rng;
use rayon::prelude::*;

use crate::player::{Level, Player};
use crate::rules::{Game, Move};

/// A beginner, a club player and a strong one.
pub(super) const OPPONENTS: [Level; 3] = [Level::Five, Level::Medium, Level::Nine];
/// How often each is asked for its move.
const TRIES: u64 = 24;

/// The share of their moves that each has, in a game that is not over.
pub(super) fn likely_moves(game: &Game) -> BTreeMap<Move, f64> {
    let tries = Vec::from_iter(
        OPPONENTS.into_iter().flat_map(|level| (0..TRIES).map(move |seed| (level, seed))),
    );
    let chosen: Vec<Move> = tries
        .par_iter()
        .map(|&(level, seed)| Player::new(level, Rng::with_seed(seed).u64(..)).unaided_move(game))
        .collect();
    let mut shares = BTreeMap::new();
    for play in chosen {
        *shares.entry(play).or_default() += 1.0 / tries.len() as f64;
    }
    shares
}
