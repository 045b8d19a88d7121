//! The promises of `docs/trust.md`.

mod damage;
mod folders;
mod interruptions;
#[cfg(target_os = "linux")]
mod limits;
mod noise;
mod proof;
mod readers;
mod to_end;

use std::fs;
use std::path::{Path, PathBuf};

use merels::{Rules, Scope};
use tempfile::TempDir;

use crate::common::tables;

/// Every table under a folder, by its path within it.
fn contents(root: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(root).filter(|path| path.is_dir()).flat_map(|folder| entries(&folder));
    let mut contents: Vec<_> = files
        .map(|path| (path.strip_prefix(root).unwrap().to_owned(), fs::read(&path).unwrap()))
        .collect();
    contents.sort();
    contents
}

/// Tables that a test may spoil.
fn own_copy(rules: Rules, scope: Scope) -> TempDir {
    copy_of(&tables(rules, scope))
}

fn copy_of(folder: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for (path, bytes) in contents(folder) {
        fs::create_dir_all(copy.path().join(path.parent().unwrap())).unwrap();
        fs::write(copy.path().join(path), bytes).unwrap();
    }
    copy
}
