//! What the tables say of whole sectors: their counts, how long wins take, and where the longest are.

mod histogram;
mod longest;

pub use histogram::Histogram;
pub use histogram::counts;
pub(crate) use histogram::histogram;
pub use longest::longest_win;
