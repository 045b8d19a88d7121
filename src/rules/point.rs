//! Points and sets of points. Each ring is one byte, clockwise from its left midpoint, so the
//! even bits lie on the spokes.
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
const SPOKES: u32 = 0x55_5555;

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

    /// The points that a man can slide to from here.
    pub const fn neighbours(self) -> PointSet {
        PointSet(1 << self.0).neighbours()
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

    /// The 16 lines on which three men make a mill.
    pub(crate) const MILLS: [Self; 16] = {
        let mut mills = [Self::EMPTY; 16];
        let mut i = 0;
        while i < 12 {
            let midpoint = 1 << (2 * i);
            mills[i] = Self(midpoint | clockwise(midpoint) | anticlockwise(midpoint));
            i += 1;
        }
        while i < 16 {
            mills[i] = Self(0x01_0101 << (2 * (i - 12)));
            i += 1;
        }
        mills
    };

    pub(crate) const fn from_rings([outer, middle, inner]: [u8; 3]) -> Self {
        Self(u32::from_le_bytes([outer, middle, inner, 0]))
    }

    pub(super) const fn bits(self) -> u32 {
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

    /// Those of these men that stand in a mill.
    #[must_use]
    pub const fn in_mills(self) -> Self {
        let men = self.0;
        let midpoints = men & clockwise(men) & anticlockwise(men) & SPOKES;
        let spokes = men & men >> 8 & men >> 16 & SPOKES;
        Self(midpoints | clockwise(midpoints) | anticlockwise(midpoints) | (spokes * 0x01_0101))
    }

    /// Those of these men that a mill may take: the ones outside mills, or any if there are none.
    pub(crate) fn takeable(self) -> Self {
        let loose = self - self.in_mills();
        if loose.is_empty() { self } else { loose }
    }

    /// The points that would complete a mill with two of these men, be they empty or not.
    pub(crate) const fn mill_gaps(self) -> Self {
        let (men, right, left) = (self.0, clockwise(self.0), anticlockwise(self.0));
        let corners = clockwise(men & right & SPOKES) | anticlockwise(men & left & SPOKES);
        let (outer, middle, inner) = (men & 0x55, men >> 8 & 0x55, men >> 16 & 0x55);
        let on_spokes = (middle & inner) | (outer & inner) << 8 | (outer & middle) << 16;
        Self(corners | (right & left & SPOKES) | on_spokes)
    }

    /// The points next to any of these.
    pub(crate) const fn neighbours(self) -> Self {
        let spokes = self.0 & SPOKES;
        Self((clockwise(self.0) | anticlockwise(self.0) | spokes << 8 | spokes >> 8) & WHOLE_BOARD)
    }
}

const fn clockwise(points: u32) -> u32 {
    (points << 1 & 0xfe_fefe) | (points >> 7 & 0x01_0101)
}

const fn anticlockwise(points: u32) -> u32 {
    (points >> 1 & 0x7f_7f7f) | (points << 7 & 0x80_8080)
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

#[cfg(test)]
mod tests {
    use super::*;

    fn points(names: &str) -> PointSet {
        names.split(' ').map(|name| Point::named(name).unwrap()).collect()
    }

    #[test]
    fn neighbours_follow_the_lines_of_the_board() {
        assert_eq!(points("a7").neighbours(), points("a4 d7"));
        assert_eq!(points("c4").neighbours(), points("b4 c3 c5"));
        assert_eq!(points("d6").neighbours(), points("b6 d5 d7 f6"));
    }

    #[test]
    fn exactly_the_sixteen_lines_are_mills() {
        let triples = (0..=WHOLE_BOARD).map(PointSet).filter(|set| set.len() == 3);
        let mills: Vec<_> = triples.filter(|set| !set.in_mills().is_empty()).collect();
        assert_eq!(mills.len(), 16);
        assert!(
            mills.iter().all(|mill| PointSet::MILLS.contains(mill) && mill.in_mills() == *mill)
        );
        for (mill, point) in
            mills.iter().flat_map(|&mill| mill.into_iter().map(move |point| (mill, point)))
        {
            assert_eq!(mill.without(point).mill_gaps(), PointSet::EMPTY.with(point));
        }
        assert!(mills.contains(&points("a1 a4 a7")) && mills.contains(&points("d1 d2 d3")));
    }
}
