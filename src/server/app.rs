//! What all requests share.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::Semaphore;

use super::builder::Builder;
use super::damage::Damage;
use super::error::Reply;
use super::lanes::Lanes;
use crate::index::Scope;
use crate::oracle::Oracle;
use crate::rules::{Rules, StatedRules};

/// Each keeps its tables mapped.
const MOST_ORACLES: usize = 4;
/// The large bodies that may be held at once. Others wait before they are read on.
const MOST_LARGE_BODIES: usize = 64;

/// What the server was started with.
pub(crate) struct Settings {
    pub folder: PathBuf,
    pub flags: StatedRules,
    /// What the page's build button builds.
    pub scope: Scope,
}

pub(super) struct App {
    pub settings: Settings,
    /// Whether only this computer can connect.
    pub is_local: bool,
    pub builder: Arc<Builder>,
    pub damage: Damage,
    pub lanes: Lanes,
    pub large_bodies: Arc<Semaphore>,
    /// The one used last comes first.
    oracles: Mutex<VecDeque<Arc<Oracle>>>,
}

impl App {
    pub fn start(settings: Settings, is_local: bool) -> io::Result<Self> {
        Ok(Self {
            settings,
            is_local,
            builder: Arc::default(),
            damage: Damage::default(),
            lanes: Lanes::start()?,
            large_bodies: Arc::new(Semaphore::new(MOST_LARGE_BODIES)),
            oracles: Mutex::default(),
        })
    }

    pub fn oracle(&self, rules: Rules) -> Arc<Oracle> {
        let mut oracles = self.oracles.lock().unwrap_or_else(PoisonError::into_inner);
        if self.damage.forget_repaired() {
            // They may still have the old files mapped.
            oracles.clear();
        }
        let known = oracles.iter().position(|oracle| oracle.rules() == rules);
        let oracle = known.and_then(|i| oracles.remove(i)).unwrap_or_else(|| {
            // They share one cache, and the endgames that were solved in memory.
            let sibling = oracles.front().map(|oracle| oracle.with_rules(rules));
            Arc::new(sibling.unwrap_or_else(|| Oracle::open(&self.settings.folder, rules)))
        });
        oracles.push_front(oracle.clone());
        oracles.truncate(MOST_ORACLES);
        oracle
    }

    /// Works out a quick answer, off the async thread.
    pub async fn answer(
        self: Arc<Self>,
        work: impl FnOnce(&Self) -> Reply + Send + 'static,
    ) -> Reply {
        let app = self.clone();
        self.lanes.quick.run(move |_| work(&app)).await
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
        let app = App::start(settings, true).unwrap();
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
