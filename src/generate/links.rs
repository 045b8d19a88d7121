//! The row form of the rules: each move that leaves the inner ring alone, as row operations.
//!
//! A move that changes the middle ring leads into another block, which is stored turned by some
//! symmetry. A [`Link`] is one such change, with what happens on the outer ring at the same time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use arrayvec::ArrayVec;

use super::kernels::{Lanes, RowMoves, Scores, Word};
use super::plane::Plane;
use super::row_tables::{Change, ROW_TABLES, SLOTS, View, beside, each_point, in_ring_mills};
use crate::index::{Counts, MOST_WORDS, RINGS, Ring, Sector, Tile, Way};
use crate::rules::{PointSet, RingSymmetry, Rules, Variant};

pub(super) const ALL_LANES: Lanes = [u64::MAX; MOST_WORDS];
/// Room for the largest tile.
pub(super) const TILE_WORDS: usize = 560 * MOST_WORDS;

const NOWHERE: u8 = 0;
const ANYWHERE: u8 = u8::MAX;

/// What the mover does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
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

    /// How the planes that the action leads into see the board.
    pub fn view(self) -> View {
        if matches!(self, Self::LoseMan | Self::Lift) { View::Mover } else { View::Opponent }
    }
}

/// The positions that a move must lead into.
#[derive(Clone, Copy)]
pub(super) enum Source<'a, T> {
    Nothing,
    Everything,
    Plane(&'a Plane<T>),
}

impl<'a, T: Word> Source<'a, T> {
    fn tile(self, block: usize, outer: Counts) -> Option<&'a [T]> {
        static FULL: LazyLock<Vec<Scores>> =
            LazyLock::new(|| vec![Scores([u8::MAX; 64]); TILE_WORDS]);
        match self {
            Self::Nothing => None,
            Self::Everything => Some(bytemuck::cast_slice(&FULL)),
            Self::Plane(plane) => Some(plane.tile(block, plane.layout.tile(block, outer))),
        }
    }
}

/// A question to ask of every position: has it a move into these sources? Where they hold
/// scores, it asks for the highest that a move leads to.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a, T> {
    pub action: Action,
    /// For moves whose man is in no mill where it arrives, or where it is taken.
    pub quiet: Source<'a, T>,
    /// For the other moves.
    pub mill: Source<'a, T>,
}

struct Link {
    /// The block that the move leads into, and the symmetry that gets there.
    block: usize,
    symmetry: RingSymmetry,
    change: Change,
    /// The outer ring's slots that the change may use, in runs that agree on the mill.
    runs: ArrayVec<(Range<usize>, Mill), SLOTS>,
}

/// Whether the man that moves, or is taken, is in a mill.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mill {
    Yes,
    No,
    /// Only if the mover holds this point of the inner ring, on the same spoke.
    IfInner(u8),
}

impl Link {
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
        let (men, man) =
            if action == Action::LoseMan { (middle.mover, from) } else { (men_after, to) };
        let mill = |point: u8, flagged: bool| {
            let (along_ring, two_on_spoke) = match man {
                NOWHERE => (flagged, men & point != 0),
                _ => (in_ring_mills(men) & man != 0, change == Change::Stay && flagged),
            };
            match (along_ring, two_on_spoke && point & spokes != 0) {
                (true, _) => Mill::Yes,
                (false, true) => Mill::IfInner(point),
                (false, false) => Mill::No,
            }
        };
        let mut slots = [None; SLOTS];
        for (point, flagged) in each_point(points).flat_map(|point| [(point, false), (point, true)])
        {
            slots[change.slot(point, flagged)] = Some(mill(point, flagged));
        }
        let (mut runs, mut start) = (ArrayVec::new(), 0);
        for run in slots.chunk_by(|a, b| a == b) {
            runs.extend(run[0].map(|mill| (start..start + run.len(), mill)));
            start += run.len();
        }
        let facts = RINGS.facts(action.view().ring(Ring { mover: men_after, ..middle }));
        Self {
            block: facts.block.into(),
            symmetry: RingSymmetry::first_of(facts.to_block),
            change,
            runs,
        }
    }
}

/// All the row operations for one tile, and the memory that they read.
pub(super) struct TileMoves<'a, T> {
    pub rows: Vec<RowMoves<'a, T>>,
    pub reads: Vec<&'a [T]>,
}

impl<T> TileMoves<'_, T> {
    pub fn new() -> Self {
        Self { rows: Vec::new(), reads: Vec::new() }
    }

    pub fn clear(&mut self) {
        self.rows.clear();
        self.reads.clear();
    }
}

/// A pass's links out of one block.
pub(super) struct BlockLinks<'a, T> {
    pass: Pass<'a, T>,
    variant: Variant,
    middle: Ring,
    links: Vec<Link>,
}

impl<'a, T: Word> BlockLinks<'a, T> {
    pub fn new(pass: Pass<'a, T>, variant: Variant, block: usize) -> Self {
        let (middle, [spokes, ..]) = (RINGS.blocks[block], variant.spokes().rings());
        let (men, empty) = (middle.mover, middle.empty_points());
        let mut links = Vec::new();
        let mut add = |from, to, change, points| {
            links.push(Link::new(middle, spokes, pass.action, (from, to), change, points))
        };
        match pass.action {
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
        Self { pass, variant, middle, links }
    }

    /// Lists the operations that find the tile's positions with such a move, in lanes of the
    /// action's view. Moves within the middle ring are the same in a tile and in its mirror, so one
    /// of the two can do without them.
    pub fn list(&self, tile: Tile, with_middle_moves: bool, moves: &mut TileMoves<'a, T>) {
        let links =
            self.links.iter().filter(|link| with_middle_moves || link.change != Change::Stay);
        links.for_each(|link| self.follow(link, tile, moves));
        if self.pass.action == Action::LoseMan && matches!(self.pass.mill, Source::Nothing) {
            self.take_from_last_mills(tile, &mut moves.rows);
        }
    }

    fn follow(&self, link: &Link, tile: Tile, moves: &mut TileMoves<'a, T>) {
        let holding = &ROW_TABLES.class(tile.inner).seen_by(self.pass.action.view()).holding;
        for (source, with_mill) in [(self.pass.quiet, false), (self.pass.mill, true)] {
            let Some(frame) = self.moves_into(source, link, tile) else { continue };
            let listed = moves.rows.len();
            for (slots, mill) in &link.runs {
                let lanes = match *mill {
                    Mill::IfInner(point) => {
                        &holding[point.trailing_zeros() as usize][usize::from(with_mill)]
                    }
                    mill if (mill == Mill::Yes) == with_mill => &ALL_LANES,
                    _ => continue,
                };
                let pairs = ROW_TABLES.class(tile.outer).pairs(link.change, slots);
                moves.rows.extend((!pairs.is_empty()).then_some(RowMoves {
                    pairs,
                    lanes,
                    ..frame
                }));
            }
            if T::FETCHES_TILES && moves.rows.len() > listed && matches!(source, Source::Plane(_)) {
                moves.reads.push(frame.source);
            }
        }
    }

    /// The frame for a link's moves, still without their rows; `None` if there can be none.
    #[inline]
    fn moves_into(
        &self,
        source: Source<'a, T>,
        link: &Link,
        tile: Tile,
    ) -> Option<RowMoves<'a, T>> {
        let (view, after) = (self.pass.action.view(), link.change.counts_after(tile.outer)?);
        Some(RowMoves {
            pairs: &[],
            source: source.tile(link.block, view.counts(after))?,
            symmetry: link.symmetry,
            source_rows: &ROW_TABLES.class(after).seen_by(view).rows[link.symmetry.index()],
            lanes: &ALL_LANES,
        })
    }

    /// A side whose men all stand in mills may lose any of them. Such sets of men are few.
    fn take_from_last_mills(&self, tile: Tile, rows: &mut Vec<RowMoves<'a, T>>) {
        let counts = [tile.outer.mover, tile.inner.mover];
        let with_middle = &all_in_mills(self.variant)[usize::from(self.middle.mover)];
        for &[outer, inner] in with_middle.get(&counts).into_iter().flatten() {
            let pattern = &ROW_TABLES.class(tile.outer).by_men[&outer];
            let lanes = &ROW_TABLES.class(tile.inner).by_men[&inner].lanes;
            for link in &self.links {
                let pairs =
                    if link.change == Change::Leave { &pattern.leave } else { &pattern.stay };
                rows.extend(self.moves_into(self.pass.quiet, link, tile).map(|frame| RowMoves {
                    pairs,
                    lanes,
                    ..frame
                }));
            }
        }
    }
}

/// The outer and inner rings of some sets of men, by how many men each of the two has.
type OtherRings = BTreeMap<[u8; 2], Vec<[u8; 2]>>;

/// Every set of men that all stand in mills, by its middle ring.
fn all_in_mills(variant: Variant) -> &'static [OtherRings] {
    const VARIANTS: usize = Variant::ALL.len();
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
