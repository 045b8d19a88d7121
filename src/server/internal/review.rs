//! A review as the page shows it.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::State;
use serde::Serialize;

use super::names::IN_BLUE;
use crate::json::Text;
use crate::review::{Review, ReviewedPly};
use crate::rules::{Move, Position, Side, SideNames, StatedRules, Value, Worded, all_worded};
use crate::server::app::App;
use crate::server::error::{Reply, json};
use crate::server::record::{self, GameNumber};
use crate::server::request::RecordBody;

/// It is worded for both pairs of colours, so that changing them takes no second review.
#[derive(Serialize)]
struct Report {
    moves: Vec<Ply>,
    decided_at: Option<usize>,
    in_blue: Findings,
    in_white: Findings,
}

#[derive(Serialize)]
struct Ply {
    ply: usize,
    side: Side,
    #[serde(rename = "move")]
    play: Text<Move>,
    position: Text<Position>,
    before: Value,
    after: Value,
    mark: &'static str,
    /// These two are empty unless the move is a mistake.
    best: Vec<Text<Move>>,
    refutation: Vec<Text<Move>>,
}

#[derive(Serialize)]
struct Findings {
    summary: String,
    /// By the ply of each mistake.
    reasons: BTreeMap<usize, Vec<String>>,
    notes: Vec<String>,
}

pub(super) async fn report(
    State(app): State<Arc<App>>,
    flags: StatedRules,
    body: RecordBody,
) -> Reply {
    let (record, _) =
        body.read(&app, move |text| GameNumber::default().pick(text, flags.variant())).await?;
    record::review(app, flags, record, |review| {
        json(Report {
            moves: (1..).zip(&review.plies).map(Ply::new).collect(),
            decided_at: review.decision.as_ref().map(|decision| decision.ply),
            in_blue: Findings::new(review, IN_BLUE),
            in_white: Findings::new(review, SideNames::USUAL),
        })
    })
    .await
}

impl Ply {
    fn new((ply, reviewed): (usize, &ReviewedPly)) -> Self {
        let best = reviewed.best.iter().filter(|_| reviewed.is_mistake());
        Self {
            ply,
            side: reviewed.position.turn(),
            play: Text(reviewed.play),
            position: Text(reviewed.position),
            before: reviewed.before,
            after: reviewed.after.value,
            mark: reviewed.mark(),
            best: best.copied().map(Text).collect(),
            refutation: reviewed
                .refutation
                .iter()
                .flat_map(|it| &it.line)
                .copied()
                .map(Text)
                .collect(),
        }
    }
}

impl Findings {
    fn new(review: &Review, names: SideNames) -> Self {
        let names = names.counting_moves(review.start.turn());

        Self {
            summary: review.worded(names),
            reasons: review
                .mistakes()
                .map(|(ply, _, it)| (ply, all_worded(&it.motifs, names)))
                .collect(),
            notes: all_worded(&review.remarks, names),
        }
    }
}
