//! Mills that are one move from closing.

use crate::rules::{Point, PointSet, Position, Rules, Side, Variant};

/// The mills that a side could close if it were its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenMills {
    /// The points on which it would close one.
    pub gaps: PointSet,
    /// Whether the closing man would leave another mill, and so can take a man on every move.
    pub is_double: bool,
}

impl OpenMills {
    pub fn of(side: Side, position: Position, rules: Rules) -> Self {
        let (men, variant) = (position.men(side), position.variant());
        let gaps = variant.mill_gaps(men) & position.board().empty_points();
        if position.hand(side) > 0 || position.flies(side, rules) {
            return Self { gaps, is_double: false };
        }
        Self::by_slide(men, gaps, variant)
    }

    /// Those of some gaps that a man can slide into, other than from the same line.
    #[inline]
    pub(super) fn by_slide(men: PointSet, gaps: PointSet, variant: Variant) -> Self {
        let mut open = Self { gaps: PointSet::EMPTY, is_double: false };
        for gap in gaps {
            let closes = |&from: &Point| variant.mill_gaps(men.without(from)).contains(gap);
            for from in (variant.neighbours(gap) & men).into_iter().filter(closes) {
                open.gaps = open.gaps.with(gap);
                open.is_double |= variant.in_mills(men).contains(from);
            }
        }
        open
    }
}
