//! The ways to spell a move.
//!
//! | Spelling  | Placement     | Slide            | Removal   |
//! |-----------|---------------|------------------|-----------|
//! | Native    | `d6`          | `d6-f6`          | `xe4`     |
//! | GoldToken | `Place to d6` | `d6 -> f6`       | `take e4` |
//! | PlayOK    | `5`           | `5-6`            | `x13`     |
//! | Engine    | `(2,1)`       | `(2,1)->(2,2)`   | `-(1,3)`  |

use super::board::SANMILL;
use super::text::{after, split_number};
use crate::rules::{Move, Point};

/// PlayOK numbers the points from 1, row by row.
const NUMBERED: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", //
    "e4", "f4", "g4", "c3", "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// How the points of a move are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    Names,
    Numbers,
    Rings,
}

/// The move that a plain text begins with, its spelling, and the rest of the text.
pub(super) fn split_move(text: &str) -> Option<(Move, Spelling, &str)> {
    [Spelling::Names, Spelling::Rings, Spelling::Numbers].into_iter().find_map(|spelling| {
        let (m, rest) = spelling.whole_move(text)?;
        let runs_on = |c: char| c.is_alphanumeric() || "->*/:=_".contains(c);
        (!rest.starts_with(runs_on)).then_some((m, spelling, rest))
    })
}

impl Spelling {
    fn whole_move(self, text: &str) -> Option<(Move, &str)> {
        if let Some((man, rest)) = self.removal(text) {
            return Some((Move::removal(man), rest));
        }
        let (m, rest) = self.placement_or_step(text)?;
        Some(self.removal(rest).map_or((m, rest), |(man, rest)| (m.taking(man), rest)))
    }

    fn placement_or_step(self, text: &str) -> Option<(Move, &str)> {
        if let Some(rest) = after(text, "place").and_then(|rest| after(rest.trim_start(), "to")) {
            return self.point(rest.trim_start()).map(|(to, rest)| (Move::place(to), rest));
        }
        let (first, rest) = self.point(text)?;
        let Some(target) = self.after_arrow(rest) else { return Some((Move::place(first), rest)) };
        self.point(target).map(|(to, rest)| (Move::step(first, to), rest))
    }

    fn after_arrow(self, text: &str) -> Option<&str> {
        let spaced = text.trim_start_matches([' ', '\t']);
        let rest = match self {
            Self::Names => after(spaced, "->").or(after(spaced, "--")).or(after(spaced, "-")),
            Self::Numbers => after(spaced, "-"),
            Self::Rings => after(spaced, "->"),
        };
        rest.map(str::trim_start)
    }

    fn removal(self, text: &str) -> Option<(Point, &str)> {
        let rest = match self {
            Self::Names => after(text, "x").or(after(text, "take")),
            Self::Numbers => after(text, "x"),
            Self::Rings => after(text, "-"),
        };
        self.point(rest?.trim_start())
    }

    fn point(self, text: &str) -> Option<(Point, &str)> {
        match self {
            Self::Names => {
                let (name, rest) = text.split_at_checked(2)?;
                Some((Point::named(name)?, rest))
            }
            Self::Numbers => {
                let (number, rest) = split_number(text)?;
                Some((Point::named(NUMBERED.get(number.checked_sub(1)?)?)?, rest))
            }
            Self::Rings => {
                let (ring, rest) = split_number(after(text, "(")?)?;
                let (place, rest) = split_number(after(rest, ",")?.trim_start())?;
                Some((SANMILL.point(ring, place)?, after(rest, ")")?))
            }
        }
    }
}
