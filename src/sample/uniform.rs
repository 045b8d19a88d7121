//! Uniformly random positions that pass a filter.
//!
//! Random boards are drawn until one passes. Where that takes too long, a [census](super::census)
//! lists all that pass, and the rest are drawn from the list.

use fastrand::Rng;

use super::SampleFilter;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::rules::{Board, Position, Verdict};
use crate::store::{SectorStats, TableError};

/// A census starts after this many misses, if fewer than one board in [`RARE`] has passed. That
/// bounds its list.
const PATIENCE: u64 = 20_000;
const RARE: u64 = 1_000;

/// Random positions at counter 0, with their verdicts. Each board that passes the filter is equally
/// likely, and may come again. It ends only if none passes.
#[derive(Debug)]
pub struct Samples<'a> {
    oracle: &'a Oracle,
    filter: SampleFilter,
    sectors: Vec<SectorStats>,
    /// The boards in each sector and those before it.
    running_boards: Vec<u64>,
    rng: Rng,
    tries: u64,
    hits: u64,
    /// One board of each symmetry class that passes, once they have been listed.
    census: Option<Vec<(Sector, Board)>>,
}

impl Oracle {
    /// Random positions that pass a filter. The same seed and tables give the same ones.
    pub fn sample(&self, filter: SampleFilter, seed: u64) -> Result<Samples<'_>, TableError> {
        let mut sectors = match filter.sectors[..] {
            [] => self.stats()?,
            _ => filter
                .sectors
                .iter()
                .map(|&sector| Ok(self.tables.require(sector)?.stats()))
                .collect::<Result<_, TableError>>()?,
        };
        let whole = Scope::whole(self.rules().variant());
        if let Some(first) = whole.sectors().next().filter(|_| sectors.is_empty()) {
            return Err(self.tables.folder.missing(first, whole));
        }
        sectors.sort_by_key(|stats| stats.sector);
        sectors.dedup();
        sectors.retain(|&stats| filter.values_in(stats).next().is_some());
        let add_boards = |total: &mut u64, stats: &SectorStats| {
            *total += stats.sector.boards();
            Some(*total)
        };
        let running_boards = sectors.iter().scan(0, add_boards).collect();
        Ok(Samples {
            oracle: self,
            filter,
            sectors,
            running_boards,
            rng: Rng::with_seed(seed),
            tries: 0,
            hits: 0,
            census: None,
        })
    }
}

impl Iterator for Samples<'_> {
    type Item = Result<(Position, Verdict), TableError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.draw().transpose()
    }
}

impl Samples<'_> {
    fn draw(&mut self) -> Result<Option<(Position, Verdict)>, TableError> {
        loop {
            if self.census.is_none() && self.tries > PATIENCE + RARE * self.hits {
                self.census = Some(self.oracle.census(&self.filter, &self.sectors)?);
            }
            let candidate = match &self.census {
                Some(classes) => any_listed(classes, &mut self.rng),
                None => self.any_position(),
            };
            let Some(position) = candidate else { return Ok(None) };
            self.tries += 1;
            let mut probe = self.oracle.probe(position);
            // The value alone is quicker, and turns most misses away.
            let value = probe.value(position)?;
            if self.filter.value.is_none_or(|wanted| wanted == value) {
                let verdict = probe.verdict(position)?;
                if self.filter.passes(verdict) {
                    self.hits += 1;
                    return Ok(Some((position, verdict)));
                }
            }
        }
    }

    fn any_position(&mut self) -> Option<Position> {
        let index = self.rng.u64(..*self.running_boards.last()?);
        let sector =
            self.sectors[self.running_boards.partition_point(|&boards| boards <= index)].sector;
        Some(sector.any_position(&mut self.rng))
    }
}

/// A symmetric board has fewer images than others. Counting each only where it first shows makes
/// all boards equally likely.
fn any_listed(classes: &[(Sector, Board)], rng: &mut Rng) -> Option<Position> {
    loop {
        let &(sector, board) = rng.choice(classes)?;
        let (images, pick) = (board.images(), rng.usize(..16));
        if !images[..pick].contains(&images[pick]) {
            return Some(sector.position(images[pick]));
        }
    }
}
