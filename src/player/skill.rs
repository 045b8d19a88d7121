//! How each level thinks when it reads no table.

use super::Level;
use crate::search::Eye;

#[derive(Clone, Copy, Debug)]
pub(super) enum Skill {
    Habits(Habits),
    Sight(Sight),
}

/// A beginner, who sees one move ahead, and not always that.
#[derive(Clone, Copy, Debug)]
pub(super) struct Habits {
    /// How often it notices that the opponent is about to close a mill.
    pub blocks: f64,
    /// How often it works towards a mill of its own.
    pub builds: f64,
}

/// A player who searches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sight {
    pub eye: Eye,
    pub plies: u8,
    pub nodes: u64,
    /// It cannot tell moves apart that score within so many hundredths of a man of its best, and
    /// chooses among them by lot.
    pub blur: i32,
}

impl Sight {
    /// The engine, held back only by the limits that it is given.
    pub const FULL: Self = Self { eye: Eye::Engine, plies: u8::MAX, nodes: u64::MAX, blur: 4 };
}

impl Skill {
    /// The figures are set so that each level scores about three quarters against the one below.
    pub fn of(level: Level) -> Self {
        let habits = |blocks, builds| Self::Habits(Habits { blocks, builds });
        let person = |eye, plies, nodes, blur| Self::Sight(Sight { eye, plies, nodes, blur });
        let engine = |nodes| Self::Sight(Sight { nodes, ..Sight::FULL });
        match level {
            Level::One => habits(0.35, 0.25),
            Level::Two => habits(0.6, 0.45),
            Level::Easy => habits(0.8, 0.7),
            Level::Four => habits(1.0, 1.0),
            Level::Five => person(Eye::Beginner, 3, 700, 4),
            Level::Six => person(Eye::Practised, 3, 20_000, 22),
            Level::Medium => person(Eye::Practised, 4, 20_000, 4),
            Level::Eight => engine(200),
            Level::Nine => engine(1_000),
            Level::Ten => engine(5_000),
            Level::Eleven => engine(25_000),
            Level::Hard => Self::Sight(Sight::FULL),
        }
    }
}
