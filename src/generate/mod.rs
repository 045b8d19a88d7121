//! The retrograde solver. `docs/architecture.md` explains the method.
//!
//! From the top down: [`Generator`] checks the folder and makes a [`plan`]; [`follow`] runs its jobs as a
//! [`graph`], solving [`moving`] and [`placing`] sectors; those are built from the dense [`sweep`] and the
//! sparse [`lists`]; and the sweep from row [`kernels`]. [`pack`] and [`unpack`] convert between
//! working planes and files. [`to_end`] solves the distances to the end with the same sweep.

mod aside;
mod crew;
mod error;
mod follow;
mod frontier;
mod generator;
mod graph;
mod in_memory;
mod kernels;
mod links;
mod lists;
mod lock;
mod loss_log;
mod memory;
mod method;
mod moves;
mod moving;
mod needs;
mod pack;
mod pass;
mod placing;
mod plan;
mod plane;
mod reader;
mod row_tables;
mod schedule;
mod solution;
mod solver;
mod sweep;
mod table_store;
#[cfg(test)]
mod tests;
mod tile_buffer;
mod to_end;
mod trace;
mod unpack;

pub use error::GenerateError;
pub use generator::{Build, Generator, Progress};
pub(crate) use in_memory::{boards_with_value, solve_in_memory};
pub use needs::Needs;
pub(crate) use to_end::boards_by_distance;
