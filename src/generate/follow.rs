//! Following a plan: solving each step from the sectors before it, and storing the results.

use std::collections::HashMap;

use super::error::Result;

use super::pack::PackedPlane;
use super::plan::Plan;
use super::solution::SolvedPlanes;
use super::solver::Solver;
use super::table_store::TableStore;
use super::{moving, placing, unpack};
use crate::index::Sector;

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The sector being solved; `None` at the end.
    pub sector: Option<Sector>,
}

/// Returns the planes that the plan keeps.
pub(super) fn follow(
    plan: &Plan,
    solver: &Solver,
    tables: &mut impl TableStore,
    mut report: impl FnMut(Progress),
) -> Result<SolvedPlanes> {
    let (mut solved, mut packed) = (SolvedPlanes::new(), HashMap::new());
    let (mut done, total) = (0.0, plan.work());
    for step in &plan.steps {
        report(Progress { done: done / total, sector: Some(step.plane.sector) });
        for &id in &step.read_back {
            solved.insert(id, unpack::plane(solver, &*tables.get(id.sector)?, id.bits.part())?);
        }
        let solutions = match step.plane.sector.is_placing() {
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
        done += step.work();
    }
    tables.flush()?;
    report(Progress { done: 1.0, sector: None });
    Ok(solved)
}
