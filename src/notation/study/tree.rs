//! The tree, as a list. No length of game makes it deep.
//!
//! The nodes are listed depth first, each with its ply. So a move's main continuation follows it
//! directly, and the game itself comes first.
//!
//! ```text
//! 1. d6 f4 (1... b4 2. d5) 2. d2      play  d6  f4  d2  b4  d5
//!                                     ply   1   2   3   2   3
//! ```

use crate::notation::error::{Cause, ParseError};
use crate::rules::{DrawLimit, IllegalMove, Move, Position, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Study {
    pub start: Position,
    pub tags: Vec<(String, String)>,
    /// The comment before the first move.
    pub preface: String,
    pub nodes: Vec<Node>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Node {
    pub ply: usize,
    pub play: Move,
    /// Such as `!?` or `$14`.
    pub mark: String,
    pub comment: String,
}

/// Plays nodes in their order, the first of which is made at `start`, and returns the position
/// before each. A line may play on past a draw, as records do.
pub(super) fn positions_before(
    nodes: &[Node],
    start: Position,
    rules: Rules,
) -> Result<Vec<Position>, ParseError> {
    let (rules, first) =
        (rules.with_draw_limit(DrawLimit::NEVER), nodes.first().map_or(1, |node| node.ply));
    let mut path = vec![start];
    let play = |&Node { ply, play, .. }: &Node| {
        let depth = ply.checked_sub(first).filter(|&depth| depth < path.len());
        let depth = depth.ok_or_else(|| ParseError::new(format!("`{play}` follows no move")))?;
        let before = path[depth];
        let illegal = |rule| ParseError::of(Cause::Illegal(play, rule)).at_ply(None, ply);
        // Only a whole move may be followed by another.
        if before.owes_capture() && depth > 0 {
            return Err(illegal(IllegalMove::MustCapture(before.turn())));
        }
        path.truncate(depth + 1);
        path.push(before.play_partly(play, rules).map_err(illegal)?);
        Ok(before)
    };
    nodes.iter().map(play).collect()
}
