//! The review of a game: what each move was worth, and which one decided it.

mod annotate;
mod findings;
mod motifs;
mod reviewer;
mod words;

pub use findings::{Decision, Review, ReviewedPly};
pub use reviewer::ReviewError;
