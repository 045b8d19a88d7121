//! The page's own routes. They are no API, and change whenever the page does.

mod names;
mod paste;
mod puzzle;
mod scene;
mod tables;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde::Deserialize;

use self::scene::Scene;
use super::app::App;
use super::error::{Reply, Result, json};
use super::request::{JsonBody, game_from};
use crate::json::{Answer, Details};
use crate::rules::Game;
use crate::rules::RuleOverrides;

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/scene", post(scene))
        .route("/values", post(values))
        .route("/read", post(paste::read))
        .route("/review", post(super::api::review_in))
        .route("/puzzle", get(puzzle::draw))
        .route("/tables", get(tables::report))
        .route("/tables/build", post(tables::build))
        .route("/tables/cancel", post(tables::cancel))
        .layer(middleware::from_fn(names::reword_faults))
}

#[derive(Deserialize)]
struct LineRequest {
    position: String,
    moves: Vec<String>,
    #[serde(default)]
    traps: bool,
}

impl LineRequest {
    fn game(&self, flags: RuleOverrides) -> Result<Game> {
        game_from(Some(&self.position), &self.moves, flags.rules())
    }
}

async fn scene(
    State(app): State<Arc<App>>,
    flags: RuleOverrides,
    JsonBody(asked): JsonBody<LineRequest>,
) -> Reply {
    app.answer(move |_| json(Scene::new(&asked.game(flags)?))).await
}

/// Like `/api/query`, for games that are too long for a URL.
async fn values(
    State(app): State<Arc<App>>,
    flags: RuleOverrides,
    JsonBody(asked): JsonBody<LineRequest>,
) -> Reply {
    app.answer(move |app| {
        let details = Details { dtm: true, moves: true, line: false, traps: asked.traps };
        json(Answer::new(&app.oracle(flags.rules()), &asked.game(flags)?, details)?)
    })
    .await
}
