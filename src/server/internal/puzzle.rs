//! Won positions to practise on, drawn from the tables.

use std::ops::RangeInclusive;
use std::sync::Arc;

use axum::extract::State;
use serde::Deserialize;

use super::scene::Scene;
use crate::index::{Scope, Sector};
use crate::oracle::{Oracle, RankedMove, SampleFilter};
use crate::rules::{Game, Position, Value};
use crate::server::app::App;
use crate::server::error::{ApiError, Reply, Result, json};
use crate::server::request::{Params, RuleFlags};

/// How many won positions are looked at before giving up.
const MOST_CANDIDATES: usize = 2_000;

#[derive(Deserialize)]
pub(super) struct Wish {
    goal: Goal,
    /// Of the side that has more.
    men: u8,
    difficulty: Difficulty,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Goal {
    OnlyMove,
    Win,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Difficulty {
    Easy,
    Medium,
    Hard,
}

impl Difficulty {
    /// How far ahead one must see, and what will do where few men allow no win so long. A capture
    /// at once is no puzzle.
    fn distances(self) -> impl Iterator<Item = RangeInclusive<u16>> {
        let longest_first = [14..=u16::MAX, 6..=13, 2..=5].into_iter();
        longest_first.skip(match self {
            Self::Hard => 0,
            Self::Medium => 1,
            Self::Easy => 2,
        })
    }
}

impl Goal {
    /// Whether a won position with these moves, best first, is a puzzle.
    fn suits(self, moves: &[RankedMove]) -> bool {
        let wins = moves.iter().filter(|ranked| ranked.verdict.value == Value::Win).count();
        wins < moves.len() && (wins == 1 || self == Self::Win)
    }
}

pub(super) async fn draw(
    State(app): State<Arc<App>>,
    flags: RuleFlags,
    Params(wish): Params<Wish>,
) -> Reply {
    app.answer(move |app| {
        let position = find(&app.oracle(flags.rules()), &wish)?;
        json(Scene::new(&Game::new(position, flags.rules())))
    })
    .await
}

fn find(oracle: &Oracle, wish: &Wish) -> Result<Position> {
    let scope = Scope::up_to(wish.men).ok_or(ApiError::bad_input("`men` must be from 3 to 9"))?;
    // With more than a man between the sides, the win is seldom in doubt.
    let is_close = |sector: &Sector| {
        sector.most_men() == wish.men && sector.mover().abs_diff(sector.opponent()) <= 1
    };
    let sectors: Vec<Sector> = scope.endgames_only().sectors().filter(is_close).collect();
    for dtz in wish.difficulty.distances() {
        let filter =
            SampleFilter { sectors: sectors.clone(), value: Some(Value::Win), dtz: Some(dtz) };
        for sample in oracle.sample(filter, fastrand::u64(..))?.take(MOST_CANDIDATES) {
            let (position, _) = sample?;
            if wish.goal.suits(&oracle.ranked_moves(position)?) {
                return Ok(position);
            }
        }
    }
    Err(ApiError::bad_input("no such puzzle was found; try other men or other rules"))
}
