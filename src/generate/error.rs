//! Why generation stopped.

use std::io;
use std::path::{Path, PathBuf};

use thiserror::Error;

use crate::index::Sector;
use crate::store::{Size, TableError};

/// Why tables could not be generated. The finished files stay, and the next run goes on from them.
#[derive(Debug, Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The cancel flag was set.
    #[error("generation was cancelled")]
    Cancelled,
    /// Another run holds this lock file.
    #[error("another `merels generate` is at work in this folder and holds {}; wait for it to finish", .0.display())]
    Busy(PathBuf),
    /// The disk has too little room.
    #[error(
        "the tables need about {} of disk, but {} has only {} free",
        Size(*.needed), .folder.display(), Size(*.free)
    )]
    #[non_exhaustive]
    NotEnoughDisk {
        /// The table folder.
        folder: PathBuf,
        /// In bytes.
        needed: u64,
        /// In bytes.
        free: u64,
    },
    /// The machine has too little memory.
    #[error(
        "solving needs about {} of memory, but only {} is available",
        Size(*.needed), Size(*.available)
    )]
    #[non_exhaustive]
    NotEnoughMemory {
        /// In bytes.
        needed: u64,
        /// In bytes.
        available: u64,
    },
    /// The run has been told to keep within less memory than it can work in.
    #[error("solving needs at least {} of memory, but is allowed only {}", Size(*.needed), Size(*.allowed))]
    #[non_exhaustive]
    MemoryLimit {
        /// In bytes.
        needed: u64,
        /// In bytes.
        allowed: u64,
    },
    /// `MERELS_SIMD` names instructions that are unknown, or that this CPU lacks.
    #[error("MERELS_SIMD is `{asked}`, but must be one that this CPU can run: {available}")]
    #[non_exhaustive]
    Simd {
        /// The variable's value.
        asked: String,
        /// The values that would work.
        available: String,
    },
    /// The system refused a file, memory or a thread.
    #[error("cannot {action}: {cause}")]
    #[non_exhaustive]
    System {
        /// What was tried, with its path if it has one.
        action: String,
        /// What the system said.
        #[source]
        cause: io::Error,
    },
    /// Under these rules, a distance is too long for the tables.
    #[error(
        "sector {sector} has distances of more than {most_plies} plies, which a table cannot hold"
    )]
    #[non_exhaustive]
    TooLong {
        /// The first such sector.
        sector: Sector,
        /// The longest that it could hold.
        most_plies: u16,
    },
    /// Distances to the end were asked for where a return ban may come.
    #[error("under the return ban, distances to the end are solved only for up to four men a side")]
    DtmUnderBan,
    /// A table that the run builds on cannot be read.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl GenerateError {
    pub(crate) fn system(action: impl Into<String>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::System { action: action.into(), cause }
    }

    pub(crate) fn no_memory(cause: io::Error) -> Self {
        Self::system("get more memory")(cause)
    }

    pub(crate) fn at(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> Self + use<> {
        Self::system(format!("{verb} {}", path.display()))
    }
}

pub(crate) type Result<T, E = GenerateError> = std::result::Result<T, E>;
