//! Choosing a game of a posted record, and reviewing it.

use std::sync::Arc;

use serde::Deserialize;

use super::app::App;
use super::error::{ApiError, Reply, Result, json};
use crate::notation::{Record, Records};
use crate::review::Review;
use crate::rules::{StatedRules, Variant};

/// Which game of a record is meant, from 1.
#[derive(Default, Deserialize)]
pub(super) struct GameNumber {
    pub game: Option<usize>,
}

impl GameNumber {
    /// That game, or else the first, and how many there are. A variant outranks the record's own.
    pub fn pick(&self, text: &[u8], variant: Option<Variant>) -> Result<(Record, usize)> {
        let mut records = Records::with(text, None, variant)?;
        let (number, games) = (self.game.unwrap_or(1), records.clone().count());
        match number.checked_sub(1).and_then(|i| records.nth(i)) {
            Some(record) => Ok((record?, games)),
            None => Err(ApiError::bad_input(format!(
                "there is no game {number}: the record's games are numbered 1 to {games}"
            ))),
        }
    }
}

/// Answers with what `report` makes of the record's review. It stops if its client leaves.
pub(super) async fn review(
    app: Arc<App>,
    flags: StatedRules,
    record: Record,
    report: impl FnOnce(&Review) -> Reply + Send + 'static,
) -> Reply {
    let oracle = app.oracle(flags.over(record.rules()));
    let lane = app.lanes.for_reviewing(record.length());
    lane.run(move |is_wanted| {
        oracle.review_while(&record, is_wanted)?.as_ref().map_or(json(()), report)
    })
    .await
}
