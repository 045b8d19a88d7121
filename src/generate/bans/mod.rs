//! The return ban. A sweep takes no heed of it, so its captures are then confirmed one by one.
//!
//! A ban comes only with a slide from one mill into another, and can only hurt its side. So [`exits`] picks
//! the positions that have such a slide from those for which a sweep found a good capture. For each of them,
//! [`search`] follows the two plies that the ban lasts, in the smaller sectors that are [`solved`].

mod exits;
mod search;
mod solved;

pub(super) use exits::Exits;
