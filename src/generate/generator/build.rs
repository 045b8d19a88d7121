//! The way in: bringing a folder's tables up to a scope.

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::files::FolderLock;
use super::needs::{Needs, Plans};
use super::pool::Pool;
use super::trace::{Trace, timed};
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{Plan, Run, Task};
use crate::generate::kernels::Kernels;
use crate::generate::planes::Solver;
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
    is_forced: bool,
}

impl Generator {
    /// A generator for the whole game, on all cores.
    pub fn new(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self {
            folder: Folder::new(folder.as_ref(), rules),
            scope: Scope::whole(rules.variant()),
            with_dtm: false,
            threads: None,
            is_forced: false,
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

    /// Starts even if the machine seems to lack the disk or the memory. Some file systems report too little.
    #[must_use]
    pub fn with_force(self, is_forced: bool) -> Self {
        Self { is_forced, ..self }
    }

    /// What the absent files would take. This is quick, and does not look for damage.
    pub fn estimate(&self) -> Needs {
        let absent = |folder: &Folder| {
            self.sectors_in(folder).filter(|&sector| !folder.has(sector)).collect()
        };
        let plans = Plans::new(
            absent(&self.folder),
            absent(&self.folder.for_dtm()),
            self.folder.rules(),
            self.thread_count(),
        );
        plans.needs(self.folder.rules())
    }

    fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    }

    /// The sectors that belong in the folder of values or of dtm.
    fn sectors_in(&self, folder: &Folder) -> impl Iterator<Item = Sector> + use<> {
        let is_asked_for = self.with_dtm || !folder.kind().is_dtm();
        self.scope.sectors().filter(move |_| is_asked_for)
    }

    /// Checks the files that are there and, if any are missing or damaged, locks the folder and
    /// clears what interrupted runs left behind.
    ///
    /// # Errors
    /// If another run holds the folder, the folder cannot be written, a table is of a newer
    /// format, or there is too little disk or memory.
    pub fn prepare(&self) -> Result<Build> {
        if self.with_dtm && !self.scope.can_have_dtm(self.folder.rules()) {
            return Err(GenerateError::DtmUnderBan);
        }
        let kernels = chosen_kernels()?;
        let pool = Pool::new(self.thread_count())?;
        // Lock before checking, but let a complete folder pass even if it is read-only.
        let lock = match FolderLock::take(&self.folder, self.with_dtm) {
            Err(busy @ GenerateError::Busy(_)) => return Err(busy),
            lock => lock,
        };
        let mut damaged = Vec::new();
        let mut wanted_in = |folder: &Folder| -> Result<BTreeSet<Sector>> {
            let mut wanted = BTreeSet::new();
            let sectors = self.sectors_in(folder).collect();
            for (sector, fault) in pool.0.install(|| store::faults(folder, sectors, |_| ())) {
                match fault {
                    TableError::Missing { .. } => {}
                    TableError::Damaged { .. } => damaged.push(fault),
                    _ => return Err(fault.into()),
                }
                wanted.insert(sector);
            }
            Ok(wanted)
        };
        let values = wanted_in(&self.folder)?;
        let dtm = wanted_in(&self.folder.for_dtm())?;
        let plans = Plans::new(values, dtm, self.folder.rules(), self.thread_count());
        let needs = plans.needs(self.folder.rules());
        let lock = if needs.sectors == 0 { lock.ok() } else { Some(lock?) };
        if !self.is_forced {
            needs.check(self.folder.root())?;
        }
        Ok(Build { folder: self.folder.clone(), plans, needs, damaged, kernels, pool, _lock: lock })
    }
}

/// Those that `MERELS_SIMD` names, or else the fastest.
fn chosen_kernels() -> Result<Kernels> {
    let asked = std::env::var_os("MERELS_SIMD").unwrap_or_default().to_string_lossy().into_owned();
    if asked.is_empty() {
        return Ok(Kernels::fastest());
    }
    let mut available = Vec::new();
    for (name, kernels) in Kernels::compiled() {
        match kernels {
            Some(kernels) if name.eq_ignore_ascii_case(&asked) => return Ok(kernels),
            Some(_) => available.push(name),
            None => {}
        }
    }
    Err(GenerateError::Simd { asked, available: available.join(", ") })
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
    pool: Pool,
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
        let total = self.plans.cost();
        let mut done = 0.0;
        let mut begin = |sector, cost| {
            report(Progress { done: done / total, sector: Some(sector) });
            done += cost;
        };
        let mut trace = Trace::if_asked_for()?;
        self.run_plan(&self.plans.values, &self.folder, cancel, &mut trace, &mut begin)?;
        self.run_plan(&self.plans.dtm, &self.folder.for_dtm(), cancel, &mut trace, &mut begin)?;
        trace.map(Trace::save).transpose()?;
        report(Progress { done: 1.0, sector: None });
        Ok(())
    }

    /// `begin` hears of each task that starts, and of its cost.
    fn run_plan<T: Task>(
        &self,
        plan: &Plan<T>,
        folder: &Folder,
        cancel: &AtomicBool,
        trace: &mut Option<Trace>,
        begin: &mut dyn FnMut(Sector, f64),
    ) -> Result<()> {
        let mut solver = Solver::new(folder.kind(), &self.pool);
        solver.kernels = self.kernels;
        solver.cancel = cancel;
        let run = Run::new(plan, folder);
        let begin = |task: T| begin(task.sector(), task.cost());
        match trace {
            Some(trace) => {
                let timed_job = |job| timed(&solver, |solver| run.do_job(solver, job));
                trace.add(plan, &self.pool.run_jobs(plan, begin, &timed_job)?);
            }
            None => _ = self.pool.run_jobs(plan, begin, &|job| run.do_job(&solver, job))?,
        }
        Ok(())
    }
}
