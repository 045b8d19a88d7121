//! Why a table could not answer.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use thiserror::Error;

use crate::index::{Scope, Sector};
use crate::rules::{Distance, RuleConflict, Rules};

/// A table that is needed, but cannot be used.
///
/// ```
/// use merels::{Oracle, Position, Rules, TableError};
///
/// let error = Oracle::open("no tables", Rules::default()).value(Position::START).unwrap_err();
/// assert!(matches!(error, TableError::Missing { needed, .. } if needed.scope.men() == 9));
/// ```
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum TableError {
    /// The table has not been generated.
    #[error("no table for sector {sector}{}", in_folder(&.needed.folder))]
    Missing {
        /// The first sector found missing.
        sector: Sector,
        /// All that the question needs.
        needed: TableSet,
    },
    /// The file is not what the generator wrote for this sector and these rules.
    #[error("{} is damaged: {fault}", .path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        fault: String,
        /// The least that must be generated to replace it.
        needed: TableSet,
    },
    /// The file was written by a later version of merels.
    #[error("{} is in format {version}, which is newer than this merels can read", .path.display())]
    NewerFormat {
        /// The file.
        path: PathBuf,
        /// Its format version.
        version: u32,
        /// The least that must be generated to replace it, once it is deleted.
        needed: TableSet,
    },
    /// The system refused.
    #[error("cannot read {}: {cause}", .path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        #[source]
        cause: Arc<io::Error>,
    },
    /// The question is about other rules than the oracle's.
    #[error(transparent)]
    OtherRules(#[from] RuleConflict),
    /// The oracle has been [told to stop](crate::Oracle::until).
    #[error("the question was cancelled")]
    Cancelled,
    /// A [source](super::Source) has yet to get some bytes. Ask again when it has them.
    #[error("a part of the tables has not arrived yet")]
    Pending,
}

fn in_folder(folder: &Path) -> String {
    if folder == Path::new("") { String::new() } else { format!(" in {}", folder.display()) }
}

/// The tables that one run of the generator makes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableSet {
    /// The table folder.
    pub folder: PathBuf,
    /// The rules that they are for.
    pub rules: Rules,
    /// Their part of the game.
    pub scope: Scope,
    /// [`Distance::ToEnd`] if the dtm is needed too.
    pub distance: Distance,
    /// Whether the last four placements are stored too.
    pub every_ply: bool,
}

impl TableError {
    /// Whether the table is merely not there yet.
    pub fn is_missing(&self) -> bool {
        matches!(self, Self::Missing { .. })
    }

    /// The error for someone who should not learn where the table folder is.
    #[must_use]
    pub fn without_folder(mut self) -> Self {
        if let Self::Damaged { path, .. } | Self::NewerFormat { path, .. } | Self::Io { path, .. } =
            &mut self
        {
            *path = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
        }
        if let Self::Missing { needed, .. }
        | Self::Damaged { needed, .. }
        | Self::NewerFormat { needed, .. } = &mut self
        {
            needed.folder.clear();
        }
        self
    }
}

/// An answer, or `None` if its table is merely missing.
pub(crate) fn if_there<T>(answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match answer {
        Err(error) if error.is_missing() => Ok(None),
        answer => answer.map(Some),
    }
}

/// All of some answers. It goes on past those that are pending, so that their source hears at once of all
/// that it lacks.
pub(crate) fn gathered<T>(
    answers: impl IntoIterator<Item = Result<T, TableError>>,
) -> Result<Vec<T>, TableError> {
    let mut all = Vec::new();
    let mut is_pending = false;
    for answer in answers {
        match answer {
            Err(TableError::Pending) => is_pending = true,
            answer => all.push(answer?),
        }
    }
    if is_pending { Err(TableError::Pending) } else { Ok(all) }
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
