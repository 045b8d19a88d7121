//! Won positions to practise on, drawn from the tables.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;

use super::scene::Scene;
use crate::index::Scope;
use crate::rules::Game;
use crate::rules::RuleOverrides;
use crate::sample::{Difficulty, Goal};
use crate::server::app::App;
use crate::server::error::{ApiError, Reply, json};
use crate::server::request::Params;

#[derive(Deserialize)]
pub(super) struct Wish {
    goal: Goal,
    /// Of the side that has more.
    men: u8,
    difficulty: Difficulty,
}

pub(super) async fn draw(
    State(app): State<Arc<App>>,
    flags: RuleOverrides,
    Params(wish): Params<Wish>,
) -> Reply {
    app.answer(move |app| {
        let scope =
            Scope::up_to(wish.men).ok_or(ApiError::bad_input("`men` must be from 3 to 9"))?;
        let found =
            app.oracle(flags.rules()).practice_position(scope, wish.goal, wish.difficulty)?;
        let position = found
            .ok_or(ApiError::bad_input("no such puzzle was found; try other men or other rules"))?;
        json(Scene::new(&Game::new(position, flags.rules())))
    })
    .await
}
