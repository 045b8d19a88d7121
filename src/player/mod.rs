//! The computer opponents, and matches between them.

mod habits;
mod hard;
mod level;
pub(crate) mod matches;
mod opponent;
mod skill;
mod tempting;
mod turn;
mod winning;

pub(crate) use hard::USUAL_LIMITS;
pub use level::Level;
pub use opponent::Player;
pub(crate) use opponent::Style;
pub(crate) use turn::Assessment;
pub use turn::Choice;
