//! Solving the placing phase. It has no cycles, so each plane takes one sweep.

use super::error::Result;
use super::kernels::vectorised;
use super::pass::Source;
use super::plan::PlaneId;
use super::solution::{Planes, Solution};
use super::solver::Solver;
use super::sweep::Swept;

/// A position is not won if no move leads to a lost one, and lost if none leads to one not won.
pub(super) fn solve(solver: &Solver, id: PlaneId, solved: &Planes<PlaneId>) -> Result<Solution> {
    let moves = solver.moves(id.sector, |smaller| Ok(&*solved[&id.reply_in(smaller)]))?;
    let passes = moves.passes(|way| Source::Plane(&solved[&id.after(way)]));
    let mut plane = solver.plane(id.sector.men())?;
    solver.sweep(&passes, &mut plane, None, |Swept { reached, target, .. }| {
        vectorised!(
            solver.kernels,
            target.iter_mut().zip(reached).for_each(|(word, reached)| *word = !*reached)
        );
        true
    })?;
    Ok(plane.into())
}
