//! How a request fails: a message as JSON, and the status that goes with it.

use std::sync::Arc;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use thiserror::Error;

use crate::notation::ParseError;
use crate::review::ReviewError;
use crate::rules::{Position, Side};
use crate::store::TableError;

pub(super) type Result<T> = std::result::Result<T, ApiError>;
pub(super) type Reply = Result<Response>;

/// The reply of a request that went well.
pub(super) fn json(answer: impl Serialize) -> Reply {
    Ok(Json(answer).into_response())
}

#[derive(Debug, Error)]
pub(super) enum ApiError {
    #[error("{0}")]
    BadInput(String),
    #[error("{}", .0.fault)]
    Text(TextFault),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("there is no such route; the API has /api/query, /api/move and /api/review")]
    NoSuchRoute,
    #[error("this route does not take that method; the Allow header lists those it does")]
    WrongMethod,
    #[error("the body took too long to arrive")]
    TooSlow,
    #[error("a build is running already; wait for it, or cancel it")]
    Building,
    #[error("{what} may be at most {} KiB long", .most >> 10)]
    TooLarge { what: &'static str, most: usize },
    #[error("{}", crate::advice::on_table(.0))]
    Table(#[from] TableError),
    #[error("the server failed: {0}")]
    Crashed(String),
}

/// Text that is at fault. The page's routes word it anew, in the page's terms.
#[derive(Clone, Debug)]
pub(super) struct TextFault {
    pub fault: ParseError,
    /// Who began the game, if reading got that far.
    pub first: Option<Side>,
}

impl From<ParseError> for ApiError {
    fn from(fault: ParseError) -> Self {
        Self::Text(TextFault { fault, first: None })
    }
}

impl ApiError {
    /// For the faults of a game from this position.
    pub fn in_game_from(start: Position) -> impl FnOnce(ParseError) -> Self {
        move |fault| Self::Text(TextFault { fault, first: Some(start.turn()) })
    }

    pub fn bad_input(message: impl ToString) -> Self {
        Self::BadInput(message.to_string())
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::BadInput(_) | Self::Text(_) => StatusCode::BAD_REQUEST,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::NoSuchRoute => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Building => StatusCode::CONFLICT,
            Self::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Table(error) if error.is_missing() => StatusCode::SERVICE_UNAVAILABLE,
            Self::Table(_) | Self::Crashed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl From<ReviewError> for ApiError {
    fn from(error: ReviewError) -> Self {
        match error {
            ReviewError::Record(error) => error.into(),
            ReviewError::Table(error) => Self::Table(error),
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let (status, body) = (self.status(), serde_json::json!({ "error": self.to_string() }));
        let mut response = (status, Json(body)).into_response();
        // Layers that know more can act on the cause.
        response.extensions_mut().insert(Arc::new(self));
        response
    }
}
