//! Answers from the tables: values, ranked moves and lines.

mod line;
mod near_win;
mod probe;
mod ranking;
mod tables;
mod verdicts;

pub(crate) use near_win::NearWin;
pub(crate) use probe::Probe;
pub use ranking::{RankedMove, Trap};
pub use verdicts::Oracle;
