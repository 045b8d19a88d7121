//! A record of a run's jobs, from which its time on more cores can be projected.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use cpu_time::ThreadTime;

use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{JobKind, Plan, Task};
use crate::generate::kernels::Word;
use crate::generate::planes::{Machine, Slab, Solver, Worker, locked};

const HEADER: &str = "job\tchore\tsector\twork\tspan\tgate\tafter\n";

/// A job's CPU time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    work: Duration,
    /// What is left of it on any number of threads: the job's own, and the longest item of all that it shared.
    span: Duration,
}

/// Does a job, and tells how much work it was.
pub(super) fn timed<T: Word>(
    solver: &Solver<T>,
    job: impl FnOnce(&Solver<T>) -> Result<()>,
) -> Result<Effort> {
    let began = ThreadTime::now();
    let stopwatch = Stopwatch { machine: solver.machine, shared: Mutex::default() };
    let mut solver = solver.clone();
    solver.machine = &stopwatch;
    job(&solver)?;
    let own = began.elapsed();
    let shared = locked(&stopwatch.shared);
    Ok(Effort { work: own + shared.work, span: own + shared.span })
}

/// A machine that times the work which a job shares out.
struct Stopwatch<'a> {
    machine: &'a dyn Machine,
    shared: Mutex<Effort>,
}

impl Machine for Stopwatch<'_> {
    fn on_threads(&self, most: usize, worker: Worker) {
        // A single item stays on the job's own thread.
        if most <= 1 {
            return worker(&mut || ());
        }
        let times = Mutex::new(Vec::new());
        self.machine.on_threads(most, &|_| {
            let mut began = ThreadTime::now();
            worker(&mut || {
                let now = ThreadTime::now();
                locked(&times).push(now.duration_since(began));
                began = now;
            });
        });
        let times = locked(&times);
        let mut shared = locked(&self.shared);
        shared.work += times.iter().sum();
        shared.span += times.iter().copied().max().unwrap_or_default();
    }

    fn slab(&self, bytes: usize) -> io::Result<Slab> {
        self.machine.slab(bytes)
    }
}

/// The file that `MERELS_TRACE` names. `docs/performance.md` has its columns.
pub(super) struct Trace {
    path: PathBuf,
    /// One for each job.
    lines: Vec<String>,
}

impl Trace {
    /// It replaces no file but an earlier trace.
    pub fn if_asked_for() -> Result<Option<Self>> {
        let Some(path) = std::env::var_os("MERELS_TRACE").filter(|path| !path.is_empty()) else {
            return Ok(None);
        };
        let path = PathBuf::from(path);
        if path.is_file() {
            let mut head = Vec::new();
            let read = File::open(&path)
                .and_then(|file| file.take(HEADER.len() as u64).read_to_end(&mut head));
            read.map_err(GenerateError::at("read", &path))?;
            if !HEADER.as_bytes().starts_with(&head) {
                let cause = io::Error::other("it exists, and is no earlier trace");
                return Err(GenerateError::at("write the trace to", &path)(cause));
            }
        }
        Ok(Some(Self { path, lines: Vec::new() }))
    }

    /// Adds the jobs of a plan that began when all before it had ended.
    pub fn add<T: Task>(&mut self, plan: &Plan<T>, efforts: &[Effort]) {
        let first = self.lines.len();
        for (job, effort) in plan.jobs.iter().zip(efforts) {
            let (kind, sector) = match job.kind {
                JobKind::Read(plane) => ("read", plane.sector()),
                JobKind::Solve(task) => ("solve", task.sector()),
                JobKind::Pack(plane) => ("pack", plane.sector()),
                JobKind::Write(sector) => ("write", sector),
                JobKind::Spill(plane) => ("spill", plane.sector()),
                JobKind::Restore(plane) => ("restore", plane.sector()),
            };
            let after = job.waits.after.iter().map(|job| (first + job).to_string());
            self.lines.push(format!(
                "{}\t{kind}\t{sector}\t{:.6}\t{:.6}\t{}\t{}\n",
                self.lines.len(),
                effort.work.as_secs_f64(),
                effort.span.as_secs_f64(),
                first + job.waits.gate,
                after.collect::<Vec<_>>().join(" "),
            ));
        }
    }

    pub fn save(self) -> Result<()> {
        let text = format!("{HEADER}{}", self.lines.concat());
        std::fs::write(&self.path, text).map_err(GenerateError::at("write", &self.path))
    }
}
