//! The return ban: a man that has slid from one mill into another may not slide straight back.

use super::{Move, Point, PointSet, Symmetry, Variant};

/// The slide that a side may not make on its next turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Ban {
    pub from: Point,
    pub to: Point,
}

impl Ban {
    /// The fewest men that a side needs for one: two mills, which share only the man that slides.
    pub const FEWEST_MEN: u8 = 5;

    /// Whether it holds: the man stands in a mill, and could slide into another.
    #[inline]
    pub fn holds(self, variant: Variant, men: PointSet, empty: PointSet) -> bool {
        (variant.neighbours(self.from) & empty).contains(self.to)
            && variant.joins_mills(men, self.from, self.to)
    }

    pub fn image(self, symmetry: Symmetry) -> Self {
        Self { from: symmetry.of_point(self.from), to: symmetry.of_point(self.to) }
    }

    pub fn of(step: Move) -> Option<Self> {
        Some(Self { from: step.from()?, to: step.to()? })
    }

    pub fn step(self) -> Move {
        Move::step(self.from, self.to)
    }
}

impl Variant {
    /// Whether one of these men leaves a mill by a step, and closes another.
    #[inline]
    pub(crate) fn joins_mills(self, men: PointSet, from: Point, to: Point) -> bool {
        self.in_mills(men).contains(from) && self.in_mills(men.without(from).with(to)).contains(to)
    }

    /// The points to which one of these men could slide from one mill into another, be they empty or not.
    #[inline]
    pub(crate) fn mill_to_mill_targets(self, men: PointSet) -> PointSet {
        let in_mills = self.in_mills(men);
        let near = (self.mill_gaps(men) & self.next_to(in_mills)) - men;
        let is_target = |&to: &Point| {
            let mut starts = (self.neighbours(to) & in_mills).into_iter();
            starts.any(|from| self.mill_gaps(men.without(from)).contains(to))
        };
        near.into_iter().filter(is_target).collect()
    }
}
