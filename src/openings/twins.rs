//! Moves that are the same but for a symmetry of their position.

use crate::rules::{Move, Position, Symmetry};

/// Keeps the first of each set of symmetric moves, and gives the others by name as its twins.
pub(crate) fn without_twins<T>(
    position: Position,
    items: impl IntoIterator<Item = T>,
    move_of: impl Fn(&T) -> Move,
) -> Vec<(T, Vec<Move>)> {
    let symmetries: Vec<Symmetry> =
        Symmetry::all().filter(|&symmetry| position.image(symmetry) == position).collect();
    let mut kept: Vec<(T, Vec<Move>)> = Vec::new();
    for item in items {
        let play = move_of(&item);
        let is_twin = |other| symmetries.iter().any(|symmetry| symmetry.of_move(other) == play);
        match kept.iter_mut().find(|(first, _)| is_twin(move_of(first))) {
            Some((_, twins)) => twins.insert(twins.partition_point(|&twin| twin < play), play),
            None => kept.push((item, Vec::new())),
        }
    }
    kept
}
