//! Won positions to practise on, drawn from the tables.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;

use crate::index::Scope;
use crate::json::Text;
use crate::rules::RuleOverrides;
use crate::sample::{Difficulty, Goal};
use crate::server::app::App;
use crate::server::error::{ApiError, Reply, json};
use crate::server::request::Params;

#[derive(Deserialize)]
pub(super) struct Wish {
    goal: Goal,
    /// Of the side that has more, or else `placing`.
    men: String,
    difficulty: Difficulty,
}

pub(super) async fn draw(
    State(app): State<Arc<App>>,
    flags: RuleOverrides,
    Params(wish): Params<Wish>,
) -> Reply {
    app.answer(move |app| {
        let (oracle, Wish { goal, men, difficulty }) = (app.oracle(flags.rules()), wish);
        let whole = Scope::whole(oracle.rules().variant());
        let found = match men.parse().ok().and_then(|men| whole.with_men(men)) {
            Some(scope) => oracle.practice_position(scope, goal, difficulty)?,
            None if men == "placing" => oracle.placing_puzzle(goal, difficulty)?,
            None => return Err(ApiError::bad_input("`men` must be a number of men, or `placing`")),
        };
        let position = found
            .ok_or(ApiError::bad_input("no such puzzle was found; try other men or other rules"))?;
        json(serde_json::json!({ "start": Text(position) }))
    })
    .await
}
