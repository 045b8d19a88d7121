//! From an order of tasks to a graph of jobs that keeps within its memory.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::task::{Task, bytes_of};
use crate::index::Sector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum JobKind<T> {
    /// Reads a plane back from the files.
    Read(T),
    Solve(T),
    Pack(T),
    Write(Sector),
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
    held: u64,
    adds: u64,
}

pub(crate) struct Plan<T> {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    /// In an order in which one thread can do them.
    pub jobs: Vec<Job<T>>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
    pub has_bans: bool,
    order: Vec<T>,
    budget: u64,
}

impl<T: Task> Plan<T> {
    /// Takes the tasks in this order. If the planes that wait for later ones go over the `budget`, the one
    /// that is needed last leaves memory, and is read back.
    pub fn new(wanted: BTreeSet<Sector>, order: Vec<T>, budget: u64, has_bans: bool) -> Self {
        let mut uses: HashMap<T, Vec<usize>> = HashMap::new();
        for (now, task) in order.iter().enumerate() {
            task.inputs().for_each(|input| uses.entry(input).or_default().push(now));
        }
        let mut draft = Draft { jobs: Vec::new(), held: BTreeMap::new(), files: HashMap::new() };
        for (now, &task) in order.iter().enumerate() {
            let next_use = |plane: &T| uses.get(plane)?.iter().copied().find(|&later| later > now);
            let can_wait = |plane: &T| {
                next_use(plane).is_some_and(|later| plane.can_be_read_back(later - now))
            };
            draft.add_task(task, &wanted, has_bans);
            draft.held.retain(|plane, _| next_use(plane).is_some());
            while draft.held_bytes() > budget {
                let latest = draft.held.keys().copied().filter(can_wait).max_by_key(next_use);
                let Some(latest) = latest else { break };
                draft.held.remove(&latest);
            }
        }
        let peak_memory = draft.jobs.iter().map(|job| job.held + job.adds).max().unwrap_or(0);
        Self { wanted, jobs: draft.jobs, peak_memory, order, budget, has_bans }.gated()
    }

    /// The same plan with another budget.
    pub fn within(self, budget: u64) -> Self {
        Self::new(self.wanted, self.order, budget, self.has_bans)
    }

    /// The same plan with more memory. Half of it keeps planes, and the rest lets more jobs overlap.
    pub fn with_more(self, bytes: u64) -> Self {
        if bytes == 0 {
            return self;
        }
        let peak_memory = self.peak_memory + bytes;
        let budget = self.budget.saturating_add(bytes / 2);
        let plan = self.within(budget);
        Self { peak_memory: plan.peak_memory.max(peak_memory), ..plan }.gated()
    }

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

    pub fn cost(&self) -> f64 {
        self.order.iter().map(|task| task.cost()).sum()
    }
}

/// A plan so far.
struct Draft<T> {
    jobs: Vec<Job<T>>,
    /// The planes in memory, with the jobs that made them.
    held: BTreeMap<T, usize>,
    /// By sector, the jobs that pack its planes, and then the one that writes its file.
    files: HashMap<Sector, Vec<usize>>,
}

impl<T: Task> Draft<T> {
    fn add_task(&mut self, task: T, wanted: &BTreeSet<Sector>, has_bans: bool) {
        for input in task.inputs() {
            if !self.held.contains_key(&input) {
                let (sectors, bytes) = input.reading();
                let read = self.add(JobKind::Read(input), self.writes(&sectors), bytes);
                self.held.insert(input, read);
            }
        }
        let (searched, searching_bytes) =
            if has_bans { task.searching() } else { Default::default() };
        let after =
            task.inputs().map(|input| self.held[&input]).chain(self.writes(&searched)).collect();
        let solve = self.add(JobKind::Solve(task), after, task.solving_bytes() + searching_bytes);
        for input in task.inputs() {
            self.jobs[self.held[&input]].consumers.push((input, solve));
        }
        self.held.extend(task.outputs().map(|output| (output, solve)));

        for output in task.outputs().filter(|output| wanted.contains(&output.sector())) {
            let sector = output.sector();
            let mut jobs = self.files.remove(&sector).unwrap_or_default();
            jobs.push(self.add(JobKind::Pack(output), vec![solve], 0));
            if jobs.len() == T::PLANES {
                jobs.push(self.add(JobKind::Write(sector), jobs.clone(), 0));
            }
            self.files.insert(sector, jobs);
        }
    }

    /// The jobs that write these sectors' files, unless those are there already.
    fn writes(&self, sectors: &[Sector]) -> Vec<usize> {
        sectors
            .iter()
            .filter_map(|sector| self.files.get(sector)?.get(T::PLANES))
            .copied()
            .collect()
    }

    fn add(&mut self, kind: JobKind<T>, after: Vec<usize>, adds: u64) -> usize {
        let waits = Waits { after, gate: 0, holds_memory: !matches!(kind, JobKind::Write(_)) };
        self.jobs.push(Job { kind, waits, consumers: Vec::new(), held: self.held_bytes(), adds });
        self.jobs.len() - 1
    }

    fn held_bytes(&self) -> u64 {
        bytes_of(self.held.keys().copied())
    }
}
