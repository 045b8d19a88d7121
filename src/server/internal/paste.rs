//! Reading pasted text, which may be a position or a record in any notation.

use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;

use super::scene::Line;
use crate::notation::Replay;
use crate::rules::Game;
use crate::rules::RuleOverrides;
use crate::server::app::App;
use crate::server::error::{Reply, json};
use crate::server::record::GameNumber;
use crate::server::request::{Params, RecordBody};

#[derive(Serialize)]
struct Pasted {
    #[serde(flatten)]
    line: Line,
    games: usize,
    /// The plies that the record plays after the game is drawn.
    left_out: usize,
}

pub(super) async fn read(
    State(app): State<Arc<App>>,
    flags: RuleOverrides,
    Params(number): Params<GameNumber>,
    body: RecordBody,
) -> Reply {
    body.read(&app, move |bytes| {
        let (record, games) = number.pick(bytes)?;
        let mut game = Game::new(record.start(), record.stated_rules().over(flags.rules()));
        let Replay { plies, .. } = record.replay(game.rules())?;
        let left_out = plies.iter().skip_while(|&&(_, m)| game.play_partly(m).is_ok()).count();
        json(Pasted { line: Line::from(&game), games, left_out })
    })
    .await
}
