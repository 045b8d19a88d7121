//! Uniformly random positions that pass a filter.
//!
//! Random boards are drawn until one passes. Where that takes too long, a [census](super::census)
//! lists all that pass, and the rest are drawn from the list.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::SampleFilter;
use crate::index::{Scope, Sector};
use crate::oracle::Oracle;
use crate::rules::{Board, Position, Verdict};
use crate::store::{Folder, TableError};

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
    sectors: Vec<Sector>,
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
        let mut sectors = Vec::new();
        for sector in self.sectors_for(&filter)? {
            sectors.extend(filter.values_in(self, sector)?.first().map(|_| sector));
        }
        let add_boards = |total: &mut u64, sector: &Sector| {
            *total += sector.boards();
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

    /// The sectors that a filter names, or else those that have been generated.
    pub(super) fn sectors_for(
        &self,
        filter: &SampleFilter,
    ) -> Result<BTreeSet<Sector>, TableError> {
        if !filter.sectors.is_empty() {
            return Ok(filter.sectors.iter().copied().collect());
        }
        let generated = |folder: &Folder, wanted: BTreeSet<Sector>| {
            let found: BTreeSet<Sector> =
                wanted.iter().copied().filter(|&sector| folder.has(sector)).collect();
            let scope = wanted.iter().copied().map(Scope::around).reduce(Scope::joined);
            match wanted.first().zip(scope) {
                Some((&first, scope)) if found.is_empty() => Err(folder.missing(first, scope)),
                _ => Ok(found),
            }
        };
        let sectors = generated(&self.tables.folder, self.tables.folder.sectors().collect())?;
        match filter.dtm.is_some()
            && sectors.iter().any(|&sector| Scope::on_demand(sector).is_none())
        {
            true => generated(&self.distances.folder, sectors),
            false => Ok(sectors),
        }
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
            if let Some(verdict) = self.filter.judge(self.oracle, position)? {
                self.hits += 1;
                return Ok(Some((position, verdict)));
            }
        }
    }

    fn any_position(&mut self) -> Option<Position> {
        let index = self.rng.u64(..*self.running_boards.last()?);
        let sector = self.sectors[self.running_boards.partition_point(|&boards| boards <= index)];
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
