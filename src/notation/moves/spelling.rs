//! The ways to spell a move.
//!
//! | Spelling  | Placement     | Slide            | Removal   |
//! |-----------|---------------|------------------|-----------|
//! | Native    | `d6`          | `d6-f6`          | `xe4`     |
//! | GoldToken | `Place to d6` | `d6 -> f6`       | `take e4` |
//! | PlayOK    | `5`           | `5-6`            | `x13`     |
//! | OpenSpiel | `4`           | `125`            | `12`      |
//! | Engine    | `(2,1)`       | `(2,1)->(2,2)`   | `-(1,3)`  |

use std::fmt;

use crate::notation::positions::board::SANMILL;
use crate::notation::text::{after, split_number};
use crate::rules::{Move, Point};

/// PlayOK numbers the points from 1, row by row.
const NUMBERED: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", //
    "e4", "f4", "g4", "c3", "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// What a point or a move that is written as a number means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// The points are 1 to 24, row by row from a7.
    #[default]
    PlayOk,
    /// OpenSpiel's actions. The same points are 0 to 23, and a capture is the point after a mill.
    /// A slide or flight is 24 + 24 × from + to.
    OpenSpiel,
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(if *self == Self::PlayOk { "playok" } else { "openspiel" })
    }
}

/// How the points of a move are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelling {
    Names,
    Numbers,
    Rings,
}

/// The move that a plain text begins with, its spelling, and the rest of the text.
pub(crate) fn split_move(text: &str, numbering: Numbering) -> Option<(Move, Spelling, &str)> {
    [Spelling::Names, Spelling::Rings, Spelling::Numbers].into_iter().find_map(|spelling| {
        let (m, rest) = match (spelling, numbering) {
            (Spelling::Numbers, Numbering::OpenSpiel) => split_action(text)?,
            _ => spelling.whole_move(text)?,
        };
        let runs_on = |c: char| {
            c.is_alphanumeric() || "->*:=_".contains(c) || c == '/' && spelling == Spelling::Numbers
        };
        // A second capture is another game's rule, and no slip.
        let ends = !rest.starts_with(runs_on) || spelling.removal(rest).is_some();
        ends.then_some((m, spelling, rest))
    })
}

/// Only the game can tell a placement from a capture, so both come as placements.
fn split_action(text: &str) -> Option<(Move, &str)> {
    let (action, rest) = split_number(text)?;
    let to = numbered(action % 24)?;
    match (action / 24).checked_sub(1) {
        Some(from) => Some((Move::step(numbered(from)?, to), rest)),
        None => Some((Move::place(to), rest)),
    }
}

fn numbered(index: usize) -> Option<Point> {
    Point::named(NUMBERED.get(index)?)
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
        // Sanmill reads `d7-/xb4` as a placement and its capture.
        let rest = rest.strip_prefix('-').filter(|rest| rest.starts_with('/')).unwrap_or(rest);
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
            Self::Names => after(text, "x").or(after(text, "takes")).or(after(text, "take")),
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
                Some((numbered(number.checked_sub(1)?)?, rest))
            }
            Self::Rings => {
                let (ring, rest) = split_number(after(text, "(")?)?;
                let (place, rest) = split_number(after(rest, ",")?.trim_start())?;
                Some((SANMILL.point(ring, place)?, after(rest, ")")?))
            }
        }
    }
}
