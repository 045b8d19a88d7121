//! What the tables know beyond their counts: how long wins take, and where the longest are.

mod histogram;
mod longest;

pub use histogram::{Distance, Histogram};
