//! The review of a game: what each move was worth, what is wrong with each mistake, and which one
//! decided it.

mod annotate;
mod findings;
mod motifs;
mod refutation;
mod reviewer;
mod tally;
mod words;

pub use findings::{Decision, Refutation, Review, ReviewedPly};
pub use reviewer::ReviewError;
pub use tally::{Mistakes, Tally};
pub(crate) use words::mark;
