//! From an order of tasks to a graph of jobs that keeps within its memory.

use std::collections::{BTreeSet, HashSet};

use super::draft::Draft;
use super::job::{Job, JobKind};
use super::task::{Task, bytes_of};
use crate::index::Sector;

/// What is to be solved.
pub(crate) struct Agenda<T> {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    /// The inputs of a task come before it, or can be read from the tables.
    pub order: Vec<T>,
    pub has_bans: bool,
}

impl<T: Task> Agenda<T> {
    pub fn cost(&self) -> f64 {
        self.order.iter().map(|task| task.cost()).sum()
    }

    /// The bytes in planes that the largest job takes by itself.
    pub fn least_memory(&self) -> u64 {
        let solved: HashSet<T> = self.order.iter().flat_map(|task| task.outputs()).collect();
        let most_for = |task: &T| {
            let searching = if self.has_bans { task.searching().1 } else { 0 };
            let solving = bytes_of(task.inputs()) + task.solving_bytes() + searching;
            let read = task.inputs().filter(|input| !solved.contains(input));
            read.map(|input| input.reading().1).fold(solving, u64::max)
        };
        self.order.iter().map(most_for).max().unwrap_or(0)
    }

    /// The plan that keeps all planes in memory, and has none to spare.
    pub fn in_memory(&self) -> Plan<T> {
        self.within(u64::MAX, 0)
    }

    /// The plan for so many bytes in planes, or for the [least](Self::least_memory) if that is more. Up to
    /// `spare` of them keep no planes, but let jobs overlap.
    pub fn within(&self, bytes: u64, spare: u64) -> Plan<T> {
        let least = self.least_memory();
        let spare = spare.min(bytes.saturating_sub(least));
        let jobs = Draft::jobs(&self.order, &self.wanted, self.has_bans, least.max(bytes - spare));
        let peak_memory = jobs.iter().map(|job| job.held + job.adds + spare).max().unwrap_or(0);
        Plan { wanted: self.wanted.clone(), jobs, peak_memory }.gated()
    }
}

pub(crate) struct Plan<T> {
    pub wanted: BTreeSet<Sector>,
    /// In an order in which one thread can do them.
    pub jobs: Vec<Job<T>>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
}

impl<T: Task> Plan<T> {
    /// Lets each job overlap as many before it as would fit if none of them gave anything back.
    fn gated(mut self) -> Self {
        let mut gate = 0;
        let mut added = 0;
        for job in 0..self.jobs.len() {
            added += self.jobs[job].adds;
            while self.jobs[gate].held + added > self.peak_memory {
                added -= self.jobs[gate].adds;
                gate += 1;
            }
            debug_assert!(gate <= job, "each job fits the memory by itself");
            self.jobs[job].waits.gate = gate;
        }
        self
    }

    /// The most bytes in the scratch file. A plane counts until the gates say that it has been restored
    /// for the last time.
    pub fn peak_scratch(&self) -> u64 {
        let mut freed_by = vec![0; self.jobs.len()];
        let [mut bytes, mut peak] = [0; 2];
        let mut ended = 0;
        for job in &self.jobs {
            let JobKind::Spill(plane) = job.kind else { continue };
            bytes -= freed_by[ended..job.waits.gate].iter().sum::<u64>();
            ended = job.waits.gate;
            bytes += plane.bytes();
            peak = peak.max(bytes);
            if let Some(&(_, last_restore)) = job.consumers.last() {
                freed_by[last_restore] = plane.bytes();
            }
        }
        peak
    }
}
