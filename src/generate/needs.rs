//! What a run will take, and whether the machine has it.

use std::path::Path;
use std::time::Duration;

use super::error::{GenerateError, Result};
use super::memory;
use super::plan::Plan;
use crate::index::Sector;

/// What building the missing tables will take. The sizes err on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The sectors to be written.
    pub sectors: usize,
    /// The bytes of disk.
    pub disk: u64,
    /// The bytes of memory.
    pub memory: u64,
    /// A rough guess at the time on two cores.
    pub time: Duration,
}

impl Needs {
    pub(super) fn of(plan: &Plan) -> Self {
        // Measured on the six published rule sets, and rounded up.
        const WORK_PER_SECOND: f64 = 3.3e10;
        const SMALLEST_FILE: u64 = 4 << 10;
        const INDEX_BYTES: u64 = 100 << 10;
        let file_bytes = |sector: &Sector| match (sector.is_stored(), sector.is_placing()) {
            (false, _) => SMALLEST_FILE,
            (true, true) => INDEX_BYTES + sector.boards() / 250,
            (true, false) => INDEX_BYTES + sector.boards() / 130,
        };
        Self {
            sectors: plan.wanted.len(),
            disk: plan.wanted.iter().map(file_bytes).sum(),
            // Besides planes there are the distances, and the files on their way to the disk.
            memory: plan.peak_memory / 5 * 7,
            time: Duration::from_secs_f64(plan.work() / WORK_PER_SECOND),
        }
    }

    /// Refuses if the machine is known to lack the disk or the memory.
    pub(super) fn check(self, folder: &Path) -> Result<()> {
        let memory = (self.sectors > 0).then(memory::available).transpose()?;
        self.check_against(folder, fs4::available_space(folder).ok(), memory.flatten())
    }

    fn check_against(self, folder: &Path, disk: Option<u64>, memory: Option<u64>) -> Result<()> {
        if let Some(free) = disk.filter(|&free| free < self.disk) {
            return Err(GenerateError::NotEnoughDisk {
                folder: folder.into(),
                needed: self.disk,
                free,
            });
        }
        if let Some(available) = memory.filter(|&available| available < self.memory) {
            return Err(GenerateError::NotEnoughMemory { needed: self.memory, available });
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::index::Scope;

    #[test]
    fn a_machine_that_is_too_small_is_refused_with_the_figures() {
        let needs = Needs::of(&Plan::writing(Scope::WHOLE_GAME.sectors().collect()));
        let refusal = |disk, memory| {
            needs
                .check_against(Path::new("here"), disk, memory)
                .err()
                .map(|error| error.to_string())
        };
        assert!(
            refusal(Some(500_000_000), None)
                .unwrap()
                .contains("of disk, but here has only 500 MB free")
        );
        assert!(
            refusal(None, Some(2_000_000_000))
                .unwrap()
                .contains("of memory, but only 2.00 GB is available")
        );
        assert_eq!(refusal(Some(1_500_000_000), Some(3_000_000_000)), None);
    }
}
