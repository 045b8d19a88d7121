//! Following a plan of distances.

use std::collections::HashMap;

use super::{pack, solve, unpack};
use crate::generate::error::Result;
use crate::generate::kernels::Scores;
use crate::generate::links::Source;
use crate::generate::schedule::{Plan, Task};
use crate::generate::solver::Solver;
use crate::generate::table_store::TableStore;
use crate::index::{Sector, Way};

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
        let mut planes = Vec::new();
        for own in sector.outputs() {
            // Each input goes as soon as it can, to make room.
            let moves = solver.moves(own, |smaller| Ok(&solved[&smaller]))?;
            let is_taken_into = |held| own.ways().any(|way| own.after_capture(way) == Some(held));
            solved.retain(|&held, _| !is_taken_into(held) || !step.release.contains(&held));
            let exits = moves.passes(|way| match way {
                Way::Step => Source::Nothing,
                Way::Placement => Source::Plane(&solved[&own.after(way)]),
            });
            planes.push(match own.has_steps() {
                true => solver.movers(&exits, own.men())?,
                false => solve::placing(solver, own, &exits)?,
            });
        }
        if sector.has_steps() {
            planes = solve::moving(solver, sector, &planes)?.into();
        }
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
