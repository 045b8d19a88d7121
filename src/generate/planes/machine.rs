//! The threads and the memory that a solver works with.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytemuck::{Pod, cast_slice, cast_slice_mut, pod_align_to, pod_align_to_mut};

use crate::generate::kernels::Scores;

/// Memory for a part of a plane. It starts on a cache line.
pub(crate) type Slab = Box<dyn DerefMut<Target = [u8]> + Send + Sync>;

/// Takes items from a queue until that is empty, and calls its argument after each.
pub(crate) type Worker<'a> = &'a (dyn Fn(&mut dyn FnMut()) + Sync);

pub(crate) trait Machine: Sync {
    /// Runs a worker on at least one thread and at `most` so many, and waits for them.
    fn on_threads(&self, most: usize, worker: Worker);

    fn slab(&self, bytes: usize) -> io::Result<Slab>;
}

/// The caller's thread and the heap, which any target has.
pub(crate) struct CallersThread;

impl Machine for CallersThread {
    fn on_threads(&self, _: usize, worker: Worker) {
        worker(&mut || ());
    }

    fn slab(&self, bytes: usize) -> io::Result<Slab> {
        Ok(Box::new(Buffer::new(bytes)))
    }
}

/// A panic on one thread ends the run in any case, so the others need not mind it.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Words on the heap that start on a cache line. They lie within plain bytes, since the allocator
/// can hand those out cleared without touching them.
pub(crate) struct Buffer<T>(Vec<u8>, PhantomData<T>);

impl<T> Buffer<T> {
    pub fn new(len: usize) -> Self {
        let bytes = (len * size_of::<T>()).next_multiple_of(size_of::<Scores>());
        Self(vec![0; bytes + align_of::<Scores>() - 1], PhantomData)
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        cast_slice::<Scores, T>(pod_align_to(&self.0).1)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        cast_slice_mut::<Scores, T>(pod_align_to_mut(&mut self.0).1)
    }
}
