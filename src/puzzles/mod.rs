//! Puzzles. See [`Oracle::puzzles`](crate::Oracle::puzzles).

mod maker;
mod task;

pub(crate) use maker::{PuzzleMaker, puzzles};
pub(crate) use task::{Difficulty, Task};
pub use task::{Phase, Puzzle, PuzzleFilter};
