//! Puzzles. See [`Oracle::puzzles`](crate::Oracle::puzzles), and
//! [`Oracle::puzzles_from`](crate::Oracle::puzzles_from) for a player's own mistakes.

mod filter;
mod maker;
mod puzzle;
mod sets;
mod short_wins;
mod task;

pub use filter::{Goal, Phase, PuzzleFilter};
pub(crate) use maker::{PuzzleMaker, Wish};
pub use puzzle::Puzzle;
pub(crate) use sets::{puzzles, puzzles_from};
pub(crate) use task::{Length, Task};
