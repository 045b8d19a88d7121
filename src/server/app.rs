//! What all requests share.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use axum::http::HeaderValue;
use tokio::sync::Semaphore;

use super::builder::Builder;
use super::damage::Damage;
use super::error::Result;
use super::listener::Crowd;
use super::workers::Workers;
use crate::index::Scope;
use crate::rules::StatedRules;
use crate::service::{self, Accepted, Effort, Service};

/// The large bodies that may be held at once. Others wait before they are read on.
const MOST_LARGE_BODIES: usize = 64;

/// What the server was started with.
pub(crate) struct Settings {
    pub folder: PathBuf,
    pub flags: StatedRules,
    /// What the page's build button builds.
    pub scope: Scope,
    /// The secret that only someone at the terminal has. Without one, nobody may build.
    pub key: Option<String>,
    /// The sites whose pages may read the API, or `*` for all.
    pub origins: Vec<HeaderValue>,
}

/// Behind a proxy, every request seems to come from this computer, so only the key tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Asker {
    /// Has the key, and so may build tables and learn where they are.
    Owner,
    Visitor,
}

pub(super) struct App {
    pub settings: Settings,
    /// Whether only this computer can connect.
    pub is_local: bool,
    pub builder: Arc<Builder>,
    pub damage: Damage,
    pub service: Service,
    pub workers: Workers,
    pub large_bodies: Arc<Semaphore>,
    pub crowd: Arc<Crowd>,
}

impl App {
    pub fn start(settings: Settings, is_local: bool) -> io::Result<Self> {
        Ok(Self {
            service: Service::new(Arc::new(settings.folder.clone()), settings.flags),
            settings,
            is_local,
            builder: Arc::default(),
            crowd: Arc::default(),
            damage: Damage::default(),
            workers: Workers::start()?,
            large_bodies: Arc::new(Semaphore::new(MOST_LARGE_BODIES)),
        })
    }

    /// The service's answer. A damaged table that it meets is noted for repair.
    pub fn work_out(
        &self,
        accepted: Accepted,
        stop: Arc<AtomicBool>,
        asker: Asker,
    ) -> Result<String> {
        self.notice_repairs();
        let work = || self.service.work_out(&accepted, |oracle| oracle.until(stop));
        let is_bulk = self.service.effort(&accepted) == Effort::Bulk;
        let answer = if is_bulk { self.workers.bulk.install(work) } else { work() };
        let Err(service::Error::Table(error)) = answer else { return Ok(answer?) };
        self.damage.note(&error);
        let error = if asker == Asker::Owner { error } else { error.without_folder() };
        Err(service::Error::Table(error).into())
    }

    pub fn notice_repairs(&self) {
        if self.damage.forget_repaired() {
            // The old files may still be mapped.
            self.service.close_tables();
        }
    }
}
