//! Points and sets of points. Each ring is one byte, clockwise from its left midpoint, so the
//! even bits are the midpoints.
//!
//! ```text
//! bit    0  1  2  3  4  5  6  7 |  8  9 10 11 12 13 14 15 | 16 17 18 19 20 21 22 23
//! point a4 a7 d7 g7 g4 g1 d1 a1 | b4 b6 d6 f6 f4 f2 d2 b2 | c4 c5 d5 e5 e4 e3 d3 c3
//! ```

use std::cmp::Ordering;
use std::fmt;
use std::ops::{BitAnd, BitOr, Not, Sub};

use super::bits::{EachBit, each_bit};

const NAMES: [&str; 24] = [
    "a4", "a7", "d7", "g7", "g4", "g1", "d1", "a1", // outer
    "b4", "b6", "d6", "f6", "f4", "f2", "d2", "b2", // middle
    "c4", "c5", "d5", "e5", "e4", "e3", "d3", "c3", // inner
];
const WHOLE_BOARD: u32 = 0xff_ffff;

/// One of the board's 24 points. Points sort by name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point(u8);

impl Point {
    /// Every point in the order of the native notation: the outer, middle and inner ring, each
    /// clockwise from its top left corner.
    pub const ALL: [Self; 24] = {
        let mut points = [Self(0); 24];
        let mut i = 0;
        while i < 24 {
            points[i as usize] = Self(i / 8 * 8 + (i + 1) % 8);
            i += 1;
        }
        points
    };

    /// The point with this name, in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|point| point.name().eq_ignore_ascii_case(name))
    }

    /// The point's name, from `a1` to `g7`.
    pub const fn name(self) -> &'static str {
        NAMES[self.0 as usize]
    }

    /// Its bit, from 0 to 23.
    pub(crate) const fn number(self) -> usize {
        self.0 as usize
    }
}

impl Ord for Point {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name().cmp(other.name())
    }
}

impl PartialOrd for Point {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of points, such as one side's men. It iterates over them.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct PointSet(u32); // The top byte is always zero.

impl PointSet {
    /// No points.
    pub const EMPTY: Self = Self(0);
    /// All 24 points.
    pub const ALL: Self = Self(WHOLE_BOARD);

    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits & WHOLE_BOARD)
    }

    pub(crate) const fn from_rings([outer, middle, inner]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([outer, middle, inner, 0]))
    }

    pub(crate) const fn bits(self) -> u32 {
        self.0
    }

    /// The outer, middle and inner ring.
    pub(crate) const fn rings(self) -> [u8; 3] {
        let [outer, middle, inner, _] = self.0.to_le_bytes();
        [outer, middle, inner]
    }

    /// How many points the set holds.
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether the set holds no point.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the set holds `point`.
    pub const fn contains(self, point: Point) -> bool {
        self.0 >> point.0 & 1 == 1
    }

    /// The set with `point` in it.
    #[must_use]
    pub const fn with(self, point: Point) -> Self {
        Self(self.0 | 1 << point.0)
    }

    /// The set without `point`.
    #[must_use]
    pub const fn without(self, point: Point) -> Self {
        Self(self.0 & !(1 << point.0))
    }
}

impl BitAnd for PointSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for PointSet {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for PointSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for PointSet {
    type Output = Self;
    fn not(self) -> Self {
        Self::ALL - self
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        points.into_iter().fold(Self::EMPTY, Self::with)
    }
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Points;
    #[inline]
    fn into_iter(self) -> Points {
        Points(each_bit(self.0))
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The points of a [`PointSet`].
#[derive(Clone, Debug)]
pub struct Points(EachBit);

impl Iterator for Points {
    type Item = Point;
    #[inline]
    fn next(&mut self) -> Option<Point> {
        self.0.next().map(|bit| Point(bit as u8))
    }
}
