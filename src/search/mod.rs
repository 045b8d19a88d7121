//! Judgement without tables: which moves look good, and what a short search makes of a position.
//! It only orders and chooses among moves; no value ever rests on it.

mod alpha_beta;
mod appraisal;
mod order;

pub(crate) use alpha_beta::{Limits, Outlook, Search, score_move, score_of};
pub(crate) use appraisal::{MAN, OpenMills};
pub(crate) use order::likely_best_first;
