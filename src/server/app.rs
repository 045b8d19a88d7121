//! What all requests share.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::Semaphore;

use super::builder::Builder;
use super::error::{ApiError, Reply};
use crate::index::Scope;
use crate::oracle::Oracle;
use crate::rules::{RuleOverrides, Rules};

/// Each has a page cache of its own.
const MOST_ORACLES: usize = 4;
/// The requests that may hold a body at once. Others wait before theirs is read.
const MOST_REQUESTS: usize = 64;

/// How many requests are worked on at once: enough that a few slow ones do not hold up the rest.
pub(super) fn workers() -> usize {
    2 * std::thread::available_parallelism().map_or(1, NonZeroUsize::get).max(2)
}

/// What the server was started with.
pub(crate) struct Settings {
    pub folder: PathBuf,
    pub flags: RuleOverrides,
    /// What the page's build button builds.
    pub scope: Scope,
}

pub(super) struct App {
    pub settings: Settings,
    /// Whether only this computer can connect.
    pub is_local: bool,
    pub builder: Arc<Builder>,
    pub turns: Semaphore,
    workers: Arc<Semaphore>,
    /// The one used last comes first.
    oracles: Mutex<VecDeque<Arc<Oracle>>>,
}

impl App {
    pub fn new(settings: Settings, is_local: bool) -> Self {
        Self {
            settings,
            is_local,
            builder: Arc::default(),
            turns: Semaphore::new(MOST_REQUESTS),
            workers: Arc::new(Semaphore::new(workers())),
            oracles: Mutex::default(),
        }
    }

    pub fn oracle(&self, rules: Rules) -> Arc<Oracle> {
        let mut oracles = self.oracles.lock().unwrap_or_else(PoisonError::into_inner);
        let known = oracles.iter().position(|oracle| oracle.rules() == rules);
        let oracle = known
            .and_then(|i| oracles.remove(i))
            .unwrap_or_else(|| Arc::new(Oracle::open(&self.settings.folder, rules)));
        oracles.push_front(oracle.clone());
        oracles.truncate(MOST_ORACLES);
        oracle
    }

    /// Works out an answer off the async thread. If its client leaves while it waits for a worker,
    /// it never starts.
    pub async fn answer(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Reply + Send + 'static,
    ) -> Reply {
        let worker = self.workers.clone().acquire_owned().await;
        let task = tokio::task::spawn_blocking(move || {
            let _worker = worker;
            work(&self)
        });
        task.await.map_err(ApiError::Crashed)?
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::DrawLimit;

    #[test]
    fn only_the_oracles_used_last_stay_open() {
        let settings =
            Settings { folder: "none".into(), flags: Default::default(), scope: Scope::WHOLE_GAME };
        let app = App::new(settings, true);
        let usual = Arc::downgrade(&app.oracle(Rules::default()));
        let open_other = |plies| {
            app.oracle(Rules::default());
            let rules = Rules::default().with_draw_limit(DrawLimit::after(plies).unwrap());
            Arc::downgrade(&app.oracle(rules))
        };
        let others: Vec<_> = (1..=20).map(open_other).collect();
        assert!(usual.upgrade().is_some());
        assert_eq!(others.iter().filter_map(|oracle| oracle.upgrade()).count(), MOST_ORACLES - 1);
    }
}
