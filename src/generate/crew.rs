//! Sharing a job's work among threads, and measuring how far it can be shared.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpu_time::ThreadTime;
use rayon::ThreadPool;

use super::error::{GenerateError, Result};

/// A pool of this many threads, or of one for each core if that is 0.
pub(super) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(std::io::Error::other).map_err(GenerateError::system("start the threads"))
}

/// A panic on one thread ends the run in any case, so the others need not mind it.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// CPU time.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Effort {
    pub work: Duration,
    /// What is left of it on any number of threads: the job's own, and the longest item of all that it shared.
    pub span: Duration,
}

/// The threads that work for a job. The job itself runs outside their pool: a thread of the pool that
/// waited for the others would take up another job meanwhile, and keep its own waiting.
pub(super) struct Crew<'a> {
    pool: &'a ThreadPool,
    /// When the job began, and the effort of what it has shared since.
    clock: Option<(Duration, Mutex<Effort>)>,
}

impl<'a> Crew<'a> {
    pub fn new(pool: &'a ThreadPool) -> Self {
        Self { pool, clock: None }
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// The same threads, for a job that begins now on the caller's.
    pub fn timed(&self) -> Self {
        Self { pool: self.pool, clock: Some((thread_time(), Mutex::default())) }
    }

    /// The effort so far, if it is timed.
    pub fn effort(&self) -> Effort {
        self.clock.as_ref().map_or_else(Effort::default, |(began, shared)| {
            let (own, shared) = (thread_time() - *began, *locked(shared));
            Effort { work: own + shared.work, span: own + shared.span }
        })
    }

    /// What `work` makes of each item. The threads take them one by one, in order, and each has `tools`
    /// of its own.
    pub fn share<I: Send, S, O: Send>(
        &self,
        items: impl IntoIterator<Item = I>,
        tools: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> O + Sync,
    ) -> Vec<O> {
        let mut items: Vec<_> = items.into_iter().map(|item| (Some(item), None)).collect();
        let (count, queue) = (items.len(), Mutex::new(items.iter_mut()));
        self.on_threads(count, &|item_done| {
            let (mut own, next) = (None, || locked(&queue).next());
            while let Some((item, made)) = next() {
                *made = item.take().map(|item| work(own.get_or_insert_with(&tools), item));
                item_done();
            }
        });
        items.into_iter().filter_map(|(_, made)| made).collect()
    }

    /// Runs a shift on as many threads as there are items for.
    fn on_threads(&self, items: usize, shift: &(dyn Fn(&mut dyn FnMut()) + Sync)) {
        if items <= 1 {
            return shift(&mut || ());
        }
        let longest = Mutex::new(Duration::ZERO);
        let timed_shift = || {
            let Some((_, effort)) = &self.clock else { return shift(&mut || ()) };
            let mut last = thread_time();
            shift(&mut || {
                let began = std::mem::replace(&mut last, thread_time());
                locked(effort).work += last - began;
                let mut longest = locked(&longest);
                *longest = longest.max(last - began);
            });
        };
        self.pool.in_place_scope(|scope| {
            (0..items.min(self.threads())).for_each(|_| scope.spawn(|_| timed_shift()));
        });
        if let Some((_, effort)) = &self.clock {
            locked(effort).span += *locked(&longest);
        }
    }
}

fn thread_time() -> Duration {
    ThreadTime::now().as_duration()
}
