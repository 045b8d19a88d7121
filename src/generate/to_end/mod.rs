//! The distances to the end, by the same sweep over planes of [scores](score).
//!
//! [`follow`] goes through an [`order`] of sectors. [`solve`] works each one out, with sweeps and then
//! [`lists`], and [`pack`] keeps its losses. [`unpack`] gets them back, and one sweep gives the wins.

mod follow;
mod histogram;
mod lists;
mod order;
mod pack;
mod score;
mod single_scores;
mod solve;
mod unpack;

pub(super) use follow::follow;
pub(crate) use histogram::boards_by_distance;
