//! The computer opponents: a [`Player`] at one of twelve [levels](Level).

mod choice;
mod hard;
mod level;
pub(crate) mod matches;
mod opponent;

pub use choice::Choice;
pub(crate) use hard::USUAL_LIMITS;
pub use level::Level;
pub use opponent::Player;
pub(crate) use opponent::Style;
