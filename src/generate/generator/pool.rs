//! The machine that large planes are solved on: a pool of threads, and mapped memory.

use std::io;

use memmap2::MmapMut;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{graph, memory};
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{JobKind, Plan, Task};
use crate::generate::planes::{Machine, Slab, Worker};

/// So many jobs may be under way for each thread, as some wait for the disk.
const JOBS_PER_THREAD: usize = 2;

/// Jobs run outside the pool, and share their work among its threads. A thread of the pool that waited
/// for the others would take up another job meanwhile, and keep its own waiting.
pub(crate) struct Pool(pub ThreadPool);

impl Pool {
    /// This many threads, or one for each core if that is 0.
    pub fn new(threads: usize) -> Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().map_err(io::Error::other);
        pool.map(Self).map_err(GenerateError::system("start the threads"))
    }

    /// Does the jobs of a plan side by side. `begin` hears of each task that starts.
    pub fn run_jobs<T: Task, R: Send>(
        &self,
        plan: &Plan<T>,
        mut begin: impl FnMut(T),
        do_job: &(dyn Fn(usize) -> Result<R> + Sync),
    ) -> Result<Vec<R>> {
        let begin_job = |job: usize| {
            if let JobKind::Solve(task) = plan.jobs[job].kind {
                begin(task);
            }
        };
        let waits: Vec<_> = plan.jobs.iter().map(|job| &job.waits).collect();
        graph::run(&waits, JOBS_PER_THREAD * self.0.current_num_threads(), begin_job, do_job)
    }
}

/// All cores, unless less memory is known to be left. Beyond a control group's limit, we would be killed.
pub(crate) fn machine_with(memory: u64) -> Result<Pool> {
    memory::require(memory, memory::available().unwrap_or(None))?;
    Pool::new(0)
}

impl Machine for Pool {
    fn on_threads(&self, most: usize, worker: Worker) {
        if most <= 1 {
            return worker(&mut || ());
        }
        self.0.in_place_scope(|scope| {
            for _ in 0..most.min(self.0.current_num_threads()) {
                scope.spawn(|_| worker(&mut || ()));
            }
        });
    }

    fn slab(&self, bytes: usize) -> io::Result<Slab> {
        let slab = MmapMut::map_anon(bytes)?;
        #[cfg(target_os = "linux")]
        let _ = slab.advise(memmap2::Advice::HugePage); // Only advice: it works without.
        Ok(Box::new(slab))
    }
}
