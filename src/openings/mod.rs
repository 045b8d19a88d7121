//! Preparing for a game: the moves that really differ, the traps among them, and the safe tree.

mod grade;
mod replies;
mod tree;
mod twins;

pub use replies::{Lure, Replies};
pub use tree::{OpeningMove, Openings, OpeningsError};
pub(crate) use twins::without_twins;
