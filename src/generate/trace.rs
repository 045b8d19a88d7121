//! A record of a run's jobs, from which its time on more cores can be projected.

use std::fmt::Write;
use std::path::PathBuf;

use super::crew::Effort;
use super::error::{GenerateError, Result};
use super::schedule::{Chore, Plan, Task};

/// The text for the file that `MERELS_TRACE` names. `docs/performance.md` has its columns.
pub(super) struct Trace {
    path: PathBuf,
    text: String,
    jobs: usize,
}

impl Trace {
    pub fn if_asked_for() -> Option<Self> {
        let path = std::env::var_os("MERELS_TRACE").filter(|path| !path.is_empty())?.into();
        Some(Self { path, text: "job\tchore\tsector\twork\tspan\tgate\tafter\n".into(), jobs: 0 })
    }

    /// Adds the jobs of a plan that began when all before it had ended.
    pub fn add<T: Task>(&mut self, plan: &Plan<T>, efforts: &[Effort]) {
        let first = self.jobs;
        for (job, Effort { work, span }) in plan.jobs.iter().zip(efforts) {
            let (chore, sector) = match job.chore {
                Chore::ReadBack(plane) => ("read", plane.sector()),
                Chore::Solve(step) => ("solve", step.sector()),
                Chore::Pack(plane) => ("pack", plane.sector()),
                Chore::Write(sector) => ("write", sector),
            };
            let after: Vec<_> =
                job.waits.after.iter().map(|job| (first + job).to_string()).collect();
            let (number, gate, after) = (self.jobs, first + job.waits.gate, after.join(" "));
            let (work, span) = (work.as_secs_f64(), span.as_secs_f64());
            _ = writeln!(
                self.text,
                "{number}\t{chore}\t{sector}\t{work:.6}\t{span:.6}\t{gate}\t{after}"
            );
            self.jobs += 1;
        }
    }

    pub fn save(self) -> Result<()> {
        std::fs::write(&self.path, self.text).map_err(GenerateError::at("write", &self.path))
    }
}
