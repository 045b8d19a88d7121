//! The review of a game.

use serde::{Serialize, Serializer};

use super::fields::{DtmJson, Text, VerdictJson};
use crate::review::{Review, ReviewedPly};
use crate::rules::{Ending, Move, Position, Rules, Side, SideNames, Value, Worded, all_worded};

#[derive(Debug, Serialize)]
pub(crate) struct ReviewJson<'a> {
    start: Text<Position>,
    rules: Rules,
    #[serde(serialize_with = "as_object")]
    tags: &'a [(String, String)],
    decided_at: Option<usize>,
    summary: String,
    notes: Vec<String>,
    /// The winner's line after the deciding move; empty if there is none.
    line: Vec<Text<Move>>,
    reasons: Vec<String>,
    moves: Vec<PlyJson>,
    unfinished: Option<Text<Move>>,
    final_position: Text<Position>,
    #[serde(rename = "final")]
    final_verdict: VerdictJson,
    over: Option<Ending>,
}

#[derive(Debug, Serialize)]
struct PlyJson {
    ply: usize,
    side: Side,
    #[serde(rename = "move")]
    play: Text<Move>,
    before: Text<Value>,
    after: Text<Value>,
    dtz: Option<u16>,
    #[serde(flatten)]
    dtm: DtmJson,
    best: Vec<Text<Move>>,
    position: Text<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refutation: Option<RefutationJson>,
}

#[derive(Debug, Serialize)]
struct RefutationJson {
    line: Vec<Text<Move>>,
    key_plies: usize,
    reasons: Vec<String>,
}

impl<'a> ReviewJson<'a> {
    pub fn new(review: &'a Review, names: SideNames) -> Self {
        let (rules, decision) = (review.rules, review.decision.as_ref());
        Self {
            start: Text(review.start),
            rules,
            tags: &review.tags,
            decided_at: decision.map(|decision| decision.ply),
            summary: review.worded(names),
            notes: all_worded(&review.remarks, names),
            line: decision.map_or(Vec::new(), |decision| as_texts(&decision.line)),
            reasons: all_worded(review.deciding_motifs(), names),
            moves: (1..)
                .zip(&review.plies)
                .map(|(ply, reviewed)| PlyJson::new(ply, reviewed, names))
                .collect(),
            unfinished: review.unfinished.map(Text),
            final_position: Text(review.final_position),
            final_verdict: VerdictJson(review.final_verdict, review.final_dtm),
            over: review.ending,
        }
    }
}

impl PlyJson {
    fn new(ply: usize, reviewed: &ReviewedPly, names: SideNames) -> Self {
        let refutation = reviewed.refutation.as_ref().map(|refutation| RefutationJson {
            line: as_texts(&refutation.line),
            key_plies: refutation.key_plies,
            reasons: all_worded(&refutation.motifs, names),
        });
        Self {
            ply,
            side: reviewed.position.turn(),
            play: Text(reviewed.play),
            before: Text(reviewed.before),
            after: Text(reviewed.after.value),
            dtz: reviewed.after.dtz,
            dtm: reviewed.dtm.into(),
            best: as_texts(&reviewed.best),
            position: Text(reviewed.position),
            refutation,
        }
    }
}

fn as_texts(moves: &[Move]) -> Vec<Text<Move>> {
    moves.iter().copied().map(Text).collect()
}

fn as_object<S: Serializer>(tags: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(tags.iter().map(|(name, value)| (name, value)))
}
