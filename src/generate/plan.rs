//! The order in which values are solved.
//!
//! Whether one side can force a win does not depend on whether the other can. A plane of wins
//! follows from the planes of losses that its moves lead to, and the other way round, so the plan
//! deals in single planes and holds half of what whole sectors would take.

use std::collections::BTreeSet;

use super::plane::Plane;
use super::schedule::{Plan, Task, bytes_of};
use crate::index::{Sector, Way};
use crate::store::Part;

/// Beyond its budget of bytes, planes leave memory and are read back from their files when needed.
const LEAST_BUDGET: u64 = 1_000 << 20;
const BOARDS_PER_BYTE_KEPT: u64 = 700;

/// What a plane's bits say of the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Bits {
    NotWon,
    Lost,
}

impl Bits {
    pub fn part(self) -> Part {
        if self == Self::NotWon { Part::NotWon } else { Part::Lost }
    }

    fn opposite(self) -> Self {
        if self == Self::NotWon { Self::Lost } else { Self::NotWon }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PlaneId {
    pub sector: Sector,
    pub bits: Bits,
}

impl PlaneId {
    pub fn both(sector: Sector) -> [Self; 2] {
        [Bits::NotWon, Bits::Lost].map(|bits| Self { sector, bits })
    }

    /// The plane in which this one's moves into a sector are looked up.
    pub fn reply_in(self, sector: Sector) -> Self {
        Self { sector, bits: self.bits.opposite() }
    }

    /// The same for the moves that take nothing. A mover with no man on the board has no steps, but
    /// is solved with that sector all the same, which is small and has no file.
    pub fn after(self, way: Way) -> Self {
        self.reply_in(self.sector.after(way))
    }

    /// The plane that names the step which solves this one.
    fn step(self) -> Self {
        if self.sector.must_place() || self.bits == Bits::NotWon {
            self
        } else {
            self.after(Way::Step)
        }
    }

    /// The sectors in which men move come first, with both steps of a pair together. The rest go in
    /// two stages, the first of which ends with the first ply that has files. In each, White's wins come
    /// before Black's, and one pair of totals is followed through all its plies before the next, so that
    /// few planes wait to be used.
    fn turn(self) -> [u8; 7] {
        let (sector, men) = (self.sector, self.sector.men_left());
        let mover = (men.mover, sector.mover_hand());
        let opponent = (men.opponent, sector.opponent_hand());
        if !sector.must_place() {
            let (more, fewer) = (mover.max(opponent), mover.min(opponent));
            return [0, 0, more.0, fewer.0, more.1, fewer.1, u8::from(mover < opponent)];
        }
        let white_to_move = mover.1 == opponent.1;
        let (white, black) =
            if white_to_move { (mover.0, opponent.0) } else { (opponent.0, mover.0) };
        let black_wins = u8::from(white_to_move == (self.bits == Bits::Lost));
        [
            1 + u8::from(self.is_in_last_stage()),
            black_wins,
            white,
            black,
            sector.placements_left(),
            0,
            0,
        ]
    }

    fn is_in_last_stage(self) -> bool {
        self.sector.must_place()
            && self.sector.exits().all(Sector::is_stored)
            && self.sector.is_stored()
    }
}

/// A step solves a placing plane, or a moving plane of wins with the other side's losses.
impl Task for PlaneId {
    const PLANES: usize = 2;

    fn sector(self) -> Sector {
        self.sector
    }

    fn bytes(self) -> u64 {
        Plane::<u64>::bytes_for(self.sector.men())
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain((!self.sector.must_place()).then(|| self.after(Way::Step)))
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs().flat_map(|own| own.sector.exits().map(move |exit| own.reply_in(exit)))
    }

    fn solving_bytes(self) -> u64 {
        let scratch_planes = self.sector.ways().count() + usize::from(!self.sector.must_place());
        let largest = self.sector.ways().map(|way| self.after(way).bytes()).max();
        bytes_of::<Self>(self.outputs()) + scratch_planes as u64 * largest.unwrap_or_default()
    }

    fn reading(self) -> (Vec<Sector>, u64) {
        (vec![self.sector], self.bytes())
    }

    /// A pair's files are complete within two steps, and a placing sector's when its stage ends.
    fn can_be_read_back(self, steps_ahead: usize) -> bool {
        match self.sector.must_place() {
            true => self.sector.is_stored() && !self.is_in_last_stage(),
            false => steps_ahead > 2,
        }
    }

    /// A side that attacks with about even forces takes the most levels.
    fn work(self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let sector = self.sector;
        let per_board = match i16::from(sector.mover()) - i16::from(sector.opponent()) {
            _ if !sector.is_stored() => 1.0,
            _ if sector.must_place() => 2.0,
            _ if sector.is_placing() => 8.0,
            _ if sector.mover() == 3 => 6.0,
            0 | 1 if sector.mover() >= 6 => 18.0,
            -1..=2 if sector.mover() >= 7 => 11.0,
            1.. => 7.0,
            _ => 3.0,
        };
        FIXED_COST + per_board * sector.boards() as f64
    }
}

impl Plan<PlaneId> {
    /// Plans to write these sectors. All that they lead to must be among them, or be stored already.
    pub fn writing(wanted: BTreeSet<Sector>) -> Self {
        // The more there is to solve, the more it pays to keep.
        let boards: u64 = wanted.iter().map(|sector| sector.boards()).sum();
        Self::writing_within(wanted, (boards / BOARDS_PER_BYTE_KEPT).max(LEAST_BUDGET))
    }

    pub fn writing_within(wanted: BTreeSet<Sector>, budget: u64) -> Self {
        let order = steps_for(&wanted);
        Self::new(wanted, order, budget)
    }

    /// Plans to write nothing, and to end with a sector's planes in memory.
    pub fn keeping(sector: Sector) -> Self {
        let mut plan = Self::new(BTreeSet::new(), steps_for(&[sector].into()), LEAST_BUDGET);
        plan.keep(|plane| plane.sector == sector);
        plan
    }
}

fn steps_for(sectors: &BTreeSet<Sector>) -> Vec<PlaneId> {
    let mut steps = BTreeSet::new();
    let mut pending: Vec<PlaneId> =
        sectors.iter().flat_map(|&sector| PlaneId::both(sector)).collect();
    while let Some(plane) = pending.pop() {
        if steps.insert(plane.step()) {
            // The file of a sector that is not stored has no values to read back.
            pending.extend(plane.inputs().filter(|input| !input.sector.is_stored()));
        }
    }
    let mut steps: Vec<PlaneId> = steps.into_iter().collect();
    steps.sort_by_key(|plane| plane.turn());
    steps
}
