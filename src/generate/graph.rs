//! Running jobs side by side, each as soon as it may.

use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc;
use std::thread;

use super::error::{GenerateError, Result};

/// What a job waits for. All of that comes before it in the list of jobs.
#[derive(Clone, Debug, Default)]
pub(super) struct Waits {
    /// The jobs whose results it needs.
    pub after: Vec<usize>,
    /// It has room in memory only when all jobs before this one that hold any have ended.
    pub gate: usize,
    pub holds_memory: bool,
}

/// The results of all jobs, of which the earliest that may start does. Each gets a thread, and `most`
/// run at once. After a failure those that run are let finish.
pub(super) fn run<R: Send>(
    jobs: &[&Waits],
    most: usize,
    mut begin: impl FnMut(usize),
    work: &(dyn Fn(usize) -> Result<R> + Sync),
) -> Result<Vec<R>> {
    let (mut queue, mut results) = (Queue::new(jobs), Vec::new());
    let (sender, ended) = mpsc::channel();
    thread::scope(|threads| -> Result<()> {
        let mut running = 0;
        while results.len() < jobs.len() {
            while let Some(job) = (running < most).then(|| queue.next()).flatten() {
                begin(job);
                let sender = &sender;
                let work = move || {
                    sender.send((job, catch_unwind(AssertUnwindSafe(|| work(job))))).is_ok()
                };
                thread::Builder::new()
                    .spawn_scoped(threads, work)
                    .map_err(GenerateError::system("start a thread"))?;
                running += 1;
            }
            let (job, outcome) = ended.recv().expect("the sender is still here");
            results.push((job, outcome.unwrap_or_else(|panic| resume_unwind(panic))?));
            queue.end(job);
            running -= 1;
        }
        Ok(())
    })?;
    results.sort_by_key(|&(job, _)| job);
    Ok(results.into_iter().map(|(_, result)| result).collect())
}

struct Queue<'a> {
    jobs: &'a [&'a Waits],
    /// By job, those that come after it.
    followers: Vec<Vec<usize>>,
    /// By job, how many results it still lacks.
    lacking: Vec<usize>,
    /// The jobs that lack nothing but room, if that.
    ready: BTreeSet<usize>,
    /// Those that hold memory and have not ended.
    holding: BTreeSet<usize>,
}

impl<'a> Queue<'a> {
    fn new(jobs: &'a [&'a Waits]) -> Self {
        let mut followers = vec![Vec::new(); jobs.len()];
        for (job, waits) in jobs.iter().enumerate() {
            waits.after.iter().for_each(|&earlier| followers[earlier].push(job));
        }
        let those =
            |test: fn(&Waits) -> bool| (0..jobs.len()).filter(|&job| test(jobs[job])).collect();
        let (ready, holding) = (those(|job| job.after.is_empty()), those(|job| job.holds_memory));
        Self {
            jobs,
            followers,
            lacking: jobs.iter().map(|job| job.after.len()).collect(),
            ready,
            holding,
        }
    }

    /// Gates never fall from one job to the next, so only the first that is ready need be asked.
    fn next(&mut self) -> Option<usize> {
        let gate = self.jobs[*self.ready.first()?].gate;
        self.holding.first().is_none_or(|&oldest| gate <= oldest).then(|| self.ready.pop_first())?
    }

    fn end(&mut self, job: usize) {
        self.holding.remove(&job);
        for &follower in &self.followers[job] {
            self.lacking[follower] -= 1;
            if self.lacking[follower] == 0 {
                self.ready.insert(follower);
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
    fn free_jobs_overlap_and_a_failure_stops_their_followers() {
        let (free, both) = (Waits::default(), Barrier::new(2));
        let (last, mut begun) = (Waits { after: vec![0, 1], ..Waits::default() }, Vec::new());
        let work = |_| if both.wait().is_leader() { Err(GenerateError::Cancelled) } else { Ok(()) };
        let outcome = run(&[&free, &free, &last], 2, |job| begun.push(job), &work);
        assert!(matches!(outcome, Err(GenerateError::Cancelled)));
        assert_eq!(begun, [0, 1]);
    }
}
