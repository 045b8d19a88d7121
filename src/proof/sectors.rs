//! Proving whole sectors, or a sample of each.

use rayon::prelude::*;

use super::claim::{check, derive, positions_on};
use super::{dtm, whole};
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::rules::Position;
use crate::store::{Kind, Table, TableError};

/// The positions sampled from a sector whose successors each take a long search.
const BORDER_SAMPLES: u64 = 200;
/// A distance to the end takes this many times the probes of a value, so fewer are sampled.
const COST_OF_DTM: u64 = 20;
/// The positions checked between two reports.
const CHUNK: usize = 256;

/// Which positions of which sectors to prove. Those that are not stored are left out: their values
/// are found from their successors', so they would agree with them whatever the tables held.
pub(crate) struct Proof {
    kind: Kind,
    /// With the number of positions to sample, or `None` for all.
    sectors: Vec<(Sector, Option<u64>)>,
    seed: u64,
}

impl Proof {
    pub fn of_everything(kind: Kind, sectors: &[Sector]) -> Self {
        Self {
            kind,
            sectors: sectors
                .iter()
                .filter(|&&sector| kind.stores(sector))
                .map(|&sector| (sector, None))
                .collect(),
            seed: 0,
        }
    }

    /// Shares the samples equally between the sectors. What a small one cannot use goes to the rest.
    pub fn of_sample(kind: Kind, sectors: &[Sector], samples: u64, seed: u64) -> Self {
        let samples = if kind.is_dtm() { samples.div_ceil(COST_OF_DTM) } else { samples };
        let room = |sector: Sector| {
            let classes = sector.boards().div_ceil(16);
            if sector.exits().all(|exit| kind.stores(exit)) {
                classes
            } else {
                classes.min(BORDER_SAMPLES)
            }
        };
        let mut sectors = Self::of_everything(kind, sectors).sectors;
        sectors.sort_by_key(|&(sector, _)| room(sector));
        let mut left = samples;
        for (others, (sector, share)) in (1..=sectors.len() as u64).rev().zip(&mut sectors) {
            left -= *share.insert(left.div_ceil(others).min(room(*sector)));
        }
        sectors.sort();
        Self { kind, sectors, seed }
    }

    /// About how many positions it checks.
    pub fn size(&self) -> u64 {
        self.sectors
            .iter()
            .map(|&(sector, samples)| samples.unwrap_or_else(|| whole::cells(sector)))
            .sum()
    }

    /// Returns how many positions it checked, and tells `progress` of them on the way.
    pub fn run(&self, oracle: &Oracle, progress: &(dyn Fn(u64) + Sync)) -> Result<u64, TableError> {
        let mut checked = 0;
        let mut dtms = dtm::Checked::default();
        for &(sector, samples) in &self.sectors {
            let table = oracle.table_of_kind(sector, self.kind)?;
            checked += match samples {
                Some(samples) => self.check_sample(oracle, &table, samples, progress)?,
                // A pair is checked together, when its second sector comes.
                None if sector.solved_with().any(|other| other > sector) => 0,
                None if self.kind.is_dtm() => {
                    let all = self.sectors.iter().map(|&(other, _)| other);
                    dtms.keep_for(
                        all.filter(|other| other.solved_with().any(|later| later >= sector)),
                    );
                    dtms.add(oracle, &sector.solved_with().collect::<Vec<_>>(), progress)?
                }
                None if sector.must_place() => check_placing(oracle, &table, progress)?,
                None => whole::check_pair(oracle, sector, progress)?,
            };
        }
        Ok(checked)
    }

    fn check_sample(
        &self,
        oracle: &Oracle,
        table: &Table,
        samples: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<u64, TableError> {
        const MOST_AT_ONCE: u64 = 1 << 20;
        let mut rng = fastrand::Rng::with_seed(self.seed);
        for done in (0..samples).step_by(MOST_AT_ONCE as usize) {
            let mut positions: Vec<_> = (0..MOST_AT_ONCE.min(samples - done))
                .map(|_| table.sector().any_position(&mut rng))
                .collect();
            // Neighbours in the file have their successors on the same pages.
            positions.sort_by_cached_key(|position| table.layout().locate(position.board()).page);
            positions
                .par_chunks(CHUNK.min(positions.len().div_ceil(8)))
                .try_for_each(|positions| check_each(oracle, table, positions, progress))?;
        }
        Ok(samples)
    }
}

fn check_placing(
    oracle: &Oracle,
    table: &Table,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<u64, TableError> {
    let check_page = |page| {
        let positions: Vec<_> = positions_on(table, page).map(|(_, position)| position).collect();
        positions
            .par_chunks(CHUNK)
            .try_for_each(|positions| check_each(oracle, table, positions, progress))?;
        Ok(positions.len() as u64)
    };
    (0..table.page_count()).into_par_iter().map(check_page).sum()
}

fn check_each(
    oracle: &Oracle,
    table: &Table,
    positions: &[Position],
    progress: &(dyn Fn(u64) + Sync),
) -> Result<(), TableError> {
    for &position in positions {
        if table.kind().is_dtm() {
            dtm::check_one(oracle, table, position)?;
        } else {
            let derived = derive(position, oracle.rules(), &mut oracle.probe(position))?;
            check(table, position, oracle.entry(table, position.board())?, derived)?;
        }
    }
    progress(positions.len() as u64);
    Ok(())
}
