//! The eight symmetries of the square, as they act on one ring.

use super::each_bit;

/// A mirroring in the horizontal axis (bit 2), followed by quarter turns clockwise (bits 0 and 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RingSymmetry(u8);

/// The image of every set of points on one ring, under every symmetry.
static IMAGES: [[u8; 256]; 8] = {
    let mut images = [[0; 256]; 8];
    let mut i = 0;
    while i < 8 * 256 {
        let (symmetry, points) = (i / 256, i as u8);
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
        let turns = if self.0 < 4 { self.0 + first.0 } else { self.0 + 8 - first.0 };
        Self(((self.0 ^ first.0) & 4) | (turns % 4))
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
