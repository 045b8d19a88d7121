//! The lines of the board, along which men slide and make mills: the sides of each ring, and the
//! spokes that join the rings. Diagonals are spokes at the corners.

use super::{Point, PointSet, Variant};

const MIDPOINTS: u32 = 0x55_5555;
const OUTER_RING: u32 = 0xff;
/// Multiplying points of the outer ring by this gives their whole spokes.
const EACH_RING: u32 = 0x01_0101;

impl Variant {
    /// The points that lie on spokes.
    #[inline(always)]
    pub(crate) const fn spokes(self) -> PointSet {
        if self.has_diagonals() { PointSet::ALL } else { PointSet::from_bits(MIDPOINTS) }
    }

    /// The board's lines, on each of which three men make a mill.
    pub fn mills(self) -> impl Iterator<Item = PointSet> {
        let sides = (0..12).map(|side| around(1 << (2 * side)));
        let spokes = (0..8).map(move |point| (EACH_RING << point) & self.spokes().bits());
        sides.chain(spokes.filter(|&spoke| spoke != 0)).map(PointSet::from_bits)
    }

    /// Those of these men that stand in a mill.
    #[inline]
    #[must_use]
    pub const fn in_mills(self, men: PointSet) -> PointSet {
        let men = men.bits();
        let sides = men & clockwise(men) & anticlockwise(men) & MIDPOINTS;
        let spokes = men & men >> 8 & men >> 16 & self.spokes().bits();
        PointSet::from_bits(around(sides) | (spokes * EACH_RING))
    }

    /// The points that would complete a mill with two of these men, be they empty or not.
    #[inline]
    pub(crate) const fn mill_gaps(self, men: PointSet) -> PointSet {
        let men = men.bits();
        let right = clockwise(men);
        let left = anticlockwise(men);
        let corners = clockwise(men & right & MIDPOINTS) | anticlockwise(men & left & MIDPOINTS);
        let outer = men & OUTER_RING;
        let middle = men >> 8 & OUTER_RING;
        let inner = men >> 16;
        let on_spokes = (middle & inner) | (outer & inner) << 8 | (outer & middle) << 16;
        PointSet::from_bits(
            corners | (right & left & MIDPOINTS) | (on_spokes & self.spokes().bits()),
        )
    }

    /// The points that a man can slide to from here.
    #[inline]
    pub const fn neighbours(self, point: Point) -> PointSet {
        self.next_to(PointSet::EMPTY.with(point))
    }

    /// The points next to any of these.
    #[inline]
    pub(crate) const fn next_to(self, points: PointSet) -> PointSet {
        let points = points.bits();
        let spokes = points & self.spokes().bits();
        PointSet::from_bits(clockwise(points) | anticlockwise(points) | spokes << 8 | spokes >> 8)
    }
}

/// The sides that have these midpoints.
const fn around(midpoints: u32) -> u32 {
    midpoints | clockwise(midpoints) | anticlockwise(midpoints)
}

const fn clockwise(points: u32) -> u32 {
    (points << 1 & 0xfe_fefe) | (points >> 7 & 0x01_0101)
}

const fn anticlockwise(points: u32) -> u32 {
    (points >> 1 & 0x7f_7f7f) | (points << 7 & 0x80_8080)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn points(names: &str) -> PointSet {
        names.split(' ').map(|name| Point::named(name).unwrap()).collect()
    }

    #[test]
    fn neighbours_follow_the_lines_of_the_board() {
        assert_eq!(Variant::Nine.next_to(points("a7")), points("a4 d7"));
        assert_eq!(Variant::Nine.next_to(points("c4")), points("b4 c3 c5"));
        assert_eq!(Variant::Nine.next_to(points("d6")), points("b6 d5 d7 f6"));
        assert_eq!(Variant::Twelve.next_to(points("a7")), points("a4 b6 d7"));
        assert_eq!(Variant::Twelve.next_to(points("f2")), points("d2 e3 f4 g1"));
    }

    #[test]
    fn exactly_the_lines_are_mills() {
        for (variant, lines, example) in
            [(Variant::Nine, 16, "d1 d2 d3"), (Variant::Twelve, 20, "a1 b2 c3")]
        {
            let triples = (0..1 << 24).map(PointSet::from_bits).filter(|set| set.len() == 3);
            let mills: Vec<_> = triples.filter(|&set| !variant.in_mills(set).is_empty()).collect();
            assert_eq!((mills.len(), variant.mills().count()), (lines, lines));
            for mill in variant.mills() {
                assert!(mills.contains(&mill) && variant.in_mills(mill) == mill);
                for point in mill {
                    assert_eq!(variant.mill_gaps(mill.without(point)), PointSet::EMPTY.with(point));
                }
            }
            assert!(mills.contains(&points("a1 a4 a7")) && mills.contains(&points(example)));
        }
    }
}
