//! Judgement without tables: which moves look good, and what a search makes of a position.
//! It only orders and chooses among moves; no value ever rests on it.

mod alpha_beta;
mod evaluator;
mod features;
mod order;
mod rounds;
mod score;
mod transpositions;
mod weights;

pub(crate) use alpha_beta::{Endgames, Limits, Search};
pub(crate) use evaluator::Evaluator;
pub use features::Features;
pub(crate) use features::OpenMills;
pub(crate) use order::likely_best_first;
pub(crate) use rounds::natural_moves;
pub(crate) use score::{MAN, SearchResult, score_of};
