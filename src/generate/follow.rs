//! Following a plan: solving each step from the sectors before it, and storing the results.

use std::collections::HashMap;

use super::error::Result;

use super::pack::PackedPlane;
use super::plan::PlaneId;
use super::schedule::{Plan, Task};
use super::solution::SolvedPlanes;
use super::solver::Solver;
use super::table_store::TableStore;
use super::{moving, placing, unpack};
use crate::index::Sector;

/// Returns the planes that the plan keeps. `begin` hears of each step's sector and work.
pub(super) fn follow(
    plan: &Plan<PlaneId>,
    solver: &Solver,
    tables: &mut impl TableStore,
    mut begin: impl FnMut(Sector, f64),
) -> Result<SolvedPlanes> {
    let (mut solved, mut packed) = (SolvedPlanes::new(), HashMap::new());

    for step in &plan.steps {
        begin(step.plane.sector, step.plane.work());
        for &id in &step.read_back {
            solved.insert(id, unpack::plane(solver, &*tables.get(id.sector)?, id.bits.part())?);
        }
        let solutions = match step.plane.sector.must_place() {
            true => vec![placing::solve(solver, step.plane, &solved)?],
            false => moving::solve(solver, step.plane, &solved)?.into(),
        };
        for solution in solutions {
            let sector = solution.id.sector;
            if plan.wanted.contains(&sector) {
                let half = PackedPlane::new(solver, &solution)?;
                match packed.remove(&sector) {
                    Some(other_half) => tables.put(half.join(other_half, solver.rules))?,
                    None => drop(packed.insert(sector, half)),
                }
            }
            solved.insert(solution.id, solution.plane);
        }
        solved.retain(|id, _| !step.release.contains(id));
    }
    tables.flush()?;

    Ok(solved)
}
