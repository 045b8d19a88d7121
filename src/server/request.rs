//! Reading requests. Axum's own extractors would refuse with other statuses, and not in JSON.

use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, FromRequestParts, Query, Request};
use axum::http::request::Parts;
use http_body_util::BodyExt;
use serde::de::DeserializeOwned;

use tokio::sync::OwnedSemaphorePermit;
use tokio::time::{Instant, timeout_at};

use super::app::App;
use super::error::{ApiError, Result};
use crate::notation::{LONGEST_LINE, LONGEST_RECORD, play_moves};
use crate::rules::{Game, Position, Rules, StatedRules, Switch};

/// Room for the longest position and the longest game.
const LONGEST_JSON: usize = 512 << 10;
const PATIENCE: Duration = Duration::from_secs(30);
/// A body of up to this length never waits for others.
const LONGEST_SMALL_BODY: usize = 64 << 10;
/// A client that is cut off while it sends never sees the refusal, so this much is heard out.
const MOST_IGNORED_BYTES: usize = 64 << 20;

/// The query's rule parameters, and the server's flags where it has none.
impl FromRequestParts<Arc<App>> for StatedRules {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Result<Self> {
        let Params(pairs) = Params::<Vec<(String, String)>>::from_request_parts(parts, app).await?;
        let mut stated = app.settings.flags;
        for (name, text) in pairs {
            if Switch::ALL.iter().any(|switch| switch.name == name) {
                stated.state(&name, &text)?;
            }
        }
        Ok(stated)
    }
}

/// The parameters of the query string.
pub(super) struct Params<T>(pub T);

impl<T: DeserializeOwned, S: Sync> FromRequestParts<S> for Params<T> {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self> {
        let Query(params) = Query::try_from_uri(&parts.uri).map_err(|rejection| {
            let cause = std::error::Error::source(&rejection).unwrap_or(&rejection);
            ApiError::bad_input(format!("bad query parameter: {cause}"))
        })?;
        Ok(Self(params))
    }
}

/// A body of JSON, whatever its content type claims.
pub(super) struct JsonBody<T>(pub T);

impl<T: DeserializeOwned> FromRequest<Arc<App>> for JsonBody<T> {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let (bytes, _room) =
            read_body(app, request.into_body(), "a JSON body", LONGEST_JSON).await?;
        let bad_json = |cause| ApiError::bad_input(format!("bad JSON body: {cause}"));
        serde_json::from_slice(&bytes).map(Self).map_err(bad_json)
    }
}

/// A body that holds a record, in any encoding.
pub(super) struct RecordBody {
    bytes: Vec<u8>,
    _room: Room,
}

impl RecordBody {
    pub async fn read<T: Send + 'static>(
        self,
        app: &App,
        read: impl FnOnce(&[u8]) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let Self { bytes, _room } = self;
        app.lanes.for_reading(bytes.len()).run(move |_| read(&bytes)).await
    }
}

impl FromRequest<Arc<App>> for RecordBody {
    type Rejection = ApiError;

    async fn from_request(request: Request, app: &Arc<App>) -> Result<Self> {
        let (bytes, _room) =
            read_body(app, request.into_body(), "a record", LONGEST_RECORD).await?;
        Ok(Self { bytes, _room })
    }
}

/// A large body's share of the memory.
type Room = Option<OwnedSemaphorePermit>;

async fn read_body(
    app: &App,
    mut body: Body,
    what: &'static str,
    most: usize,
) -> Result<(Vec<u8>, Room)> {
    let (mut bytes, mut length, mut room) = (Vec::new(), 0, None);
    let mut deadline = Instant::now() + PATIENCE;
    while length <= MOST_IGNORED_BYTES
        && let Some(frame) =
            timeout_at(deadline, body.frame()).await.map_err(|_| ApiError::TooSlow)?
    {
        let cut = |cause| ApiError::bad_input(format!("the body was cut short: {cause}"));
        let data = frame.map_err(cut)?.into_data().unwrap_or_default();
        length += data.len();
        if length > LONGEST_SMALL_BODY && room.is_none() {
            // This wait is not the client's fault.
            let asked = Instant::now();
            room = app.large_bodies.clone().acquire_owned().await.ok();
            deadline += asked.elapsed();
        }
        if length <= most {
            bytes.extend_from_slice(&data);
        }
    }
    if length <= most { Ok((bytes, room)) } else { Err(ApiError::TooLarge { what, most }) }
}

/// The game that follows from a position, or else from the start, by some moves.
pub(super) fn game_from(position: Option<&str>, moves: &[String], rules: Rules) -> Result<Game> {
    let position = position.unwrap_or("start");
    if position.len() > LONGEST_LINE {
        return Err(ApiError::TooLarge { what: "a position", most: LONGEST_LINE });
    }
    let mut game = Game::new(Position::parse(position, rules.variant())?, rules);
    play_moves(&mut game, &moves.join(" "))?;
    Ok(game)
}
