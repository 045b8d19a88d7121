//! The exact numbers of boards at each distance.

use std::ops::AddAssign;

use crate::generate::boards_by_distance;
use crate::index::Sector;
use crate::oracle::{Oracle, Tables};
use crate::rules::Value;
use crate::store::TableError;

/// One of the two ways to measure a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Distance {
    /// [Dtz](crate::Verdict::dtz): to the next capture or the end, under the draw limit.
    ToCapture,
    /// [Dtm](crate::Dtm): to the end of the game, with no draw limit.
    ToEnd,
}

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

impl Oracle {
    /// Counts every board of a sector. While men are in hand there is no dtz, and its histogram is
    /// empty. The largest sectors take seconds, and 4 GB of memory.
    ///
    /// ```
    /// use merels::{Distance, Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let histogram = oracle.histogram("3-3".parse()?, Distance::ToEnd)?;
    /// assert_eq!((histogram.wins.iter().sum::<u64>(), histogram.losses.len()), (2_232_160, 27));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, sector: Sector, distance: Distance) -> Result<Histogram, TableError> {
        let tables = self.tables_of(distance);
        if !tables.folder.kind().has_distances(sector) {
            return Ok(Histogram::default());
        }
        let stats = tables.require(sector)?.stats();
        let [wins, losses] =
            boards_by_distance(&tables.folder, &|sector| tables.require(sector), sector)?;
        let mut histogram = Histogram { wins, losses };
        histogram.fit(
            stats.longest_win.max(stats.longest_loss).map_or(0, |plies| usize::from(plies) + 1),
        );
        for (value, boards) in [(Value::Win, &histogram.wins), (Value::Loss, &histogram.losses)] {
            if boards.iter().sum::<u64>() != stats.boards_with(value) {
                let how = format!("its count of each {value} does not fit the tables of its moves");
                return Err(tables.require(sector)?.contradicted(&how));
            }
        }
        Ok(histogram)
    }

    pub(crate) fn tables_of(&self, distance: Distance) -> &Tables {
        match distance {
            Distance::ToCapture => &self.tables,
            Distance::ToEnd => &self.distances,
        }
    }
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
