//! The order in which distances are solved.
//!
//! Planes of scores are too large to keep many. Each step finds the plane that its captures lead into
//! left by the step before, and reads back one other.

use std::collections::BTreeSet;

use crate::generate::kernels::Scores;
use crate::generate::plane::Plane;
use crate::generate::schedule::{Plan, Task, bytes_of};
use crate::index::Sector;

/// Beyond this, planes leave memory and are read back from their files when needed.
const BUDGET: u64 = 1_400 << 20;

/// A step solves a placing sector, or a moving one with the sector that its quiet moves lead to.
impl Task for Sector {
    const PLANES: usize = 1;

    fn sector(self) -> Sector {
        self
    }

    fn bytes(self) -> u64 {
        Plane::<Scores>::bytes_for(self.men())
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs().flat_map(Self::exits)
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        self.solved_with()
    }

    /// Each output has a plane of its exits, or of its captures. Those make room by taking an input's place.
    fn solving_bytes(self) -> u64 {
        let largest = self.inputs().chain([self]).map(Self::bytes).max();
        (2 + self.inputs().count().max(2) as u64) * largest.unwrap_or_default()
            - bytes_of::<Self>(self.inputs())
    }

    /// Each way to move has a plane for its captures, and one for its other moves.
    fn reading(self) -> (Vec<Sector>, u64) {
        let moves: u64 = self.ways().map(|way| 2 * self.after(way).bytes()).sum();
        (self.successors().chain([self]).collect(), self.bytes() + moves)
    }

    fn can_be_read_back(self, _: usize) -> bool {
        true
    }

    fn work(self) -> f64 {
        const FIXED_COST: f64 = 4e7;
        let per_board = if self.has_steps() { 60.0 } else { 14.0 };
        FIXED_COST + self.outputs().map(|sector| per_board * sector.boards() as f64).sum::<f64>()
    }
}

impl Plan<Sector> {
    /// Plans to write these sectors' distances. Those that they lead to must be among them, or be
    /// stored already.
    pub(in crate::generate) fn to_end(wanted: BTreeSet<Sector>) -> Self {
        Self::to_end_within(wanted, BUDGET)
    }

    pub(in crate::generate) fn to_end_within(wanted: BTreeSet<Sector>, budget: u64) -> Self {
        let mut order: Vec<Sector> =
            wanted.iter().filter_map(|sector| sector.outputs().max()).collect();
        order.sort_by_key(|&sector| {
            (sector.placements_left(), sector.mover(), sector.opponent(), sector)
        });
        order.dedup();
        Self::new(wanted, order, budget)
    }
}
