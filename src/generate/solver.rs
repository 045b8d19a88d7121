//! What every part of one run shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPool;

use super::crew::{Crew, Effort};
use super::error::{GenerateError, Result};
use super::kernels::{Kernels, Word};
use super::plane::{Plane, SlabPool};
use crate::index::Counts;
use crate::rules::Rules;

pub(super) struct Solver<'a, T = u64> {
    pub rules: Rules,
    pub kernels: Kernels,
    pub crew: Crew<'a>,
    slabs: Arc<SlabPool<T>>,
    cancel: &'a AtomicBool,
}

impl<'a, T: Word> Solver<'a, T> {
    pub fn new(
        rules: Rules,
        kernels: Kernels,
        pool: &'a ThreadPool,
        cancel: &'a AtomicBool,
    ) -> Self {
        Self { rules, kernels, crew: Crew::new(pool), slabs: SlabPool::new().into(), cancel }
    }

    /// Does some work, and tells how much it was.
    pub fn timed<R>(&self, work: impl FnOnce(&Self) -> R) -> (R, Effort) {
        let solver = Self { crew: self.crew.timed(), slabs: self.slabs.clone(), ..*self };
        (work(&solver), solver.crew.effort())
    }

    /// A plane whose words are whatever its memory held last.
    pub fn plane(&self, men: Counts) -> Result<Plane<T>> {
        self.check_cancelled()?;
        Plane::new(men, &self.slabs).map_err(GenerateError::system("get more memory"))
    }

    pub fn filled(&self, men: Counts, word: T) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.crew.share(plane.blocks_mut(), || (), |(), (_, words)| words.fill(word));
        Ok(plane)
    }

    pub fn copy_of(&self, other: &Plane<T>) -> Result<Plane<T>> {
        let mut plane = self.plane(other.layout.men)?;
        self.crew.share(
            plane.blocks_mut(),
            || (),
            |(), (block, words)| words.copy_from_slice(other.block(block)),
        );
        Ok(plane)
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) { Err(GenerateError::Cancelled) } else { Ok(()) }
    }
}
