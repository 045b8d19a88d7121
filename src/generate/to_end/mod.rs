//! The distances to the end, by the same sweep over planes of [scores](score).
//!
//! The [`method`] goes through an [`order`] of sectors. [`solve`] works each one out, with sweeps and then
//! [`lists`], and [`pack`] keeps its losses. [`unpack`] gets them back, and one sweep gives the wins.

mod histogram;
mod lists;
mod method;
mod order;
mod pack;
mod score;

mod solve;
mod unpack;

pub(crate) use histogram::boards_by_distance;
