//! Writing tables, and all that takes an operating system: threads, files, clocks and mapped memory.

mod build;
mod files;
mod graph;
mod memory;
mod needs;
mod plans;
mod pool;
mod trace;

pub use build::{Build, Generator, Progress};
pub use needs::Needs;
#[cfg(test)]
pub(super) use pool::Pool;
pub(super) use pool::machine_with;
