//! What the tables say of whole sectors: their counts, how long wins take, and where the longest are.

mod histogram;
mod longest;

pub(crate) use histogram::histogram;
pub use histogram::{Histogram, counts};
pub use longest::longest_win;
