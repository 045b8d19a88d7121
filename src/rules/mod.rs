//! The game itself. Nothing outside this folder decides what is legal, except the generator's
//! row form of the moves, which is tested against it.

mod board;
mod game;
mod illegal;
mod moves;
mod perft;
mod point;
mod position;
mod rule_set;
mod setup;
mod side;
mod symmetry;
mod value;

pub(crate) use board::{Board, Steps};
pub use game::Game;
pub use illegal::IllegalMove;
pub use moves::{Move, MoveList};
pub use perft::perft;
pub use point::{Point, PointSet, Points};
pub use position::Position;
pub use rule_set::{DrawLimit, Rules};
pub use setup::{Setup, SetupError};
pub use side::Side;
pub(crate) use symmetry::Symmetry;
pub use value::{Ending, Value, Verdict};

/// The men that each side starts with.
pub(crate) const MEN: u8 = 9;
/// The fewest men with which a side plays on. A side that has just these may fly.
pub(crate) const FEWEST_MEN: u8 = 3;
