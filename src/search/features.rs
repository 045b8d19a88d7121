//! What the engine counts in a position. `tools/fit` finds out what each count is worth.

use crate::rules::{Point, PointSet, Position, Rules, Side, Variant};

const MIDDLE_RING: PointSet = PointSet::from_rings([0, u8::MAX, 0]);

/// The points with four neighbours.
pub(super) fn crossings(variant: Variant) -> PointSet {
    MIDDLE_RING & variant.spokes()
}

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
        let men = position.men(side);
        let variant = position.variant();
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

/// A position, as the engine sees it.
#[derive(Clone, Copy, Debug)]
pub struct Features {
    /// Its place among [`Self::STAGES`], each of which has weights of its own.
    pub stage: usize,
    /// The mover's and the opponent's count of each of [`Self::NAMES`].
    pub counts: [[u8; 2]; Self::NAMES.len()],
}

impl Features {
    /// The stages of a game.
    pub const STAGES: [&str; 10] = [
        "11 or more placements are left",
        "7 to 10 placements are left",
        "4 to 6 placements are left",
        "1 to 3 placements are left",
        "each side has 7 men or more",
        "the weaker side has 5 or 6 men",
        "the weaker side has 4 men, or 3 that do not fly",
        "the mover flies",
        "the opponent flies",
        "both sides fly",
    ];

    /// What is counted for each side.
    pub const NAMES: [&str; 20] = [
        "whether it would place the last man",
        "men ahead",
        "whether it is ahead at all",
        "men",
        "men on crossings",
        "men on spokes",
        "men that can slide",
        "men in mills",
        "men that can leave a mill with no enemy near",
        "empty points next to its men",
        "those that no enemy is next to",
        "empty points behind those",
        "how far that room falls short of three points",
        "pairs whose third point is empty",
        "pairs whose third point an enemy holds",
        "those that it could close if that enemy left",
        "whether it has a mill to close",
        "whether it has two",
        "whether it has one that no slide stops",
        "whether it has a double mill",
    ];

    /// Counts them.
    #[inline]
    pub fn of(position: Position, rules: Rules) -> Self {
        let mover = count(position.turn(), position, rules);
        let opponent = count(!position.turn(), position, rules);
        let counts = std::array::from_fn(|i| [mover[i], opponent[i]]);
        Self { stage: stage(position, rules), counts }
    }
}

fn stage(position: Position, rules: Rules) -> usize {
    let sides = [position.turn(), !position.turn()];
    let [mover, opponent] = sides.map(|side| position.men_left(side));
    match (position.placements_left(), sides.map(|side| position.flies(side, rules))) {
        (11.., _) => 0,
        (7.., _) => 1,
        (4.., _) => 2,
        (1.., _) => 3,
        (0, [false, false]) if mover.min(opponent) >= 7 => 4,
        (0, [false, false]) if mover.min(opponent) >= 5 => 5,
        (0, [false, false]) => 6,
        (0, [true, false]) => 7,
        (0, [false, true]) => 8,
        (0, [true, true]) => 9,
    }
}

#[inline(always)]
fn count(side: Side, position: Position, rules: Rules) -> [u8; Features::NAMES.len()] {
    let variant = position.variant();
    let empty = position.board().empty_points();
    let men = position.men(side);
    let enemies = position.men(!side);
    let near = variant.next_to(men);
    let near_enemies = variant.next_to(enemies);
    let room = near & empty;
    let in_mills = variant.in_mills(men);
    let gaps = variant.mill_gaps(men);
    let own_room = room - near_enemies;
    let free = men & variant.next_to(empty);
    let open = OpenMills::of(side, position, rules);
    let lead = position.men_left(side).saturating_sub(position.men_left(!side));
    let places_last =
        position.hand(side) + u8::from(side != position.turn()) > position.hand(!side);
    [
        places_last.into(),
        lead,
        lead.min(1),
        position.men_left(side),
        (men & crossings(variant)).len(),
        (men & variant.spokes()).len(),
        free.len(),
        in_mills.len(),
        ((in_mills & free) - near_enemies).len(),
        room.len(),
        own_room.len(),
        ((variant.next_to(own_room) & empty) - room).len(),
        3u8.saturating_sub(room.len()),
        (gaps & empty).len(),
        (gaps & enemies).len(),
        OpenMills::by_slide(men, gaps & enemies, variant).gaps.len(),
        open.gaps.len().min(1),
        (open.gaps.len() > 1).into(),
        (open.gaps - near_enemies).len().min(1),
        open.is_double.into(),
    ]
}
