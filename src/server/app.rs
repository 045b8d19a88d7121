//! What all requests share.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use tokio::sync::Semaphore;

use super::builder::Builder;
use super::damage::Damage;
use super::error::Result;
use super::workers::Workers;
use crate::index::Scope;
use crate::rules::StatedRules;
use crate::service::{self, Accepted, Service};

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
    pub service: Service,
    pub workers: Workers,
    pub large_bodies: Arc<Semaphore>,
}

impl App {
    pub fn start(settings: Settings, is_local: bool) -> io::Result<Self> {
        Ok(Self {
            service: Service::new(Arc::new(settings.folder.clone()), settings.flags),
            settings,
            is_local,
            builder: Arc::default(),
            damage: Damage::default(),
            workers: Workers::start()?,
            large_bodies: Arc::new(Semaphore::new(MOST_LARGE_BODIES)),
        })
    }

    /// The service's answer. A damaged table that it meets is noted for repair.
    pub fn work_out(&self, accepted: Accepted, is_wanted: &dyn Fn() -> bool) -> Result<String> {
        self.notice_repairs();
        let answer = self.service.work_out(accepted, is_wanted);
        if let Err(service::Error::Table(error)) = &answer {
            self.damage.note(error);
        }
        Ok(answer?)
    }

    pub fn notice_repairs(&self) {
        if self.damage.forget_repaired() {
            // The old files may still be mapped.
            self.service.close_tables();
        }
    }
}
