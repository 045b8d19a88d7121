//! The damaged tables that requests have run into, so that the page can offer to repair them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

use crate::index::Scope;
use crate::store::TableError;

#[derive(Default)]
pub(super) struct Damage(Mutex<Vec<DamagedFile>>);

#[derive(PartialEq)]
struct DamagedFile {
    path: PathBuf,
    /// Once this differs, the file has been replaced.
    written: Option<SystemTime>,
    scope: Scope,
}

fn written(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

impl Damage {
    pub fn note(&self, error: &TableError) {
        let TableError::Damaged { path, needed, .. } = error else { return };
        let file = DamagedFile { path: path.clone(), written: written(path), scope: needed.scope };
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if !files.contains(&file) {
            files.push(file);
        }
    }

    /// Forgets the files that have been replaced, and tells whether there were any.
    pub fn forget_repaired(&self) -> bool {
        let mut files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files.extract_if(.., |file| file.written != written(&file.path)).count() > 0
    }

    /// What must be built again in one rule set's folder.
    pub fn within(&self, folder: &Path) -> Option<Scope> {
        let files = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        files
            .iter()
            .filter(|file| file.path.starts_with(folder))
            .map(|file| file.scope)
            .reduce(Scope::joined)
    }
}
