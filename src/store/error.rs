//! Why a table could not answer.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use thiserror::Error;

use crate::index::Sector;

/// A table that is needed, but cannot be used.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// The table has not been generated.
    #[error(
        "no table for sector {sector} in {}\nBuild it with: {command}\n\
         To use another folder, name it with --tables DIR or MERELS_TABLES.",
        .folder.display()
    )]
    #[non_exhaustive]
    Missing {
        /// The first sector found missing.
        sector: Sector,
        /// The folder searched.
        folder: PathBuf,
        /// The `merels generate` command that builds all that the question needs.
        command: String,
    },
    /// The file is not what the generator wrote for this sector and these rules.
    #[error("{} is damaged: {fault}\nRepair it with: {command}", .path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
        /// The `merels generate` command that replaces it.
        command: String,
    },
    /// The file was written by a later version of merels.
    #[error(
        "{} is in format {version}, which is newer than this merels can read\n\
         Upgrade merels, or delete the file and run: {command}",
        .path.display()
    )]
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
        /// The `merels generate` command that builds it anew.
        command: String,
    },
    /// The system refused.
    #[error("cannot read {}: {cause}", .path.display())]
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
}

impl TableError {
    /// Whether the table is merely not there yet.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing { .. })
    }
}

/// What is wrong with some bytes, before it is known which file they are.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Damaged(String),
    NewerFormat(u32),
}

impl Fault {
    pub fn damaged(what: impl Into<String>) -> Self {
        Self::Damaged(what.into())
    }
}
