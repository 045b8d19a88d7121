//! The tasks that solve the dtm, and their order.
//!
//! Planes of scores are too large to keep many. Each task finds the plane that its captures lead into
//! left by the task before, and reads back one other. Files hold only the losses, and one sweep over
//! those gives the wins back.

use std::array::from_fn;
use std::collections::{BTreeSet, HashMap};

use super::moving;
use super::score::{DRAW, MOST_PLIES, for_opponent, tally};
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{Plan, Planes, Solved, TableStore, Task, bytes_of};
use crate::generate::kernels::{Scores, vectorised};
use crate::generate::planes::{Packed, Plane, Solver, file_rows};
use crate::generate::sweep::{Source, Swept};
use crate::index::{Sector, Way};
use crate::store::Part;

/// Beyond this, planes leave memory and are read back from their files when needed.
const BUDGET: u64 = 1_400 << 20;

/// A task solves a placing sector, or a moving one with the sector that its quiet moves lead to.
impl Task for Sector {
    type Word = Scores;
    type Notes = ();
    const PLANES: usize = 1;

    fn sector(self) -> Sector {
        self
    }

    fn reply_in(self, sector: Sector) -> Self {
        sector
    }

    fn outputs(self) -> impl Iterator<Item = Self> {
        self.solved_with()
    }

    /// Each output has a plane of its exits, or of its captures. Those make room by taking an input's place.
    fn solving_bytes(self) -> u64 {
        let planes = 2 + self.inputs().count().max(2) as u64;
        let largest = self.inputs().map(Self::bytes).fold(self.bytes(), u64::max);
        planes * largest - bytes_of(self.inputs())
    }

    /// Each way to move has a plane for its captures, and one for its other moves.
    fn reading(self) -> (Vec<Sector>, u64) {
        let moves = 2 * bytes_of(self.ways().map(|way| self.after(way)));
        (self.successors().chain([self]).collect(), self.bytes() + moves)
    }

    fn can_be_read_back(self, _: usize) -> bool {
        true
    }

    fn cost(self) -> f64 {
        const FIXED_COST: f64 = 4e7;
        let per_board = if self.has_steps() { 60.0 } else { 14.0 };
        FIXED_COST + self.outputs().map(|sector| per_board * sector.boards() as f64).sum::<f64>()
    }

    fn read_back(self, solver: &Solver<Scores>, tables: &dyn TableStore) -> Result<Plane<Scores>> {
        let read = |sector| solver.unpack_losses(&*tables.get(sector)?, |distance| !distance, DRAW);
        if self.is_drawn_by_rule() {
            return read(self);
        }
        sweep_losses(solver, self, read, |Swept { reached, target, .. }| {
            vectorised!(solver.kernels, {
                for (held, own) in target.iter_mut().zip(reached) {
                    held.0 = from_fn(|lane| {
                        if held.0[lane] > DRAW { held.0[lane] } else { for_opponent(own.0[lane]) }
                    });
                }
            });
            true
        })
    }

    fn solve(
        self,
        solver: &Solver<Scores>,
        mut inputs: Planes<Self>,
        _: &dyn TableStore,
    ) -> Result<Vec<Solved<Self>>> {
        let mut best_exits = Vec::new();
        for own in self.outputs() {
            // Each input goes as soon as it can, to make room.
            let take_input = |smaller| Ok(inputs.remove(&smaller).expect("it is an input"));
            let moves = solver.moves(own, take_input)?;
            let exits = moves.passes(|way| match way {
                Way::Step => Source::Nothing,
                Way::Placement => Source::Plane(&inputs[&own.after(way)]),
            });
            if !self.has_steps() {
                // There are no cycles, so one sweep is all.
                let held = |own: Scores| Scores(from_fn(|lane| for_opponent(own.0[lane])));
                return Ok(vec![(solver.map_movers(&exits, own.men(), held)?.into(), ())]);
            }
            best_exits.push(solver.movers(&exits, own.men())?);
        }
        let planes = moving::solve(solver, self, &best_exits)?;
        Ok(planes.map(|plane| (plane.into(), ())).into())
    }

    fn pack(self, solver: &Solver<Scores>, (plane, ()): &Solved<Self>) -> Result<Packed> {
        let packed = solver.pack(self, Part::Lost, |packer, block, filed| {
            let scores = file_rows(&mut packer.transposer, plane, block, filed, &mut packer.scores);
            solver.kernels.mark_above(scores, DRAW, &mut packer.bits);
            let images = plane.layout.tile(block, filed.outer).images(block);
            let counted = vectorised!(solver.kernels, tally(scores, images));
            packer.add_bits(filed);
            packer.add_distances(filed);
            counted
        })?;
        if packed.tally.longest_win.max(packed.tally.longest_loss) >= Some(MOST_PLIES) {
            return Err(GenerateError::TooLong { sector: self, most_plies: MOST_PLIES - 1 });
        }
        Ok(packed)
    }
}

/// Sweeps a sector's plane of losses with those that its moves lead to. `read` gives each of them.
pub(super) fn sweep_losses(
    solver: &Solver<Scores>,
    sector: Sector,
    read: impl Fn(Sector) -> Result<Plane<Scores>>,
    absorb: impl Fn(Swept<Scores>) -> bool + Sync,
) -> Result<Plane<Scores>> {
    let moves = solver.moves(sector, &read)?;
    let mut quiet = HashMap::new();
    for next in sector.ways().map(|way| sector.after(way)) {
        quiet.insert(next, read(next)?);
    }
    let passes = moves.passes(|way| Source::Plane(&quiet[&sector.after(way)]));
    let mut plane = read(sector)?;
    solver.sweep(&passes, &mut plane, None, absorb)?;
    Ok(plane)
}

impl Plan<Sector> {
    /// Plans to write these sectors' dtm. Those that they lead to must be among them, or be stored
    /// already.
    pub fn dtm(wanted: BTreeSet<Sector>) -> Self {
        let mut order: Vec<Sector> = wanted.iter().filter_map(|own| own.outputs().max()).collect();
        order.sort_by_key(|&own| (own.placements_left(), own.mover(), own.opponent(), own));
        order.dedup();
        Self::new(wanted, order, BUDGET, false)
    }
}
