//! `merels.generate`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use merels::Generator;
use merels::generate::Progress;
use pyo3::prelude::*;

use crate::errors::{bad_input, of_generation};
use crate::rules::{Keywords, scope, stated_by};
use crate::threads::PATIENCE;

const MOST_THREADS: usize = 1024;

/// Solves the game, writes the tables that are missing or damaged, and returns how many those were.
///
/// `tables` is the folder, by default that of the `merels` command. `men` and `endgames_only` choose
/// a part of the game, `to_end` adds the distances to the end, and `every_ply` the last four placements.
/// `memory` is the most that it may take, in gigabytes. `progress` is called before each
/// sector with the share done, from 0 to 1. Ctrl-C, or an exception from `progress`, stops the run,
/// and the next one goes on from the finished files. `force` starts it even if the machine seems to lack
/// the disk or the memory.
#[pyfunction]
#[pyo3(signature = (
    tables = None, *, men = None, endgames_only = false, to_end = false, every_ply = false,
    threads = None, memory = None, force = false, progress = None, **rules
))]
#[expect(clippy::too_many_arguments, reason = "they are keywords in Python")]
pub fn generate(
    py: Python<'_>,
    tables: Option<PathBuf>,
    men: Option<i64>,
    endgames_only: bool,
    to_end: bool,
    every_ply: bool,
    threads: Option<i64>,
    memory: Option<f64>,
    force: bool,
    progress: Option<&Bound<'_, PyAny>>,
    rules: Option<&Keywords>,
) -> PyResult<usize> {
    let rules = stated_by(rules)?.rules();
    let scope = scope(rules.variant(), men)?;
    let mut generator = Generator::new(tables.unwrap_or_else(merels::default_folder), rules)
        .scope(if endgames_only { scope.endgames_only() } else { scope })
        .with_dtm(to_end)
        .with_every_ply(every_ply)
        .with_force(force);
    if let Some(gigabytes) = memory {
        generator = generator.memory((gigabytes * 1e9) as u64);
    }
    if let Some(threads) = threads {
        generator = generator.threads(thread_count(threads)?);
    }
    let build = py.detach(|| generator.prepare()).map_err(of_generation)?;
    let sectors = build.needs().sectors;
    let cancel = &AtomicBool::new(false);
    let (sender, reports) = mpsc::channel();
    thread::scope(|threads| {
        let run = move || build.run(cancel, |report| _ = sender.send(report));
        let solver = thread::Builder::new().spawn_scoped(threads, run)?;
        let watched = watch(py, reports, progress);
        cancel.store(true, Ordering::Relaxed);
        let outcome =
            py.detach(|| solver.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        watched.and(outcome.map_err(of_generation)).map(|()| sectors)
    })
}

fn thread_count(threads: i64) -> PyResult<NonZeroUsize> {
    let count = usize::try_from(threads).ok().filter(|&count| count <= MOST_THREADS);
    (count.and_then(NonZeroUsize::new))
        .ok_or_else(|| bad_input(format_args!("threads must be from 1 to {MOST_THREADS}")))
}

/// Passes the reports on until the run ends. Only Python's main thread hears of Ctrl-C.
fn watch(
    py: Python<'_>,
    mut reports: Receiver<Progress>,
    progress: Option<&Bound<'_, PyAny>>,
) -> PyResult<()> {
    loop {
        py.check_signals()?;
        let reports = &mut reports;
        match (py.detach(move || reports.recv_timeout(PATIENCE)), progress) {
            (Err(RecvTimeoutError::Disconnected), _) => return Ok(()),
            (Ok(report), Some(progress)) => drop(progress.call1((report.done,))?),
            _ => {}
        }
    }
}
