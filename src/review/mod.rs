//! The review of a game: what each move was worth, what is wrong with each mistake, and which one
//! decided it. See [`Oracle::review`](crate::Oracle::review) and [`Oracle::tally`](crate::Oracle::tally).

mod annotate;
mod findings;
mod motifs;
mod reviewer;
mod tally;
mod words;

pub use findings::{Refutation, Review, ReviewedPly};
pub use reviewer::ReviewError;
pub(crate) use reviewer::review;
pub(crate) use tally::tally;
pub use tally::{Mistakes, Tally};
pub(crate) use words::mark;
