//! From an order of steps to a graph of jobs that keeps within its memory.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;

use super::graph::Waits;
use crate::index::Sector;

/// What names a plane, and the step that solves it.
pub(super) trait Task: Copy + Ord + Hash {
    /// How many planes a sector's file is made of.
    const PLANES: usize;

    fn sector(self) -> Sector;
    fn bytes(self) -> u64;
    fn inputs(self) -> impl Iterator<Item = Self>;
    fn outputs(self) -> impl Iterator<Item = Self>;

    /// The most bytes that the step takes besides its inputs.
    fn solving_bytes(self) -> u64;

    /// The files from which the plane is read back, and the most bytes which that takes.
    fn reading(self) -> (Vec<Sector>, u64);

    /// Whether the plane can be read back this many steps from now.
    fn can_be_read_back(self, steps_ahead: usize) -> bool;

    /// The expected time, in units of one board of a bridged plane.
    fn work(self) -> f64;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chore<T> {
    ReadBack(T),
    Solve(T),
    Pack(T),
    Write(Sector),
}

pub(super) struct Job<T> {
    pub chore: Chore<T>,
    pub waits: Waits,
    /// The later steps that take each of its planes. Those that the plan keeps go to the job after the last.
    pub takers: Vec<(T, usize)>,
    /// The bytes in planes before it, if jobs run one at a time, and the most that it adds.
    held: u64,
    adds: u64,
}

pub(super) struct Plan<T> {
    /// The sectors whose files are to be written.
    pub wanted: BTreeSet<Sector>,
    /// In an order in which one thread could do them.
    pub jobs: Vec<Job<T>>,
    /// The most bytes in planes at any time.
    pub peak_memory: u64,
    order: Vec<T>,
    budget: u64,
}

impl<T: Task> Plan<T> {
    /// Takes the steps in this order. If the planes that wait for later ones go over the `budget`, the one
    /// that is needed last leaves memory, and is read back.
    pub fn new(wanted: BTreeSet<Sector>, order: Vec<T>, budget: u64) -> Self {
        let mut uses: HashMap<T, Vec<usize>> = HashMap::new();
        for (turn, step) in order.iter().enumerate() {
            step.inputs().for_each(|input| uses.entry(input).or_default().push(turn));
        }
        let mut draft = Draft::default();
        for (turn, &step) in order.iter().enumerate() {
            let next_use = |plane: T| uses.get(&plane)?.iter().copied().find(|&later| later > turn);
            draft.add_step(step, &wanted);
            draft.held.retain(|&plane, _| next_use(plane).is_some());
            while bytes_of::<T>(draft.held.keys()) > budget {
                let can_wait = |&plane: &T| {
                    next_use(plane).is_some_and(|later| plane.can_be_read_back(later - turn))
                };
                let Some(latest) = draft
                    .held
                    .keys()
                    .copied()
                    .filter(can_wait)
                    .max_by_key(|&plane| next_use(plane))
                else {
                    break;
                };
                draft.held.remove(&latest);
            }
        }
        let peak_memory =
            draft.jobs.iter().map(|job| job.held + job.adds).max().unwrap_or_default();
        Self { wanted, jobs: draft.jobs, peak_memory, order, budget }.gated()
    }

    /// The same plan with more memory. Half of it keeps planes, and the rest lets more jobs overlap.
    pub fn with_more(self, bytes: u64) -> Self {
        if bytes == 0 {
            return self;
        }
        let plan = Self::new(self.wanted, self.order, self.budget.saturating_add(bytes / 2));
        Self { peak_memory: plan.peak_memory.max(self.peak_memory + bytes), ..plan }.gated()
    }

    /// Lets each job overlap as many before it as would fit if none of them gave anything back.
    fn gated(mut self) -> Self {
        let (mut gate, mut added) = (0, 0);
        for job in 0..self.jobs.len() {
            added += self.jobs[job].adds;
            while self.jobs[gate].held + added > self.peak_memory {
                added -= self.jobs[gate].adds;
                gate += 1;
            }
            self.jobs[job].waits.gate = gate;
        }
        self
    }

    /// Makes the plan end with these planes in memory.
    pub fn keep(&mut self, is_kept: impl Fn(T) -> bool) {
        let end = self.jobs.len();
        for job in &mut self.jobs {
            let Chore::Solve(step) = job.chore else { continue };
            job.takers
                .extend(step.outputs().filter(|&plane| is_kept(plane)).map(|plane| (plane, end)));
        }
    }

    pub fn work(&self) -> f64 {
        self.order.iter().map(|step| step.work()).sum()
    }
}

/// A plan so far.
struct Draft<T> {
    jobs: Vec<Job<T>>,
    /// The planes in memory, with the jobs that made them.
    held: BTreeMap<T, usize>,
    /// By sector, the jobs that pack its planes, and the one that writes its file.
    packs: HashMap<Sector, Vec<usize>>,
    writes: HashMap<Sector, usize>,
}

impl<T> Default for Draft<T> {
    fn default() -> Self {
        Self {
            jobs: Vec::new(),
            held: BTreeMap::new(),
            packs: HashMap::new(),
            writes: HashMap::new(),
        }
    }
}

impl<T: Task> Draft<T> {
    fn add_step(&mut self, step: T, wanted: &BTreeSet<Sector>) {
        for input in step.inputs() {
            if !self.held.contains_key(&input) {
                let (files, bytes) = input.reading();
                let written = files.iter().filter_map(|sector| self.writes.get(sector)).copied();
                let job = self.add(Chore::ReadBack(input), written.collect(), bytes);
                self.held.insert(input, job);
            }
        }
        let makers = step.inputs().map(|input| self.held[&input]).collect();
        let solve = self.add(Chore::Solve(step), makers, step.solving_bytes());
        step.inputs().for_each(|input| self.jobs[self.held[&input]].takers.push((input, solve)));
        self.held.extend(step.outputs().map(|output| (output, solve)));

        for output in step.outputs().filter(|output| wanted.contains(&output.sector())) {
            let (sector, pack) = (output.sector(), self.add(Chore::Pack(output), vec![solve], 0));
            let packs = self.packs.entry(sector).or_default();
            packs.push(pack);
            if packs.len() == T::PLANES {
                let after = std::mem::take(packs);
                let write = self.add(Chore::Write(sector), after, 0);
                self.writes.insert(sector, write);
            }
        }
    }

    fn add(&mut self, chore: Chore<T>, after: Vec<usize>, adds: u64) -> usize {
        let waits = Waits { after, gate: 0, holds_memory: !matches!(chore, Chore::Write(_)) };
        let held = bytes_of::<T>(self.held.keys());
        self.jobs.push(Job { chore, waits, takers: Vec::new(), held, adds });
        self.jobs.len() - 1
    }
}

pub(super) fn bytes_of<T: Task>(planes: impl IntoIterator<Item = impl Borrow<T>>) -> u64 {
    planes.into_iter().map(|plane| plane.borrow().bytes()).sum()
}
