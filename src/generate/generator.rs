//! The way in: bringing a folder's tables up to a scope.

use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;

use super::error::{GenerateError, Result};
use super::follow::follow;
use super::kernels::Kernels;
use super::lock::FolderLock;
use super::plan::Plan;
use super::solver::{Solver, thread_pool};
use super::table_store::DiskStore;
use super::{Needs, Progress};
use crate::index::Scope;
use crate::rules::Rules;
use crate::store::{self, Folder, TableError};

/// Builds the tables that a folder lacks.
///
/// ```
/// use std::sync::atomic::AtomicBool;
/// use merels::{Generator, Rules, Scope};
///
/// let folder = tempfile::tempdir()?;
/// let generator = Generator::new(&folder, Rules::default()).scope(Scope::up_to(3).unwrap());
/// generator.prepare()?.run(&AtomicBool::new(false), |progress| println!("{progress:?}"))?;
/// assert_eq!(generator.estimate().sectors, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    folder: Folder,
    scope: Scope,
    threads: Option<NonZeroUsize>,
}

impl Generator {
    /// A generator for the whole game, on all cores.
    pub fn new(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self {
            folder: Folder::new(folder.as_ref(), rules),
            scope: Scope::whole(rules.variant()),
            threads: None,
        }
    }

    /// Solves only this part of the game.
    #[must_use]
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    /// Solves on this many threads. The files are the same for any number.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// What the absent files would take. This is quick, and does not look for damage.
    pub fn estimate(&self) -> Needs {
        Needs::of(&Plan::writing(
            self.scope.sectors().filter(|&sector| !self.folder.has(sector)).collect(),
        ))
    }

    /// Checks the files that are there and, if any are missing or damaged, locks the folder and
    /// clears what interrupted runs left behind.
    ///
    /// # Errors
    /// If another run holds the folder, the folder cannot be written, a table is of a newer
    /// format, or there is too little disk or memory.
    pub fn prepare(&self) -> Result<Build> {
        let kernels = chosen_kernels()?;
        let pool = thread_pool(self.threads.map_or(0, NonZeroUsize::get))?;
        // Lock before checking, but let a complete folder pass even if it is read-only.
        let lock = match FolderLock::take(&self.folder) {
            Err(busy @ GenerateError::Busy(_)) => return Err(busy),
            lock => lock,
        };
        let (mut wanted, mut damaged) = (Vec::new(), Vec::new());
        for (sector, fault) in
            pool.install(|| store::faults(&self.folder, self.scope.sectors().collect(), |_| ()))
        {
            match fault {
                TableError::Missing { .. } => {}
                TableError::Damaged { .. } => damaged.push(fault),
                _ => return Err(fault.into()),
            }
            wanted.push(sector);
        }
        let lock = if wanted.is_empty() { lock.ok() } else { Some(lock?) };
        let plan = Plan::writing(wanted.into_iter().collect());
        Needs::of(&plan).check(self.folder.root())?;
        Ok(Build { folder: self.folder.clone(), plan, damaged, kernels, pool, _lock: lock })
    }
}

fn chosen_kernels() -> Result<Kernels> {
    match std::env::var_os("MERELS_SIMD").map(|name| name.to_string_lossy().into_owned()) {
        Some(asked) if !asked.is_empty() => {
            Kernels::named(&asked).map_err(|available| GenerateError::Simd { asked, available })
        }
        _ => Ok(Kernels::fastest()),
    }
}

/// A run that is ready to start. It holds the folder's lock.
pub struct Build {
    folder: Folder,
    plan: Plan,
    damaged: Vec<TableError>,
    kernels: Kernels,
    pool: ThreadPool,
    _lock: Option<FolderLock>,
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Build")
            .field("folder", &self.folder.path())
            .field("needs", &self.needs())
            .finish_non_exhaustive()
    }
}

impl Build {
    /// What the run will take.
    pub fn needs(&self) -> Needs {
        Needs::of(&self.plan)
    }

    /// The damaged files that it will replace.
    pub fn damaged(&self) -> &[TableError] {
        &self.damaged
    }

    /// Solves and writes the tables, and reports before each sector. Setting `cancel` stops it
    /// within a moment.
    ///
    /// # Errors
    /// If it is cancelled, or the disk or the memory runs out.
    pub fn run(self, cancel: &AtomicBool, report: impl FnMut(Progress) + Send) -> Result<()> {
        let solver = Solver::new(self.folder.rules(), self.kernels, cancel);
        std::thread::scope(|threads| {
            let mut tables = DiskStore::new(&self.folder, threads)?;
            self.pool.install(|| follow(&self.plan, &solver, &mut tables, report).map(drop))
        })
    }
}
