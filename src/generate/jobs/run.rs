//! Doing the jobs of a plan, and handing what each makes to those that need it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::job::JobKind;
use super::plan::Plan;
use super::task::{PlaneOf, Planes, Solved, TableStore, Task};
use crate::generate::error::Result;
use crate::generate::planes::{Packed, Scratch, Solver, Spilled, locked};
use crate::index::Sector;

/// A plan under way, with what its finished jobs have left for others.
pub(crate) struct Run<'a, T: Task> {
    plan: &'a Plan<T>,
    tables: &'a dyn TableStore,
    scratch: Option<&'a Scratch>,
    /// These two are by the job that takes them.
    inputs: Mutex<Vec<Planes<T>>>,
    to_restore: Mutex<HashMap<usize, Arc<Spilled<'a>>>>,
    to_pack: Mutex<HashMap<T, Solved<T>>>,
    to_write: Mutex<HashMap<Sector, Packed>>,
}

impl<'a, T: Task> Run<'a, T> {
    /// A plan that keeps its planes in memory needs no `scratch`.
    pub fn new(
        plan: &'a Plan<T>,
        tables: &'a dyn TableStore,
        scratch: Option<&'a Scratch>,
    ) -> Self {
        Self {
            plan,
            tables,
            scratch,
            inputs: Mutex::new(vec![Planes::new(); plan.jobs.len()]),
            to_restore: Mutex::default(),
            to_pack: Mutex::default(),
            to_write: Mutex::default(),
        }
    }

    /// Does a job. Those that it waits for must have ended.
    pub fn do_job(&self, solver: &Solver<T::Word>, job: usize) -> Result<()> {
        match self.plan.jobs[job].kind {
            JobKind::Read(id) => self.hand_on(job, id, &id.read_back(solver, self.tables)?),
            JobKind::Solve(task) => {
                let inputs = std::mem::take(&mut locked(&self.inputs)[job]);
                debug_assert!(task.inputs().all(|input| inputs.contains_key(&input)));
                for (id, (plane, notes)) in
                    task.outputs().zip(task.solve(solver, inputs, self.tables)?)
                {
                    self.hand_on(job, id, &plane);
                    if id.is_filed() && self.plan.wanted.contains(&id.sector()) {
                        locked(&self.to_pack).insert(id, (plane, notes));
                    }
                }
            }
            JobKind::Pack(id) => {
                let packed = id.pack(solver, &self.take_solved(id))?;
                locked(&self.to_write).entry(id.sector()).or_default().append(packed);
            }
            JobKind::Write(sector) => {
                let packed = locked(&self.to_write).remove(&sector).expect("it is packed first");
                self.tables.put(packed.into_table(solver.kind, sector))?;
            }
            JobKind::Spill(id) => {
                let inputs = std::mem::take(&mut locked(&self.inputs)[job]);
                let scratch = self.scratch.expect("a plan that spills has a scratch file");
                let spilled = Arc::new(scratch.spill(solver, &inputs[&id])?);
                for &(_, restore) in &self.plan.jobs[job].consumers {
                    locked(&self.to_restore).insert(restore, spilled.clone());
                }
            }
            JobKind::Restore(id) => {
                let spilled = locked(&self.to_restore).remove(&job).expect("it is spilled first");
                self.hand_on(job, id, &spilled.restore(solver)?);
            }
        }
        Ok(())
    }

    /// A plane of a wanted sector that is solved and not yet packed.
    pub fn take_solved(&self, id: T) -> Solved<T> {
        locked(&self.to_pack).remove(&id).expect("it is solved first")
    }

    fn hand_on(&self, job: usize, id: T, plane: &PlaneOf<T>) {
        for &(wanted, consumer) in &self.plan.jobs[job].consumers {
            if wanted == id {
                locked(&self.inputs)[consumer].insert(id, plane.clone());
            }
        }
    }
}
