//! Data sets: a known number of samples, which may be balanced, and distinct up to symmetry.

use std::collections::{BTreeMap, HashSet, VecDeque};

use fastrand::Rng;

use super::played::{Sample, played_samples};
use super::{SampleFilter, Samples};
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::rules::{Board, FEWEST_MEN, Position, Value};
use crate::store::TableError;

/// A group is taken to be used up after this many repeats in a row.
const MOST_REPEATS: usize = 5_000;

/// How to make a [data set](Oracle::data_set).
///
/// ```
/// use merels::{DataSet, Oracle, Rules, SampleFilter, Value};
///
/// let filter = SampleFilter::default().with_sectors(["3-3".parse()?]);
/// let wanted = DataSet::new(30).with_filter(filter).with_balance(true).with_distinct(true);
/// let oracle = Oracle::open("tables", Rules::default());
/// let rows = oracle.data_set(&wanted)?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(rows.iter().filter(|(_, verdict)| verdict.value == Value::Draw).count(), 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DataSet {
    size: usize,
    filter: SampleFilter,
    seed: u64,
    played: bool,
    balance: bool,
    distinct: bool,
}

impl DataSet {
    /// So many of the positions that [`Samples`] give with no filter and the seed 0.
    pub fn new(size: usize) -> Self {
        let filter = SampleFilter::default();
        Self { size, filter, seed: 0, played: false, balance: false, distinct: false }
    }

    /// Only positions that pass a filter.
    #[must_use]
    pub fn with_filter(self, filter: SampleFilter) -> Self {
        Self { filter, ..self }
    }

    /// The same seed and tables give the same rows, and a larger set begins with the smaller.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Positions from games between Easy and Medium, with the counter as it stood. They end once 300
    /// games in a row have had no position that passes.
    #[must_use]
    pub fn with_played(self, played: bool) -> Self {
        Self { played, ..self }
    }

    /// Equally many wins, draws and losses from each of four phases: the first half of the placements,
    /// the second, the moving phase, and its part where a side is down to three men. Within a phase,
    /// small sectors are tried as often as large ones. Where a group runs out, the others fill in.
    #[must_use]
    pub fn with_balance(self, balance: bool) -> Self {
        Self { balance, ..self }
    }

    /// No two positions that are alike under a symmetry or a change of colours, whatever their
    /// counters. The set is smaller than asked if new ones become too rare.
    #[must_use]
    pub fn with_distinct(self, distinct: bool) -> Self {
        Self { distinct, ..self }
    }
}

type Group<'a> = Box<dyn Iterator<Item = Sample> + Send + 'a>;

pub(crate) fn data_set<'a>(
    oracle: &'a Oracle,
    wanted: &DataSet,
) -> Result<impl Iterator<Item = Sample> + Send + use<'a>, TableError> {
    let mut groups = VecDeque::new();
    let mut seeds = Rng::with_seed(wanted.seed);
    let filters = if wanted.balance {
        by_phase_and_value(oracle, &wanted.filter)?
    } else {
        vec![wanted.filter.clone()]
    };
    let share = wanted.size.div_ceil(filters.len().max(1));
    for filter in filters {
        let seed = if wanted.balance { seeds.u64(..) } else { wanted.seed };
        let weight = if wanted.balance { |_| 1 } else { Sector::boards };
        groups.push_back(if wanted.played {
            Box::new(played_samples(oracle, filter, seed)?) as Group
        } else {
            Box::new(Samples::weighted(oracle, weight, filter, seed)?.expecting(share))
        });
    }
    let seen = wanted.distinct.then(HashSet::new);
    Ok(RoundRobin { groups, seen }.take(wanted.size))
}

/// A filter for each phase and value that has positions.
fn by_phase_and_value(
    oracle: &Oracle,
    filter: &SampleFilter,
) -> Result<Vec<SampleFilter>, TableError> {
    let mut groups = BTreeMap::<(Stage, Value), Vec<Sector>>::new();
    for sector in filter.sectors_in(oracle)? {
        for value in filter.values_in(oracle, sector)? {
            groups.entry((Stage::of(sector), value)).or_default().push(sector);
        }
    }
    let narrowed = |((_, value), sectors)| filter.clone().with_value(value).with_sectors(sectors);
    Ok(groups.into_iter().map(narrowed).collect())
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    EarlyPlacing,
    LatePlacing,
    Moving,
    LastThreeMen,
}

impl Stage {
    fn of(sector: Sector) -> Self {
        match sector.placements_left() {
            0 if sector.mover().min(sector.opponent()) == FEWEST_MEN => Self::LastThreeMen,
            0 => Self::Moving,
            left if left > sector.variant().men() => Self::EarlyPlacing,
            _ => Self::LatePlacing,
        }
    }
}

/// A sample from one group after the other, for as long as it has any.
struct RoundRobin<'a> {
    groups: VecDeque<Group<'a>>,
    /// `None` if samples may come again.
    seen: Option<HashSet<(Option<Sector>, Board)>>,
}

impl RoundRobin<'_> {
    fn is_new(&mut self, position: Position) -> bool {
        let class = || (Sector::of(position), position.board().canonical());
        self.seen.as_mut().is_none_or(|seen| seen.insert(class()))
    }
}

impl Iterator for RoundRobin<'_> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        loop {
            let mut group = self.groups.pop_front()?;
            let is_fit = |sample: &Sample| sample.as_ref().map_or(true, |&(at, _)| self.is_new(at));
            if let Some(sample) = group.by_ref().take(MOST_REPEATS).find(is_fit) {
                self.groups.push_back(group);
                return Some(sample);
            }
        }
    }
}
