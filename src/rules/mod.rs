//! The game itself. Nothing outside this folder decides what is legal, except the generator's
//! row form of the moves, which is tested against it.

mod bits;
mod board;
mod draw_limit;
mod dtm;
mod game;
mod illegal;
mod lines;
mod move_list;
mod moves;
mod perft;
mod point;
mod position;
mod ring_symmetry;
mod setup;
mod side;
mod stated;
mod switches;
mod symmetry;
mod value;
mod variant;

pub(crate) use bits::{count_ones, each_bit};
pub(crate) use board::{Board, Gait, Steps};
pub use draw_limit::DrawLimit;
pub use dtm::Dtm;
pub use game::Game;
pub use illegal::IllegalMove;
pub use move_list::MoveList;
pub use moves::Move;
pub use perft::perft;
pub use point::{Point, PointSet, Points};
pub use position::Position;
pub(crate) use ring_symmetry::RingSymmetry;
pub use setup::{Setup, SetupError};
pub use side::Side;
pub(crate) use side::{SideNames, Worded, all_worded};
pub use stated::StatedRules;
pub(crate) use switches::Field;
pub use switches::{Rules, Setting, Switch};
pub use symmetry::Symmetry;
pub use value::{Ending, Value, Verdict};
pub(crate) use variant::FEWEST_MEN;
pub use variant::Variant;
