//! What positions and moves are worth, and how games end.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitAnd, Neg, Not};

use super::Side;

/// The result for the side to move, with best play. Greater is better, and `-value` is the
/// opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Value {
    /// The opponent can force a win.
    Loss,
    /// Neither side can force a win.
    Draw,
    /// The side to move can force a win.
    Win,
}

impl Value {
    /// `win`, `draw` or `loss`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        }
    }

    /// Who wins, if this is the value for `side`.
    pub(crate) fn winner(self, side: Side) -> Option<Side> {
        (self != Self::Draw).then_some(if self == Self::Win { side } else { !side })
    }

    /// The bits that have this value, given those that are not won and those that are lost.
    pub(crate) fn select<T: Not<Output = T> + BitAnd<Output = T>>(self, not_won: T, lost: T) -> T {
        match self {
            Self::Loss => lost,
            Self::Draw => not_won & !lost,
            Self::Win => !not_won,
        }
    }
}

impl Neg for Value {
    type Output = Self;
    fn neg(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value with its distance. Greater is better: a quick loss, a slow loss, a draw, a slow win,
/// a quick win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Verdict {
    /// The result with best play.
    pub value: Value,
    /// The plies until the next capture or the end of the game, that ply included, when the winner
    /// hurries and the loser delays. `None` for draws, and while men are in hand. In Lasker Morris it is
    /// there in every phase, and a placement ends it as a capture does.
    pub dtz: Option<u16>,
}

impl Verdict {
    pub(crate) const DRAW: Self = Self { value: Value::Draw, dtz: None };

    /// A draw drops the distance.
    pub(crate) fn new(value: Value, dtz: Option<u16>) -> Self {
        Self { value, dtz: dtz.filter(|_| value != Value::Draw) }
    }
}

/// `draw`, `win`, or `loss, dtz 24`.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dtz = self.dtz.map_or(String::new(), |dtz| format!(", dtz {dtz}"));
        f.pad(&format!("{}{dtz}", self.value))
    }
}

impl Ord for Verdict {
    fn cmp(&self, other: &Self) -> Ordering {
        // A distance that is not known counts as the longest.
        let by_distance = self.dtz.unwrap_or(u16::MAX).cmp(&other.dtz.unwrap_or(u16::MAX));
        self.value.cmp(&other.value).then(if self.value == Value::Win {
            by_distance.reverse()
        } else {
            by_distance
        })
    }
}

impl PartialOrd for Verdict {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The plies until a won game ends, when the winner hurries and the loser delays, with no draw limit.
/// A finished loss has 0, so wins are odd and losses even.
///
/// It prints as players count: `7 moves`, or `61 moves or more` where it is not exact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Dtm {
    /// A move's distance counts the move itself.
    pub plies: u16,
    /// Whether it holds under the draw limit in force. If not, the fastest win might break the
    /// limit, and the game lasts at least this long.
    pub exact: bool,
}

impl Dtm {
    /// The winner's moves.
    pub const fn moves(self) -> u16 {
        self.plies.div_ceil(2)
    }

    /// The distance of a move that leads to a position with this one.
    pub(crate) const fn before(self) -> Self {
        Self { plies: self.plies + 1, ..self }
    }
}

impl fmt::Display for Dtm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let plural = if self.moves() == 1 { "" } else { "s" };
        f.pad(&format!("{} move{plural}{}", self.moves(), if self.exact { "" } else { " or more" }))
    }
}

/// One of the two ways to measure a win. Each has tables of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// [Dtz](Verdict::dtz): to the next capture or the end, under the draw limit.
    ToCapture,
    /// [Dtm]: to the end of the game, with no draw limit.
    ToEnd,
}

/// Why a game is over. Where several reasons apply, the first one counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Ending {
    /// The side to move has two men left, and has lost.
    TwoMen,
    /// The men fill the board, which in Morabaraba is a draw, and no blockade.
    FullBoard,
    /// The side to move has no move, and has lost.
    Blocked,
    /// The counter of quiet plies has reached the limit: a draw.
    Counter,
    /// The position has occurred for the third time: a draw.
    Repetition,
}

impl Ending {
    /// The result for the side to move.
    pub const fn value(self) -> Value {
        match self {
            Self::TwoMen | Self::Blocked => Value::Loss,
            Self::Counter | Self::Repetition | Self::FullBoard => Value::Draw,
        }
    }

    /// `two-men`, `blocked`, `counter`, `repetition` or `full-board`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::TwoMen => "two-men",
            Self::Blocked => "blocked",
            Self::Counter => "counter",
            Self::Repetition => "repetition",
            Self::FullBoard => "full-board",
        }
    }

    pub(crate) fn verdict(self) -> Verdict {
        Verdict::new(self.value(), Some(0))
    }

    /// The reason as a clause, given who is to move.
    pub(crate) fn describe(self, mover: impl fmt::Display) -> String {
        match self {
            Self::TwoMen => format!("{mover} has only two men left"),
            Self::Blocked => format!("{mover} has no move"),
            Self::Counter => "the limit of plies without a capture is reached".into(),
            Self::Repetition => "the position has occurred three times".into(),
            Self::FullBoard => "the board is full".into(),
        }
    }
}
