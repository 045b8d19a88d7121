//! The table folder: a subfolder for each kind of table, and in it a file for each sector.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use etcetera::BaseStrategy;

use super::Kind;
use super::command::generate_command;
use super::error::{Fault, TableError};
use crate::index::{Scope, Sector};
use crate::rules::Rules;

/// Where tables are kept unless another folder is named: `$MERELS_TABLES`, else `./tables` if that
/// folder exists, else `merels` in the user's data folder.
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
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    root: Arc<Path>,
    /// Those of the question, which a table's kind may heed only in part.
    rules: Rules,
    kind: Kind,
}

impl Folder {
    pub fn new(root: &Path, rules: Rules) -> Self {
        Self { root: root.into(), rules, kind: Kind::values(rules) }
    }

    /// The distances to the end that go with these tables.
    pub fn distances(&self) -> Self {
        Self { kind: Kind::to_end(self.rules), ..self.clone() }
    }

    /// Those that have a subfolder in `root`, by name.
    pub fn all_in(root: &Path) -> io::Result<Vec<Self>> {
        let mut folders = Vec::new();
        for entry in fs::read_dir(root)? {
            let kind = entry?.file_name().to_str().and_then(Kind::named);
            folders.extend(kind.map(|kind| Self { root: root.into(), rules: kind.rules(), kind }));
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

    /// Every sector of the rules' variant.
    pub fn sectors(&self) -> impl Iterator<Item = Sector> + use<> {
        Sector::all_of(self.rules.variant())
    }

    /// The folder that holds all rule sets.
    pub fn root(&self) -> &Path {
        &self.root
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
        self.root.join(self.name())
    }

    pub fn file(&self, sector: Sector) -> PathBuf {
        self.path().join(format!("{sector}.table"))
    }

    pub fn has(&self, sector: Sector) -> bool {
        self.file(sector).exists()
    }

    /// Whether a sector has been generated, or needs no file.
    pub fn is_solved(&self, sector: Sector) -> bool {
        Scope::on_demand(sector).is_some() || self.has(sector)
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

    /// What interrupted runs left behind.
    pub fn leftovers(&self) -> Vec<PathBuf> {
        self.sectors().map(|sector| self.unfinished(sector)).filter(|path| path.exists()).collect()
    }

    /// The command that generates a scope in this folder, ready for a shell.
    pub fn command(&self, scope: Scope) -> String {
        generate_command(&self.root, self.rules, self.kind, scope)
    }

    /// The error for a missing sector, when the question needs all of `scope`.
    pub fn missing(&self, sector: Sector, scope: Scope) -> TableError {
        TableError::Missing {
            sector,
            folder: self.root.to_path_buf(),
            scope,
            command: self.command(scope),
        }
    }

    pub(super) fn blame(&self, sector: Sector, fault: Fault) -> TableError {
        let (path, scope) = (self.file(sector), Scope::around(sector));
        let command = self.command(scope);
        match fault {
            Fault::Damaged(fault) => TableError::Damaged { path, fault, scope, command },
            Fault::NewerFormat(version) => {
                TableError::NewerFormat { path, version, scope, command }
            }
        }
    }
}
