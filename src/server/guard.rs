//! What keeps other sites from doing harm.

use std::convert::Infallible;
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{FromRequestParts, Request, State};
use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, Method, Uri, header};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::app::{App, Asker};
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

/// A page of another site can send requests, even if it cannot read the answers.
pub(super) async fn check_site(
    State(app): State<Arc<App>>,
    request: Request,
    next: Next,
) -> Result<Response> {
    let origin = request.headers().get(header::ORIGIN);
    if is_foreign(request.headers(), app.is_local)
        && !is_shared(&app.settings.origins, origin, request.uri())
    {
        return Err(ApiError::Forbidden(
            "a page of another site may use only /api/, and only if `merels serve` was started with --allow-origin",
        ));
    }
    Ok(next.run(request).await)
}

fn is_foreign(headers: &HeaderMap, is_local: bool) -> bool {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => site != "same-origin" && text("sec-fetch-dest") != Some("document"),
        // On loopback a proxy may have changed the host.
        (None, Some(origin)) => !is_local && origin.rsplit('/').next() != text("host"),
        (None, None) => false,
    }
}

fn is_shared(allowed: &[HeaderValue], origin: Option<&HeaderValue>, route: &Uri) -> bool {
    route.path().starts_with("/api/") && allowed.iter().any(|one| one == "*" || Some(one) == origin)
}

/// Lets the pages of some sites read answers.
pub(super) fn share_with(origins: Vec<HeaderValue>) -> CorsLayer {
    let is_allowed = move |origin: &HeaderValue, request: &Parts| {
        is_shared(&origins, Some(origin), &request.uri)
    };
    CorsLayer::new()
        .allow_origin(AllowOrigin::predicate(is_allowed))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::CONTENT_TYPE])
        .allow_private_network(true)
}

impl FromRequestParts<Arc<App>> for Asker {
    type Rejection = Infallible;

    async fn from_request_parts(
        parts: &mut Parts,
        app: &Arc<App>,
    ) -> std::result::Result<Self, Infallible> {
        let shown = parts.headers.get("merels-key");
        let has_key = shown.zip(app.settings.key.as_ref()).is_some_and(|(shown, key)| shown == key);
        Ok(if has_key { Self::Owner } else { Self::Visitor })
    }
}
