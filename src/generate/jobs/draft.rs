//! Listing the jobs for an order of tasks, with the planes that leave memory and come back.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::job::{Job, JobKind, Waits};
use super::task::Task;
use crate::index::Sector;

/// The jobs so far, and where they leave each plane.
pub(super) struct Draft<'a, T> {
    wanted: &'a BTreeSet<Sector>,
    has_bans: bool,
    /// The bytes that planes should keep within.
    budget: u64,
    /// By plane, the tasks that still take it, with the next one last.
    uses: HashMap<T, Vec<usize>>,
    jobs: Vec<Job<T>>,
    /// The planes in memory, with the jobs that brought them there.
    held: BTreeMap<T, usize>,
    held_bytes: u64,
    /// The planes in the scratch file, with the jobs that wrote them.
    spilled: HashMap<T, usize>,
    /// By sector, the jobs that pack its planes, and then the one that writes its file.
    files: HashMap<Sector, Vec<usize>>,
}

impl<'a, T: Task> Draft<'a, T> {
    /// In an order in which one thread can do them.
    pub fn jobs(
        order: &[T],
        wanted: &'a BTreeSet<Sector>,
        has_bans: bool,
        budget: u64,
    ) -> Vec<Job<T>> {
        let mut uses: HashMap<T, Vec<usize>> = HashMap::new();
        for (number, task) in order.iter().enumerate().rev() {
            task.inputs().for_each(|input| uses.entry(input).or_default().push(number));
        }
        let mut draft = Self {
            wanted,
            has_bans,
            budget,
            uses,
            jobs: Vec::new(),
            held: BTreeMap::new(),
            held_bytes: 0,
            spilled: HashMap::new(),
            files: HashMap::new(),
        };
        order.iter().for_each(|&task| draft.add_task(task));
        draft.jobs
    }

    fn add_task(&mut self, task: T) {
        let inputs = Vec::from_iter(task.inputs());
        self.fetch(&inputs);
        let (searched, searching_bytes) =
            if self.has_bans { task.searching() } else { Default::default() };
        let bytes = task.solving_bytes() + searching_bytes;
        self.make_room(bytes, &inputs);
        let solve = self.add(JobKind::Solve(task), self.writes(&searched), bytes);
        for &input in &inputs {
            self.hand_over(input, self.held[&input], solve);
            self.uses.entry(input).or_default().pop();
        }
        task.outputs().for_each(|output| self.hold(output, solve));
        for output in task.outputs() {
            if output.is_filed() && self.wanted.contains(&output.sector()) {
                self.add_packing(output, solve);
            }
        }
        for plane in task.outputs().chain(inputs) {
            if self.next_use(plane).is_none() {
                self.release(plane);
            }
        }
    }

    /// Reading a plane from the tables may take much more memory than it keeps, so that comes first.
    fn fetch(&mut self, inputs: &[T]) {
        for &input in inputs {
            if !self.held.contains_key(&input) && !self.spilled.contains_key(&input) {
                let (sectors, bytes) = input.reading();
                self.make_room(bytes, &[]);
                let read = self.add(JobKind::Read(input), self.writes(&sectors), bytes);
                self.hold(input, read);
            }
        }
        for &input in inputs {
            if !self.held.contains_key(&input) {
                self.make_room(input.bytes(), inputs);
                let restore = self.add(JobKind::Restore(input), Vec::new(), input.bytes());
                self.hand_over(input, self.spilled[&input], restore);
                self.hold(input, restore);
            }
        }
    }

    /// The planes that are needed last leave memory, but for those that must be `kept`.
    fn make_room(&mut self, bytes: u64, kept: &[T]) {
        while self.held_bytes + bytes > self.budget {
            let others = self.held.keys().copied().filter(|plane| !kept.contains(plane));
            let Some(latest) = others.max_by_key(|&plane| self.next_use(plane)) else { return };
            if !self.spilled.contains_key(&latest) {
                let spill = self.add(JobKind::Spill(latest), Vec::new(), 0);
                self.hand_over(latest, self.held[&latest], spill);
                self.spilled.insert(latest, spill);
            }
            self.release(latest);
        }
    }

    fn add_packing(&mut self, plane: T, solve: usize) {
        let sector = plane.sector();
        let mut jobs = self.files.remove(&sector).unwrap_or_default();
        jobs.push(self.add(JobKind::Pack(plane), vec![solve], 0));
        if jobs.len() == T::PLANES {
            jobs.push(self.add(JobKind::Write(sector), jobs.clone(), 0));
        }
        self.files.insert(sector, jobs);
    }

    /// The jobs that write these sectors' files, unless those are there already.
    fn writes(&self, sectors: &[Sector]) -> Vec<usize> {
        let write = |sector| self.files.get(sector)?.get(T::PLANES).copied();
        sectors.iter().filter_map(write).collect()
    }

    fn add(&mut self, kind: JobKind<T>, after: Vec<usize>, adds: u64) -> usize {
        let waits = Waits { after, gate: 0, holds_memory: !matches!(kind, JobKind::Write(_)) };
        self.jobs.push(Job { kind, waits, consumers: Vec::new(), held: self.held_bytes, adds });
        self.jobs.len() - 1
    }

    fn hand_over(&mut self, plane: T, maker: usize, consumer: usize) {
        self.jobs[maker].consumers.push((plane, consumer));
        self.jobs[consumer].waits.after.push(maker);
    }

    fn next_use(&self, plane: T) -> Option<usize> {
        self.uses.get(&plane)?.last().copied()
    }

    fn hold(&mut self, plane: T, job: usize) {
        if self.held.insert(plane, job).is_none() {
            self.held_bytes += plane.bytes();
        }
    }

    fn release(&mut self, plane: T) {
        if self.held.remove(&plane).is_some() {
            self.held_bytes -= plane.bytes();
        }
    }
}
