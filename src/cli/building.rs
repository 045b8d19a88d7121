//! Building tables, with a progress bar.

use std::sync::atomic::AtomicBool;

use super::failure::Outcome;
use super::output::{note, progress_bar};
use crate::generate::{Generator, Progress};
use crate::store::{Size, TableError};

/// Runs a generator, and tells standard error how it goes. Returns how many sectors it wrote.
pub(super) fn build(generator: &Generator) -> Outcome<usize> {
    const STEPS: u64 = 10_000;
    let build = generator.prepare()?;
    for damaged in build.damaged() {
        if let TableError::Damaged { path, fault, .. } = damaged {
            note(format_args!("Replacing {}: {fault}.", path.display()));
        }
    }
    let needs = build.needs();
    if needs.sectors > 0 {
        let (disk, memory) = (Size(needs.disk), Size(needs.memory));
        note(format_args!(
            "Sectors to solve: {}. This needs up to {disk} of disk and {memory} of memory.",
            needs.sectors
        ));
        let bar = progress_bar(STEPS);
        build.run(&AtomicBool::new(false), |Progress { done, sector }| {
            bar.set_position((done * STEPS as f64) as u64);
            bar.set_message(sector.map_or(String::new(), |sector| format!("sector {sector}")));
        })?;
    }
    Ok(needs.sectors)
}
