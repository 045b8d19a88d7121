//! The table folder: a subfolder for each rule set, and in it a file for each sector.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use memmap2::Mmap;

use super::error::Fault;
use super::{Table, TableError, TableImage};
use crate::index::{Scope, Sector};
use crate::rules::{DrawLimit, Rules};

const UNFINISHED: &str = "unfinished";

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

/// The tables of one rule set.
#[derive(Clone, Debug)]
pub(crate) struct Folder {
    root: Arc<Path>,
    rules: Rules,
}

impl Folder {
    pub fn new(root: &Path, rules: Rules) -> Self {
        Self { root: root.into(), rules }
    }

    /// The rule sets that have a subfolder in `root`, by name.
    pub fn all_in(root: &Path) -> io::Result<Vec<Self>> {
        let mut folders = Vec::new();
        for entry in fs::read_dir(root)? {
            let name = entry?.file_name();
            let rules =
                name.to_str().and_then(|name| name.split_once('-')).and_then(|(flying, limit)| {
                    let limit = limit.parse().map_or(Some(DrawLimit::NEVER), DrawLimit::after)?;
                    Some(Rules::default().with_flying(flying == "flying").with_draw_limit(limit))
                });
            folders.extend(
                rules
                    .map(|rules| Self::new(root, rules))
                    .filter(|folder| name == folder.name().as_str()),
            );
        }
        folders.sort_by_key(Self::name);
        Ok(folders)
    }

    /// The sectors that a run here must have built or begun: those that have a file, and all that
    /// have no more men in the same phase.
    pub fn expected(&self) -> Vec<Sector> {
        let mut scopes: Vec<Scope> =
            Sector::all().filter(|&sector| self.has(sector)).map(Scope::around).collect();
        scopes.sort_by_key(|scope| (scope.has_placing(), scope.men()));
        scopes.dedup();
        Sector::all().filter(|&sector| scopes.iter().any(|scope| scope.contains(sector))).collect()
    }

    /// The folder that holds all rule sets.
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The subfolder's name, such as `flying-100` or `noflying-never`.
    pub fn name(&self) -> String {
        format!("{}flying-{}", if self.rules.flying() { "" } else { "no" }, self.rules.draw_limit())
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

    /// The size of these sectors' files.
    pub fn bytes(&self, sectors: impl Iterator<Item = Sector>) -> u64 {
        sectors
            .filter_map(|sector| fs::metadata(self.file(sector)).ok())
            .map(|file| file.len())
            .sum()
    }

    /// Maps a sector's file, if it is there, and closes it again.
    pub fn open(&self, sector: Sector) -> Result<Option<Table>, TableError> {
        let path = self.file(sector);
        match map_regular_file(&path) {
            Ok(Some(bytes)) => Table::new(bytes, self, sector).map(Some),
            Ok(None) => Err(self.blame(sector, Fault::damaged("it is not a regular file"))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(cause) => Err(TableError::Io { path, cause: cause.into() }),
        }
    }

    /// Like [`open`](Self::open), for a table that must be there.
    pub fn require(&self, sector: Sector) -> Result<Table, TableError> {
        self.open(sector)?.ok_or_else(|| self.missing(sector, Scope::around(sector)))
    }

    /// Writes a table so that readers see either all of it or nothing.
    pub fn write(&self, image: &TableImage) -> io::Result<()> {
        let path = self.file(image.stats.sector);
        let unfinished = path.with_extension(UNFINISHED);
        let write = || {
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&unfinished)?);
            image.write_to(&mut file)?;
            file.into_inner()?.sync_all()?;
            fs::rename(&unfinished, &path)
        };
        // If the removal fails too, the next run clears the leftover.
        write().inspect_err(|_| drop(fs::remove_file(&unfinished)))
    }

    /// What interrupted runs left behind.
    pub fn leftovers(&self) -> impl Iterator<Item = PathBuf> {
        Sector::all()
            .map(|sector| self.file(sector).with_extension(UNFINISHED))
            .filter(|path| path.exists())
    }

    /// The command that generates a scope in this folder, ready for a shell.
    pub fn command(&self, scope: Scope) -> String {
        let mut command = String::from("merels generate");
        if scope.men() != Scope::WHOLE_GAME.men() {
            command += &format!(" --men {}", scope.men());
        }
        if !scope.has_placing() {
            command += " --endgames-only";
        }
        if !self.rules.flying() {
            command += " --no-flying";
        }
        if self.rules.draw_limit() != DrawLimit::default() {
            command += &format!(" --draw-after {}", self.rules.draw_limit());
        }
        format!("{command} --tables {}", shell_word(&self.root))
    }

    /// The error for a missing sector, when the question needs all of `scope`.
    pub fn missing(&self, sector: Sector, scope: Scope) -> TableError {
        TableError::Missing {
            sector,
            folder: self.root.to_path_buf(),
            command: self.command(scope),
        }
    }

    pub(super) fn blame(&self, sector: Sector, fault: Fault) -> TableError {
        let (path, command) = (self.file(sector), self.command(Scope::around(sector)));
        match fault {
            Fault::Damaged(fault) => TableError::Damaged { path, fault, command },
            Fault::NewerFormat(version) => TableError::NewerFormat { path, version, command },
        }
    }
}

/// `None` for anything else: opening a pipe would wait for ever.
fn map_regular_file(path: &Path) -> io::Result<Option<Mmap>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    // SAFETY: a mapped file must not change. Tables are only ever replaced by renaming, which
    // leaves the mapped file as it is; `docs/trust.md` warns against changing one in place.
    unsafe { Mmap::map(&File::open(path)?) }.map(Some)
}

/// A path as one word of a shell command.
pub(crate) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+:".contains(c)) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
