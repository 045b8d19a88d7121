//! Uniformly random positions that pass a filter.
//!
//! Random boards are drawn until one passes. Where that takes too long, a [census](census())
//! lists all that pass, and the rest are drawn from the list.

use std::collections::VecDeque;

use fastrand::Rng;

use super::SampleFilter;
use super::census::census;
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::rules::{Board, Lots, Position, Verdict};
use crate::store::TableError;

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

impl<'a> Samples<'a> {
    /// Random positions that pass a filter. The same seed and tables give the same ones.
    ///
    /// ```
    /// use merels::sample::Samples;
    /// use merels::{Oracle, Rules, SampleFilter};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let filter = SampleFilter::default().with_sectors(["3-3".parse()?]).with_dtz(25..=25);
    /// let (_, verdict) = Samples::new(&oracle, filter, 7)?.next().unwrap()?;
    /// assert_eq!(verdict.dtz, Some(25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(oracle: &'a Oracle, filter: SampleFilter, seed: u64) -> Result<Self, TableError> {
        Self::weighted(oracle, Sector::boards, filter, seed)
    }

    /// The same, where a sector is tried as often as its weight says.
    pub(super) fn weighted(
        oracle: &'a Oracle,
        weight: fn(Sector) -> u64,
        filter: SampleFilter,
        seed: u64,
    ) -> Result<Self, TableError> {
        let mut sectors = Vec::new();
        for sector in filter.sectors_in(oracle)? {
            sectors.extend(filter.values_in(oracle, sector)?.first().map(|_| sector));
        }
        let add_weight = |total: &mut u64, &sector: &Sector| {
            *total += weight(sector);
            Some(*total)
        };
        let running_weights = sectors.iter().scan(0, add_weight).collect();
        Ok(Self {
            oracle,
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
                self.census = Some(census(self.oracle, &self.filter, &self.sectors)?);
            }
            let candidates: Vec<Position> =
                (0..self.tries_at_once()).map_while(|_| self.candidate()).collect();
            if candidates.is_empty() {
                return Ok(None);
            }
            let Self { oracle, filter, .. } = &*self;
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
        let &(sector, board) = rng.pick(classes)?;
        let images = board.images();
        let pick = rng.index(images.len());
        if !images[..pick].contains(&images[pick]) {
            return Some(sector.position(images[pick]));
        }
    }
}
