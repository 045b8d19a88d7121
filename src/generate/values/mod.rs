//! Values and dtz, in planes of bits.
//!
//! [`tasks`] orders the planes, solves those of the placing phase and packs them all. The [`moving`]
//! sectors go level by level, with sweeps and then [`lists`], and keep their dtz in a [`loss_log`].
//! Under the return ban, [`waiting`] finds the wins that need no search.

mod lists;
mod loss_log;
mod moving;
mod tasks;
mod waiting;

pub(super) use tasks::PlaneId;
