//! Building tables in the background, one rule set at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::error::{ApiError, Result};
use super::workers::guarded;
use crate::generate::{GenerateError, Generator};
use crate::rules::Rules;

type Outcome = std::result::Result<(), GenerateError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Step {
    Tables,
    Distances,
    Repair,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub step: Step,
    pub rules: Rules,
    /// The share that earlier builds have left finished, from 0 to 1.
    pub head_start: f64,
    pub expected: Duration,
}

#[derive(Clone, Debug, Default)]
pub(super) enum Activity {
    #[default]
    Idle,
    Building {
        job: Job,
        /// The share of this build, from 0 to 1.
        done: f64,
        left: Duration,
    },
    Finished,
    Failed {
        rules: Rules,
        reason: String,
    },
}

#[derive(Default)]
pub(super) struct Builder {
    activity: Mutex<Activity>,
    cancel: AtomicBool,
}

impl Builder {
    pub fn activity(&self) -> Activity {
        self.lock().clone()
    }

    pub fn start(self: &Arc<Self>, generator: Generator, job: Job) -> Result<()> {
        self.spawn(job, move |builder| {
            let build = generator.prepare()?;
            let started = Instant::now();
            build.run(&builder.cancel, |progress| {
                // The guess gives way to the pace that this machine has shown.
                let done = progress.done.clamp(0.0, 1.0);
                let left =
                    (job.expected.mul_f64(1.0 - done) + started.elapsed()).mul_f64(1.0 - done);
                *builder.lock() = Activity::Building { job, done, left };
            })
        })
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    fn spawn(
        self: &Arc<Self>,
        job: Job,
        build: impl FnOnce(&Self) -> Outcome + Send + 'static,
    ) -> Result<()> {
        let mut activity = self.lock();
        if matches!(*activity, Activity::Building { .. }) {
            return Err(ApiError::Building);
        }
        self.cancel.store(false, Ordering::Relaxed);
        let builder = self.clone();
        let failed = move |reason| Activity::Failed { rules: job.rules, reason };
        let run = move || {
            *builder.lock() = match guarded(|| build(&builder)) {
                Ok(Ok(())) => Activity::Finished,
                Ok(Err(GenerateError::Cancelled)) => Activity::Idle,
                Ok(Err(error)) => failed(crate::advice::on_build(&error)),
                Err(panic) => failed(format!("the build failed: {panic}")),
            }
        };
        *activity = match thread::Builder::new().spawn(run) {
            Ok(_) => Activity::Building { job, done: 0.0, left: job.expected },
            Err(cause) => failed(format!("cannot start: {cause}")),
        };
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_panics_has_failed() {
        let builder = Arc::new(Builder::default());
        let job = Job {
            step: Step::Tables,
            rules: Rules::default(),
            head_start: 0.0,
            expected: Duration::ZERO,
        };
        builder.spawn(job, |_| panic!("out of luck")).unwrap();
        // The thread holds the builder until it has ended.
        while Arc::strong_count(&builder) > 1 {
            thread::yield_now();
        }
        let Activity::Failed { reason, .. } = builder.activity() else { panic!("it has not") };
        assert_eq!(reason, "the build failed: out of luck");
    }
}
