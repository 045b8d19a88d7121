//! A repertoire: one move at each of a side's turns, against the replies that people would play. See
//! [`Oracle::repertoire`](crate::Oracle::repertoire).

mod book;
mod maker;
mod opponents;
mod wish;

pub use book::Repertoire;
pub(crate) use maker::repertoire;
pub use wish::RepertoireWish;
