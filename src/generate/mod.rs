//! Solving the game and writing its tables. Start with a `Generator`, which takes the feature
//! `generate`. `docs/generator.md` explains the method.

// Each of these uses only those before it: `kernels`, `planes`, `sweep`, `jobs`, `bans`, `values` and
// `dtm`, `generator`, `in_memory`.
mod bans;
mod dtm;
mod error;
#[cfg(feature = "generate")]
mod generator;
mod in_memory;
mod jobs;
mod kernels;
mod planes;
mod sweep;
#[cfg(all(test, feature = "generate"))]
mod tests;
mod values;

#[cfg(feature = "generate")]
pub use {
    error::GenerateError,
    generator::{Build, Generator, Needs, Progress},
};

pub(crate) use in_memory::{BySector, boards_by_distance, boards_with_value, solve_in_memory};
