//! What a run will take, and whether the machine has it.

use std::path::Path;
use std::time::Duration;

use super::memory;
use crate::generate::error::{GenerateError, Result};
use crate::index::Sector;
use crate::store::Kind;

/// What building the missing tables will take. The sizes err on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The sectors to be written. One counts again for each further kind of file that it gets.
    pub sectors: usize,
    /// The bytes of disk, the scratch file included.
    pub disk: u64,
    /// The part of those that is only borrowed, for planes that wait.
    pub scratch: u64,
    /// The bytes of memory.
    pub memory: u64,
    /// A rough guess at the time on two cores.
    pub time: Duration,
}

impl Needs {
    /// Refuses if the machine is known to lack the disk or the memory.
    pub(super) fn check(self, folder: &Path, disk: Option<u64>, memory: Option<u64>) -> Result<()> {
        let needed = self.disk;
        if let Some(free) = disk.filter(|&free| free < needed) {
            return Err(GenerateError::NotEnoughDisk { folder: folder.into(), needed, free });
        }
        memory::require(self.memory, memory)
    }
}

/// Fitted to the tables of each game, so that no scope of them is larger than its sum. The more men a
/// side has, the more sectors are lopsided, and those compress best.
pub(super) fn file_bytes(kind: Kind, sector: Sector) -> u64 {
    const SMALLEST_FILE: u64 = 4 << 10;
    const INDEX_BYTES: u64 = 100 << 10;
    let for_each_man = match (kind.is_dtm(), sector.is_placing()) {
        _ if !kind.stores(sector) => return SMALLEST_FILE,
        (false, false) => 16.0,
        (false, true) => 18.0,
        (true, false) => 10.0,
        (true, true) => 12.0,
    };
    let diagonals = if sector.variant().has_diagonals() { 0.8 } else { 1.0 };
    let flying = if kind.rules().flying() { 1.0 } else { 0.7 };
    let boards_per_byte = f64::from(sector.most_men()) * for_each_man * diagonals * flying;
    INDEX_BYTES + (sector.boards() as f64 / boards_per_byte) as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_that_is_too_small_is_refused_with_the_figures() {
        let (disk, memory) = (1_400_000_000, 2_500_000_000);
        let needs = Needs { sectors: 1, disk, scratch: 0, memory, time: Duration::ZERO };
        let check = |disk, memory| needs.check(Path::new("here"), disk, memory);
        let no_disk = check(Some(500_000_000), None).unwrap_err().to_string();
        assert!(no_disk.contains("of disk, but here has only 500 MB free"));
        let no_memory = check(None, Some(2_000_000_000)).unwrap_err().to_string();
        assert!(no_memory.contains("of memory, but only 2.00 GB is available"));
        check(Some(1_500_000_000), Some(3_000_000_000)).unwrap();
    }
}
