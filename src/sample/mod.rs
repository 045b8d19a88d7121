//! Random positions that pass a filter, and puzzles.

mod census;
mod data_set;
mod filter;
mod played;
mod practice;
mod puzzles;
mod uniform;

pub(crate) use census::{boards_before, cells_lost_within};
pub use data_set::DataSet;
pub use filter::SampleFilter;
pub(crate) use practice::{Difficulty, Goal};
pub use puzzles::{Phase, Puzzle, PuzzleFilter, Puzzles};
pub use uniform::Samples;
