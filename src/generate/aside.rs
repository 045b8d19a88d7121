//! A solver for work that a question needs, outside any run of the generator.

use std::sync::atomic::AtomicBool;
use std::{io, thread};

use super::crew::thread_pool;
use super::error::{GenerateError, Result};
use super::kernels::{Kernels, Word};
use super::memory;
use super::solver::Solver;
use crate::store::{Folder, TableError};

/// Works on threads of its own. A caller that waited inside a shared pool would pick up other
/// tasks meanwhile, and one of those might wait for this very result.
pub(super) fn aside<T: Word, R: Send>(
    folder: &Folder,
    memory: u64,
    work: impl FnOnce(&Solver<T>) -> Result<R> + Send,
) -> Result<R, TableError> {
    let never_cancelled = AtomicBool::new(false);
    let solve = || {
        memory::require(memory)?;
        work(&Solver::new(folder.rules(), Kernels::fastest(), &thread_pool(0)?, &never_cancelled))
    };
    let outcome = thread::scope(|threads| {
        let thread = thread::Builder::new()
            .spawn_scoped(threads, solve)
            .map_err(GenerateError::system("start a thread"))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    outcome.map_err(|error| match error {
        GenerateError::Table(error) => error,
        other => TableError::Io { path: folder.path(), cause: io::Error::other(other).into() },
    })
}
