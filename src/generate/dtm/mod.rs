//! The distances to the end, by the same sweep over planes of [scores](score).
//!
//! [`tasks`] orders the sectors, solves those of the placing phase, keeps the losses of each and gets
//! its wins back from them. The [`moving`] sectors take many rounds. A [`histogram`] counts the
//! distances of either kind.

mod histogram;
mod moving;
mod score;
mod tasks;

pub(super) use histogram::count_distances;
pub(super) use tasks::ScoresOf;
