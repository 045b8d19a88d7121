//! What every part of one run shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::error::{GenerateError, Result};
use super::kernels::{Kernels, Word};
use super::plane::{Plane, SlabPool};
use crate::index::Counts;
use crate::rules::Rules;

pub(super) struct Solver<'a, T = u64> {
    pub rules: Rules,
    pub kernels: Kernels,
    slabs: Arc<SlabPool<T>>,
    cancel: &'a AtomicBool,
}

impl<'a, T: Word> Solver<'a, T> {
    pub fn new(rules: Rules, kernels: Kernels, cancel: &'a AtomicBool) -> Self {
        Self { rules, kernels, slabs: SlabPool::new().into(), cancel }
    }

    /// A plane whose words are whatever its memory held last.
    pub fn plane(&self, men: Counts) -> Result<Plane<T>> {
        self.check_cancelled()?;
        Plane::new(men, &self.slabs).map_err(GenerateError::system("get more memory"))
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) { Err(GenerateError::Cancelled) } else { Ok(()) }
    }
}

/// A pool of this many threads, or of one for each core if that is 0.
pub(super) fn thread_pool(threads: usize) -> Result<rayon::ThreadPool> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(std::io::Error::other).map_err(GenerateError::system("start the threads"))
}
