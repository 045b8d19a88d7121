//! Moves that are no slips, but follow the rules of another game.

use crate::rules::{IllegalMove, Move, Point, Position};

const DIAGONALS: [[&str; 3]; 4] =
    [["a7", "b6", "c5"], ["g7", "f6", "e5"], ["g1", "f2", "e3"], ["a1", "b2", "c3"]];

/// The foreign rule that a move shows, by the rule of ours that it breaks or by the ply after it.
pub(super) fn sign_in(
    position: Position,
    play: Move,
    broken: Option<IllegalMove>,
    next: Option<Move>,
) -> Option<&'static str> {
    let to = play.to()?;
    let men = position.men(position.turn()).with(to);
    let men = play.from().map_or(men, |from| men.without(from));
    let mut diagonals = DIAGONALS.into_iter().map(|line| line.map(Point::named));
    match broken {
        // No one man's absence undoes two mills.
        None => (next?.to().is_none()
            && play.capture().is_some()
            && men.without(to).into_iter().all(|man| men.without(man).in_mills().contains(to)))
        .then_some("takes two men for two mills, which is another rule: here a move takes one"),
        Some(IllegalMove::NoMill(_)) => diagonals
            .any(|line| {
                line.contains(&Some(to)) && line.iter().flatten().all(|&man| men.contains(man))
            })
            .then_some(
                "it would on the diagonals of Twelve Men's Morris, which the tables do not cover",
            ),
        Some(_) => None,
    }
}
