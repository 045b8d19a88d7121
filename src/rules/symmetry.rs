//! The symmetries of the board.

use super::{Move, Point, PointSet, RingSymmetry};

/// One of the board's 16 symmetries: a turn or mirroring of the square, with or without an exchange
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
    turn: RingSymmetry,
    exchanges_rings: bool,
}

impl Symmetry {
    /// All 16, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self::numbered)
    }

    pub(super) fn numbered(number: usize) -> Self {
        Self { turn: RingSymmetry::ALL[number % 8], exchanges_rings: number >= 8 }
    }

    /// The symmetry that undoes this one.
    #[must_use]
    pub const fn inverse(self) -> Self {
        Self { turn: self.turn.inverse(), ..self }
    }

    /// Where some points end up.
    pub fn of_points(self, points: PointSet) -> PointSet {
        let mut rings = points.rings().map(|ring| self.turn.apply(ring));
        if self.exchanges_rings {
            rings.reverse();
        }
        PointSet::from_rings(rings)
    }

    /// The move that does the same in a position's [image](crate::Position::image).
    pub fn of_move(self, m: Move) -> Move {
        m.with_points(|point: Point| self.of_points(PointSet::EMPTY.with(point)).into_iter().next())
    }
}
