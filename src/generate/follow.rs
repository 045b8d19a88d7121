//! Following a plan: doing each job, and handing what it makes to those that need it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::crew::{Effort, locked};
use super::error::Result;
use super::graph;
use super::kernels::Word;
use super::plane::Plane;
use super::schedule::{Chore, Plan, Task};
use super::solution::{Planes, Solution};
use super::solver::Solver;
use super::table_store::TableStore;
use crate::index::Sector;
use crate::rules::Rules;
use crate::store::TableImage;

/// So many jobs may be under way for each thread, as some wait for the disk.
const JOBS_PER_THREAD: usize = 2;

/// How one kind of plane is solved and stored.
pub(super) trait Method: Task + Send + Sync {
    type Word: Word;
    /// A plane's part of a table.
    type Packed: Send;

    fn read_back(
        self,
        solver: &Solver<Self::Word>,
        tables: &dyn TableStore,
    ) -> Result<Plane<Self::Word>>;

    /// The solutions come in the order of the [outputs](Task::outputs).
    fn solve(
        self,
        solver: &Solver<Self::Word>,
        inputs: Planes<Self, Self::Word>,
    ) -> Result<Vec<Solution<Self::Word>>>;

    fn pack(
        self,
        solver: &Solver<Self::Word>,
        solution: &Solution<Self::Word>,
    ) -> Result<Self::Packed>;

    /// The table that all the planes of a sector make.
    fn table(rules: Rules, packed: Vec<Self::Packed>) -> TableImage;
}

/// What finished jobs have left for others.
struct Handed<T: Method> {
    /// By the job that takes them. The last are those that the plan keeps.
    planes: Vec<Planes<T, T::Word>>,
    to_pack: HashMap<T, Solution<T::Word>>,
    to_write: HashMap<Sector, Vec<T::Packed>>,
}

/// A plan under way.
pub(super) struct Run<'a, T: Method> {
    plan: &'a Plan<T>,
    tables: &'a dyn TableStore,
    handed: Mutex<Handed<T>>,
}

impl<'a, T: Method> Run<'a, T> {
    pub fn new(plan: &'a Plan<T>, tables: &'a dyn TableStore) -> Self {
        let planes = vec![Planes::new(); plan.jobs.len() + 1];
        let handed = Handed { planes, to_pack: HashMap::new(), to_write: HashMap::new() };
        Self { plan, tables, handed: handed.into() }
    }

    /// Returns the planes that the plan keeps.
    pub fn finish(self, solver: &Solver<T::Word>) -> Result<Planes<T, T::Word>> {
        self.finish_reporting(solver, false, |_| ())?;
        Ok(locked(&self.handed).planes.pop().unwrap_or_default())
    }

    /// `begin` hears of each step that starts. Returns the effort of each job if it `is_timed`.
    pub fn finish_reporting(
        &self,
        solver: &Solver<T::Word>,
        is_timed: bool,
        mut begin: impl FnMut(T),
    ) -> Result<Vec<Effort>> {
        let jobs = &self.plan.jobs;
        let announce = |job: usize| {
            if let Chore::Solve(step) = jobs[job].chore {
                begin(step);
            }
        };
        let work = |job| match is_timed {
            true => {
                let (outcome, effort) = solver.timed(|solver| self.work(solver, job));
                outcome.map(|()| effort)
            }
            false => self.work(solver, job).map(|()| Effort::default()),
        };
        let waits: Vec<_> = jobs.iter().map(|job| &job.waits).collect();
        graph::run(&waits, JOBS_PER_THREAD * solver.crew.threads(), announce, &work)
    }

    fn work(&self, solver: &Solver<T::Word>, job: usize) -> Result<()> {
        match self.plan.jobs[job].chore {
            Chore::ReadBack(id) => {
                self.hand_on(job, id, &id.read_back(solver, self.tables)?.into())
            }
            Chore::Solve(step) => {
                let inputs = std::mem::take(&mut locked(&self.handed).planes[job]);
                for (id, solution) in step.outputs().zip(step.solve(solver, inputs)?) {
                    self.hand_on(job, id, &solution.plane);
                    if self.plan.wanted.contains(&id.sector()) {
                        locked(&self.handed).to_pack.insert(id, solution);
                    }
                }
            }
            Chore::Pack(id) => {
                let solution =
                    locked(&self.handed).to_pack.remove(&id).expect("it is solved first");
                let packed = id.pack(solver, &solution)?;
                locked(&self.handed).to_write.entry(id.sector()).or_default().push(packed);
            }
            Chore::Write(sector) => {
                let packed =
                    locked(&self.handed).to_write.remove(&sector).expect("it is packed first");
                self.tables.put(T::table(solver.rules, packed))?;
            }
        }
        Ok(())
    }

    fn hand_on(&self, job: usize, id: T, plane: &Arc<Plane<T::Word>>) {
        for &(_, taker) in self.plan.jobs[job].takers.iter().filter(|&&(own, _)| own == id) {
            locked(&self.handed).planes[taker].insert(id, plane.clone());
        }
    }
}
