//! Solving the placing phase. It has no cycles, so each plane takes one sweep.

use super::error::Result;
use super::kernels::vectorised;
use super::links::Source;
use super::plan::PlaneId;
use super::solution::{Solution, SolvedPlanes};
use super::solver::Solver;
use super::sweep::Swept;

/// A position is not won if no move leads to a lost one, and lost if none leads to one not won.
pub(super) fn solve(solver: &Solver, id: PlaneId, solved: &SolvedPlanes) -> Result<Solution> {
    let moves = solver.moves(id.sector, |smaller| Ok(&solved[&id.reply_in(smaller)]))?;
    let passes = moves.passes(|way| Source::Plane(&solved[&id.after(way)]));
    let mut plane = solver.plane(id.sector.men())?;
    solver.sweep(&passes, &mut plane, None, |Swept { reached, target, .. }| {
        vectorised!(
            solver.kernels,
            target.iter_mut().zip(reached).for_each(|(word, reached)| *word = !*reached)
        );
    })?;
    Ok(Solution { id, plane, log: None, longest: None })
}
