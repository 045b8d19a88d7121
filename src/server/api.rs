//! The stable routes. Scripts rely on them: add parameters and fields, but never change one.

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use serde::{Deserialize, Serialize};

use super::app::App;
use super::error::{ApiError, Reply, json};
use super::record::{self, GameNumber};
use super::request::{JsonBody, Params, RecordBody, game_from};
use crate::json::review::ReviewJson;
use crate::json::{Answer, Details, Text};
use crate::player::{Level, Player};
use crate::rules::StatedRules;
use crate::rules::{IllegalMove, Move, SideNames};

pub(super) fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/query", get(query))
        .route("/move", post(choose_move))
        .route("/review", post(review))
}

#[derive(Deserialize)]
struct QueryParams {
    position: Option<String>,
    moves: Option<String>,
    #[serde(default)]
    line: bool,
    #[serde(default)]
    traps: bool,
}

async fn query(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    Params(asked): Params<QueryParams>,
) -> Reply {
    app.answer(move |app| {
        if asked.position.is_none() && asked.moves.is_none() {
            return Err(ApiError::bad_input("the parameter `position` is missing"));
        }
        let game = game_from(asked.position.as_deref(), asked.moves.as_slice(), flags.rules())?;
        let details = Details { dtm: true, moves: true, line: asked.line, traps: asked.traps };
        json(Answer::new(&app.oracle(game.rules()), &game, details)?)
    })
    .await
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    position: Option<String>,
    #[serde(default)]
    moves: Vec<String>,
    /// A name or a number.
    level: Option<serde_json::Value>,
    seed: Option<u64>,
}

#[derive(Serialize)]
struct ChosenMove {
    #[serde(rename = "move")]
    play: Text<Move>,
    exact: bool,
}

async fn choose_move(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    JsonBody(asked): JsonBody<MoveRequest>,
) -> Reply {
    app.answer(move |app| {
        let level = match asked.level {
            None => Level::Hard,
            Some(serde_json::Value::String(text)) => text.parse()?,
            Some(number) => number.to_string().parse()?,
        };
        let game = game_from(asked.position.as_deref(), &asked.moves, flags.rules())?;
        if let Some(ending) = game.ending() {
            return Err(ApiError::bad_input(IllegalMove::GameOver(ending, game.position().turn())));
        }
        let mut player = Player::new(level, asked.seed.unwrap_or_else(|| fastrand::u64(..)));
        let choice = player.choose(&app.oracle(game.rules()), &game)?;
        let choice = choice.expect("a game that is not over has a move");
        json(ChosenMove { play: Text(choice.play), exact: choice.exact })
    })
    .await
}

#[derive(Serialize)]
struct ReviewedGame<'a> {
    #[serde(flatten)]
    review: ReviewJson<'a>,
    games: usize,
}

async fn review(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    Params(number): Params<GameNumber>,
    body: RecordBody,
) -> Reply {
    let (record, games) = body.read(&app, move |text| number.pick(text, flags.variant())).await?;
    record::review(app, flags, record, move |review| {
        json(ReviewedGame { review: ReviewJson::new(review, SideNames::USUAL), games })
    })
    .await
}
