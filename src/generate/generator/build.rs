//! The way in: bringing a folder's tables up to a scope.

use std::collections::BTreeSet;
use std::fmt;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::files::{FolderLock, scratch_in};
use super::memory;
use super::needs::Needs;
use super::plans::{Plans, Room, Wanted};
use super::pool::Pool;
use super::trace::{Trace, timed};
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::{JobKind, Plan, Run, Task};
use crate::generate::kernels::Kernels;
use crate::generate::planes::Solver;
use crate::index::{Scope, Sector};
use crate::rules::Rules;
use crate::store::{self, Folder, TableError};

const BOARDS_OF_A_LARGE_FILE: u64 = 2_000_000_000;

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
    with_every_ply: bool,
    threads: Option<NonZeroUsize>,
    memory: Option<u64>,
    is_forced: bool,
}

impl Generator {
    /// A generator for the whole game, on all cores.
    pub fn new(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self {
            folder: Folder::new(folder.as_ref(), rules),
            scope: Scope::whole(rules.variant()),
            with_dtm: false,
            with_every_ply: false,
            threads: None,
            memory: None,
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

    /// Also stores the last four placements, so that no value takes a search.
    #[must_use]
    pub fn with_every_ply(self, with_every_ply: bool) -> Self {
        Self { with_every_ply, ..self }
    }

    /// Keeps within so many bytes of memory, rather than fitting itself to what is free. Planes that have no
    /// room wait in a scratch file in the table folder.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Solves on this many threads. Each takes some memory, so fewer work where that is short. The files
    /// are the same for any number.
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
            (folder.kind(), self.sectors_in(folder).filter(|&sector| !folder.has(sector)).collect())
        };
        let wanted = self.folders().iter().map(absent).collect();
        let room = self.room(memory::available().unwrap_or(None));
        Plans::new(&wanted, self.folder.rules(), room).needs
    }

    fn room(&self, available: Option<u64>) -> Room {
        let disk = fs4::available_space(self.folder.root()).ok();
        Room { threads: self.thread_count(), allowed: self.memory, available, disk }
    }

    fn thread_count(&self) -> usize {
        let threads = self.threads.or_else(|| std::thread::available_parallelism().ok());
        threads.map_or(1, NonZeroUsize::get)
    }

    /// The folders that it fills: that of the values, and the optional ones that are asked for.
    pub(crate) fn folders(&self) -> Vec<Folder> {
        let every_ply = self.with_every_ply.then(|| self.folder.for_every_ply());
        // A run that solves a whole game spares its queries the solving of the small endgames' distances.
        let is_whole = self.scope == Scope::whole(self.scope.variant());
        let is_unfinished =
            self.scope.sectors().last().is_some_and(|start| !self.folder.has(start));
        let dtm = (self.with_dtm || is_whole && is_unfinished).then(|| self.folder.for_dtm());
        let folders = [Some(self.folder.clone()), every_ply, dtm].into_iter().flatten();
        folders.filter(|folder| self.sectors_in(folder).next().is_some()).collect()
    }

    pub(crate) fn sectors_in(&self, folder: &Folder) -> impl Iterator<Item = Sector> + use<> {
        let scope = self.scope;
        let has_all = self.with_dtm || !folder.kind().is_dtm();
        let is_wanted = move |sector: Sector| has_all || sector.is_small();
        folder.sectors().filter(move |&sector| scope.contains(sector) && is_wanted(sector))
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
        let mut pool = Pool::new(self.thread_count())?;
        // Lock before checking, but let a complete folder pass even if it is read-only.
        let lock = match FolderLock::take(&self.folder, &self.folders()) {
            Err(busy @ GenerateError::Busy(_)) => return Err(busy),
            lock => lock,
        };
        let (wanted, damaged) = pool.0.install(|| self.inspect())?;
        let has_work = wanted.iter().any(|(_, sectors)| !sectors.is_empty());
        let lock = if has_work { Some(lock?) } else { lock.ok() };
        let available = match memory::available() {
            Err(error) if has_work && !self.is_forced => return Err(error),
            available => available.unwrap_or(None),
        };
        let room = self.room(available);
        let plans = Plans::new(&wanted, self.folder.rules(), room);
        if let Some(allowed) = self.memory.filter(|&allowed| allowed < plans.needs.memory) {
            return Err(GenerateError::MemoryLimit { needed: plans.needs.memory, allowed });
        }
        if !self.is_forced {
            plans.needs.check(self.folder.root(), room.disk, available)?;
        }
        if plans.threads < room.threads {
            pool = Pool::new(plans.threads)?;
        }
        let folder =
            if self.with_every_ply { self.folder.for_every_ply() } else { self.folder.clone() };
        Ok(Build { folder, plans, damaged, kernels, pool, _lock: lock })
    }

    /// The files that must be written, and what is wrong with those of them that are there. Checksums alone
    /// tell whether there are any. Nothing is built on a file whose content has not been checked too.
    fn inspect(&self) -> Result<(Wanted, Vec<TableError>)> {
        let folders = self.folders();
        let mut wanted = Wanted::new();
        let mut damaged = Vec::new();
        if folders.iter().all(|folder| store::look_sound(folder, self.sectors_in(folder).collect()))
        {
            return Ok((wanted, damaged));
        }
        for folder in &folders {
            let mut sectors = BTreeSet::new();
            for (sector, fault) in store::faults(folder, self.sectors_in(folder).collect(), |_| ())
            {
                match fault {
                    TableError::Missing { .. } => {}
                    TableError::Damaged { .. } => damaged.push(fault),
                    _ => return Err(fault.into()),
                }
                sectors.insert(sector);
            }
            sectors.extend(self.sectors_in(folder).filter(|&sector| folder.is_suspect(sector)));
            wanted.push((folder.kind(), sectors));
        }
        Ok((wanted, damaged))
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
    /// Where the values go. It is that of every ply, if those are asked for.
    folder: Folder,
    plans: Plans,
    damaged: Vec<TableError>,
    kernels: Kernels,
    pool: Pool,
    _lock: Option<FolderLock>,
}

impl fmt::Debug for Build {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Build")
            .field("folder", &self.folder.path())
            .field("needs", &self.plans.needs)
            .finish_non_exhaustive()
    }
}

impl Build {
    /// What the run will take.
    pub fn needs(&self) -> Needs {
        self.plans.needs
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
        let total = self.plans.cost;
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
        let scratch = (plan.peak_scratch() > 0).then(|| scratch_in(folder.root())).transpose()?;
        let run = Run::new(plan, folder, scratch.as_ref());
        let begin = |task: T| begin(task.sector(), task.cost());
        let do_job = |solver: &Solver<T::Word>, job: usize| {
            run.do_job(solver, job)?;
            // Beside the planes of scores, there is no room for large files that have been written.
            if let JobKind::Write(sector) = plan.jobs[job].kind
                && folder.kind().is_dtm()
                && sector.boards() > BOARDS_OF_A_LARGE_FILE
            {
                memory::trim_heap();
            }
            Ok(())
        };
        match trace {
            Some(trace) => {
                let timed_job = |job| timed(&solver, |solver| do_job(solver, job));
                trace.add(plan, &self.pool.run_jobs(plan, begin, &timed_job)?);
            }
            None => _ = self.pool.run_jobs(plan, begin, &|job| do_job(&solver, job))?,
        }
        Ok(())
    }
}
