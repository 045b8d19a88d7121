//! The page's own routes. They are no API, and change whenever the page does.

mod names;
mod puzzle;
mod review;
mod scene;
mod study;
mod tables;

use std::sync::Arc;

use axum::extract::State;
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde::Deserialize;

use self::scene::Scene;
use super::app::App;
use super::error::{ApiError, Reply, Result, json};
use super::request::{JsonBody, game_from};
use crate::json::{Answer, Details};
use crate::rules::StatedRules;
use crate::rules::{Ending, Game};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/scene", post(scene))
        .route("/values", post(values))
        .route("/read", post(study::read))
        .route("/study", post(study::check))
        .route("/line", post(line))
        .route("/rules", get(async |flags: StatedRules| json(flags.rules())))
        .route("/review", post(review::report))
        .route("/puzzle", get(puzzle::won))
        .route("/puzzle/win-in", get(puzzle::win_in))
        .route("/tables", get(tables::report))
        .route("/tables/build", post(tables::build))
        .route("/tables/cancel", post(tables::cancel))
        .layer(middleware::from_fn(names::reword_errors))
}

#[derive(Deserialize)]
struct LineRequest {
    position: String,
    moves: Vec<String>,
    #[serde(default)]
    traps: bool,
}

impl LineRequest {
    /// The game, and the last draw that it plays on from. It then begins at that draw.
    fn game(&self, flags: StatedRules) -> Result<(Game, Option<Ending>)> {
        let (mut game, mut passed_draw) =
            (game_from(Some(&self.position), &[], flags.rules())?, None);
        for play in &self.moves {
            passed_draw = game.pass_draw().or(passed_draw);
            game.play_partly(play.parse()?).map_err(ApiError::bad_input)?;
        }
        Ok((game, passed_draw))
    }
}

async fn scene(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    JsonBody(asked): JsonBody<LineRequest>,
) -> Reply {
    app.answer(move |_| {
        let (game, passed_draw) = asked.game(flags)?;
        json(Scene::new(&game, passed_draw))
    })
    .await
}

/// Like `/api/query`, for games that are too long for a URL.
async fn values(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    JsonBody(asked): JsonBody<LineRequest>,
) -> Reply {
    app.answer(move |app| {
        let details = Details { dtm: true, moves: true, line: false, traps: asked.traps };
        json(Answer::new(&app.oracle(flags.rules()), &asked.game(flags)?.0, details)?)
    })
    .await
}

/// Best play from where a game stands.
async fn line(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    JsonBody(asked): JsonBody<LineRequest>,
) -> Reply {
    app.answer(move |app| {
        let details = Details { dtm: false, moves: false, line: true, traps: false };
        json(Answer::new(&app.oracle(flags.rules()), &asked.game(flags)?.0, details)?.line)
    })
    .await
}
