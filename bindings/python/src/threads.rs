//! Running the library on all cores, without the GIL.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How long Ctrl-C may go unnoticed.
pub const PATIENCE: Duration = Duration::from_millis(50);

/// The work gets a flag that Ctrl-C sets. Only Python's main thread hears of that, so it waits apart.
pub fn on_all_cores<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Arc<AtomicBool>) -> T + Send,
) -> PyResult<T> {
    let stop = Arc::<AtomicBool>::default();
    let (sender, mut receiver) = mpsc::channel();
    pool(py)?.in_place_scope(|scope| {
        let flag = stop.clone();
        scope.spawn(move |_| drop(sender.send(work(flag))));
        let mut signals = Ok(());
        loop {
            let receiver = &mut receiver;
            let outcome = py.detach(move || receiver.recv_timeout(PATIENCE));
            signals = signals.and_then(|()| py.check_signals());
            stop.store(signals.is_err(), Ordering::Relaxed);
            if !matches!(outcome, Err(RecvTimeoutError::Timeout)) {
                // If the work has panicked, so will the scope.
                return signals.and(outcome.map_err(|cause| PyOSError::new_err(cause.to_string())));
            }
        }
    })
}

/// Threads do not survive `fork`, so each process starts its own, and leaves its parent's pool alone.
/// The lock is taken only under the GIL, so no other thread holds it when one forks.
fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    let process = std::process::id();
    if let Some((_, pool)) = known.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().build();
    let pool =
        pool.map_err(|cause| PyOSError::new_err(format!("cannot start a thread: {cause}")))?;
    Ok(known.insert((process, Box::leak(Box::new(pool)))).1)
}
