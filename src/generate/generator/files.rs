//! Writing into a table folder, which one run may do at a time.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::TableStore;
use crate::index::Sector;
use crate::store::{Folder, Table, TableImage};

/// A run that has just been killed holds its lock until the system has taken back its memory.
const PATIENCE: Duration = Duration::from_secs(2);
const TRIES: u32 = 40;

/// The system drops the lock when its process ends, however that happens.
pub(super) struct FolderLock(File);

impl FolderLock {
    /// Locks the folder for all rule sets, and clears what interrupted runs left behind.
    pub fn take(folder: &Folder, with_dtm: bool) -> Result<Self> {
        let create =
            |path: &Path| fs::create_dir_all(path).map_err(GenerateError::at("create", path));
        create(folder.root())?;
        let path = folder.root().join("generate.lock");
        // Windows cannot lock a file that is opened only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let lock = Self(file.map_err(GenerateError::at("write", &path))?);
        for tries in 1.. {
            match lock.0.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(cause)) => Err(GenerateError::at("lock", &path)(cause))?,
                Err(TryLockError::WouldBlock) if tries == TRIES => {
                    return Err(GenerateError::Busy(path));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(PATIENCE / TRIES),
            }
        }
        create(&folder.path())?;
        if with_dtm {
            create(&folder.for_dtm().path())?;
        }
        for leftover in [folder.leftovers(), folder.for_dtm().leftovers()].concat() {
            fs::remove_file(&leftover).map_err(GenerateError::at("remove", &leftover))?;
        }
        Ok(lock)
    }
}

impl Drop for FolderLock {
    /// Closing is not enough: a child process that is just being started shares the file.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

impl TableStore for Folder {
    fn put(&self, image: TableImage) -> Result<()> {
        image.save(self).map_err(GenerateError::at("write", &self.file(image.sector())))
    }

    fn get(&self, sector: Sector) -> Result<Arc<Table>> {
        Ok(Arc::new(Table::require(self, sector)?))
    }
}
