//! The way in: bringing a folder's tables up to a scope.

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use rayon::ThreadPool;

use super::Needs;
use super::crew::thread_pool;
use super::error::{GenerateError, Result};
use super::follow::{Method, Run};
use super::kernels::Kernels;
use super::lock::FolderLock;
use super::needs::Plans;
use super::schedule::Plan;
use super::solver::Solver;
use super::trace::Trace;
use crate::index::{Scope, Sector};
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
    with_dtm: bool,
    threads: Option<NonZeroUsize>,
}

impl Generator {
    /// A generator for the whole game, on all cores.
    pub fn new(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self {
            folder: Folder::new(folder.as_ref(), rules),
            scope: Scope::whole(rules.variant()),
            with_dtm: false,
            threads: None,
        }
    }

    /// Solves only this part of the game. One of another variant is [carried over](Scope::with_variant).
    #[must_use]
    pub fn scope(self, scope: Scope) -> Self {
        Self { scope: scope.with_variant(self.folder.rules().variant()), ..self }
    }

    /// Also solves the [distances to the end](crate::rules::Dtm), which take several times as long and as
    /// much disk. All draw limits share them.
    #[must_use]
    pub fn with_dtm(self, with_dtm: bool) -> Self {
        Self { with_dtm, ..self }
    }

    /// Solves on this many threads. Beyond two, each may take more memory if that is free. The files are
    /// the same for any number.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// What the absent files would take. This is quick, and does not look for damage.
    pub fn estimate(&self) -> Needs {
        let absent = |folder: Folder| {
            self.sectors_in(&folder).filter(|&sector| !folder.has(sector)).collect()
        };
        let (values, distances) = (absent(self.folder.clone()), absent(self.folder.distances()));
        Plans::new(values, distances, self.thread_count()).needs(self.folder.rules())
    }

    fn thread_count(&self) -> usize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, NonZeroUsize::get)
    }

    /// The sectors that belong in the folder of values or of distances.
    fn sectors_in(&self, folder: &Folder) -> impl Iterator<Item = Sector> + use<> {
        let is_asked_for = self.with_dtm || !folder.kind().is_to_end();
        self.scope.sectors().filter(move |_| is_asked_for)
    }

    /// Checks the files that are there and, if any are missing or damaged, locks the folder and
    /// clears what interrupted runs left behind.
    ///
    /// # Errors
    /// If another run holds the folder, the folder cannot be written, a table is of a newer
    /// format, or there is too little disk or memory.
    pub fn prepare(&self) -> Result<Build> {
        let kernels = chosen_kernels()?;
        let pool = thread_pool(self.thread_count())?;
        // Lock before checking, but let a complete folder pass even if it is read-only.
        let lock = match FolderLock::take(&self.folder, self.with_dtm) {
            Err(busy @ GenerateError::Busy(_)) => return Err(busy),
            lock => lock,
        };
        let mut damaged = Vec::new();
        let mut wanted_in = |folder: &Folder| -> Result<BTreeSet<Sector>> {
            let mut wanted = BTreeSet::new();
            let sectors = self.sectors_in(folder).collect();
            for (sector, fault) in pool.install(|| store::faults(folder, sectors, |_| ())) {
                match fault {
                    TableError::Missing { .. } => {}
                    TableError::Damaged { .. } => damaged.push(fault),
                    _ => return Err(fault.into()),
                }
                wanted.insert(sector);
            }
            Ok(wanted)
        };
        let (values, distances) = (wanted_in(&self.folder)?, wanted_in(&self.folder.distances())?);
        let plans = Plans::new(values, distances, self.thread_count());
        let needs = plans.needs(self.folder.rules());
        let lock = if needs.sectors == 0 { lock.ok() } else { Some(lock?) };
        needs.check(self.folder.root())?;
        Ok(Build { folder: self.folder.clone(), plans, needs, damaged, kernels, pool, _lock: lock })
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

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1.
    pub done: f64,
    /// The sector being solved; `None` at the end.
    pub sector: Option<Sector>,
}

/// A run that is ready to start. It holds the folder's lock.
pub struct Build {
    folder: Folder,
    plans: Plans,
    needs: Needs,
    damaged: Vec<TableError>,
    kernels: Kernels,
    pool: ThreadPool,
    _lock: Option<FolderLock>,
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Build")
            .field("folder", &self.folder.path())
            .field("needs", &self.needs)
            .finish_non_exhaustive()
    }
}

impl Build {
    /// What the run will take.
    pub fn needs(&self) -> Needs {
        self.needs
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
    pub fn run(self, cancel: &AtomicBool, mut report: impl FnMut(Progress) + Send) -> Result<()> {
        let Plans { values, distances } = &self.plans;
        let (mut done, total) = (0.0, values.work() + distances.work());
        let mut begin = |sector, work| {
            report(Progress { done: done / total, sector: Some(sector) });
            done += work;
        };
        let mut trace = Trace::if_asked_for();
        self.follow(values, &self.folder, cancel, &mut trace, &mut begin)?;
        self.follow(distances, &self.folder.distances(), cancel, &mut trace, &mut begin)?;
        trace.map(Trace::save).transpose()?;
        report(Progress { done: 1.0, sector: None });
        Ok(())
    }

    fn follow<T: Method>(
        &self,
        plan: &Plan<T>,
        folder: &Folder,
        cancel: &AtomicBool,
        trace: &mut Option<Trace>,
        begin: &mut dyn FnMut(Sector, f64),
    ) -> Result<()> {
        let solver = Solver::new(self.folder.rules(), self.kernels, &self.pool, cancel);
        let begin = |step: T| begin(step.sector(), step.work());
        let efforts = Run::new(plan, folder).finish_reporting(&solver, trace.is_some(), begin)?;
        trace.iter_mut().for_each(|trace| trace.add(plan, &efforts));
        Ok(())
    }
}
