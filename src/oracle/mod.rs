//! Answers from the tables: values, ranked moves, lines and samples.

mod census;
mod line;
pub(crate) mod lookahead;
mod probe;
mod proof;
mod ranking;
pub(crate) mod review;
mod sample;
mod tables;

use std::fmt;
use std::path::Path;

pub(crate) use proof::Proof;
pub use ranking::{RankedMove, Trap};
pub use sample::{SampleFilter, Samples};

use self::probe::Probe;
use self::tables::Tables;
use crate::index::Sector;
use crate::rules::{Position, Rules, Value, Verdict};
use crate::store::{Folder, SectorStats, TableError};

/// Exact answers for one rule set, from the tables in a folder. Share it between threads by
/// reference.
///
/// Tables are opened when first needed, so they may appear while the oracle lives. Positions with
/// at most four men a side need none: they are solved in memory on demand.
///
/// Every question fails with a [`TableError`] if a table that it needs is damaged, or is missing
/// and no short search can do without it. It never guesses.
pub struct Oracle {
    tables: Tables,
}

impl Oracle {
    /// An oracle for the tables of these rules in `folder`, which need not exist yet.
    pub fn open(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self { tables: Tables::new(Folder::new(folder.as_ref(), rules)) }
    }

    /// The rules that it answers for.
    pub fn rules(&self) -> Rules {
        self.tables.folder.rules()
    }

    /// The folder that it reads.
    pub fn folder(&self) -> &Path {
        self.tables.folder.root()
    }

    /// The position's value for the side to move. This is quicker than [`verdict`](Self::verdict).
    pub fn value(&self, position: Position) -> Result<Value, TableError> {
        self.probe(position).value(position)
    }

    /// The position's value and distance.
    pub fn verdict(&self, position: Position) -> Result<Verdict, TableError> {
        self.probe(position).verdict(position)
    }

    /// The counts of each sector that has been generated in the folder, in order.
    pub fn stats(&self) -> Result<Vec<SectorStats>, TableError> {
        let tables = Sector::all().filter_map(|sector| self.tables.folder.open(sector).transpose());
        tables.map(|table| Ok(table?.stats())).collect()
    }

    /// A reader for a run of questions about `root` and what follows from it.
    pub(crate) fn probe(&self, root: Position) -> Probe<'_> {
        Probe::new(&self.tables, root)
    }
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Oracle")
            .field("folder", &self.folder())
            .field("rules", &self.rules())
            .finish()
    }
}
