//! Uniformly random positions that pass a filter.
//!
//! Random boards are drawn until one passes. Where that takes too long, a [census](super::census)
//! lists all that pass, and the rest are drawn from the list.

use std::collections::{BTreeSet, VecDeque};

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
/// The most boards that are judged together.
const MOST_TRIES: u64 = 1 << 17;

/// Random positions at counter 0, with their verdicts. Each board that passes the filter is equally
/// likely, and may come again. It ends only if none passes.
#[derive(Debug)]
pub struct Samples<'a> {
    oracle: &'a Oracle,
    filter: SampleFilter,
    sectors: Vec<Sector>,
    /// The weight of each sector and those before it.
    running_weights: Vec<u64>,
    rng: Rng,
    tries: u64,
    hits: u64,
    /// One board of each symmetry class that passes, once they have been listed.
    census: Option<Vec<(Sector, Board)>>,
    /// How many more will be taken, as far as is known. It changes only the speed.
    expected: u64,
    passed: VecDeque<(Position, Verdict)>,
}

impl Oracle {
    /// Random positions that pass a filter. The same seed and tables give the same ones.
    pub fn sample(&self, filter: SampleFilter, seed: u64) -> Result<Samples<'_>, TableError> {
        self.sample_by(Sector::boards, filter, seed)
    }

    /// The same, where a sector is tried as often as its weight says.
    pub(super) fn sample_by(
        &self,
        weight: fn(Sector) -> u64,
        filter: SampleFilter,
        seed: u64,
    ) -> Result<Samples<'_>, TableError> {
        let mut sectors = Vec::new();
        for sector in self.sectors_for(&filter)? {
            sectors.extend(filter.values_in(self, sector)?.first().map(|_| sector));
        }
        let add_weight = |total: &mut u64, &sector: &Sector| {
            *total += weight(sector);
            Some(*total)
        };
        let running_weights = sectors.iter().scan(0, add_weight).collect();
        Ok(Samples {
            oracle: self,
            filter,
            sectors,
            running_weights,
            rng: Rng::with_seed(seed),
            tries: 0,
            hits: 0,
            census: None,
            expected: 0,
            passed: VecDeque::new(),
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
    pub(super) fn expecting(self, count: usize) -> Self {
        Self { expected: count as u64, ..self }
    }

    fn draw(&mut self) -> Result<Option<(Position, Verdict)>, TableError> {
        while self.passed.is_empty() {
            if self.census.is_none() && self.tries_before_census() == 0 {
                self.census = Some(self.oracle.census(&self.filter, &self.sectors)?);
            }
            let candidates: Vec<Position> =
                (0..self.tries_at_once()).map_while(|_| self.candidate()).collect();
            if candidates.is_empty() {
                return Ok(None);
            }
            let (oracle, filter) = (self.oracle, &self.filter);
            let verdicts = oracle
                .ask_each(&candidates, |probe, position| filter.judge(oracle, probe, position))?;
            self.tries += candidates.len() as u64;
            let judged = candidates.into_iter().zip(verdicts);
            self.passed =
                judged.filter_map(|(position, verdict)| Some((position, verdict?))).collect();
            self.hits += self.passed.len() as u64;
        }
        self.expected = self.expected.saturating_sub(1);
        Ok(self.passed.pop_front())
    }

    fn tries_before_census(&self) -> u64 {
        (PATIENCE + RARE * self.hits + 1).saturating_sub(self.tries)
    }

    /// Enough for the samples that are expected, going by the tries so far. They stop where the census
    /// may be due, so that the samples do not depend on this number.
    fn tries_at_once(&self) -> u64 {
        let wanted = self.expected.max(self.hits / 16).clamp(1, MOST_TRIES);
        match self.census {
            Some(_) => wanted,
            None => (wanted * (self.tries + 1) / (self.hits + 1))
                .min(self.tries_before_census())
                .min(MOST_TRIES),
        }
    }

    fn candidate(&mut self) -> Option<Position> {
        if let Some(classes) = &self.census {
            return any_listed(classes, &mut self.rng);
        }
        let lot = self.rng.u64(..*self.running_weights.last()?);
        let sector = self.sectors[self.running_weights.partition_point(|&weight| weight <= lot)];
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
