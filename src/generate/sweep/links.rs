//! The row form of the rules: what each move that leaves the inner ring alone does to a block.
//!
//! A move that changes the middle ring leads into another block, which is stored as its image under
//! some symmetry. A [`Link`] is one such change, with what happens on the outer ring at the same time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::OnceLock;

use arrayvec::ArrayVec;

use crate::generate::planes::{Change, SLOTS, View, beside, each_point, in_ring_mills};
use crate::index::{RINGS, Ring, Sector, Way};
use crate::rules::{PointSet, RingSymmetry, Rules, Variant};

const NOWHERE: u8 = 0;
const ANYWHERE: u8 = u8::MAX;
const VARIANTS: usize = Variant::ALL.len();
const ACTIONS: usize = Action::Lift as usize + 1;

/// What the mover does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Slide,
    Fly,
    Place,
    /// It loses a man to a mill, and is still to move.
    LoseMan,
    /// It picks a man up from the outer ring, and is still to move: the first half of a flight.
    Lift,
}

impl Action {
    /// How the side to move in a sector moves.
    pub fn of(sector: Sector, way: Way, rules: Rules) -> Self {
        match way {
            Way::Placement => Self::Place,
            Way::Step if sector.gait(rules).flies => Self::Fly,
            Way::Step => Self::Slide,
        }
    }

    /// The points of the middle ring that it leaves alone whenever it changes the outer ring.
    pub fn spared_points(self, variant: Variant) -> u8 {
        let [spokes, ..] = variant.spokes().rings();
        match self {
            Self::Slide => !spokes,
            Self::Fly => NOWHERE,
            Self::Place | Self::LoseMan | Self::Lift => ANYWHERE,
        }
    }

    /// How the planes that the action leads into see the board.
    pub fn view(self) -> View {
        if matches!(self, Self::LoseMan | Self::Lift) { View::Mover } else { View::Opponent }
    }
}

pub(crate) struct Link {
    /// The block that the move leads into, as the mover sees it.
    pub block: usize,
    /// The symmetry under which a source stores that.
    pub symmetry: RingSymmetry,
    pub change: Change,
    /// The outer ring's slots that the change may use, in runs that agree on the mill.
    pub runs: ArrayVec<(Range<u8>, Mill), SLOTS>,
}

/// Whether the man that moves, or is taken, is in a mill.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mill {
    Yes,
    No,
    /// Only if the mover holds this point of the inner ring, on the same spoke.
    IfInner(u8),
}

impl Link {
    /// Whether every position of the block has this move, and it closes no mill.
    pub fn is_always_quiet(&self) -> bool {
        self.change == Change::Stay && self.runs.iter().all(|&(_, mill)| mill == Mill::No)
    }

    /// The man leaves the middle ring's `from` and comes to its `to`; either may be no point. The
    /// outer ring changes at one of `points`.
    fn new(
        middle: Ring,
        spokes: u8,
        action: Action,
        (from, to): (u8, u8),
        change: Change,
        points: u8,
    ) -> Self {
        let men_after = middle.mover ^ from ^ to;
        // A man that is taken counts where it stood, and any other where it arrives.
        let men = if action == Action::LoseMan { middle.mover } else { men_after };
        let man = if action == Action::LoseMan { from } else { to };
        let mill = |point: u8, flagged: bool| {
            let (along_ring, two_on_spoke) = match man {
                NOWHERE => (flagged, men & point != 0),
                _ => (in_ring_mills(men) & man != 0, change == Change::Stay && flagged),
            };
            if along_ring {
                Mill::Yes
            } else if two_on_spoke && point & spokes != 0 {
                Mill::IfInner(point)
            } else {
                Mill::No
            }
        };
        let mut slots = [None; SLOTS];
        for point in each_point(points) {
            slots[change.slot(point, false)] = Some(mill(point, false));
            slots[change.slot(point, true)] = Some(mill(point, true));
        }
        let mut runs = ArrayVec::new();
        let mut start = 0;
        for run in slots.chunk_by(|a, b| a == b) {
            runs.extend(run[0].map(|mill| (start..start + run.len() as u8, mill)));
            start += run.len() as u8;
        }
        let after = Ring { mover: men_after, ..middle };
        let symmetry = RingSymmetry::first_of(RINGS.facts(action.view().ring(after)).to_block);
        Self { block: RINGS.facts(after).block.into(), symmetry, change, runs }
    }
}

/// An action's links out of each block.
pub(crate) fn links(variant: Variant, action: Action) -> &'static [Vec<Link>] {
    static KNOWN: [[OnceLock<Vec<Vec<Link>>>; ACTIONS]; VARIANTS] =
        [const { [const { OnceLock::new() }; ACTIONS] }; VARIANTS];
    KNOWN[variant as usize][action as usize].get_or_init(|| {
        RINGS.blocks.iter().map(|&middle| list_links(variant, action, middle)).collect()
    })
}

fn list_links(variant: Variant, action: Action, middle: Ring) -> Vec<Link> {
    let men = middle.mover;
    let empty = middle.empty_points();
    let [spokes, ..] = variant.spokes().rings();
    let mut links = Vec::new();
    let mut add = |from, to, change, points| {
        links.push(Link::new(middle, spokes, action, (from, to), change, points))
    };
    match action {
        Action::Slide => {
            add(NOWHERE, NOWHERE, Change::Step, ANYWHERE);
            each_point(empty & spokes).for_each(|to| add(NOWHERE, to, Change::Leave, to));
            each_point(men & spokes).for_each(|from| add(from, NOWHERE, Change::Enter, from));
            for from in each_point(men) {
                each_point(empty & beside(from)).for_each(|to| add(from, to, Change::Stay, to));
            }
        }
        Action::Fly => {
            add(NOWHERE, NOWHERE, Change::Hop, ANYWHERE);
            for from in each_point(men) {
                add(from, NOWHERE, Change::Enter, ANYWHERE);
                each_point(empty).for_each(|to| add(from, to, Change::Stay, to));
            }
        }
        Action::Place => {
            add(NOWHERE, NOWHERE, Change::Enter, ANYWHERE);
            each_point(empty).for_each(|to| add(NOWHERE, to, Change::Stay, to));
        }
        Action::LoseMan => {
            add(NOWHERE, NOWHERE, Change::Leave, ANYWHERE);
            each_point(men).for_each(|from| add(from, NOWHERE, Change::Stay, from));
        }
        Action::Lift => add(NOWHERE, NOWHERE, Change::Leave, ANYWHERE),
    }
    links
}

/// The outer and inner rings of some sets of men, by how many men each of the two has.
type OtherRings = BTreeMap<[u8; 2], Vec<[u8; 2]>>;

/// Every set of men that all stand in mills, by its middle ring.
pub(crate) fn all_in_mills(variant: Variant) -> &'static [OtherRings] {
    static KNOWN: [OnceLock<Vec<OtherRings>>; VARIANTS] = [const { OnceLock::new() }; VARIANTS];
    KNOWN[variant as usize].get_or_init(|| list_all_in_mills(variant))
}

fn list_all_in_mills(variant: Variant) -> Vec<OtherRings> {
    let mut sets = vec![PointSet::EMPTY];
    for mill in variant.mills() {
        let grown: Vec<PointSet> =
            sets.iter().map(|&men| men | mill).filter(|men| men.len() <= variant.men()).collect();
        sets.extend(grown);
        sets.sort_by_key(|men| men.rings());
        sets.dedup();
    }
    let mut by_middle = vec![OtherRings::new(); 256];
    for [outer, middle, inner] in sets.into_iter().map(PointSet::rings) {
        let counts = [outer, inner].map(|men| men.count_ones() as u8);
        by_middle[usize::from(middle)].entry(counts).or_default().push([outer, inner]);
    }
    by_middle
}
