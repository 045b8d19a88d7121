//! Building tables in the background, one rule set at a time.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::error::{ApiError, Result};
use super::lanes::guarded;
use crate::generate::{GenerateError, Generator};
use crate::rules::Rules;

type Outcome = std::result::Result<(), GenerateError>;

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
        self.spawn(rules, move |builder| {
            generator.prepare()?.run(&builder.cancel, |progress| {
                *builder.lock() = Activity::Building { rules, done: progress.done };
            })
        })
    }

    fn spawn(
        self: &Arc<Self>,
        rules: Rules,
        build: impl FnOnce(&Self) -> Outcome + Send + 'static,
    ) -> Result<()> {
        let mut activity = self.lock();
        if matches!(*activity, Activity::Building { .. }) {
            return Err(ApiError::Building);
        }
        self.cancel.store(false, Ordering::Relaxed);
        let builder = self.clone();
        *activity = match thread::Builder::new()
            .spawn(move || builder.finish(guarded(|| build(&builder)), rules))
        {
            Ok(_) => Activity::Building { rules, done: 0.0 },
            Err(cause) => Activity::Failed { rules, reason: format!("cannot start: {cause}") },
        };
        Ok(())
    }

    pub fn cancel(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }

    fn finish(&self, outcome: std::result::Result<Outcome, String>, rules: Rules) {
        *self.lock() = match outcome {
            Ok(Ok(()) | Err(GenerateError::Cancelled)) => Activity::Idle,
            Ok(Err(error)) => Activity::Failed { rules, reason: crate::advice::on_build(&error) },
            Err(panic) => Activity::Failed { rules, reason: format!("the build failed: {panic}") },
        };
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
        builder.spawn(Rules::default(), |_| panic!("out of luck")).unwrap();
        // The thread holds the builder until it has ended.
        while Arc::strong_count(&builder) > 1 {
            thread::yield_now();
        }
        let Activity::Failed { reason, .. } = builder.activity() else { panic!("it has not") };
        assert_eq!(reason, "the build failed: out of luck");
    }
}
