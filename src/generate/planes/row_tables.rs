//! The moves within one ring, listed once for each class, and the orders of rows and lanes.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use crate::generate::kernels::{LaneOrder, Lanes, RowPair};
use crate::index::{Counts, RINGS, Ring};
use crate::rules::{PointSet, RingSymmetry, Variant, each_bit};

pub(crate) static ROW_TABLES: LazyLock<RowTables> =
    LazyLock::new(|| RowTables(Counts::slots().map(ClassTables::new).collect()));

const CHANGES: usize = Change::Hop as usize + 1;
/// The lists of each change: one for each point and flag.
pub(crate) const SLOTS: usize = 16;
/// The points of a ring that lie on spokes in every variant.
const MIDPOINTS: u8 = 0x55;

/// The points of a ring, each as a set of one.
pub(crate) fn each_point(points: u8) -> impl Iterator<Item = u8> {
    each_bit(points).map(|bit| 1 << bit)
}

/// The points next to these along their ring.
pub(crate) fn beside(points: u8) -> u8 {
    points.rotate_left(1) | points.rotate_right(1)
}

/// Those of a ring's men that stand in a mill along it.
pub(crate) fn in_ring_mills(men: u8) -> u8 {
    Variant::Nine.in_mills(PointSet::from_rings([men, 0, 0])).rings()[0]
}

/// What a move does to the mover's men on the outer ring, at some point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    /// Nothing. Flagged if the mover holds the point.
    Stay,
    /// A man leaves the point. Flagged if it stood in a mill of the ring.
    Leave,
    /// A man comes to the point from off the ring. This and the next two are flagged if the man
    /// then stands in a mill of the ring.
    Enter,
    /// A man slides to the point along the ring.
    Step,
    /// A man flies to the point from anywhere on the ring.
    Hop,
}

impl Change {
    /// Where the rows for a point and flag are listed, among 16 such lists. Lists that are mostly
    /// treated alike lie side by side, so that one loop serves them all.
    pub fn slot(self, point: u8, flagged: bool) -> usize {
        debug_assert!(point.is_power_of_two());
        let k = point.trailing_zeros() as usize;
        let flag = usize::from(flagged);
        match self {
            Self::Stay => 2 * k + flag,
            _ => 8 * flag + 4 * usize::from((point & MIDPOINTS != 0) != flagged) + k / 2,
        }
    }

    /// The ring's counts after the change, if it is possible.
    pub fn counts_after(self, before: Counts) -> Option<Counts> {
        let mover = match self {
            Self::Leave => before.mover.checked_sub(1)?,
            Self::Enter => before.mover + 1,
            Self::Stay | Self::Step | Self::Hop => before.mover,
        };
        Some(Counts { mover, ..before }).filter(|after| after.fits_a_ring())
    }
}

/// Which side a plane takes for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Mover,
    Opponent,
}

impl View {
    pub fn ring(self, ring: Ring) -> Ring {
        if self == Self::Mover { ring } else { ring.swapped() }
    }

    pub fn block(self, block: usize) -> usize {
        RINGS.facts(self.ring(RINGS.blocks[block])).block.into()
    }

    pub fn counts(self, counts: Counts) -> Counts {
        if self == Self::Mover { counts } else { counts.swapped() }
    }
}

pub(crate) struct RowTables(Vec<ClassTables>);

impl RowTables {
    pub fn class(&self, counts: Counts) -> &ClassTables {
        &self.0[counts.index()]
    }
}

pub(crate) struct ClassTables {
    /// By change and slot.
    pairs: Vec<RowPair>,
    /// Where each slot of each change starts, and then the end.
    starts: [u16; CHANGES * SLOTS + 1],
    views: [Numbering; 2],
    /// A lane for each rank, as in a file.
    pub by_rank: LaneOrder,
    /// One lane for each ring.
    pub first_lanes: Lanes,
    /// By the points that the mover holds.
    pub by_men: BTreeMap<u8, Pattern>,
}

/// The rings of a class in which the mover holds the same points.
pub(crate) struct Pattern {
    pub lanes: Lanes,
    /// Their rows, left as they are.
    pub stay: Vec<RowPair>,
    /// Their rows, less any one man.
    pub leave: Vec<RowPair>,
}

/// Where a class's rings are in a plane with some view.
pub(crate) struct Numbering {
    /// By symmetry and rank, the row of the ring's image.
    pub rows: [Vec<u16>; 8],
    pub order: LaneOrder,
    /// By point, the lanes where the mover does not hold it, and those where it does.
    pub holding: [[Lanes; 2]; 8],
}

impl ClassTables {
    fn new(counts: Counts) -> Self {
        let class = RINGS.class(counts);
        let mut by_men = BTreeMap::new();
        for &ring in &class.rings {
            let pattern = by_men.entry(ring.mover).or_insert_with(|| {
                let lanes = lanes_where(&class.lanes, |_, other| other.mover == ring.mover);
                Pattern { lanes, stay: Vec::new(), leave: Vec::new() }
            });
            pattern.stay.push(row_pair(ring, ring.mover));
            for man in each_point(ring.mover) {
                pattern.leave.push(row_pair(ring, ring.mover ^ man));
            }
        }
        let mut slots = vec![Vec::new(); CHANGES * SLOTS];
        class.rings.iter().for_each(|&ring| list_changes(ring, &mut slots));

        Self {
            pairs: slots.concat(),
            starts: std::array::from_fn(|slot| {
                slots[..slot].iter().map(Vec::len).sum::<usize>() as u16
            }),
            views: [View::Mover, View::Opponent].map(|view| Numbering::new(counts, view)),
            by_rank: LaneOrder::new(0..class.rings.len() as u16),
            first_lanes: lanes_where(&class.lanes, |lane, ring| {
                usize::from(RINGS.facts(ring).lane) == lane
            }),
            by_men,
        }
    }

    pub fn pairs(&self, change: Change, slots: &Range<u8>) -> &[RowPair] {
        let start = |slot| self.starts[change as usize * SLOTS + usize::from(slot)] as usize;
        &self.pairs[start(slots.start)..start(slots.end)]
    }

    /// Each row, left as it is.
    pub fn every_row(&self) -> &[RowPair] {
        self.pairs(Change::Stay, &(0..2))
    }

    pub fn order(&self, view: View) -> &LaneOrder {
        &self.seen_by(view).order
    }

    pub fn seen_by(&self, view: View) -> &Numbering {
        &self.views[view as usize]
    }
}

impl Numbering {
    fn new(counts: Counts, view: View) -> Self {
        let rings = || RINGS.class(counts).rings.iter().map(|&ring| view.ring(ring));
        let by_lane: Vec<Ring> =
            RINGS.class(view.counts(counts)).lanes.iter().map(|&ring| view.ring(ring)).collect();
        Self {
            rows: RingSymmetry::ALL.map(|symmetry| {
                rings().map(|ring| RINGS.facts(ring.image(symmetry)).rank).collect()
            }),
            order: LaneOrder::new(by_lane.iter().map(|&ring| RINGS.facts(ring).rank)),
            holding: std::array::from_fn(|point| {
                let held = lanes_where(&by_lane, |_, ring| ring.mover >> point & 1 == 1);
                [held.map(|word| !word), held]
            }),
        }
    }
}

fn list_changes(ring: Ring, slots: &mut [Vec<RowPair>]) {
    let men = ring.mover;
    let mut list = |change: Change, point: u8, flagged: u8, men_after: u8| {
        slots[change as usize * SLOTS + change.slot(point, point & flagged != 0)]
            .push(row_pair(ring, men_after));
    };
    each_point(u8::MAX).for_each(|point| list(Change::Stay, point, men, men));
    each_point(men).for_each(|from| list(Change::Leave, from, in_ring_mills(men), men ^ from));
    for to in each_point(ring.empty_points()) {
        let mut arrive =
            |change, from: u8| list(change, to, in_ring_mills(men ^ from ^ to), men ^ from ^ to);
        arrive(Change::Enter, 0);
        each_point(men & beside(to)).for_each(|from| arrive(Change::Step, from));
        each_point(men).for_each(|from| arrive(Change::Hop, from));
    }
}

/// The change from a ring to the same ring with other men for the mover.
fn row_pair(before: Ring, men_after: u8) -> RowPair {
    RowPair {
        before: RINGS.facts(before).rank,
        after: RINGS.facts(Ring { mover: men_after, ..before }).rank,
    }
}

fn lanes_where(rings: &[Ring], test: impl Fn(usize, Ring) -> bool) -> Lanes {
    let mut lanes = Lanes::default();
    for (lane, &ring) in rings.iter().enumerate() {
        lanes[lane / 64] |= u64::from(test(lane, ring)) << (lane % 64);
    }
    lanes
}
