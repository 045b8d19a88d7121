//! The ways to spell a move.

use std::fmt;

use crate::notation::positions::board::{NATIVE, SANMILL};
use crate::notation::text::{after, split_number};
use crate::rules::{Move, Point};

/// Each spelling of a move, and how it writes points. The first that fits counts.
///
/// `F` is the point that a man comes from, `T` the one that it goes to, and `X` the man that is
/// taken. A space stands for any blanks, and `_` for at least one. A removal may follow any move.
const SPELLINGS: &[(Points, &str)] = &[
    (Points::Named, "x X"),
    (Points::Named, "F -> T"),
    (Points::Named, "F -- T"),
    (Points::Named, "F - T"),
    (Points::Named, "FT"),
    // Sanmill reads `d7-/xb4` as a placement and its capture.
    (Points::Named, "T-/"),
    (Points::Named, "T"),
    // GoldToken
    (Points::Named, "place to T"),
    (Points::Named, "take X"),
    (Points::Named, "takes X"),
    // CodinGame
    (Points::Named, "place;T"),
    (Points::Named, "place&take;T;X"),
    (Points::Named, "move;F;T"),
    (Points::Named, "move&take;F;T;X"),
    // Sanmill's old engine
    (Points::ByRing, "- X"),
    (Points::ByRing, "F -> T"),
    (Points::ByRing, "T"),
    // PlayOK
    (Points::Numbered, "x X"),
    (Points::Numbered, "F - T"),
    (Points::Numbered, "T"),
];

/// Those of [`Numbering::Triples`], which could otherwise pass for three placements.
const TRIPLES: &[(Points, &str)] = &[
    (Points::Named, "h1_T_r0"),
    (Points::Named, "h2_T_r0"),
    (Points::Named, "h1_T_X"),
    (Points::Named, "h2_T_X"),
    (Points::Named, "F_T_r0"),
    (Points::Named, "F_T_X"),
];

/// PlayOK numbers the points from 1, row by row.
const NUMBERED: [&str; 24] = [
    "a7", "d7", "g7", "b6", "d6", "f6", "c5", "d5", "e5", "a4", "b4", "c4", //
    "e4", "f4", "g4", "c3", "d3", "e3", "b2", "d2", "f2", "a1", "d1", "g1",
];

/// Whose way of writing a text follows, where several look alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Numbering {
    /// Numbers are the points 1 to 24, row by row from a7.
    #[default]
    PlayOk,
    /// OpenSpiel's actions. The same points are 0 to 23, and a capture is the point after a mill.
    /// A slide or flight is 24 + 24 × from + to.
    OpenSpiel,
    /// That of Mind Sports South Africa. `E`, `A` and `R` are the outer, middle and inner ring, and
    /// 1 to 8 go clockwise from the top left corner.
    Mssa,
    /// A source, a target and the man taken, as in `h1 d6 r0`. `h1` and `h2` are the hands, and
    /// `r0` is no capture.
    Triples,
}

impl Numbering {
    pub(crate) const ALL: [Self; 4] = [Self::PlayOk, Self::OpenSpiel, Self::Mssa, Self::Triples];

    pub(crate) const fn name(self) -> &'static str {
        ["playok", "openspiel", "mssa", "triples"][self as usize]
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// How the points of a move are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Points {
    /// `d6`
    Named,
    /// `5`
    Numbered,
    /// `(2,1)`
    ByRing,
}

/// The move that a plain text begins with, how it writes points, and the rest of the text.
pub(crate) fn split_move(text: &str, numbering: Numbering) -> Option<(Move, Points, &str)> {
    let triples = if numbering == Numbering::Triples { TRIPLES } else { &[] };
    let first = text.chars().next()?;
    let mut rows =
        triples.iter().chain(SPELLINGS).filter(|(points, _)| points.may_begin_with(first));
    rows.find_map(|&(points, pattern)| {
        let removal = |text| {
            let rows = SPELLINGS.iter().filter(|row| row.0 == points && row.1.ends_with(" X"));
            rows.into_iter().find_map(|(_, pattern)| points.read(pattern, text, numbering))
        };
        let (mut m, mut rest) = match (points, numbering) {
            (Points::Numbered, Numbering::OpenSpiel) => split_action(text)?,
            _ => points.read(pattern, text, numbering)?,
        };
        if let Some((whole, after)) =
            removal(rest).and_then(|(x, rest)| Some((joined(m, x)?, rest)))
        {
            m = whole;
            rest = after;
        }
        let runs_on = |c: char| {
            c.is_alphanumeric() || "->*:=_".contains(c) || c == '/' && points == Points::Numbered
        };
        // A second capture is another game's rule, and no slip.
        let ends = !rest.starts_with(runs_on) || removal(rest).is_some();
        ends.then_some((m, points, rest))
    })
}

/// A move that takes nothing and a bare removal, as one ply.
pub(crate) fn joined(m: Move, removal: Move) -> Option<Move> {
    let man = removal.capture().filter(|_| removal.to().is_none() && m.capture().is_none())?;
    Some(m.taking(man))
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

impl Points {
    /// This spares a word most of the spellings.
    fn may_begin_with(self, c: char) -> bool {
        match self {
            Self::Named => c.is_ascii_alphabetic(),
            Self::Numbered => c.is_ascii_digit() || matches!(c, 'x' | 'X'),
            Self::ByRing => matches!(c, '(' | '-'),
        }
    }

    /// The move that a text begins with in one of the [`SPELLINGS`], and the rest.
    fn read<'a>(
        self,
        pattern: &str,
        mut text: &'a str,
        numbering: Numbering,
    ) -> Option<(Move, &'a str)> {
        let mut found = [None; 3];
        for (i, sign) in pattern.char_indices() {
            text = match (sign, ['F', 'T', 'X'].iter().position(|&role| role == sign)) {
                (_, Some(role)) => {
                    let (point, rest) = self.split_point(text, numbering)?;
                    found[role] = Some(point);
                    rest
                }
                // Only a move that has begun may go on below.
                (' ', _) if i == 1 && pattern.starts_with('F') => {
                    text.trim_start_matches([' ', '\t'])
                }
                (' ', _) => text.trim_start(),
                ('_', _) => text.strip_prefix([' ', '\t', ','])?.trim_start_matches([' ', '\t']),
                _ => after(text, &pattern[i..=i])?,
            };
        }
        let m = match found {
            [Some(from), Some(to), _] => Move::step(from, to),
            [None, Some(to), _] => Move::place(to),
            [_, None, man] => Move::removal(man?),
        };
        Some((found[2].map_or(m, |man| m.taking(man)), text))
    }

    fn split_point(self, text: &str, numbering: Numbering) -> Option<(Point, &str)> {
        match self {
            Self::Named if numbering == Numbering::Mssa => {
                let mut rings = (1..).zip(["e", "a", "r"]);
                let (ring, rest) =
                    rings.find_map(|(ring, name)| Some((ring, after(text, name)?)))?;
                let (place, rest) = split_number(rest)?;
                Some((NATIVE.point(ring, place)?, rest))
            }
            Self::Named => {
                let (name, rest) = text.split_at_checked(2)?;
                Some((Point::named(name)?, rest))
            }
            Self::Numbered => {
                let (number, rest) = split_number(text)?;
                Some((numbered(number.checked_sub(1)?)?, rest))
            }
            Self::ByRing => {
                let (ring, rest) = split_number(after(text, "(")?)?;
                let (place, rest) = split_number(after(rest, ",")?.trim_start())?;
                Some((SANMILL.point(ring, place)?, after(rest, ")")?))
            }
        }
    }
}
