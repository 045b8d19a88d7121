//! The exact numbers of boards by value, and at each distance.

use std::ops::AddAssign;

use crate::generate::boards_by_distance;
use crate::index::Sector;
use crate::oracle::Oracle;
use crate::rules::{Distance, Value};
use crate::store::{SectorStats, Table, TableError};

/// How many boards are won and lost at each distance, at counter 0 and with their symmetric images.
/// Histograms can be added.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Histogram {
    /// The boards won, by the distance in plies.
    pub wins: Vec<u64>,
    /// The boards lost. Both lists are as long as the longest distance needs.
    pub losses: Vec<u64>,
}

/// The counts of each sector whose table for this distance has been generated, in order. Those for
/// [`Distance::ToEnd`] are with no draw limit.
///
/// ```
/// use merels::{Distance, Oracle, Rules, stats};
///
/// for counts in stats::counts(&Oracle::open("tables", Rules::default()), Distance::ToCapture)? {
///     println!("{}: {} boards are won", counts.sector, counts.wins);
/// }
/// # Ok::<(), merels::TableError>(())
/// ```
pub fn counts(oracle: &Oracle, distance: Distance) -> Result<Vec<SectorStats>, TableError> {
    let folder = oracle.table_folder(distance);
    let tables = folder.sectors().filter_map(|sector| Table::open(folder, sector).transpose());
    tables.map(|table| Ok(table?.stats())).collect()
}

pub(crate) fn histogram(
    oracle: &Oracle,
    sector: Sector,
    distance: Distance,
) -> Result<Histogram, TableError> {
    let folder = oracle.table_folder(distance);
    if !folder.kind().has_distances(sector) {
        return Ok(Histogram::default());
    }
    let table = oracle.table(sector, distance)?;
    let stats = table.stats();
    let [wins, losses] =
        boards_by_distance(folder, &|sector| oracle.table(sector, distance), sector)?;
    let mut histogram = Histogram { wins, losses };
    let longest = stats.longest_win.max(stats.longest_loss);
    histogram.fit(longest.map_or(0, |plies| usize::from(plies) + 1));
    for (value, boards) in [(Value::Win, &histogram.wins), (Value::Loss, &histogram.losses)] {
        if boards.iter().sum::<u64>() != stats.boards_with(value) {
            let how = format!("its count of each {value} does not fit the tables of its moves");
            return Err(table.contradicted(&how));
        }
    }
    Ok(histogram)
}

impl Histogram {
    fn fit(&mut self, len: usize) {
        self.wins.resize(len, 0);
        self.losses.resize(len, 0);
    }
}

impl AddAssign<&Self> for Histogram {
    fn add_assign(&mut self, other: &Self) {
        self.fit(self.wins.len().max(other.wins.len()));
        for (sums, more) in [(&mut self.wins, &other.wins), (&mut self.losses, &other.losses)] {
            sums.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
        }
    }
}
