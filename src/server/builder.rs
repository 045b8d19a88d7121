//! Building tables in the background, one rule set at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;
use serde_json::{Value, json};

use super::error::{ApiError, Result};
use super::workers::guarded;
use crate::generate::{GenerateError, Generator};
use crate::json::Text;
use crate::rules::Rules;
use crate::store::Size;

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

impl Job {
    /// The share of all that is done, when this build has done a share of its own.
    pub fn share_at(self, done: f64) -> f64 {
        self.head_start + (1.0 - self.head_start) * done
    }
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
        failure: Failure,
    },
}

/// Why a build has failed: in English, and as a message if the page has words for it.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Failure {
    error: String,
    message: Value,
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        let message = match error {
            GenerateError::NotEnoughDisk { needed, free, .. } => {
                json!({"id": "error-disk", "needed": Text(Size(needed)), "free": Text(Size(free))})
            }
            GenerateError::NotEnoughMemory { needed, available } => {
                json!({"id": "error-memory", "needed": Text(Size(needed)), "free": Text(Size(available))})
            }
            GenerateError::Busy(_) => json!({"id": "error-building"}),
            _ => Value::Null,
        };
        Self { error: crate::advice::on_build(&error), message }
    }
}

impl From<String> for Failure {
    fn from(error: String) -> Self {
        Self { error, message: Value::Null }
    }
}

#[derive(Default)]
pub(super) struct Builder {
    activity: Mutex<Activity>,
    cancel: AtomicBool,
    /// The build that was cancelled last, with all that it had done as its head start.
    cancelled: Mutex<Option<Job>>,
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

    /// How far a build had come when it was cancelled. Its next one shows no less.
    pub fn head_start(&self, step: Step, rules: Rules) -> f64 {
        let cancelled = *self.cancelled.lock().unwrap_or_else(PoisonError::into_inner);
        cancelled
            .filter(|job| job.step == step && job.rules == rules)
            .map_or(0.0, |job| job.head_start)
    }

    pub fn cancel(&self) {
        if let Activity::Building { job, done, .. } = self.activity() {
            let job = Job { head_start: job.share_at(done), ..job };
            *self.cancelled.lock().unwrap_or_else(PoisonError::into_inner) = Some(job);
        }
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
        let failed = move |failure| Activity::Failed { rules: job.rules, failure };
        let run = move || {
            *builder.lock() = match guarded(|| build(&builder)) {
                Ok(Ok(())) => Activity::Finished,
                Ok(Err(GenerateError::Cancelled)) => Activity::Idle,
                Ok(Err(error)) => failed(error.into()),
                Err(panic) => failed(format!("the build failed: {panic}").into()),
            }
        };
        *activity = match thread::Builder::new().spawn(run) {
            Ok(_) => Activity::Building { job, done: 0.0, left: job.expected },
            Err(cause) => failed(format!("cannot start: {cause}").into()),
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
        let Activity::Failed { failure, .. } = builder.activity() else { panic!("it has not") };
        assert_eq!(failure.error, "the build failed: out of luck");
    }
}
