//! What the jobs of a plan of values do.

use super::error::Result;
use super::follow::Method;
use super::pack::PackedPlane;
use super::plan::PlaneId;
use super::plane::Plane;
use super::solution::{Planes, Solution};
use super::solver::Solver;
use super::table_store::TableStore;
use super::{moving, placing, unpack};
use crate::rules::Rules;
use crate::store::TableImage;

impl Method for PlaneId {
    type Word = u64;
    type Packed = PackedPlane;

    fn read_back(self, solver: &Solver, tables: &dyn TableStore) -> Result<Plane> {
        unpack::plane(solver, &*tables.get(self.sector)?, self.bits.part())
    }

    fn solve(self, solver: &Solver, inputs: Planes<Self>) -> Result<Vec<Solution>> {
        Ok(match self.sector.must_place() {
            true => vec![placing::solve(solver, self, &inputs)?],
            false => moving::solve(solver, self, &inputs)?.into(),
        })
    }

    fn pack(self, solver: &Solver, solution: &Solution) -> Result<PackedPlane> {
        PackedPlane::new(solver, self, solution)
    }

    fn table(rules: Rules, mut halves: Vec<PackedPlane>) -> TableImage {
        halves.remove(0).join(halves.remove(0), rules)
    }
}
