//! The right to write into a table folder.

use std::fs::{self, File, TryLockError};
use std::time::Duration;

use super::error::{GenerateError, Result};
use crate::store::Folder;

/// A run that has just been killed holds its lock until the system has taken back its memory.
const PATIENCE: Duration = Duration::from_secs(2);
const TRIES: u32 = 40;

/// The system drops the lock when its process ends, however that happens.
pub(super) struct FolderLock(File);

impl FolderLock {
    /// Locks the folder for all rule sets, and clears what interrupted runs left behind.
    pub fn take(folder: &Folder, with_dtm: bool) -> Result<Self> {
        let path = folder.root().join("generate.lock");
        fs::create_dir_all(folder.root()).map_err(GenerateError::at("create", folder.root()))?;
        // Windows cannot lock a file that is opened only for appending.
        let file = File::options().create(true).write(true).truncate(false).open(&path);
        let lock = Self(file.map_err(GenerateError::at("write", &path))?);
        for tries in 1.. {
            match lock.0.try_lock() {
                Ok(()) => break,
                Err(TryLockError::WouldBlock) if tries < TRIES => {
                    std::thread::sleep(PATIENCE / TRIES)
                }
                Err(TryLockError::WouldBlock) => return Err(GenerateError::Busy(path)),
                Err(TryLockError::Error(cause)) => {
                    return Err(GenerateError::at("lock", &path)(cause));
                }
            }
        }
        for subfolder in
            std::iter::once(folder.path()).chain(with_dtm.then(|| folder.distances().path()))
        {
            fs::create_dir_all(&subfolder).map_err(GenerateError::at("create", &subfolder))?;
        }
        for leftover in [folder.leftovers(), folder.distances().leftovers()].concat() {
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
