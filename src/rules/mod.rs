//! The game itself: positions, moves, rule sets and values.
//!
//! ```
//! use merels::{Game, Position, Rules, Side};
//!
//! let mut game = Game::new(Position::START, Rules::default());
//! for name in ["d6", "f4", "d5", "b4", "d7xb4"] {
//!     game.play(name.parse()?)?;
//! }
//! assert_eq!(game.position().men(Side::Black).len(), 1);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod ban;
mod bits;
mod board;
mod draw_limit;
mod game;
mod illegal;
mod lines;
mod lots;
mod moves;
mod point;
mod position;
mod presets;
mod setup;
mod side;
mod stated;
mod switches;
mod symmetry;
mod value;
mod variant;

pub(crate) use ban::Ban;
pub(crate) use bits::{count_ones, each_bit};
pub(crate) use board::{Board, Gait, Steps};
pub use draw_limit::DrawLimit;
pub use game::Game;
pub use illegal::IllegalMove;
pub(crate) use lots::Lots;
pub(crate) use moves::MOST_MOVES;
pub use moves::{Move, MoveList};
pub use point::{Point, PointSet, Points};
pub use position::{Position, perft};
pub(crate) use presets::TOURNAMENT;
pub use setup::{Setup, SetupError};
pub use side::Side;
pub use stated::{RuleConflict, StatedRules};
pub(crate) use switches::{Field, Limit};
pub use switches::{Rules, Setting, Switch};
pub(crate) use symmetry::RingSymmetry;
pub use symmetry::Symmetry;
pub use value::{Distance, Dtm, Ending, Value, Verdict};
pub(crate) use variant::FEWEST_MEN;
pub use variant::Variant;
