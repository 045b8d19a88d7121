//! Running jobs side by side, each as soon as it may.

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::thread;

use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::Waits;

/// The results of all jobs, of which the earliest that may start does. Each gets a thread, and `most`
/// run at once. After a failure those that run are let finish.
pub(super) fn run<R: Send>(
    jobs: &[&Waits],
    most: usize,
    mut begin: impl FnMut(usize),
    work: &(dyn Fn(usize) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    let mut queue = Queue::new(jobs);
    let (sender, ended) = mpsc::channel();
    let report = &|job| sender.send((job, catch_unwind(AssertUnwindSafe(|| work(job)))));
    thread::scope(|threads| {
        let mut results = BTreeMap::new();
        let mut running = 0;
        while results.len() < jobs.len() {
            while running < most
                && let Some(job) = queue.next()
            {
                begin(job);
                let thread = thread::Builder::new().spawn_scoped(threads, move || report(job));
                thread.map_err(GenerateError::system("start a thread"))?;
                running += 1;
            }
            debug_assert!(running > 0, "the earliest job that is left can always start");
            let (job, outcome) = ended.recv().expect("the sender is still here");
            results.insert(job, outcome.unwrap_or_else(|panic| resume_unwind(panic))?);
            queue.end(job);
            running -= 1;
        }
        Ok(results.into_values().collect())
    })
}

struct Queue<'a> {
    jobs: &'a [&'a Waits],
    /// By job, those that need its result.
    dependents: Vec<Vec<usize>>,
    /// By job, how many results it still lacks.
    lacking: Vec<usize>,
    /// The jobs that lack nothing but room, if that.
    ready: BTreeSet<usize>,
    /// Those that hold memory and have not ended.
    holding: BTreeSet<usize>,
}

impl<'a> Queue<'a> {
    fn new(jobs: &'a [&'a Waits]) -> Self {
        let mut dependents = vec![Vec::new(); jobs.len()];
        for (job, waits) in jobs.iter().enumerate() {
            waits.after.iter().for_each(|&earlier| dependents[earlier].push(job));
        }
        let lacking = jobs.iter().map(|job| job.after.len()).collect();
        let ready = (0..jobs.len()).filter(|&job| jobs[job].after.is_empty()).collect();
        let holding = (0..jobs.len()).filter(|&job| jobs[job].holds_memory).collect();
        Self { jobs, dependents, lacking, ready, holding }
    }

    /// Gates never fall from one job to the next, so only the first that is ready need be asked.
    fn next(&mut self) -> Option<usize> {
        let gate = self.jobs[*self.ready.first()?].gate;
        let is_open = self.holding.first().is_none_or(|&oldest| gate <= oldest);
        if is_open { self.ready.pop_first() } else { None }
    }

    fn end(&mut self, job: usize) {
        self.holding.remove(&job);
        for &dependent in &self.dependents[job] {
            self.lacking[dependent] -= 1;
            if self.lacking[dependent] == 0 {
                self.ready.insert(dependent);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::{Barrier, Mutex};

    use super::*;

    #[test]
    fn jobs_wait_for_their_inputs_and_their_gates() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut gate = 0;
        let any_job = |job: usize| {
            gate = rng.usize(gate..=job).min(gate + 2);
            let after = (0..job).filter(|_| rng.u8(..40) == 0).collect();
            Waits { after, gate, holds_memory: rng.bool() }
        };
        let jobs: Vec<Waits> = (0..200).map(any_job).collect();
        let ended = Mutex::new(BTreeSet::new());
        let work = |job: usize| {
            let Waits { after, gate, .. } = &jobs[job];
            let holding = (0..*gate).filter(|&earlier| jobs[earlier].holds_memory);
            let mut awaited = after.iter().copied().chain(holding);
            assert!(awaited.all(|earlier| ended.lock().unwrap().contains(&earlier)), "{job}");
            thread::yield_now();
            assert!(ended.lock().unwrap().insert(job));
            Ok(job)
        };
        let results = run(&jobs.iter().collect::<Vec<_>>(), 5, drop, &work).unwrap();
        assert_eq!(results, (0..200).collect::<Vec<_>>());
    }

    #[test]
    fn free_jobs_overlap_and_a_failure_stops_their_dependents() {
        let free = Waits::default();
        let both = Barrier::new(2);
        let last = Waits { after: vec![0, 1], ..Waits::default() };
        let mut begun = Vec::new();
        let work = |_| if both.wait().is_leader() { Err(GenerateError::Cancelled) } else { Ok(()) };
        let outcome = run(&[&free, &free, &last], 2, |job| begun.push(job), &work);
        assert!(matches!(outcome, Err(GenerateError::Cancelled)));
        assert_eq!(begun, [0, 1]);
    }
}
