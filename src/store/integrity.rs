//! Checking files from end to end.

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::{Folder, Part, Table, TableError};
use crate::index::Sector;
use crate::rules::count_ones;

/// What is wrong with the files of these sectors, in order. `checked` hears of each when it is done.
pub(crate) fn faults(
    folder: &Folder,
    mut sectors: Vec<Sector>,
    checked: impl Fn(Sector) + Sync,
) -> Vec<(Sector, TableError)> {
    // The largest go first, so that no thread is left alone with one at the end.
    sectors.sort_by_key(|sector| std::cmp::Reverse(sector.boards()));
    let published = published_sums(folder);
    let fault_of = |sector| {
        let fault = Table::require(folder, sector).and_then(|table| check(&table, published)).err();
        checked(sector);
        Some((sector, fault?))
    };
    let mut faults: Vec<_> = sectors.into_iter().par_bridge().filter_map(fault_of).collect();
    faults.sort_by_key(|&(sector, _)| sector);
    faults
}

/// Whether the files of these sectors are all there, pass their checksums, and have not been found wrong.
/// This decodes nothing, so it takes a tenth of the time of a search for [`faults`].
pub(crate) fn look_sound(folder: &Folder, sectors: Vec<Sector>) -> bool {
    let passes = |table: Table| {
        let has_sound = |part| (0..table.page_count()).all(|page| table.frame(page, part).is_ok());
        table.kind().parts().iter().copied().all(has_sound)
    };
    sectors.iter().all(|&sector| folder.has(sector) && !folder.is_suspect(sector))
        && sectors
            .into_iter()
            .par_bridge()
            .all(|sector| Table::require(folder, sector).is_ok_and(passes))
}

/// The lines of `SUM  SECTOR` in `tables/`, for the rule sets that have them.
pub(crate) fn published_sums(folder: &Folder) -> Option<&'static str> {
    macro_rules! published {
        ($($name:literal),*) => {
            match folder.name().as_str() {
                $($name => Some(include_str!(concat!("../../tables/", $name, ".sha256"))),)*
                _ => None,
            }
        };
    }
    published!(
        "flying-100",
        "flying-100-every-ply",
        "flying-50",
        "flying-never",
        "flying-to-end",
        "lasker-flying-100",
        "morabaraba-flying-100",
        "morabaraba-flying-100-return-ban-endgame-10",
        "noflying-100",
        "noflying-50",
        "noflying-never",
        "twelve-flying-100"
    )
}

fn check(table: &Table, published: Option<&str>) -> Result<(), TableError> {
    let line = sum_line(table)?;
    match published {
        Some(sums) if !sums.lines().any(|published| published == line) => {
            Err(table.damaged("its content differs from the published checksum"))
        }
        _ => Ok(()),
    }
}

/// A table's line among the published sums.
pub(crate) fn sum_line(table: &Table) -> Result<String, TableError> {
    Ok(format!("{}  {}", content_sum(table)?, table.sector()))
}

/// Decodes every page, and returns the SHA-256 of the table's content in hex.
fn content_sum(table: &Table) -> Result<String, TableError> {
    let mut sum = Sha256::new();
    let stats = table.stats();
    for number in [stats.wins, stats.draws, stats.losses] {
        sum.update(number.to_le_bytes());
    }
    for dtz in [stats.longest_win, stats.longest_loss] {
        sum.update(dtz.unwrap_or(u16::MAX).to_le_bytes());
    }
    for page in 0..table.page_count() {
        let mut losses = 0;
        for &part in table.kind().parts() {
            let content = table.read(page, part)?;
            match part {
                Part::Lost if table.kind().has_distances(stats.sector) => {
                    losses = count_ones(&content)
                }
                Part::Distances if content.len() != losses => {
                    return Err(
                        table.damaged(format!("page {page} has the wrong number of distances"))
                    );
                }
                _ => {}
            }
            sum.update(content);
        }
    }
    Ok(sum.finalize().iter().map(|byte| format!("{byte:02x}")).collect())
}
