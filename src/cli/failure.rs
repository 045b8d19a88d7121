//! How a command fails: a message, and the exit status that goes with it.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

use super::output::{BAD, note};
use crate::advice;
use crate::generate::GenerateError;
use crate::notation::{ParseError, Remedy};
use crate::openings::OpeningsError;
use crate::review::{ReviewError, UnknownPlayer};
use crate::store::TableError;

pub(super) type Outcome<T = ()> = Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// Whoever read the output has gone, which is no fault.
    Done = 0,
    System = 1,
    BadInput = 2,
    MissingTable = 3,
    DamagedTable = 4,
}

#[derive(Clone, Debug)]
pub(super) struct Failure {
    pub status: Status,
    pub message: String,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        // It may quote a file's name, and with that any escape code.
        let message =
            message.to_string().replace(|c: char| c.is_control() && c != '\n', "\u{fffd}");
        Self { status, message }
    }

    pub fn bad_input(message: impl Display) -> Self {
        Self::new(Status::BadInput, message)
    }

    /// Input that cannot be read is the user's to mend if the path is wrong, else the system's.
    pub fn unreadable(name: impl Display, cause: &io::Error) -> Self {
        let wrong_path = matches!(
            cause.kind(),
            ErrorKind::NotFound | ErrorKind::IsADirectory | ErrorKind::NotADirectory
        );
        Self::new(
            if wrong_path { Status::BadInput } else { Status::System },
            format!("cannot read {name}: {cause}"),
        )
    }

    pub fn unwritable(path: &Path, cause: &io::Error) -> Self {
        Self::new(Status::System, format!("cannot write {}: {cause}", path.display()))
    }

    pub fn no_thread(cause: impl Display) -> Self {
        Self::new(Status::System, format!("cannot start a thread: {cause}"))
    }

    pub fn report(self) -> u8 {
        if self.status != Status::Done {
            note(format_args!("{BAD}error:{BAD:#} {}", self.message));
        }
        self.status as u8
    }
}

/// A bare I/O error comes from writing the results; all others are given their path first.
impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        let status =
            if cause.kind() == ErrorKind::BrokenPipe { Status::Done } else { Status::System };
        Self::new(status, format!("cannot write to standard output: {cause}"))
    }
}

impl From<ParseError> for Failure {
    fn from(error: ParseError) -> Self {
        Self::bad_input(match error.remedy {
            Some(Remedy::Variant(other)) => format!("{error}: add --variant {other}"),
            Some(Remedy::OpenSpielNumbering) => format!("{error}: add --numbering openspiel"),
            Some(Remedy::MssaNumbering) => format!("{error}: add --numbering mssa"),
            Some(Remedy::ReturnBan) => format!("{error}: add --return-ban"),
            Some(Remedy::TakeFromMills) => format!("{error}: add --take-from-mills"),
            None => error.to_string(),
        })
    }
}

impl From<TableError> for Failure {
    fn from(error: TableError) -> Self {
        let status = match error {
            TableError::Missing { .. } => Status::MissingTable,
            TableError::Damaged { .. } | TableError::NewerFormat { .. } => Status::DamagedTable,
            TableError::Io { .. } | TableError::Cancelled | TableError::Pending => Status::System,
            TableError::OtherRules(_) => Status::BadInput,
        };
        let flags = "\nTo use another folder, name it with --tables DIR or MERELS_TABLES.";
        let flags = if error.is_missing() { flags } else { "" };
        Self::new(status, format_args!("{}{flags}", advice::on_table(&error)))
    }
}

impl From<GenerateError> for Failure {
    fn from(error: GenerateError) -> Self {
        match error {
            GenerateError::Table(error) => error.into(),
            GenerateError::Simd { .. }
            | GenerateError::MemoryLimit { .. }
            | GenerateError::DtmUnderBan => Self::bad_input(advice::on_build(&error)),
            _ => Self::new(Status::System, advice::on_build(&error)),
        }
    }
}

impl From<OpeningsError> for Failure {
    fn from(error: OpeningsError) -> Self {
        match error {
            OpeningsError::TooLarge => Self::bad_input(error),
            OpeningsError::Player(error) => error.into(),
            OpeningsError::Table(error) => error.into(),
        }
    }
}

impl From<UnknownPlayer> for Failure {
    fn from(error: UnknownPlayer) -> Self {
        Self::bad_input(format_args!("--player: {error}"))
    }
}

impl From<ReviewError> for Failure {
    fn from(error: ReviewError) -> Self {
        match error {
            ReviewError::Record(error) => error.into(),
            ReviewError::Table(error) => error.into(),
        }
    }
}

/// The failures of a run that goes on after them.
#[derive(Default)]
pub(super) struct Failures {
    count: u64,
    /// The first of those with the highest status.
    worst: Option<Failure>,
}

impl Failures {
    pub fn add(&mut self, failure: Failure) {
        self.count += 1;
        if self.worst.as_ref().is_none_or(|worst| failure.status > worst.status) {
            self.worst = Some(failure);
        }
    }

    /// How the run ends, given what its `items` are called.
    pub fn outcome(self, items: &str) -> Outcome {
        self.worst.map_or(Ok(()), |Failure { status, message }| {
            Err(Failure::new(
                status,
                format!("{items} without an answer: {}; {message}", self.count),
            ))
        })
    }
}

/// Saving never costs what a file held.
pub(super) fn refuse_to_replace(path: &Path) -> Outcome {
    if path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
        let path = path.display();
        return Err(Failure::bad_input(format!("{path} exists; remove it, or name another file")));
    }
    Ok(())
}
