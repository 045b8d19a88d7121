//! The page's names for the sides, in what the server says.

use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use crate::notation::ParseError;
use crate::rules::{SideNames, Worded};
use crate::server::error::ApiError;

pub(super) async fn reword_faults(names: SideNames, request: Request, next: Next) -> Response {
    let response = next.run(request).await;
    let fault = response.extensions().get::<ParseError>().map(|fault| fault.worded(names));
    fault.map_or(response, |words| ApiError::BadInput(words).into_response())
}
