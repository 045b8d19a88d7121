//! The steps of a plan.

use crate::index::Sector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind<T> {
    /// Reads a plane from the tables of an earlier run.
    Read(T),
    Solve(T),
    Pack(T),
    Write(Sector),
    /// Writes a plane to the scratch file.
    Spill(T),
    Restore(T),
}

/// What a job waits for. All of that comes before it in the list of jobs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Waits {
    /// The jobs whose results it needs.
    pub after: Vec<usize>,
    /// It has room in memory only when all jobs before this one that hold any have ended.
    pub gate: usize,
    pub holds_memory: bool,
}

pub(crate) struct Job<T> {
    pub kind: JobKind<T>,
    pub waits: Waits,
    /// The later jobs that take each of its planes.
    pub consumers: Vec<(T, usize)>,
    /// The bytes in planes before it, if jobs run one at a time, and the most that it adds.
    pub(super) held: u64,
    pub(super) adds: u64,
}
