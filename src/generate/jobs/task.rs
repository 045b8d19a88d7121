//! What a plan must know of the planes that it solves.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::generate::error::Result;
use crate::generate::kernels::Word;
use crate::generate::planes::{Packed, Plane, Solver};
use crate::index::Sector;
use crate::store::{Table, TableImage};

/// Solved planes by their names. Each leaves memory with the last job that has it.
pub(crate) type Planes<T> = HashMap<T, Arc<Plane<<T as Task>::Word>>>;

/// The name of a plane, and of the task that solves it.
pub(crate) trait Task: Copy + Ord + Hash + Send + Sync {
    type Word: Word;
    /// What a plane's file needs besides the plane.
    type Notes: Send;
    /// How many planes a sector's file is made of.
    const PLANES: usize;

    fn sector(self) -> Sector;

    /// The plane in which this one's moves into a sector are looked up.
    fn reply_in(self, sector: Sector) -> Self;

    /// The planes that the task solves.
    fn outputs(self) -> impl Iterator<Item = Self>;

    /// The planes that their captures and placements lead into.
    fn inputs(self) -> impl Iterator<Item = Self> {
        self.outputs().flat_map(|own| own.sector().exits().map(move |exit| own.reply_in(exit)))
    }

    fn bytes(self) -> u64 {
        Plane::<Self::Word>::bytes_for(self.sector().men())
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

    /// Whether the plane can be read back this many tasks from now.
    fn can_be_read_back(self, tasks_ahead: usize) -> bool;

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
pub(crate) type Solved<T> = (Arc<PlaneOf<T>>, <T as Task>::Notes);

pub(crate) fn bytes_of(planes: impl Iterator<Item = impl Task>) -> u64 {
    planes.map(Task::bytes).sum()
}

/// Where solved sectors go, and where earlier ones come from.
pub(crate) trait TableStore: Sync {
    fn put(&self, image: TableImage) -> Result<()>;

    /// A table that was put here, by this run or an earlier one.
    fn get(&self, sector: Sector) -> Result<Arc<Table>>;
}
