//! What keeps other sites from doing harm.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;

use super::app::App;
use super::error::{ApiError, Result};

const CONTENT_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; \
    img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'; require-trusted-types-for 'script'";

pub(super) async fn add_policies(mut response: Response) -> Response {
    let policies = [
        (header::CONTENT_SECURITY_POLICY, CONTENT_POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // The next server at this address may be another version, with other flags and tables.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    let headers = policies.map(|(name, value)| (name, HeaderValue::from_static(value)));
    response.headers_mut().extend(headers);
    response
}

/// A site can make its own name lead to this computer. The `Host` header gives that away.
pub(super) async fn check_host(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    if app.is_local && !request.headers().get_all(header::HOST).iter().all(names_loopback) {
        return Err(ApiError::Forbidden(
            "the Host header must be localhost or a loopback address; \
             to serve other names, start `merels serve` with --host",
        ));
    }
    Ok(next.run(request).await)
}

fn names_loopback(host: &HeaderValue) -> bool {
    Authority::try_from(host.as_bytes()).is_ok_and(|authority| {
        let name = authority.host().trim_matches(['[', ']']);
        name.eq_ignore_ascii_case("localhost")
            || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    })
}

/// Proof that a request comes from the server's own page, on the server's own computer.
pub(super) struct OwnPage;

impl FromRequestParts<Arc<App>> for OwnPage {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let text = |name| parts.headers.get(name).and_then(|value| value.to_str().ok());
        let origin = text(header::ORIGIN).and_then(|origin| origin.strip_prefix("http://"));
        if !app.is_local {
            Err(ApiError::Forbidden(
                "a server that other devices can reach builds no tables; run `merels generate`",
            ))
        } else if origin.is_none() || origin != text(header::HOST) {
            Err(ApiError::Forbidden("only this server's own page may start or cancel a build"))
        } else {
            Ok(Self)
        }
    }
}
