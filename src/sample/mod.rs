//! Random positions that pass a filter.

mod census;
mod filter;
mod played;
mod practice;
mod uniform;

pub use filter::SampleFilter;
pub(crate) use practice::{Difficulty, Goal};
pub use uniform::Samples;
