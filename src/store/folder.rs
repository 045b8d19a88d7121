//! The table folder: a subfolder for each kind of table, and in it a file for each sector.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use etcetera::BaseStrategy;

use super::error::Fault;
use super::{Bytes, Kind, Source, TableError, TableSet};
use crate::index::{Scope, Sector};
use crate::rules::Rules;

/// Where tables are kept unless another folder is named: `$MERELS_TABLES`, else `./tables` if that
/// folder exists, else `merels` in the user's data folder.
///
/// ```
/// let oracle = merels::Oracle::open(merels::default_folder(), merels::Rules::default());
/// ```
pub fn default_folder() -> PathBuf {
    let local = PathBuf::from("tables");
    match std::env::var_os("MERELS_TABLES") {
        Some(named) if !named.is_empty() => named.into(),
        _ if local.is_dir() => local,
        _ => etcetera::base_strategy::choose_native_strategy()
            .map_or(local, |home| home.data_dir().join("merels")),
    }
}

/// The tables of one kind.
#[derive(Clone)]
pub(crate) struct Folder {
    source: Arc<dyn Source>,
    /// Those of the question, which a table's kind may heed only in part.
    rules: Rules,
    kind: Kind,
}

impl Folder {
    /// The tables of values in a folder on disk.
    pub fn new(root: &Path, rules: Rules) -> Self {
        Self::in_source(Arc::new(root.to_path_buf()), rules)
    }

    pub fn in_source(source: Arc<dyn Source>, rules: Rules) -> Self {
        Self { source, rules, kind: Kind::values(rules) }
    }

    /// The tables of values for other rules, in the same place.
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self::in_source(self.source.clone(), rules)
    }

    /// The distances to the end that go with these tables.
    pub fn for_dtm(&self) -> Self {
        Self { kind: Kind::dtm(self.rules), ..self.clone() }
    }

    /// The values of the last placements that go with these tables.
    pub fn for_every_ply(&self) -> Self {
        Self { kind: Kind::every_ply(self.rules), ..self.clone() }
    }

    /// The folder of each kind for these rules, the values first.
    pub fn of_each_kind(&self) -> [Self; 3] {
        Kind::all(self.rules).map(|kind| Self { kind, ..self.clone() })
    }

    /// Those that have a subfolder in `root`, by name.
    pub fn all_in(root: &Path) -> io::Result<Vec<Self>> {
        let mut folders = Vec::new();
        for entry in fs::read_dir(root)? {
            let kind = entry?.file_name().to_str().and_then(Kind::named);
            folders.extend(kind.map(|kind| Self { kind, ..Self::new(root, kind.rules()) }));
        }
        folders.sort_by_key(Self::name);
        Ok(folders)
    }

    /// The sectors that a run here must have built or begun: those that have a file, and all that
    /// have no more men in the same phase.
    pub fn expected(&self) -> Vec<Sector> {
        let mut scopes: Vec<Scope> =
            self.sectors().filter(|&sector| self.has(sector)).map(Scope::around).collect();
        scopes.sort_by_key(|scope| (scope.has_placing(), scope.men()));
        scopes.dedup();
        self.sectors().filter(|&sector| scopes.iter().any(|scope| scope.contains(sector))).collect()
    }

    /// Every sector that has a file here, once all are generated.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> + use<> {
        let kind = self.kind;
        Sector::all_of(self.rules.variant()).filter(move |&sector| kind.holds(sector))
    }

    /// The folder that holds all rule sets.
    pub fn root(&self) -> &Path {
        self.source.location()
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    pub fn name(&self) -> String {
        self.kind.name()
    }

    pub fn path(&self) -> PathBuf {
        self.root().join(self.name())
    }

    pub fn file(&self, sector: Sector) -> PathBuf {
        self.path().join(format!("{sector}.table"))
    }

    pub fn has(&self, sector: Sector) -> bool {
        self.source.has(&self.name_in_source(sector))
    }

    pub(super) fn open(&self, sector: Sector) -> Result<Option<Box<dyn Bytes>>, TableError> {
        self.source
            .open(&self.name_in_source(sector))
            .map_err(|cause| self.unreadable(sector, cause))
    }

    fn name_in_source(&self, sector: Sector) -> String {
        format!("{}/{sector}.table", self.name())
    }

    /// Whether a sector has been generated, or needs no file.
    pub fn is_solved(&self, sector: Sector) -> bool {
        sector.is_small() || self.has(sector)
    }

    /// The most men a side whose sectors of one phase are there, going by the one that is solved last.
    pub fn reach(&self, is_placing: bool) -> Option<u8> {
        let mut last = BTreeMap::new();
        for sector in self.sectors().filter(|sector| sector.is_placing() == is_placing) {
            last.insert(sector.most_men(), sector);
        }
        last.into_iter().rev().find(|&(_, sector)| self.has(sector)).map(|(men, _)| men)
    }

    /// The size of these sectors' files.
    pub fn bytes(&self, sectors: impl Iterator<Item = Sector>) -> u64 {
        sectors
            .filter_map(|sector| fs::metadata(self.file(sector)).ok())
            .map(|file| file.len())
            .sum()
    }

    /// Where a sector's file is until it is complete.
    pub(super) fn unfinished(&self, sector: Sector) -> PathBuf {
        self.file(sector).with_extension("unfinished")
    }

    /// An empty file that says: this sector's table passes its checksums, but has been found wrong.
    pub(super) fn suspicion(&self, sector: Sector) -> PathBuf {
        self.file(sector).with_extension("damaged")
    }

    pub fn is_suspect(&self, sector: Sector) -> bool {
        self.suspicion(sector).exists()
    }

    /// What interrupted runs left behind.
    pub fn leftovers(&self) -> Vec<PathBuf> {
        self.sectors().map(|sector| self.unfinished(sector)).filter(|path| path.exists()).collect()
    }

    /// These tables, as far as a scope goes.
    pub fn within(&self, scope: Scope) -> TableSet {
        let distance = self.kind.distance();
        let every_ply = self.kind.is_every_ply();
        TableSet { folder: self.root().into(), rules: self.rules, scope, distance, every_ply }
    }

    /// The error for a missing sector, when the question needs all of `scope`.
    pub fn missing(&self, sector: Sector, scope: Scope) -> TableError {
        TableError::Missing { sector, needed: self.within(scope) }
    }

    pub(super) fn blame(&self, sector: Sector, fault: Fault) -> TableError {
        let path = self.file(sector);
        let needed = self.within(Scope::around(sector));
        match fault {
            Fault::Damaged(fault) => TableError::Damaged { path, fault, needed },
            Fault::NewerFormat(version) => TableError::NewerFormat { path, version, needed },
        }
    }

    pub(super) fn unreadable(&self, sector: Sector, cause: io::Error) -> TableError {
        match cause.kind() {
            io::ErrorKind::WouldBlock => TableError::Pending,
            io::ErrorKind::InvalidData => self.blame(sector, Fault::damaged(cause.to_string())),
            _ => TableError::Io { path: self.file(sector), cause: cause.into() },
        }
    }
}

/// The sector of a file, by its name in a source.
pub(super) fn sector_named(name: &str) -> Option<Sector> {
    let (kind, file) = name.strip_suffix(".table")?.split_once('/')?;
    let numbers: Vec<u8> =
        Vec::from_iter(file.split('-').map_while(|number| number.parse::<u8>().ok()));
    Sector::new(Kind::named(kind)?.rules().variant(), numbers.try_into().ok()?)
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.path().fmt(f)
    }
}
