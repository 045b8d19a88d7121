//! Random positions that pass a filter: a [`DataSet`] of them, or endless [`Samples`].

mod census;
mod data_set;
mod filter;
mod played;
mod uniform;

pub(crate) use census::boards_before;
pub use data_set::DataSet;
pub(crate) use data_set::data_set;
pub use filter::SampleFilter;
pub(crate) use played::CasualPlayers;
pub use uniform::Samples;
