//! Won positions to practise on, drawn from the tables.

use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;
use serde_json::json;

use crate::index::Scope;
use crate::json::Text;
use crate::rules::{Position, StatedRules};
use crate::sample::{Difficulty, Goal, Phase, PuzzleFilter};
use crate::server::app::App;
use crate::server::error::{ApiError, Reply, Result, json};
use crate::server::request::Params;

#[derive(Deserialize)]
pub(super) struct Wish {
    goal: Goal,
    men: String,
    difficulty: Difficulty,
}

pub(super) async fn won(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    Params(Wish { goal, men, difficulty }): Params<Wish>,
) -> Reply {
    app.answer(move |app| {
        let oracle = app.oracle(flags.rules());
        let found = match scope_of(&men, flags)? {
            Some(scope) => oracle.practice_position(scope, goal, difficulty)?,
            None => oracle.placing_puzzle(goal, difficulty)?,
        };
        reply(found, None)
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct TimedWish {
    men: String,
    moves: u16,
}

/// One of those that `merels puzzles` makes.
pub(super) async fn win_in(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    Params(TimedWish { men, moves }): Params<TimedWish>,
) -> Reply {
    app.answer(move |app| {
        let filter = PuzzleFilter::default().with_win_in(moves..=moves);
        let filter = match scope_of(&men, flags)? {
            Some(scope) => filter.with_phase(Phase::Moving).with_men(scope.men()),
            None => filter.with_phase(Phase::Placing),
        };
        let oracle = app.oracle(flags.rules());
        let found = oracle.puzzles(filter, fastrand::u64(..))?.next().transpose()?;
        reply(found.as_ref().map(|it| it.position), found.map(|it| it.dtm.plies))
    })
    .await
}

/// `None` for `placing`.
fn scope_of(men: &str, flags: StatedRules) -> Result<Option<Scope>> {
    let whole = Scope::whole(flags.rules().variant());
    match men.parse().ok().and_then(|men| whole.with_men(men)) {
        None if men != "placing" => {
            Err(ApiError::bad_input("`men` must be a number of men, or `placing`"))
        }
        scope => Ok(scope),
    }
}

fn reply(start: Option<Position>, dtm: Option<u16>) -> Reply {
    let none = || ApiError::bad_input("no such puzzle was found; try other men or other rules");
    json(json!({ "start": Text(start.ok_or_else(none)?), "dtm": dtm }))
}
