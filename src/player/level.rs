//! The twelve strengths, and how each thinks when it reads no table.

use std::fmt;
use std::str::FromStr;

use crate::notation::{ParseError, named};
use crate::rules::Variant;
use crate::search::Evaluator;

/// How well a [`Player`](crate::Player) plays, from 1 to 12. Each level beats the one below.
///
/// Levels 3, 7 and 12 print as `Easy`, `Medium` and `Hard`, and the others as `Level 5` does. Each is
/// parsed from that, in any case, or from its number.
///
/// ```
/// use merels::Level;
///
/// assert_eq!(Level::numbered(7), Some(Level::Medium));
/// assert_eq!("9".parse::<Level>()?.number(), 9);
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// For a child who has just learnt the rules: it misses most threats.
    One = 1,
    /// Blocks a little over half of the threats.
    Two,
    /// Level 3 takes a mill and usually blocks one, but sees no further. A beginner can beat it.
    Easy,
    /// Always blocks a threat, but sees no further.
    Four,
    /// Looks two or three plies ahead, but overlooks double threats and blockades.
    Five,
    /// Knows about double threats and room to move, but judges loosely.
    Six,
    /// Level 7 looks four plies ahead.
    Medium,
    /// The engine, at a glance.
    Eight,
    /// The engine, with a short search.
    Nine,
    /// The engine, with a longer search.
    Ten,
    /// The strongest level that reads no table.
    Eleven,
    /// Level 12 is perfect where there are tables, and sets traps. Elsewhere it searches.
    Hard,
}

impl Level {
    /// Every level, the weakest first.
    pub const ALL: &[Self] = &[
        Self::One,
        Self::Two,
        Self::Easy,
        Self::Four,
        Self::Five,
        Self::Six,
        Self::Medium,
        Self::Eight,
        Self::Nine,
        Self::Ten,
        Self::Eleven,
        Self::Hard,
    ];

    /// The level with a number from 1 to 12.
    pub fn numbered(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).copied()
    }

    /// Its number, from 1 to 12.
    pub const fn number(self) -> u8 {
        self as u8
    }

    pub(crate) const fn name(self) -> Option<&'static str> {
        match self {
            Self::Easy => Some("Easy"),
            Self::Medium => Some("Medium"),
            Self::Hard => Some("Hard"),
            _ => None,
        }
    }
}

impl FromStr for Level {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let lower = text.to_ascii_lowercase();
        let number = lower.strip_prefix("level").unwrap_or(&lower).trim().parse().ok();
        number
            .and_then(Self::numbered)
            .or_else(|| named(Self::ALL.iter().copied(), text))
            .ok_or_else(|| ParseError::found("the level", text, "1 to 12, easy, medium or hard"))
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&format!("Level {}", self.number())),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Skill {
    /// A beginner, who sees one move ahead, and not always that.
    Greedy {
        /// How often it notices that the opponent is about to close a mill.
        blocks: f64,
        /// How often it works towards a mill of its own.
        builds: f64,
    },
    Searching(SearchSkill),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SearchSkill {
    pub evaluator: Evaluator,
    pub plies: u8,
    pub nodes: u64,
    /// It chooses by lot among the moves that score within so many hundredths of a man of its best.
    pub margin: i32,
}

impl SearchSkill {
    /// The engine, held back only by the limits that it is given.
    pub const FULL: Self =
        Self { evaluator: Evaluator::Engine, plies: u8::MAX, nodes: u64::MAX, margin: 4 };
}

impl Level {
    /// The figures are set so that each level scores about three quarters against the one below.
    pub(super) fn skill(self, variant: Variant) -> Skill {
        let person = |evaluator, plies, nodes, margin| {
            Skill::Searching(SearchSkill { evaluator, plies, nodes, margin })
        };
        // The other games have more moves to choose from, so the same depth takes more nodes.
        let breadth: u64 = if variant == Variant::Nine { 1 } else { 2 };
        let engine = |nodes: u64| {
            Skill::Searching(SearchSkill { nodes: breadth * nodes, ..SearchSkill::FULL })
        };
        match self {
            Self::One => Skill::Greedy { blocks: 0.35, builds: 0.25 },
            Self::Two => Skill::Greedy { blocks: 0.6, builds: 0.45 },
            Self::Easy => Skill::Greedy { blocks: 0.8, builds: 0.7 },
            Self::Four => Skill::Greedy { blocks: 1.0, builds: 1.0 },
            Self::Five => person(Evaluator::Beginner, 3, 700, 4),
            Self::Six => person(Evaluator::Practised, 3, 20_000, 22),
            Self::Medium => person(Evaluator::Practised, 4, 20_000, 4),
            Self::Eight => engine(200),
            Self::Nine => engine(1_000),
            Self::Ten => engine(5_000),
            Self::Eleven => engine(25_000),
            Self::Hard => Skill::Searching(SearchSkill::FULL),
        }
    }
}
