//! The page's own routes. They are no API, and change whenever the page does.

mod paste;
mod puzzle;
mod scene;
mod tables;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};

use self::scene::Scene;
use super::app::App;
use super::error::{Reply, Result, json};
use super::request::{JsonBody, game_from};
use crate::json::{AllRules, Answer, Details, Text};
use crate::rules::RuleOverrides;
use crate::rules::{Game, Move, Position};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/scene", post(scene))
        .route("/values", post(values))
        .route("/read", post(paste::read))
        .route("/puzzle", get(puzzle::draw))
        .route("/tables", get(tables::report))
        .route("/tables/build", post(tables::build))
        .route("/tables/cancel", post(tables::cancel))
}

/// A game as the page holds it.
#[derive(Serialize)]
struct Line {
    start: Text<Position>,
    moves: Vec<Text<Move>>,
    rules: AllRules,
}

impl From<&Game> for Line {
    fn from(game: &Game) -> Self {
        let moves = game.moves().iter().copied().map(Text).collect();
        Self { start: Text(game.start()), moves, rules: game.rules().into() }
    }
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
        let details = Details { moves: true, line: false, traps: asked.traps };
        json(Answer::new(&app.oracle(flags.rules()), &asked.game(flags)?, details)?)
    })
    .await
}
