//! Why a request has no answer.

use serde_json::{Value, json};

use crate::advice;
use crate::json::Said;
use crate::notation::ParseError;
use crate::openings::OpeningsError;
use crate::review::{ReviewError, UnknownPlayer};
use crate::rules::{Distance, Position, Side};
use crate::store::TableError;

pub(super) type Result<T> = std::result::Result<T, Error>;

/// Why a request has no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A parameter or the body is wrong.
    #[error("{0}")]
    Input(String),
    /// A position, a move or a record cannot be read or played.
    #[error("{fault}")]
    Text {
        /// The place and the cause.
        fault: ParseError,
        /// Who began the game, if reading got that far.
        first: Option<Side>,
    },
    /// A part of the request is too long.
    #[error("{what} may be at most {} KiB long", .most >> 10)]
    TooLarge {
        /// That part.
        what: &'static str,
        /// The most bytes that it may have.
        most: usize,
    },
    /// A long search found no puzzle of the kind that was asked for.
    #[error("no such puzzle was found; try other men or other rules")]
    NoPuzzle,
    /// The route is unknown.
    #[error("there is no such route; the API has /api/query, /api/move and /api/review")]
    NoSuchRoute,
    /// A table is missing or damaged, or the work was stopped.
    #[error("{}", advice::on_table(.0))]
    Table(#[from] TableError),
}

impl Error {
    /// `{"error": "…"}`, with what must be generated if a table is missing.
    pub fn to_json(&self) -> String {
        let mut json = json!({ "error": self.to_string(), "message": self.message() });
        if let Self::Table(TableError::Missing { needed, .. }) = self {
            json["needs"] = json!({ "men": needed.scope.men(), "to_end": needed.distance == Distance::ToEnd, "command": advice::command(needed) });
        }
        json.to_string()
    }

    pub(crate) fn input(message: impl ToString) -> Self {
        Self::Input(message.to_string())
    }

    /// For the faults of a game from this position.
    pub(super) fn in_game_from(start: Position) -> impl FnOnce(ParseError) -> Self {
        move |fault| Self::Text { fault, first: Some(start.turn()) }
    }

    /// The cause as a message for the page. Without one, it has only the English words.
    fn message(&self) -> Value {
        match self {
            Self::Text { fault, first } => {
                let mut message = fault.message();
                message["first"] = json!(first);
                message
            }
            Self::NoPuzzle => json!({"id": "error-no-puzzle"}),
            Self::TooLarge { .. } => json!({"id": "error-too-large"}),
            Self::Table(TableError::Damaged { path, needed, .. }) => json!({
                "id": "error-damaged", "path": path.to_string_lossy(), "command": advice::command(needed)
            }),
            Self::Table(TableError::NewerFormat { path, .. }) => {
                json!({"id": "error-newer-format", "path": path.to_string_lossy()})
            }
            _ => Value::Null,
        }
    }
}

impl From<ParseError> for Error {
    fn from(fault: ParseError) -> Self {
        Self::Text { fault, first: None }
    }
}

impl From<ReviewError> for Error {
    fn from(error: ReviewError) -> Self {
        match error {
            ReviewError::Record(error) => error.into(),
            ReviewError::Table(error) => error.into(),
        }
    }
}

impl From<UnknownPlayer> for Error {
    fn from(error: UnknownPlayer) -> Self {
        Self::input(error)
    }
}

impl From<OpeningsError> for Error {
    fn from(error: OpeningsError) -> Self {
        if let OpeningsError::Table(error) = error { error.into() } else { Self::input(error) }
    }
}
