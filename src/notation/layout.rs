//! Where the points and lines of a board are drawn.

use crate::rules::{Point, Variant};

/// From 0 to 6, counted from a7.
pub(crate) fn column_and_row(point: Point) -> (u8, u8) {
    let name = point.name().as_bytes();
    (name[0] - b'a', b'7' - name[1])
}

/// Each pair of points that a line joins.
pub(crate) fn segments(variant: Variant) -> impl Iterator<Item = [Point; 2]> {
    let from =
        move |point: Point| variant.neighbours(point).into_iter().map(move |other| [point, other]);
    Point::ALL.into_iter().flat_map(from).filter(|[point, other]| point < other)
}
