//! Following a plan of distances.

use std::collections::HashMap;

use super::{pack, solve, unpack};
use crate::generate::error::Result;
use crate::generate::kernels::Scores;
use crate::generate::schedule::{Plan, Task};
use crate::generate::solver::Solver;
use crate::generate::table_store::TableStore;
use crate::index::Sector;

/// `begin` hears of each step's sector and work.
pub(in crate::generate) fn follow(
    plan: &Plan<Sector>,
    solver: &Solver<Scores>,
    tables: &mut impl TableStore,
    mut begin: impl FnMut(Sector, f64),
) -> Result<()> {
    let mut solved = HashMap::new();
    for step in &plan.steps {
        let sector = step.plane;
        begin(sector, sector.work());
        for &input in &step.read_back {
            solved.insert(input, unpack::whole_plane(solver, tables, input)?);
        }
        // Each input goes as soon as it can, to make room.
        let mut captures = Vec::new();
        for own in sector.outputs() {
            let smaller = own.after_capture();
            captures.push(solver.captures(own, smaller.map(|smaller| &solved[&smaller]))?);
            solved.retain(|&held, _| Some(held) != smaller || !step.release.contains(&held));
        }
        let planes = match sector.is_placing() {
            true => vec![solve::placing(
                solver,
                sector,
                &solved[&sector.after_quiet_move()],
                &captures[0],
            )?],
            false => solve::moving(solver, sector, &captures)?.into(),
        };
        for (own, plane) in sector.outputs().zip(planes) {
            if plan.wanted.contains(&own) {
                tables.put(pack::table(solver, own, &plane)?)?;
            }
            solved.insert(own, plane);
        }
        solved.retain(|held, _| !step.release.contains(held));
    }
    tables.flush()
}
