//! What a position looks like at a glance.

use super::features::{Features, crossings};
use super::weights::weights;
use super::{MAN, OpenMills};
use crate::rules::{Position, Rules, Side};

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

/// Whose way of judging a position a search takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Evaluator {
    /// Counts men and notices a threat, but takes two for one, and never thinks of room to move.
    Beginner,
    /// Goes by rules of thumb: men, threats, double mills, room to move and the crossings.
    Practised,
    /// Has weights that were fitted to the tables' values.
    Engine,
}

impl Evaluator {
    /// The score for the side to move.
    pub(super) fn evaluate(self, position: Position, rules: Rules) -> i32 {
        if self == Self::Engine {
            let Features { stage, counts } = Features::of(position, rules);
            let weights = weights(position.variant())[stage].as_flattened();
            let terms = counts.as_flattened().iter().zip(weights);
            return terms.map(|(&count, &weight)| i32::from(count) * i32::from(weight)).sum();
        }
        let mover = position.turn();
        self.strength(mover, position, rules) - self.strength(!mover, position, rules)
    }

    fn strength(self, side: Side, position: Position, rules: Rules) -> i32 {
        let men = position.men(side);
        let open = OpenMills::of(side, position, rules);
        let variant = position.variant();
        let threats = match open.gaps.len() {
            0 => 0,
            _ if side == position.turn() => MILL_TO_CLOSE,
            2.. if self == Self::Practised => DOUBLE_THREAT,
            _ => THREAT,
        };
        let plain_to_see = MAN * i32::from(position.men_left(side)) + threats;
        if self == Self::Beginner {
            return plain_to_see;
        }
        let room = if position.flies(side, rules) {
            ROOM_IN_FLIGHT
        } else {
            (variant.next_to(men) & position.board().empty_points()).len()
        };
        plain_to_see
            + DOUBLE_MILL * i32::from(open.is_double)
            + MAN_IN_MILL * i32::from(variant.in_mills(men).len())
            + ROOM * i32::from(room)
            + CROSSING * i32::from((men & crossings(variant)).len())
    }
}
