//! Moves that are the same but for a symmetry of their position.

use crate::oracle::RankedMove;
use crate::rules::{Game, Move, Position, Symmetry};

/// A game's moves with their symmetric ones, unless its history may tell those apart.
pub(crate) fn grouped(game: &Game, moves: Vec<RankedMove>) -> Vec<(RankedMove, Vec<Move>)> {
    if game.may_repeat() {
        moves.into_iter().map(|m| (m, Vec::new())).collect()
    } else {
        group_symmetric(game.position(), moves, |m| m.play)
    }
}

/// Keeps the first of each set of symmetric moves, and gives the others beside it, by name.
pub(crate) fn group_symmetric<T>(
    position: Position,
    items: impl IntoIterator<Item = T>,
    move_of: impl Fn(&T) -> Move,
) -> Vec<(T, Vec<Move>)> {
    let symmetries: Vec<Symmetry> =
        Symmetry::all().filter(|&symmetry| position.image(symmetry) == position).collect();
    let mut kept: Vec<(T, Vec<Move>)> = Vec::new();
    for item in items {
        let play = move_of(&item);
        let is_image = |other| symmetries.iter().any(|symmetry| symmetry.of_move(other) == play);
        match kept.iter_mut().find(|(first, _)| is_image(move_of(first))) {
            Some((_, symmetric)) => {
                symmetric.insert(symmetric.partition_point(|&other| other < play), play)
            }
            None => kept.push((item, Vec::new())),
        }
    }
    kept
}
