//! The oracle, and its verdicts on single positions.

use std::borrow::Cow;
use std::fmt;
use std::hash::Hash;
use std::panic::Location;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::notes::Notes;
use super::probe::Probe;
use super::tables::Tables;
use crate::index::Sector;
use crate::rules::{Board, Distance, Game, Position, Rules, StatedRules, Value, Verdict};
use crate::store::{Folder, Kind, Source, Table, TableError};

/// Exact answers for one rule set, from the tables in a folder. Share it between threads by
/// reference.
///
/// Tables are opened when first needed, so they may appear while the oracle lives. Positions with
/// at most four men a side need none: they are solved in memory on demand.
///
/// Every question fails with a [`TableError`] if a table that it needs is damaged, or is missing
/// and no short search can do without it, or if it is about other rules. It never guesses.
///
/// The oracle [states](StatedRules) those of its rules that are not the default. Where it is silent, a
/// game or a record is judged under its own, and where the two disagree that is an error. A position
/// must be of the oracle's variant.
///
/// ```
/// use merels::{Oracle, Rules, Value};
///
/// let oracle = Oracle::open("tables", Rules::default());
/// let verdict = oracle.verdict("B.WWW.B./.....B../........ w".parse()?)?;
/// assert_eq!((verdict.value, verdict.dtz), (Value::Win, Some(23)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Oracle {
    stated: StatedRules,
    notes: Option<Arc<Notes>>,
    pub(super) value_tables: Tables,
    pub(super) every_ply_tables: Tables,
    pub(super) dtm_tables: Tables,
}

impl Oracle {
    /// An oracle for the tables of these rules in `folder`, which need not exist yet.
    pub fn open(folder: impl AsRef<Path>, rules: impl Into<StatedRules>) -> Self {
        Self::from_source(Arc::new(folder.as_ref().to_path_buf()), rules)
    }

    /// An oracle for tables that are kept elsewhere than on disk.
    pub fn from_source(source: Arc<dyn Source>, rules: impl Into<StatedRules>) -> Self {
        let stated = rules.into();
        Self::reading(Tables::new(Folder::in_source(source, stated.rules())), stated)
    }

    fn reading(value_tables: Tables, stated: StatedRules) -> Self {
        Self {
            stated,
            notes: None,
            every_ply_tables: value_tables.beside(value_tables.folder.for_every_ply()),
            dtm_tables: value_tables.beside(value_tables.folder.for_dtm()),
            value_tables,
        }
    }

    /// An oracle for other rules in the same folder. The two share their cache, and what they solve
    /// in memory, so this is the cheap way to go back and forth between rule sets.
    ///
    /// ```
    /// use merels::{Oracle, Rules, Value};
    ///
    /// let position = "W..W.B../B...W.WB/........ w".parse()?;
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let grounded = oracle.with_rules(Rules::default().with_flying(false));
    /// assert_eq!((oracle.value(position)?, grounded.value(position)?), (Value::Draw, Value::Win));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_rules(&self, rules: impl Into<StatedRules>) -> Self {
        let stated = rules.into();
        if stated.rules() == self.rules() {
            return Self { stated, ..self.clone() };
        }
        let folder = self.value_tables.folder.with_rules(stated.rules());
        Self {
            notes: self.notes.clone(),
            ..Self::reading(self.value_tables.beside(folder), stated)
        }
    }

    /// This oracle, until `stop` is set. Any question then ends soon, with [`TableError::Cancelled`].
    #[must_use]
    pub fn until(&self, stop: Arc<AtomicBool>) -> Self {
        let mut oracle = self.clone();
        oracle.value_tables.stop = stop.clone();
        oracle.every_ply_tables.stop = stop.clone();
        oracle.dtm_tables.stop = stop;
        oracle
    }

    /// This oracle, for one question that may have to be asked again.
    pub(crate) fn keeping(&self, notes: Arc<Notes>) -> Self {
        Self { notes: Some(notes), ..self.clone() }
    }

    /// A costly step of a question, which depends on its `key` and the rules alone. It is not taken again
    /// if the question is.
    #[track_caller]
    pub(crate) fn once<K: Hash + Eq + Send + 'static, T: Clone + Send + 'static>(
        &self,
        key: impl FnOnce() -> K,
        work: impl FnOnce() -> Result<T, TableError>,
    ) -> Result<T, TableError> {
        match &self.notes {
            Some(notes) => notes.once(Location::caller(), (self.rules(), key()), work),
            None => work(),
        }
    }

    pub(crate) fn stop(&self) -> &AtomicBool {
        &self.value_tables.stop
    }

    /// The oracle for something that states rules of its own.
    pub(crate) fn for_rules(&self, asked: StatedRules) -> Result<Cow<'_, Self>, TableError> {
        let both = self.stated.and(asked)?;
        Ok(if both.rules() == self.rules() {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.with_rules(both))
        })
    }

    pub(crate) fn for_game(&self, game: &Game) -> Result<Cow<'_, Self>, TableError> {
        self.for_rules(StatedRules::all(game.rules()))
    }

    /// Whether a sector's values can be had.
    pub(crate) fn is_solved(&self, sector: Sector) -> bool {
        let is_unlimited = self.rules() == self.rules().unlimited();
        self.value_tables.is_solved(sector) || is_unlimited && self.dtm_tables.is_solved(sector)
    }

    /// The rules that it answers for.
    pub fn rules(&self) -> Rules {
        self.value_tables.folder.rules()
    }

    /// The folder that it reads.
    pub fn folder(&self) -> &Path {
        self.value_tables.folder.root()
    }

    /// The position's value for the side to move. This is quicker than [`verdict`](Self::verdict).
    pub fn value(&self, position: Position) -> Result<Value, TableError> {
        self.probe(position).value(position)
    }

    /// The position's value and dtz.
    pub fn verdict(&self, position: Position) -> Result<Verdict, TableError> {
        self.probe(position).verdict(position)
    }

    /// A reader for a run of questions about `root` and what follows from it.
    pub(crate) fn probe(&self, root: Position) -> Probe<'_> {
        Probe::new([&self.value_tables, &self.every_ply_tables, &self.dtm_tables], root)
    }

    /// Where the tables for one kind of distance are, and so which of them there are.
    pub(crate) fn table_folder(&self, distance: Distance) -> &Folder {
        &self.tables(distance).folder
    }

    /// A sector's table, for those who read it whole.
    pub(crate) fn table(
        &self,
        sector: Sector,
        distance: Distance,
    ) -> Result<Arc<Table>, TableError> {
        self.tables(distance).require(sector)
    }

    /// The same for any kind of table.
    pub(crate) fn table_of_kind(
        &self,
        sector: Sector,
        kind: Kind,
    ) -> Result<Arc<Table>, TableError> {
        self.tables_of_kind(kind).require(sector)
    }

    /// What a table holds for a board. A probe would take a finished game's verdict from the rules,
    /// and stop at the first of two claims that contradict each other.
    pub(crate) fn entry(&self, table: &Table, board: Board) -> Result<Entry, TableError> {
        let kind = table.kind();
        let tables = self.tables_of_kind(kind);
        let won = !kind.is_dtm() && tables.has_value(table, board, Value::Win)?;
        let lost = tables.has_value(table, board, Value::Loss)?;
        let has_distance = lost && kind.has_distances(table.sector());
        let plies = has_distance.then(|| tables.loss_distance(table, board)).transpose()?;
        Ok(Entry { won, lost, plies })
    }

    fn tables_of_kind(&self, kind: Kind) -> &Tables {
        if kind.is_every_ply() { &self.every_ply_tables } else { self.tables(kind.distance()) }
    }

    fn tables(&self, distance: Distance) -> &Tables {
        match distance {
            Distance::ToCapture => &self.value_tables,
            Distance::ToEnd => &self.dtm_tables,
        }
    }
}

/// What a table holds for one board.
pub(crate) struct Entry {
    /// The tables of dtm hold no wins.
    pub won: bool,
    pub lost: bool,
    /// Only losses have their distance stored.
    pub plies: Option<u16>,
}

impl fmt::Debug for Oracle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Oracle")
            .field("folder", &self.folder())
            .field("rules", &self.rules())
            .finish()
    }
}
