//! What a run will take, and whether the machine has it.

use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

use super::memory;
use crate::generate::error::{GenerateError, Result};
use crate::generate::jobs::Plan;
use crate::generate::values::PlaneId;
use crate::index::Sector;
use crate::rules::Rules;
use crate::store::Kind;

/// What building the missing tables will take. The sizes err on the high side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The sectors to be written. One counts twice if its distances to the end are written too.
    pub sectors: usize,
    /// The bytes of disk.
    pub disk: u64,
    /// The bytes of memory.
    pub memory: u64,
    /// A rough guess at the time on two cores.
    pub time: Duration,
}

/// The two plans of a run, one after the other.
pub(super) struct Plans {
    pub values: Plan<PlaneId>,
    pub dtm: Plan<Sector>,
}

impl Plans {
    /// Plans to write these sectors' values and those sectors' dtm.
    pub fn new(
        values: BTreeSet<Sector>,
        dtm: BTreeSet<Sector>,
        rules: Rules,
        threads: usize,
    ) -> Self {
        let least = Self { values: Plan::values(values, rules), dtm: Plan::dtm(dtm) };
        let free = if threads > 2 { memory::available().unwrap_or(None) } else { None };
        least.for_threads(threads, free.unwrap_or(0))
    }

    /// Each thread beyond two adds an eighth to a plan's planes, up to a third of the memory that would be
    /// left `free`.
    fn for_threads(self, threads: usize, free: u64) -> Self {
        let spare = free.saturating_sub(self.memory()) / 3;
        let eighths = threads.saturating_sub(2) as u64;
        let [for_values, for_dtm] = [self.values.peak_memory, self.dtm.peak_memory]
            .map(|peak| (peak / 8).saturating_mul(eighths).min(spare));
        Self { values: self.values.with_more(for_values), dtm: self.dtm.with_more(for_dtm) }
    }

    /// Besides planes there are lists and logs, and the files on their way to the disk. The heap also keeps
    /// what the search for bans has used.
    fn memory(&self) -> u64 {
        let quarters = if self.values.has_bans { 7 } else { 6 };
        (self.values.peak_memory / 4 * quarters).max(self.dtm.peak_memory / 8 * 9)
    }

    pub fn cost(&self) -> f64 {
        self.values.cost() + self.dtm.cost()
    }

    pub fn needs(&self, rules: Rules) -> Needs {
        const COST_PER_SECOND: f64 = 3.3e10;
        let Self { values, dtm } = self;
        let disk = |kind, sectors: &BTreeSet<Sector>| -> u64 {
            sectors.iter().map(|&sector| file_bytes(kind, sector)).sum()
        };
        Needs {
            sectors: values.wanted.len() + dtm.wanted.len(),
            disk: disk(Kind::values(rules), &values.wanted) + disk(Kind::dtm(rules), &dtm.wanted),
            memory: self.memory(),
            time: Duration::from_secs_f64(self.cost() / COST_PER_SECOND),
        }
    }
}

impl Needs {
    /// Refuses if the machine is known to lack the disk or the memory.
    pub(super) fn check(self, folder: &Path) -> Result<()> {
        let memory = if self.sectors > 0 { memory::available()? } else { None };
        self.check_against(folder, fs4::available_space(folder).ok(), memory)
    }

    fn check_against(self, folder: &Path, disk: Option<u64>, memory: Option<u64>) -> Result<()> {
        let needed = self.disk;
        if let Some(free) = disk.filter(|&free| free < needed) {
            return Err(GenerateError::NotEnoughDisk { folder: folder.into(), needed, free });
        }
        memory::require(self.memory, memory)
    }
}

/// Fitted to the tables of each game, so that no scope of them is larger than its sum. The more men a
/// side has, the more sectors are lopsided, and those compress best.
fn file_bytes(kind: Kind, sector: Sector) -> u64 {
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
    use crate::index::Scope;

    fn whole_game(threads: usize, free: u64) -> Plans {
        let sectors = Scope::up_to(9).unwrap().sectors().collect();
        Plans::new(sectors, [].into(), Rules::default(), 1).for_threads(threads, free)
    }

    #[test]
    fn more_threads_get_more_memory_only_if_it_is_free() {
        let memory = |threads, free| whole_game(threads, free).memory();
        let least = memory(1, 0);
        let plenty = 64 << 30;
        assert_eq!([memory(2, plenty), memory(16, least)], [least; 2]);
        assert!(least < memory(4, plenty) && memory(4, plenty) < memory(16, plenty));
        for free in [4 << 30, 8 << 30, plenty] {
            assert!((least + 1..free).contains(&memory(1024, free)), "{free}");
        }
    }

    #[test]
    fn a_machine_that_is_too_small_is_refused_with_the_figures() {
        let needs = whole_game(2, 0).needs(Rules::default());
        let check = |disk, memory| needs.check_against(Path::new("here"), disk, memory);
        let no_disk = check(Some(500_000_000), None).unwrap_err().to_string();
        assert!(no_disk.contains("of disk, but here has only 500 MB free"));
        let no_memory = check(None, Some(2_000_000_000)).unwrap_err().to_string();
        assert!(no_memory.contains("of memory, but only 2.00 GB is available"));
        check(Some(1_500_000_000), Some(3_000_000_000)).unwrap();
    }
}
