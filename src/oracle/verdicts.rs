//! The oracle, and its verdicts on single positions.

use std::fmt;
use std::path::Path;

use super::probe::Probe;
use super::tables::Tables;
use crate::rules::{Position, Rules, Value, Verdict};
use crate::store::{Folder, SectorStats, TableError};

/// Exact answers for one rule set, from the tables in a folder. Share it between threads by
/// reference.
///
/// Tables are opened when first needed, so they may appear while the oracle lives. Positions with
/// at most four men a side need none: they are solved in memory on demand.
///
/// Every question fails with a [`TableError`] if a table that it needs is damaged, or is missing
/// and no short search can do without it, or if it is about another variant. It never guesses.
pub struct Oracle {
    pub(crate) tables: Tables,
    /// The tables of distances to the end.
    pub(crate) distances: Tables,
}

impl Oracle {
    /// An oracle for the tables of these rules in `folder`, which need not exist yet.
    pub fn open(folder: impl AsRef<Path>, rules: Rules) -> Self {
        Self::reading(Tables::new(Folder::new(folder.as_ref(), rules)))
    }

    fn reading(tables: Tables) -> Self {
        Self { distances: tables.beside(tables.folder.distances()), tables }
    }

    /// An oracle for other rules in the same folder. The two share their cache, and what they solve
    /// in memory, so this is the cheap way to go back and forth between rule sets.
    #[must_use]
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self::reading(self.tables.beside(Folder::new(self.folder(), rules)))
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
        self.tables.stats()
    }

    /// The same for the sectors that have their distances to the end. These counts are with no draw
    /// limit, and the longest distances are [dtm](crate::Dtm).
    pub fn stats_to_end(&self) -> Result<Vec<SectorStats>, TableError> {
        self.distances.stats()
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
