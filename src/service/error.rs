//! Why a request has no answer.

use serde_json::json;

use crate::advice;
use crate::notation::ParseError;
use crate::review::ReviewError;
use crate::rules::{Position, Side, SideNames, Worded};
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
        let mut json = json!({ "error": self.to_string() });
        if let Self::Table(TableError::Missing { needed, .. }) = self {
            json["needs"] =
                json!({ "men": needed.scope.men(), "command": advice::command(needed) });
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

    /// In the page's terms: its names for the sides, and moves for plies.
    pub(super) fn for_page(self, names: SideNames) -> Self {
        let Self::Text { fault, first } = self else { return self };
        Self::Input(match first {
            Some(first) => fault.worded(names.counting_moves(first)),
            // The move's number is not known then, and the line must do.
            None => fault.without_ply().worded(names),
        })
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
