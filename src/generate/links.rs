//! The row form of the rules: each move that leaves the inner ring alone, as row operations.
//!
//! A move that changes the middle ring leads into another block, which is stored turned by some
//! symmetry. A [`Link`] is one such change, with what happens on the outer ring at the same time.

use std::sync::LazyLock;

use super::kernels::{Kernels, Lanes, RowMoves, RowPair};
use super::plane::Plane;
use super::row_tables::{
    Change, ROW_TABLES, SPOKES, View, beside, each_point, in_ring_mills, row_pair,
};
use crate::index::{Counts, MOST_WORDS, RINGS, Ring, Tile};
use crate::rules::{MEN, PointSet, Symmetry};

pub(super) const ALL_LANES: Lanes = [u64::MAX; MOST_WORDS];
/// Room for the largest tile.
pub(super) const TILE_WORDS: usize = 560 * MOST_WORDS;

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
    /// How the planes that the action leads into see the board.
    pub fn view(self) -> View {
        if matches!(self, Self::LoseMan | Self::Lift) { View::Mover } else { View::Opponent }
    }
}

/// The positions that a move must lead into.
#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Nothing,
    Everything,
    Plane(&'a Plane),
}

impl<'a> Source<'a> {
    fn tile(self, block: usize, outer: Counts) -> Option<&'a [u64]> {
        static FULL: [u64; TILE_WORDS] = [u64::MAX; TILE_WORDS];
        match self {
            Self::Nothing => None,
            Self::Everything => Some(&FULL),
            Self::Plane(plane) => Some(plane.tile(block, plane.layout.tile(block, outer))),
        }
    }
}

/// A question to ask of every position: has it a move into these sources?
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub action: Action,
    /// For moves whose man is in no mill where it arrives, or where it is taken.
    pub quiet: Source<'a>,
    /// For the other moves.
    pub mill: Source<'a>,
}

#[derive(Clone, Copy)]
struct Link {
    /// The block that the move leads into, and the symmetry that gets there.
    block: usize,
    symmetry: Symmetry,
    /// The mover's men on the middle ring, the moved or taken man included.
    middle_men: u8,
    /// The middle-ring point where the man arrives or is taken, if it is on that ring.
    at_middle: u8,
    change: Change,
    /// Where on the outer ring the change may happen.
    points: u8,
}

/// Whether the man that moves, or is taken, is in a mill.
enum Mill {
    Yes,
    No,
    /// Only if the mover holds the same spoke's inner point.
    InnerRingDecides,
}

impl Link {
    /// The man leaves the middle ring's `from` and comes to its `to`; either may be no point.
    fn new(middle: Ring, action: Action, (from, to): (u8, u8), change: Change, points: u8) -> Self {
        let men_after = middle.mover ^ from ^ to;
        let facts = RINGS.facts(action.view().ring(Ring { mover: men_after, ..middle }));
        let (middle_men, at_middle) =
            if action == Action::LoseMan { (middle.mover, from) } else { (men_after, to) };
        Self {
            block: facts.block.into(),
            symmetry: Symmetry::first_of(facts.to_block),
            middle_men,
            at_middle,
            change,
            points,
        }
    }

    fn mill(&self, point: u8, flagged: bool) -> Mill {
        let (along_ring, two_on_spoke) = match self.at_middle {
            0 => (flagged, self.middle_men & point != 0),
            man => {
                (in_ring_mills(self.middle_men) & man != 0, self.change == Change::Stay && flagged)
            }
        };
        match (along_ring, two_on_spoke && point & SPOKES != 0) {
            (true, _) => Mill::Yes,
            (false, true) => Mill::InnerRingDecides,
            (false, false) => Mill::No,
        }
    }
}

/// A pass's links out of one block.
pub(super) struct BlockLinks<'a> {
    kernels: Kernels,
    pass: Pass<'a>,
    middle: Ring,
    links: Vec<Link>,
}

impl<'a> BlockLinks<'a> {
    pub fn new(kernels: Kernels, pass: Pass<'a>, block: usize) -> Self {
        const NOWHERE: u8 = 0;
        const ANYWHERE: u8 = u8::MAX;
        let middle = RINGS.blocks[block];
        let (men, empty) = (middle.mover, middle.empty_points());
        let mut links = Vec::new();
        let mut add = |from, to, change, points| {
            links.push(Link::new(middle, pass.action, (from, to), change, points))
        };
        match pass.action {
            Action::Slide => {
                add(NOWHERE, NOWHERE, Change::Step, ANYWHERE);
                each_point(empty & SPOKES).for_each(|to| add(NOWHERE, to, Change::Leave, to));
                each_point(men & SPOKES).for_each(|from| add(from, NOWHERE, Change::Enter, from));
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
        Self { kernels, pass, middle, links }
    }

    /// Adds to `sum` the tile's positions that have such a move. Its lanes are in the order of the
    /// action's view. Moves within the middle ring are the same in a tile and in its mirror, so one
    /// of the two can do without them.
    pub fn gather(&self, tile: Tile, with_middle_moves: bool, sum: &mut [u64]) {
        let links =
            self.links.iter().filter(|link| with_middle_moves || link.change != Change::Stay);
        links.for_each(|link| self.follow(link, tile, sum));
        if self.pass.action == Action::LoseMan {
            self.take_from_mills(tile, sum);
        }
    }

    fn follow(&self, link: &Link, tile: Tile, sum: &mut [u64]) {
        let [quiet, mill] =
            [self.pass.quiet, self.pass.mill].map(|source| self.moves_into(source, link, tile));
        let rows = ROW_TABLES.class(tile.outer);
        let holding = &ROW_TABLES.class(tile.inner).seen_by(self.pass.action.view()).holding;
        for (point, flagged) in
            each_point(link.points).flat_map(|point| [(point, false), (point, true)])
        {
            let pairs = rows.pairs(link.change, point, flagged);
            let mut add = |moves: Option<RowMoves>, lanes| {
                if let Some(moves) = moves.filter(|_| !pairs.is_empty()) {
                    self.kernels.or_rows(sum, &RowMoves { pairs, lanes, ..moves });
                }
            };
            match link.mill(point, flagged) {
                Mill::Yes => add(mill, &ALL_LANES),
                Mill::No => add(quiet, &ALL_LANES),
                Mill::InnerRingDecides => {
                    let [held, not_held] = &holding[point.trailing_zeros() as usize];
                    add(mill, held);
                    add(quiet, not_held);
                }
            }
        }
    }

    /// The frame for a link's moves, still without their rows; `None` if there can be none.
    fn moves_into(&self, source: Source<'a>, link: &Link, tile: Tile) -> Option<RowMoves<'a>> {
        let (view, after) = (self.pass.action.view(), link.change.counts_after(tile.outer)?);
        Some(RowMoves {
            pairs: &[],
            source: source.tile(link.block, view.counts(after))?,
            symmetry: link.symmetry,
            source_rows: &ROW_TABLES.class(after).seen_by(view).rows[link.symmetry.index()],
            lanes: &ALL_LANES,
            width: tile.width(),
        })
    }

    /// A side whose men all stand in mills may lose any of them. Such sets of men are few.
    fn take_from_mills(&self, tile: Tile, sum: &mut [u64]) {
        let fits = |men: &&[u8; 3]| {
            [men[0], men[2]].map(u8::count_ones)
                == [tile.outer.mover, tile.inner.mover].map(u32::from)
        };
        for &[outer, _, inner] in ALL_IN_MILLS[usize::from(self.middle.mover)].iter().filter(fits) {
            let (rings, _) = &ROW_TABLES.class(tile.outer).by_men[&outer];
            let (_, lanes) = &ROW_TABLES.class(tile.inner).by_men[&inner];
            for link in &self.links {
                let Some(moves) = self.moves_into(self.pass.quiet, link, tile) else { continue };
                let men_after: Vec<u8> = match link.change {
                    Change::Leave => each_point(outer).map(|man| outer ^ man).collect(),
                    _ => vec![outer],
                };
                let pairs: Vec<RowPair> = rings
                    .iter()
                    .flat_map(|&ring| men_after.iter().map(move |&men| row_pair(ring, men)))
                    .collect();
                self.kernels.or_rows(sum, &RowMoves { pairs: &pairs, lanes, ..moves });
            }
        }
    }
}

/// The rings of every set of men that all stand in mills, by the middle one.
static ALL_IN_MILLS: LazyLock<Vec<Vec<[u8; 3]>>> = LazyLock::new(|| {
    let mut sets = vec![PointSet::EMPTY];
    for mill in PointSet::MILLS {
        let grown: Vec<PointSet> =
            sets.iter().map(|&men| men | mill).filter(|men| men.len() <= MEN).collect();
        sets.extend(grown);
        sets.sort_by_key(|men| men.rings());
        sets.dedup();
    }
    let mut by_middle = vec![Vec::new(); 256];
    sets.into_iter()
        .map(PointSet::rings)
        .for_each(|rings| by_middle[usize::from(rings[1])].push(rings));
    by_middle
});
