//! The library's errors as exceptions.

use std::fmt::Display;

use merels::TableError;
use merels::generate::GenerateError;
use merels::openings::OpeningsError;
use merels::review::{GamesError, ReviewError};
use pyo3::exceptions::{PyException, PyMemoryError, PyOSError, PyValueError};
use pyo3::{PyErr, create_exception};

create_exception!(
    merels,
    MissingTables,
    PyException,
    "The answer takes tables that have not been generated. The message says how to build them."
);
create_exception!(
    merels,
    DamagedTable,
    PyException,
    "A table is damaged, or of a newer format. The message says how to replace it."
);

pub fn bad_input(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn of_table(error: TableError) -> PyErr {
    let message = merels::advice::on_table(&error);
    match error {
        TableError::Missing { .. } => MissingTables::new_err(message),
        TableError::Damaged { .. } | TableError::NewerFormat { .. } => {
            DamagedTable::new_err(message)
        }
        TableError::OtherRules(_) => bad_input(message),
        _ => PyOSError::new_err(message),
    }
}

pub fn of_review(error: ReviewError) -> PyErr {
    match error {
        ReviewError::Record(fault) => bad_input(fault),
        ReviewError::Table(error) => of_table(error),
    }
}

pub fn of_openings(error: OpeningsError) -> PyErr {
    if let OpeningsError::Table(error) = error { of_table(error) } else { bad_input(error) }
}

pub fn of_games(error: GamesError) -> PyErr {
    if let GamesError::Table(error) = error { of_table(error) } else { bad_input(error) }
}

pub fn of_generation(error: GenerateError) -> PyErr {
    match error {
        GenerateError::Table(error) => of_table(error),
        GenerateError::NotEnoughMemory { .. } => PyMemoryError::new_err(error.to_string()),
        GenerateError::Simd { .. }
        | GenerateError::MemoryLimit { .. }
        | GenerateError::TooLong { .. }
        | GenerateError::DtmUnderBan => bad_input(error),
        _ => PyOSError::new_err(error.to_string()),
    }
}
