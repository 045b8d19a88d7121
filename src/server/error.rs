//! How a request ends: JSON, and the status that goes with it.

use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use thiserror::Error;

use crate::service;

pub(super) type Result<T> = std::result::Result<T, ApiError>;
pub(super) type Reply = Result<Response>;

pub(super) fn json_response(json: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], json).into_response()
}

#[derive(Debug, Error)]
pub(super) enum ApiError {
    #[error(transparent)]
    Service(#[from] service::Error),
    #[error("{0}")]
    Forbidden(&'static str),
    #[error("this route does not take that method; the Allow header lists those it does")]
    WrongMethod,
    #[error("the body took too long to arrive")]
    TooSlow,
    #[error("a build is running already; wait for it, or cancel it")]
    Building,
    #[error("the server failed: {0}")]
    Crashed(String),
}

impl ApiError {
    fn status(&self) -> StatusCode {
        use service::Error::{Input, NoPuzzle, NoSuchRoute, Table, Text, TooLarge};
        match self {
            Self::Service(Input(_) | Text { .. } | NoPuzzle) => StatusCode::BAD_REQUEST,
            Self::Forbidden(_) => StatusCode::FORBIDDEN,
            Self::Service(NoSuchRoute) => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Building => StatusCode::CONFLICT,
            Self::Service(TooLarge { .. }) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Service(Table(error)) if error.is_missing() => StatusCode::SERVICE_UNAVAILABLE,
            Self::Service(Table(_)) | Self::Crashed(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let json = match &self {
            Self::Service(error) => error.to_json(),
            _ => serde_json::json!({ "error": self.to_string() }).to_string(),
        };
        (self.status(), json_response(json)).into_response()
    }
}
