//! The review of a game.

use serde::{Serialize, Serializer};
use serde_json::Value as Json;

use super::fields::{Text, Worth, dtm_fields};
use super::messages::Wording;
use crate::review::{Review, ReviewedPly};
use crate::rules::{Dtm, Ending, Move, Position, Rules, Side, Value};

#[derive(Debug, Serialize)]
pub(crate) struct ReviewJson<'a> {
    start: Text<Position>,
    rules: Rules,
    #[serde(serialize_with = "as_object")]
    tags: &'a [(String, String)],
    decided_at: Option<usize>,
    summary: Json,
    notes: Vec<Json>,
    /// The winner's line after the deciding move; empty if there is none.
    line: &'a [Move],
    reasons: Vec<Json>,
    moves: Vec<PlyJson<'a>>,
    unfinished: Option<Move>,
    final_position: Text<Position>,
    r#final: Worth,
    over: Option<Ending>,
}

#[derive(Debug, Serialize)]
struct PlyJson<'a> {
    ply: usize,
    side: Side,
    r#move: Move,
    mark: &'static str,
    before: Value,
    after: Value,
    dtz: Option<u16>,
    #[serde(flatten, serialize_with = "dtm_fields")]
    dtm: Option<Dtm>,
    best: &'a [Move],
    position: Text<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<RefutationJson<'a>>,
}

#[derive(Debug, Serialize)]
struct RefutationJson<'a> {
    line: &'a [Move],
    key_plies: usize,
    reasons: Vec<Json>,
}

impl<'a> ReviewJson<'a> {
    pub fn new(review: &'a Review, wording: Wording) -> Self {
        let win = review.winning_line();
        let plies = (1..).zip(&review.plies);
        Self {
            start: Text(review.start),
            rules: review.rules,
            tags: &review.tags,
            decided_at: review.decided_at,
            summary: wording.summary(review),
            notes: wording.all(&review.remarks),
            line: win.map_or(&[], |win| &win.line),
            reasons: win.map_or(Vec::new(), |win| wording.all(&win.motifs)),
            moves: plies.map(|(ply, reviewed)| PlyJson::new(ply, reviewed, wording)).collect(),
            unfinished: review.unfinished,
            final_position: Text(review.final_position),
            r#final: Worth { verdict: review.final_verdict, dtm: review.final_dtm },
            over: review.ending,
        }
    }
}

impl<'a> PlyJson<'a> {
    fn new(ply: usize, reviewed: &'a ReviewedPly, wording: Wording) -> Self {
        let refutation = reviewed.refutation.as_ref().map(|refutation| RefutationJson {
            line: &refutation.line,
            key_plies: refutation.key_plies,
            reasons: wording.all(&refutation.motifs),
        });
        Self {
            ply,
            side: reviewed.position.turn(),
            r#move: reviewed.play,
            mark: reviewed.mark(),
            before: reviewed.before,
            after: reviewed.after.value,
            dtz: reviewed.after.dtz,
            dtm: reviewed.dtm,
            best: &reviewed.best,
            position: Text(reviewed.position),
            refutation,
        }
    }
}

fn as_object<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, value)))
}
