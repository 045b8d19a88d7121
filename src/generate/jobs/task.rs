//! What a plan must know of the planes that it solves.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::generate::error::Result;
use crate::generate::kernels::Word;
use crate::generate::planes::{Packed, Plane, Solver};
use crate::index::{Counts, Sector};
use crate::store::{Table, TableImage};

/// Solved planes by their names. Each leaves memory with the last job that has it.
pub(crate) type Planes<T> = HashMap<T, PlaneOf<T>>;

/// The name of a plane, and of the task that solves it.
pub(crate) trait Task: Copy + Ord + Hash + Send + Sync {
    type Word: Word;
    /// What a plane's file needs besides the plane.
    type Notes: Send;
    /// How many planes a sector's file is made of.
    const PLANES: usize;

    fn sector(self) -> Sector;

    fn men(self) -> Counts {
        self.sector().men()
    }

    /// Whether the plane goes into its sector's file, and is no mere step towards one that does.
    fn is_filed(self) -> bool {
        true
    }

    /// The planes that the task solves.
    fn outputs(self) -> impl Iterator<Item = Self>;

    /// The planes that it solves them from.
    fn inputs(self) -> impl Iterator<Item = Self>;

    /// The memory that the plane takes.
    fn bytes(self) -> u64 {
        PlaneOf::<Self>::bytes(self.men())
    }

    /// The most bytes that the task takes besides its inputs.
    fn solving_bytes(self) -> u64;

    /// Under the return ban, the files in which the task looks up single positions besides those that these
    /// lead to, and the most bytes which that takes.
    fn searching(self) -> (Vec<Sector>, u64) {
        (Vec::new(), 0)
    }

    /// The files from which the plane is read back, and the most bytes which that takes.
    fn reading(self) -> (Vec<Sector>, u64);

    /// The expected time, in units of one board of a sector that is not stored.
    fn cost(self) -> f64;

    fn read_back(
        self,
        solver: &Solver<Self::Word>,
        tables: &dyn TableStore,
    ) -> Result<PlaneOf<Self>>;

    /// The planes come in the order of the [outputs](Self::outputs).
    fn solve(
        self,
        solver: &Solver<Self::Word>,
        inputs: Planes<Self>,
        tables: &dyn TableStore,
    ) -> Result<Vec<Solved<Self>>>;

    fn pack(self, solver: &Solver<Self::Word>, solved: &Solved<Self>) -> Result<Packed>;
}

pub(crate) type PlaneOf<T> = Plane<<T as Task>::Word>;
pub(crate) type Solved<T> = (PlaneOf<T>, <T as Task>::Notes);

pub(crate) fn bytes_of(planes: impl Iterator<Item = impl Task>) -> u64 {
    planes.map(Task::bytes).sum()
}

/// Where solved sectors go, and where earlier ones come from.
pub(crate) trait TableStore: Sync {
    fn put(&self, image: TableImage) -> Result<()>;

    /// A table that was put here, by this run or an earlier one.
    fn get(&self, sector: Sector) -> Result<Arc<Table>>;
}
