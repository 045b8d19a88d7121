//! Judgement without tables: which moves look good, and what a search makes of a position.
//! It only orders and chooses among moves; no value ever rests on it.

mod alpha_beta;
mod appraisal;
mod features;
mod limits;
mod memo;
mod open_mills;
mod order;
mod rounds;
mod score;
mod weights;

pub(crate) use alpha_beta::{Endgames, Search};
pub(crate) use appraisal::Eye;
pub use features::Features;
pub(crate) use limits::Limits;
pub(crate) use open_mills::OpenMills;
pub(crate) use order::likely_best_first;
pub(crate) use rounds::score_move;
pub(crate) use score::{MAN, Outlook, score_of};
