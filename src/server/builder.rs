//! Building tables in the background, one rule set at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::error::{ApiError, Result};
use crate::generate::{GenerateError, Generator};
use crate::rules::Rules;

#[derive(Clone, Debug, Default)]
pub(super) enum Activity {
    #[default]
    Idle,
    Building {
        rules: Rules,
        /// From 0 to 1.
        done: f64,
    },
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

    pub fn start(self: &Arc<Self>, generator: Generator, rules: Rules) -> Result<()> {
        let mut activity = self.lock();
        if matches!(*activity, Activity::Building { .. }) {
            return Err(ApiError::Building);
        }
        self.cancel.store(false, Ordering::Relaxed);
        let builder = self.clone();
        *activity = match thread::Builder::new().spawn(move || builder.build(&generator, rules)) {
            Ok(_) => Activity::Building { rules, done: 0.0 },
            Err(cause) => Activity::Failed { rules, reason: format!("cannot start: {cause}") },
        };
        Ok(())
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    fn build(&self, generator: &Generator, rules: Rules) {
        let outcome = generator.prepare().and_then(|build| {
            build.run(&self.cancel, |progress| {
                *self.lock() = Activity::Building { rules, done: progress.done };
            })
        });
        *self.lock() = match outcome {
            Ok(()) | Err(GenerateError::Cancelled) => Activity::Idle,
            Err(error) => Activity::Failed { rules, reason: crate::advice::on_build(&error) },
        };
    }

    fn lock(&self) -> MutexGuard<'_, Activity> {
        self.activity.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
