//! What the server says, in the page's terms: its names for the sides, and moves for plies.

use std::sync::Arc;

use axum::Json;
use axum::extract::Request;
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::rules::{SideNames, Worded};
use crate::server::error::{ApiError, TextFault};
use crate::store::TableError;

pub(super) const IN_BLUE: SideNames = SideNames(["Blue", "White"], SideNames::USUAL.1);

pub(super) async fn reword_errors(request: Request, next: Next) -> Response {
    let is_blue = request.uri().query().is_some_and(|query| query.contains("blue=true"));
    let names = if is_blue { IN_BLUE } else { SideNames::USUAL };
    let response = next.run(request).await;
    let body = match response.extensions().get::<Arc<ApiError>>().map(Arc::as_ref) {
        Some(ApiError::Text(fault)) => json!({ "error": fault.worded(names) }),
        Some(ApiError::Table(error @ TableError::Missing { scope, command, .. })) => {
            json!({ "error": error.to_string(), "needs": { "men": scope.men(), "command": command } })
        }
        _ => return response,
    };
    (response.status(), Json(body)).into_response()
}

impl Worded for TextFault {
    fn worded(&self, names: SideNames) -> String {
        match self.first {
            Some(first) => self.fault.worded(names.counting_moves(first)),
            // Without it the move's number is not known, and the line must do.
            None => self.fault.clone().without_ply().worded(names),
        }
    }
}
