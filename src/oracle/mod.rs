//! Answers from the tables: values, distances, ranked moves and lines of best play.
//!
//! ```
//! use merels::{Oracle, Rules};
//!
//! let oracle = Oracle::open("tables", Rules::default());
//! for ranked in oracle.ranked_moves("B.WWW.B./.....B../........ w".parse()?)? {
//!     println!("{}: {}", ranked.play, ranked.verdict);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod best;
mod bulk;
mod dtm;
mod history;
mod near_win;
mod notes;
mod probe;
mod ranking;
mod tables;
mod verdicts;

pub(crate) use near_win::NearWin;
pub(crate) use notes::Notes;
pub(crate) use probe::Probe;
pub use ranking::RankedMove;
pub(crate) use ranking::{fastest_first, keep_least};
pub(crate) use verdicts::Entry;
pub use verdicts::Oracle;
