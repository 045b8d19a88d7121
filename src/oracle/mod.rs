//! Answers from the tables: values, distances, ranked moves and lines.

mod bulk;
mod dtm;
mod line;
mod near_win;
mod pace;
mod probe;
mod ranking;
mod tables;
mod verdicts;

pub use dtm::TimedMove;
pub(crate) use near_win::NearWin;
pub(crate) use probe::Probe;
pub use ranking::{RankedMove, Trap};
pub(crate) use tables::Tables;
pub use verdicts::Oracle;
