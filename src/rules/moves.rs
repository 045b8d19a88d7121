//! Moves, and lists of them.

use std::fmt;

use arrayvec::ArrayVec;

use super::Point;

/// Lasker Morris may have the most: ten men to take, after any of 22 slides and 8 placements. Twelve
/// men to take leave room for no more than 24 slides.
pub(crate) const MOST_MOVES: usize = 300;

/// A position's legal moves, held without allocating.
pub type MoveList = ArrayVec<Move, MOST_MOVES>;

/// One ply: a placement, slide or flight, with its capture. Where a position owes a capture, its
/// moves are bare removals. Moves sort by name, and need not be legal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    // At least one of `to` and `capture` is set, and `from` only together with `to`.
    from: Option<Point>,
    to: Option<Point>,
    capture: Option<Point>,
}

impl Move {
    /// Puts a man from the hand on `to`.
    pub const fn place(to: Point) -> Self {
        Self { from: None, to: Some(to), capture: None }
    }

    /// Slides or flies a man.
    pub const fn step(from: Point, to: Point) -> Self {
        Self { from: Some(from), to: Some(to), capture: None }
    }

    /// Makes the capture that a position still owes.
    pub const fn removal(man: Point) -> Self {
        Self { from: None, to: None, capture: Some(man) }
    }

    /// This move, taking the man on `man`.
    #[must_use]
    pub const fn taking(self, man: Point) -> Self {
        Self { capture: Some(man), ..self }
    }

    /// Where the man comes from, unless it is placed.
    pub const fn from(self) -> Option<Point> {
        self.from
    }

    /// Where the man goes; `None` for a bare removal.
    pub const fn to(self) -> Option<Point> {
        self.to
    }

    /// The enemy man that the move takes.
    pub const fn capture(self) -> Option<Point> {
        self.capture
    }

    /// The move up to its capture; `None` for a bare removal.
    pub fn without_capture(self) -> Option<Self> {
        self.to.map(|_| Self { capture: None, ..self })
    }

    /// The same move on other points.
    pub(super) fn with_points(self, image: impl Fn(Point) -> Option<Point>) -> Self {
        let [from, to, capture] = [self.from, self.to, self.capture].map(|point| image(point?));
        Self { from, to, capture }
    }

    /// Whether the move adds one to the counter: a slide or flight that takes nothing.
    pub const fn is_quiet(self) -> bool {
        self.from.is_some() && self.capture.is_none()
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from = self.from.map(|from| [from.name(), "-"]);
        let capture = self.capture.map(|man| ["x", man.name()]);
        let parts = from
            .into_iter()
            .flatten()
            .chain(self.to.map(Point::name))
            .chain(capture.into_iter().flatten());
        f.pad(&parts.collect::<String>())
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
