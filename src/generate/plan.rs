//! The order in which values are solved.
//!
//! Whether one side can force a win does not depend on whether the other can. A plane of wins
//! follows from the planes of losses that its moves lead to, and the other way round, so the plan
//! deals in single planes and holds half of what whole sectors would take.

use std::collections::BTreeSet;

use super::plane::Plane;
use super::schedule::{Plan, Task, bytes_of};
use crate::index::Sector;
use crate::store::Part;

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

    /// The plane in which this one's quiet moves are looked up.
    pub fn after_quiet_move(self) -> Self {
        Self { sector: self.sector.after_quiet_move(), bits: self.bits.opposite() }
    }

    /// The plane in which its captures are looked up, if any needs to be.
    pub fn after_capture(self) -> Option<Self> {
        Some(Self { sector: self.sector.after_capture()?, bits: self.bits.opposite() })
    }

    /// The plane that names the step which solves this one.
    fn step(self) -> Self {
        if self.sector.is_placing() || self.bits == Bits::NotWon {
            self
        } else {
            self.after_quiet_move()
        }
    }

    /// The moving phase comes first, with both steps of a pair of sectors together. While placing,
    /// White's wins come before Black's, and one pair of totals is followed through all its plies
    /// before the next, so that few planes wait to be used.
    fn turn(self) -> [u8; 5] {
        let (sector, men) = (self.sector, self.sector.men_left());
        if !sector.is_placing() {
            return [0, 0, sector.most_men(), men.mover.min(men.opponent), men.opponent];
        }
        let white_to_move = sector.mover_hand() == sector.opponent_hand();
        let (white, black) =
            if white_to_move { (men.mover, men.opponent) } else { (men.opponent, men.mover) };
        [
            1,
            u8::from(white_to_move == (self.bits == Bits::Lost)),
            white,
            black,
            sector.placements_left(),
        ]
    }
}

/// A step solves a placing plane, or a moving plane of wins with the other side's losses.
impl Task for PlaneId {
    const BUDGET: u64 = 1_000 << 20;

    fn bytes(self) -> u64 {
        Plane::<u64>::bytes_for(self.sector.men())
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        std::iter::once(self).chain((!self.sector.is_placing()).then(|| self.after_quiet_move()))
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs()
            .filter_map(Self::after_capture)
            .chain(self.sector.is_placing().then(|| self.after_quiet_move()))
    }

    fn peak_bytes(self) -> u64 {
        let scratch_planes = if self.sector.is_placing() { 1 } else { 2 };
        bytes_of::<Self>(self.inputs().chain(self.outputs()))
            + scratch_planes * self.after_quiet_move().bytes()
    }

    /// A moving sector's file is complete within two steps.
    fn can_be_read_back(self, steps_ahead: usize) -> bool {
        !self.sector.is_placing() && steps_ahead > 2
    }

    /// A side that attacks with about even forces takes the most levels.
    fn work(self) -> f64 {
        const FIXED_COST: f64 = 2e7;
        let sector = self.sector;
        let per_board = match i16::from(sector.mover()) - i16::from(sector.opponent()) {
            _ if sector.is_placing() => {
                if sector.is_stored() {
                    2.0
                } else {
                    1.0
                }
            }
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
        Self::writing_within(wanted, PlaneId::BUDGET)
    }

    pub fn writing_within(wanted: BTreeSet<Sector>, budget: u64) -> Self {
        let order = steps_for(&wanted);
        Self::new(wanted, &order, budget)
    }

    /// Plans to write nothing, and to end with a sector's planes in memory.
    pub fn keeping(sector: Sector) -> Self {
        let mut plan = Self::new(BTreeSet::new(), &steps_for(&[sector].into()), PlaneId::BUDGET);
        plan.steps.iter_mut().for_each(|step| step.release.retain(|plane| plane.sector != sector));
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
