//! The routes that the service answers. This gathers a request, and finds it a worker.

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{FromRequestParts, Query, State};
use axum::http::request::Parts;
use axum::routing::{MethodFilter, on};
use http_body_util::BodyExt;
use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::app::{App, Asker};
use super::error::{ApiError, Reply, Result, json_response};
use super::workers::MOST_QUICK_BYTES;
use crate::service::{self, ROUTES, Request, Route};

const PATIENCE: Duration = Duration::from_secs(30);
/// A client that is cut off while it sends never sees the refusal, so this much is heard out.
const MOST_IGNORED_BYTES: usize = 64 << 20;

pub(super) fn routes() -> Router<Arc<App>> {
    ROUTES.iter().fold(Router::new(), |router, route| {
        let method = if route.body.is_some() { MethodFilter::POST } else { MethodFilter::GET };
        let handler =
            move |State(app), asker, params, body| answer(app, route, asker, params, body);
        router.route(route.path, on(method, handler))
    })
}

async fn answer(
    app: Arc<App>,
    route: &'static Route,
    asker: Asker,
    params: Params,
    body: Body,
) -> Reply {
    let (body, room) = match route.body {
        Some(limit) => tokio::select! {
            read = read_body(&app, body, limit) => read?,
            () = app.crowd.needs_room() => return Err(ApiError::TooSlow),
        },
        None => (Vec::new(), None),
    };
    let workers = app.workers.for_reading(body.len());
    let reader = app.clone();
    let accept = move |_| {
        let request = Request { route: route.path, params: &params.pairs(), body: &body };
        Ok(reader.service.accept(request)?)
    };
    let accepted = workers.run(accept).await?;
    drop(room);
    let workers = app.workers.for_answering(app.service.effort(&accepted));
    let app = app.clone();
    workers.run(move |stop| app.work_out(accepted, stop, asker)).await.map(json_response)
}

/// The parameters of the query string.
pub(super) struct Params(Vec<(String, String)>);

impl Params {
    pub fn pairs(&self) -> Vec<(&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
    }
}

impl<S: Sync> FromRequestParts<S> for Params {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let Query(pairs) = Query::try_from_uri(&parts.uri).map_err(service::Error::input)?;
        Ok(Self(pairs))
    }
}

/// A body, and its share of the memory if it is large.
async fn read_body(
    app: &App,
    mut body: Body,
    limit: service::Body,
) -> Result<(Vec<u8>, Option<OwnedSemaphorePermit>)> {
    let mut bytes = Vec::new();
    let mut length = 0;
    let mut room = None;
    let mut deadline = Instant::now() + PATIENCE;
    while length <= MOST_IGNORED_BYTES
        && let Some(frame) =
            timeout_at(deadline, body.frame()).await.map_err(|_| ApiError::TooSlow)?
    {
        let cut = |cause| service::Error::input(format!("the body was cut short: {cause}"));
        let data = frame.map_err(cut)?.into_data().unwrap_or_default();
        length += data.len();
        if length > MOST_QUICK_BYTES && room.is_none() {
            // This wait is not the client's fault.
            let asked = Instant::now();
            room = app.large_bodies.clone().acquire_owned().await.ok();
            deadline += asked.elapsed();
        }
        if length <= limit.most {
            bytes.extend_from_slice(&data);
        }
    }
    if length <= limit.most { Ok((bytes, room)) } else { Err(limit.too_large().into()) }
}
