//! Going through a record with the oracle.

use thiserror::Error;

use super::findings::{Refutation, Remark, Review, ReviewedPly};
use super::motifs::{self, Motif};
use crate::notation::{NumberedMove, ParseError, Record, Replay, read_result};
use crate::oracle::Oracle;
use crate::rules::{Ending, Game, Move, Position, Value};
use crate::store::TableError;

/// A drawn line shows little beyond its first moves.
const DRAWN_PLIES: usize = 5;

/// Why a record has no review.
#[derive(Clone, Debug, Error)]
pub enum ReviewError {
    /// A move is illegal.
    #[error(transparent)]
    Record(#[from] ParseError),
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

pub(crate) fn review(oracle: &Oracle, record: &Record) -> Result<Review, ReviewError> {
    Ok(review_while(oracle, record, &|| true)?.expect("nothing stops this review"))
}

/// The review, unless `is_wanted` turns false. That is asked before each ply.
pub(crate) fn review_while(
    oracle: &Oracle,
    record: &Record,
    is_wanted: &dyn Fn() -> bool,
) -> Result<Option<Review>, ReviewError> {
    let replay = record.replay(oracle.rules())?;
    let Replay { start, plies: mut played, end, ending, .. } = replay.clone();
    let unfinished = played.pop_if(|_| end.owes_capture());
    let mut plies = Vec::new();
    for (ply, (position, play)) in (1..).zip(played) {
        if !is_wanted() {
            return Ok(None);
        }
        let mut reviewed = review_ply(oracle, position, play)?;
        if reviewed.is_mistake() {
            reviewed.refutation = Some(refute(oracle, start, ply, &reviewed)?);
        }
        plies.push(reviewed);
    }
    let final_position = unfinished.map_or(end, |(position, _)| position);
    let final_verdict = oracle.verdict(final_position)?;
    let last_mistake = plies.iter().rposition(ReviewedPly::is_mistake);
    let mut review = Review {
        rules: oracle.rules(),
        tags: record.tags().to_vec(),
        start,
        plies,
        unfinished: unfinished.map(|(_, play)| play),
        final_position,
        final_verdict,
        final_dtm: oracle.dtm_given(final_position, final_verdict.value)?,
        ending,
        decided_at: last_mistake.filter(|_| final_verdict.value != Value::Draw).map(|i| i + 1),
        remarks: Vec::new(),
    };
    review.remarks = remarks(&review, record, &replay);
    Ok(Some(review))
}

fn review_ply(oracle: &Oracle, position: Position, play: Move) -> Result<ReviewedPly, TableError> {
    let mut moves = oracle.ranked_without_dtm(position)?;
    let before = moves[0].verdict.value;
    let best = moves.iter().filter(|m| m.verdict.value == before).map(|m| m.play).collect();
    moves.retain(|m| m.play == play);
    oracle.add_dtm(position, &mut moves)?;
    let played = moves.first().expect("a replayed move is legal");
    let after = played.verdict;
    Ok(ReviewedPly { position, play, before, after, dtm: played.dtm, best, refutation: None })
}

/// The answer to a mistake at this `ply` of a game that began at `start`.
fn refute(
    oracle: &Oracle,
    start: Position,
    ply: usize,
    mistake: &ReviewedPly,
) -> Result<Refutation, TableError> {
    let position = mistake.position.after(mistake.play);
    let mut line = oracle.line(position)?;
    let numbered = NumberedMove::line(start, ply + 1, &line);
    let (mut motifs, key_plies) = if mistake.after.value == Value::Loss {
        motifs::of(position, &numbered, oracle.rules())
    } else {
        line.truncate(DRAWN_PLIES);
        let defence = numbered.first().map(|&reply| defence(oracle, position, reply));
        (Vec::from_iter(defence.transpose()?), line.len())
    };
    if mistake.before == Value::Win
        && let Some(best) = oracle.best_move(&Game::new(mistake.position, oracle.rules()))?
    {
        let win = NumberedMove::new(start, ply, best.play);
        motifs.push(Motif::MissedWin { win, dtm: best.dtm });
    }
    Ok(Refutation { line, key_plies, motifs })
}

fn defence(oracle: &Oracle, position: Position, reply: NumberedMove) -> Result<Motif, TableError> {
    let moves = oracle.ranked_without_dtm(position)?;
    let holding = moves.iter().filter(|ranked| ranked.verdict.value == Value::Draw).count();
    Ok(Motif::Defence { defender: position.turn(), reply, holding, moves: moves.len() })
}

fn remarks(review: &Review, record: &Record, replay: &Replay) -> Vec<Remark> {
    let doubts = record.notes().iter().cloned().map(Remark::Doubt);
    let draws = replay.passed_draws.iter().map(|&(plies, draw)| match draw {
        Ending::Counter => Remark::PastLimit { plies, limit: review.rules.draw_limit() },
        _ => Remark::PastRepetition {
            plies,
            leader: review.plies[plies - 1].leader(),
            fits_sanmill: replay.fits_sanmills_count(review.rules),
        },
    });
    let ply = review.plies.len() + 1;
    let owed = review.unfinished.map(|play| Remark::OwedCapture { ply, play });
    doubts.chain(draws).chain(owed).chain(other_result(review)).collect()
}

fn other_result(review: &Review) -> Option<Remark> {
    let (_, result) = review.tags.iter().find(|(name, _)| name == "Result")?;
    let recorded = read_result(result)?;
    let value = review.ending.map_or(review.final_verdict.value, Ending::value);
    (recorded != value.winner(review.final_position.turn()))
        .then_some(Remark::OtherResult(recorded))
}
