//! The symmetries of the board, and the eight of the square as they act on one ring.

use super::{Move, Point, PointSet, each_bit};

/// One of the board's 16 symmetries: a rotation or mirroring of the square, with or without an exchange
/// of the outer and the inner ring. Symmetric positions have the same value and distances.
///
/// ```
/// use merels::{Move, Position, Rules, Symmetry};
///
/// let (rules, corner): (Rules, Move) = (Rules::default(), "a1".parse()?);
/// let position = Position::START.play(corner, rules)?;
/// for symmetry in Symmetry::all() {
///     let image = Position::START.play(symmetry.of_move(corner), rules)?;
///     assert_eq!(image, position.image(symmetry));
///     assert_eq!(image.image(symmetry.inverse()), position);
///     assert_eq!(image.canonical(), position.canonical());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symmetry {
    square: RingSymmetry,
    exchanges_rings: bool,
}

impl Symmetry {
    /// All 16, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self::numbered)
    }

    pub(super) fn numbered(number: usize) -> Self {
        Self { square: RingSymmetry::ALL[number % 8], exchanges_rings: number >= 8 }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self { square: self.square.inverse(), ..self }
    }

    /// Where some points end up.
    pub fn of_points(self, points: PointSet) -> PointSet {
        let mut rings = points.rings().map(|ring| self.square.apply(ring));
        if self.exchanges_rings {
            rings.reverse();
        }
        PointSet::from_rings(rings)
    }

    /// The move that does the same in a position's [image](crate::Position::image).
    pub fn of_move(self, m: Move) -> Move {
        m.with_points(|point| Some(self.of_point(point)))
    }

    pub(super) fn of_point(self, point: Point) -> Point {
        self.of_points(PointSet::EMPTY.with(point)).into_iter().next().unwrap_or(point)
    }
}

/// A mirroring in the horizontal axis (bit 2), followed by quarter rotations clockwise (bits 0 and 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RingSymmetry(u8);

/// The image of every set of points on one ring, under every symmetry.
static IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let symmetry = i / 256;
        let points = i as u8;
        let mirrored = if symmetry < 4 { points } else { points.reverse_bits().rotate_left(1) };
        images[symmetry][points as usize] = mirrored.rotate_left(2 * symmetry as u32);
        i += 1;
    }
    images
};

impl RingSymmetry {
    pub const IDENTITY: Self = Self(0);
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    /// The lowest member of a set that has one bit for each index.
    pub const fn first_of(set: u8) -> Self {
        Self(set.trailing_zeros() as u8 % 8)
    }

    /// The members of a set that has one bit for each index.
    pub fn each_of(set: u8) -> impl Iterator<Item = Self> {
        each_bit(set).map(|index| Self(index as u8))
    }

    pub const fn index(self) -> usize {
        self.0 as usize % 8
    }

    /// Where a set of points on one ring ends up.
    pub const fn apply(self, points: u8) -> u8 {
        IMAGES[self.index()][points as usize]
    }

    pub const fn inverse(self) -> Self {
        if self.0 < 4 { Self((4 - self.0) % 4) } else { self }
    }

    /// The symmetry that does `first`, then `self`.
    pub const fn after(self, first: Self) -> Self {
        let rotation = if self.0 < 4 { self.0 + first.0 } else { self.0 + 8 - first.0 };
        Self(((self.0 ^ first.0) & 4) | (rotation % 4))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symmetries_compose_and_invert() {
        let points = 0b0001_0011;
        for second in RingSymmetry::ALL {
            assert_eq!(second.inverse().apply(second.apply(points)), points);
            for first in RingSymmetry::ALL {
                assert_eq!(second.after(first).apply(points), second.apply(first.apply(points)));
            }
        }
    }
}
