//! The threads that work out answers. Long work has threads of its own, so it holds up only its like.

use std::any::Any;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::{io, thread};

use tokio::sync::oneshot;

use super::error::{ApiError, Result};

/// Few real games are longer, and one of this length is reviewed in a fraction of a second.
const MOST_QUICK_PLIES: usize = 300;
/// A body of up to this length never waits for others.
pub(super) const MOST_QUICK_BYTES: usize = 64 << 10;

pub(super) struct Workers {
    pub quick: Pool,
    /// One thread, so that one file at a time takes the memory that reading needs.
    large_files: Pool,
    long_games: Pool,
}

impl Workers {
    pub fn start() -> io::Result<Self> {
        let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
        Ok(Self {
            // Enough that a few slow searches do not hold up the rest.
            quick: Pool::start(2 * cores.max(2))?,
            large_files: Pool::start(1)?,
            long_games: Pool::start(cores.div_ceil(2))?,
        })
    }

    pub fn for_reading(&self, bytes: usize) -> &Pool {
        if bytes <= MOST_QUICK_BYTES { &self.quick } else { &self.large_files }
    }

    pub fn for_answering(&self, plies: usize) -> &Pool {
        if plies <= MOST_QUICK_PLIES { &self.quick } else { &self.long_games }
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

    /// The work may ask whether its client is still there. If that has left before, it never starts.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Fn() -> bool) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (client, outcome) = oneshot::channel();
        let job = move || {
            let is_wanted = || !client.is_closed();
            if is_wanted() {
                let outcome = guarded(|| work(&is_wanted)).map_err(ApiError::Crashed);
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
