//! What every part of one run shares.

use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use bytemuck::cast_slice_mut;

use super::machine::{Machine, Slab, locked};
use super::plane::Plane;
use super::spare::SpareSlabs;
use crate::generate::error::{GenerateError, Result};
use crate::generate::kernels::{Kernels, Word};
use crate::index::Counts;
use crate::rules::Rules;
use crate::store::Kind;

/// It solves one kind of table, in planes of `T`.
#[derive(Clone)]
pub(crate) struct Solver<'a, T = u64> {
    pub kind: Kind,
    pub rules: Rules,
    pub kernels: Kernels,
    pub machine: &'a dyn Machine,
    pub cancel: &'a AtomicBool,
    spare: Arc<SpareSlabs>,
    workspaces: Arc<Mutex<Vec<Slab>>>,
    word: PhantomData<T>,
}

impl<'a, T: Word> Solver<'a, T> {
    /// One with the fastest kernels, which is never cancelled.
    pub fn new(kind: Kind, machine: &'a dyn Machine) -> Self {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Self {
            kind,
            rules: kind.rules(),
            kernels: Kernels::fastest(),
            machine,
            cancel: &NEVER,
            spare: Arc::default(),
            workspaces: Arc::default(),
            word: PhantomData,
        }
    }

    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.load(Ordering::Relaxed) { Err(GenerateError::Cancelled) } else { Ok(()) }
    }

    /// A plane whose words are whatever its memory held last.
    pub fn plane(&self, men: Counts) -> Result<Plane<T>> {
        self.check_cancelled()?;
        Plane::new(men, &self.spare, self.machine).map_err(GenerateError::no_memory)
    }

    pub fn filled(&self, men: Counts, word: T) -> Result<Plane<T>> {
        let mut plane = self.plane(men)?;
        self.map(plane.blocks_mut(), |(_, words)| words.fill(word));
        Ok(plane)
    }

    pub fn copy_of(&self, other: &Plane<T>) -> Result<Plane<T>> {
        let mut plane = self.plane(other.layout.men)?;
        self.map(plane.blocks_mut(), |(block, words)| words.copy_from_slice(other.block(block)));
        Ok(plane)
    }

    /// Lends `work` at least so many words. They are most often those that it had last, and so in the cache.
    pub fn with_workspace(&self, words: usize, work: impl FnOnce(&mut [T])) -> Result<()> {
        let bytes = words.next_power_of_two() * size_of::<T>();
        let used = locked(&self.workspaces).pop().filter(|slab| slab.len() >= bytes);
        let slab = used.map_or_else(|| self.machine.slab(bytes), Ok);
        let mut slab = slab.map_err(GenerateError::no_memory)?;
        work(cast_slice_mut(&mut slab));
        locked(&self.workspaces).push(slab);
        Ok(())
    }

    /// What `work` makes of each item. The machine's threads take them one by one, in order.
    pub fn map<I: Send, O: Send>(
        &self,
        items: impl Iterator<Item = I>,
        work: impl Fn(I) -> O + Sync,
    ) -> Vec<O> {
        self.map_with(items, || (), |(), item| work(item))
    }

    /// The same, where each thread has buffers of its own.
    pub fn map_with<I: Send, B, O: Send>(
        &self,
        items: impl Iterator<Item = I>,
        new_buffers: impl Fn() -> B + Sync,
        work: impl Fn(&mut B, I) -> O + Sync,
    ) -> Vec<O> {
        let items: Vec<I> = items.collect();
        let count = items.len();
        let mut results: Vec<Option<O>> = items.iter().map(|_| None).collect();
        let queue = Mutex::new(items.into_iter().zip(&mut results));
        let next = || locked(&queue).next();
        self.machine.on_threads(count, &|item_done| {
            let mut buffers = None;
            while let Some((item, result)) = next() {
                *result = Some(work(buffers.get_or_insert_with(&new_buffers), item));
                item_done();
            }
        });
        results.into_iter().flatten().collect()
    }
}
