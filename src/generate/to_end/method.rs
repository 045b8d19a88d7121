//! What the jobs of a plan of distances do.

use super::{pack, solve, unpack};
use crate::generate::error::Result;
use crate::generate::follow::Method;
use crate::generate::kernels::Scores;
use crate::generate::pass::Source;
use crate::generate::plane::Plane;
use crate::generate::schedule::Task;
use crate::generate::solution::{Planes, Solution};
use crate::generate::solver::Solver;
use crate::generate::table_store::TableStore;
use crate::index::{Sector, Way};
use crate::rules::Rules;
use crate::store::TableImage;

impl Method for Sector {
    type Word = Scores;
    type Packed = TableImage;

    fn read_back(self, solver: &Solver<Scores>, tables: &dyn TableStore) -> Result<Plane<Scores>> {
        unpack::whole_plane(solver, tables, self)
    }

    fn solve(
        self,
        solver: &Solver<Scores>,
        mut inputs: Planes<Self, Scores>,
    ) -> Result<Vec<Solution<Scores>>> {
        let mut planes = Vec::new();
        for own in self.outputs() {
            // Each input goes as soon as it can, to make room.
            let moves = solver
                .moves(own, |smaller| Ok(inputs.remove(&smaller).expect("it is an input")))?;
            let exits = moves.passes(|way| match way {
                Way::Step => Source::Nothing,
                Way::Placement => Source::Plane(&inputs[&own.after(way)]),
            });
            planes.push(match own.has_steps() {
                true => solver.movers(&exits, own.men())?,
                false => solve::placing(solver, own, &exits)?,
            });
        }
        if self.has_steps() {
            planes = solve::moving(solver, self, &planes)?.into();
        }
        Ok(planes.into_iter().map(Solution::from).collect())
    }

    fn pack(self, solver: &Solver<Scores>, solution: &Solution<Scores>) -> Result<TableImage> {
        pack::table(solver, self, &solution.plane)
    }

    fn table(_: Rules, mut packed: Vec<TableImage>) -> TableImage {
        packed.remove(0)
    }
}
