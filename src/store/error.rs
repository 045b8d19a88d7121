//! Why a table could not answer.

use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, io};

use crate::index::{Scope, Sector};
use crate::rules::Variant;

/// A table that is needed, but cannot be used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TableError {
    /// The table has not been generated.
    #[non_exhaustive]
    Missing {
        /// The first sector found missing.
        sector: Sector,
        /// The folder searched.
        folder: PathBuf,
        /// All that the question needs.
        scope: Scope,
        /// The `merels generate` command that builds that scope.
        command: String,
    },
    /// The file is not what the generator wrote for this sector and these rules.
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
        /// The smallest scope that holds it.
        scope: Scope,
        /// The `merels generate` command that replaces it.
        command: String,
    },
    /// The file was written by a later version of merels.
    #[non_exhaustive]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
        /// The smallest scope that holds it.
        scope: Scope,
        /// The `merels generate` command that builds it anew.
        command: String,
    },
    /// The system refused.
    #[non_exhaustive]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        cause: Arc<io::Error>,
    },
    /// The question is about another game than the oracle's.
    #[non_exhaustive]
    OtherVariant {
        /// That of the position or sector.
        asked: Variant,
        /// The oracle's.
        solved: Variant,
    },
}

impl TableError {
    /// Whether the table is merely not there yet.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing { .. })
    }
}

/// An answer, or `None` if its table is merely missing.
pub(crate) fn if_there<T>(answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match answer {
        Err(error) if error.is_missing() => Ok(None),
        answer => answer.map(Some),
    }
}

impl fmt::Display for TableError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Missing { sector, folder, command, .. } => {
                let folder = folder.display();
                write!(f, "no table for sector {sector} in {folder}\nBuild it with: {command}")
            }
            Self::Damaged { path, fault, command, .. } => {
                write!(f, "{} is damaged: {fault}\nRepair it with: {command}", path.display())
            }
            Self::NewerFormat { path, version, command, .. } => write!(
                f,
                "{} is in format {version}, which is newer than this merels can read\n\
                 Upgrade merels, or delete the file and run: {command}",
                path.display()
            ),
            Self::Io { path, cause } => write!(f, "cannot read {}: {cause}", path.display()),
            Self::OtherVariant { asked, solved } => {
                write!(f, "the tables of {} cannot answer for {}", solved.title(), asked.title())
            }
        }
    }
}

/// Not derived, so that the source is the [`io::Error`] itself and not its `Arc`.
impl std::error::Error for TableError {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        if let Self::Io { cause, .. } = self { Some(&**cause) } else { None }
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
