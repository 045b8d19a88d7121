//! The order in which distances are solved.
//!
//! Planes of scores are too large to keep many. Each step finds the plane that its captures lead into
//! left by the step before, and reads back one other.

use std::collections::BTreeSet;

use crate::generate::kernels::Scores;
use crate::generate::plane::Plane;
use crate::generate::schedule::{Plan, Task};
use crate::index::Sector;

/// A step solves a placing sector, or a moving one with the sector that its quiet moves lead to.
impl Task for Sector {
    const BUDGET: u64 = 1_400 << 20;

    fn bytes(self) -> u64 {
        Plane::<Scores>::bytes_for(self.men())
    }

    fn inputs(self) -> impl Iterator<Item = Self> {
        let captures = self.outputs().filter_map(Self::after_capture);
        captures.chain(self.is_placing().then(|| self.after_quiet_move()))
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        self.solved_with()
    }

    /// Reading back takes three planes, while the other input waits. So does a sector of even
    /// forces; a pair takes four.
    fn peak_bytes(self) -> u64 {
        let largest = self.inputs().chain([self]).map(Self::bytes).max();
        4 * largest.unwrap_or_default()
    }

    fn can_be_read_back(self, _: usize) -> bool {
        true
    }

    fn work(self) -> f64 {
        const FIXED_COST: f64 = 4e7;
        let per_board = if self.is_placing() { 14.0 } else { 60.0 };
        FIXED_COST + self.outputs().map(|sector| per_board * sector.boards() as f64).sum::<f64>()
    }
}

impl Plan<Sector> {
    /// Plans to write these sectors' distances. Those that they lead to must be among them, or be
    /// stored already.
    pub(in crate::generate) fn to_end(wanted: BTreeSet<Sector>) -> Self {
        Self::to_end_within(wanted, Sector::BUDGET)
    }

    pub(in crate::generate) fn to_end_within(wanted: BTreeSet<Sector>, budget: u64) -> Self {
        let mut order: Vec<Sector> =
            wanted.iter().filter_map(|sector| sector.outputs().max()).collect();
        order.sort_by_key(|sector| (sector.placements_left(), sector.mover(), sector.opponent()));
        order.dedup();
        Self::new(wanted, &order, budget)
    }
}
