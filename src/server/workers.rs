//! The threads that work out answers. Long work has threads of its own, so it holds up only its like.

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::error::{ApiError, Result};
use crate::service::Effort;

/// The page's question about a real game is no longer.
const MOST_QUERY_BYTES: usize = 4 << 10;
/// A body of up to this length never waits for others.
pub(super) const MOST_QUICK_BYTES: usize = 64 << 10;

pub(super) struct Workers {
    queries: Pool,
    thinking: Pool,
    /// One thread, so that one file at a time takes the memory that reading needs.
    large_files: Pool,
    long_reviews: Pool,
    puzzles: Pool,
    /// For the bulk work of puzzles, which would otherwise fill the pool that queries search in.
    pub bulk: ThreadPool,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Self {
            // Enough that a few slow searches do not hold up the rest.
            queries: Pool::start(2 * cores.max(2))?,
            thinking: Pool::start(2 * cores.max(2))?,
            large_files: Pool::start(1)?,
            long_reviews: Pool::start(cores.div_ceil(2))?,
            puzzles: Pool::start(cores.max(2))?,
            bulk: ThreadPoolBuilder::new()
                .num_threads(cores.max(2))
                .build()
                .map_err(io::Error::other)?,
        })
    }

    pub fn for_reading(&self, bytes: usize) -> &Pool {
        match bytes {
            0..=MOST_QUERY_BYTES => &self.queries,
            _ if bytes <= MOST_QUICK_BYTES => &self.thinking,
            _ => &self.large_files,
        }
    }

    pub fn for_answering(&self, effort: Effort) -> &Pool {
        match effort {
            Effort::Query => &self.queries,
            Effort::Thinking => &self.thinking,
            Effort::LongReview => &self.long_reviews,
            Effort::Bulk => &self.puzzles,
        }
    }
}

/// Tells some work to stop, once nobody waits for it.
struct StopOnDrop(Arc<AtomicBool>);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Threads that take their jobs in order.
pub(super) struct Pool(Sender<Box<dyn FnOnce() + Send>>);

impl Pool {
    pub fn start(threads: usize) -> io::Result<Self> {
        let (sender, jobs) = mpsc::channel();
        let pool = Self(sender);
        let jobs = Arc::new(Mutex::new(jobs));
        for jobs in std::iter::repeat_n(jobs, threads) {
            let next = move || jobs.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
            thread::Builder::new().spawn(move || std::iter::from_fn(next).for_each(|job| job()))?;
        }
        Ok(pool)
    }

    /// The work gets a flag that is set when its client leaves. If that has left before, it never starts.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(Arc<AtomicBool>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (client, outcome) = oneshot::channel();
        let stop = Arc::<AtomicBool>::default();
        let _waiting = StopOnDrop(stop.clone());
        let job = move || {
            if !client.is_closed() {
                let outcome = guarded(|| work(stop)).map_err(ApiError::Crashed);
                let _ = client.send(outcome.flatten());
            }
        };
        let _ = self.0.send(Box::new(job));
        outcome.await.map_err(|cause| ApiError::Crashed(cause.to_string()))?
    }
}

/// The outcome of some work, or the message that it panicked with.
pub(super) fn guarded<T>(work: impl FnOnce() -> T) -> std::result::Result<T, String> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let formatted = panic.downcast_ref::<String>().map(String::as_str);
        formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_panic_fails_its_own_request_and_no_other() {
        let pool = Pool::start(1).unwrap();
        let failure = pool.run::<()>(|_| panic!("out of luck")).await.unwrap_err();
        assert_eq!(failure.to_string(), "the server failed: out of luck");
        assert_eq!(pool.run(|_| Ok(7)).await.unwrap(), 7);
    }
}
