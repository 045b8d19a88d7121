//! What a position looks like at a glance: men, mills, room to move and the crossings.

use crate::rules::{Point, PointSet, Position, Rules, Side};

/// The score of one man, which is the unit of all others.
pub(crate) const MAN: i32 = 100;
/// A mill that the side to move can close is most of a man already.
const MILL_TO_CLOSE: i32 = 60;
/// One threat can be met, but seldom two.
const THREAT: i32 = 15;
const DOUBLE_THREAT: i32 = 55;
const DOUBLE_MILL: i32 = 70;
const MAN_IN_MILL: i32 = 3;
/// Each empty point next to one of a side's men.
const ROOM: i32 = 7;
/// A side that flies is never short of room, but is one capture from the end.
const ROOM_IN_FLIGHT: u8 = 4;
const CROSSING: i32 = 6;

/// Its points on spokes are the crossings, which have four neighbours.
const MIDDLE_RING: PointSet = PointSet::from_rings([0, u8::MAX, 0]);

/// The mills that a side could close if it were its turn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpenMills {
    /// The points on which it would close one.
    pub gaps: PointSet,
    /// Whether the closing man would leave another mill, and so can take a man on every move.
    is_double: bool,
}

impl OpenMills {
    pub fn of(side: Side, position: Position, rules: Rules) -> Self {
        let (men, variant) = (position.men(side), position.variant());
        let gaps = variant.mill_gaps(men) & position.board().empty_points();
        if position.hand(side) > 0 || position.flies(side, rules) {
            return Self { gaps, is_double: false };
        }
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

/// The score for the side to move.
pub(super) fn appraise(position: Position, rules: Rules) -> i32 {
    strength(position.turn(), position, rules) - strength(!position.turn(), position, rules)
}

fn strength(side: Side, position: Position, rules: Rules) -> i32 {
    let (men, open) = (position.men(side), OpenMills::of(side, position, rules));
    let variant = position.variant();
    let threats = match open.gaps.len() {
        0 => 0,
        _ if side == position.turn() => MILL_TO_CLOSE,
        1 => THREAT,
        _ => DOUBLE_THREAT,
    };
    let room = match position.flies(side, rules) {
        true => ROOM_IN_FLIGHT,
        false => (variant.next_to(men) & position.board().empty_points()).len(),
    };
    MAN * i32::from(position.men_left(side))
        + threats
        + DOUBLE_MILL * i32::from(open.is_double)
        + MAN_IN_MILL * i32::from(variant.in_mills(men).len())
        + ROOM * i32::from(room)
        + CROSSING * i32::from((men & MIDDLE_RING & variant.spokes()).len())
}
