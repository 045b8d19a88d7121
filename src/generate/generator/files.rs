//! Writing into a table folder, which one run may do at a time.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::TableStore;
use crate::generate::planes::Scratch;
use crate::index::Sector;
use crate::store::{Folder, Table, TableImage};

/// A run that has just been killed holds its lock until the system has taken back its memory.
const PATIENCE: Duration = Duration::from_secs(2);
const TRIES: u32 = 40;

/// The system drops the lock when its process ends, however that happens.
pub(super) struct FolderLock(File);

impl FolderLock {
    /// Locks the folder for all rule sets, makes the subfolders that are to be `filled`, and clears what
    /// interrupted runs left behind.
    pub fn take(folder: &Folder, filled: &[Folder]) -> Result<Self> {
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
        filled.iter().try_for_each(|folder| create(&folder.path()))?;
        for leftover in folder.of_each_kind().iter().flat_map(Folder::leftovers) {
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

/// The file has no name, so the system takes it back however the run ends.
pub(super) fn scratch_in(folder: &Path) -> Result<Scratch> {
    let file = tempfile::tempfile_in(folder)
        .map_err(GenerateError::at("make a scratch file in", folder))?;
    // The system's cache would take the very memory that is short. Not every file system can do without it.
    #[cfg(target_os = "linux")]
    let _ = rustix::fs::fcntl_setfl(&file, rustix::fs::OFlags::DIRECT);
    Ok(Scratch::new(file))
}

/// The folder of every ply takes the last placements, and passes their counts and all else on to that of
/// the values.
impl TableStore for Folder {
    fn put(&self, image: TableImage) -> Result<()> {
        let sector = image.sector();
        let save = |image: &TableImage, folder: &Folder| {
            image.save(folder).map_err(GenerateError::at("write", &folder.file(sector)))
        };
        if self.kind().holds(sector) {
            save(&image, self)?;
        }
        if self.kind().is_every_ply() {
            let values = self.with_rules(self.rules());
            save(&image.into_kind(values.kind()), &values)?;
        }
        Ok(())
    }

    fn get(&self, sector: Sector) -> Result<Arc<Table>> {
        let values = self.with_rules(self.rules());
        let folder = if self.kind().holds(sector) { self } else { &values };
        Ok(Arc::new(Table::require(folder, sector)?))
    }
}
