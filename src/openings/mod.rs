//! Preparing for a game: the moves that really differ, the traps among them, and the safe tree.
//! See [`Oracle::replies`](crate::Oracle::replies) and [`Oracle::openings`](crate::Oracle::openings).

mod grade;
mod replies;
mod symmetric;
mod tree;

pub(crate) use grade::grade;
pub use replies::{Replies, TrapKind};
pub(crate) use replies::{replies, ungraded_replies};
pub(crate) use symmetric::{group_symmetric, grouped};
pub(crate) use tree::{DEEPEST, MOST_MOVES, openings, pgn_of};
pub use tree::{OpeningMove, Openings, OpeningsError};
