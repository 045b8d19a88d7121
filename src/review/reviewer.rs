//! Going through a record with the oracle.

use thiserror::Error;

use super::findings::{Decision, Remark, Review, ReviewedPly};

use crate::notation::{ParseError, Record, Replay, read_result};
use crate::oracle::{Oracle, TimedMove};
use crate::rules::{Ending, Move, Position, SideNames, Value, all_worded};
use crate::store::TableError;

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

impl Oracle {
    /// Values every move of a record under this oracle's rules, whichever the record states.
    ///
    /// A record that plays on past a draw is reviewed to its end, with a note. If the counter had
    /// run out, it restarts at 0 there.
    ///
    /// ```
    /// use merels::{Oracle, read_records};
    ///
    /// let text = "[FEN \"WW.W.B../..B..BW./.......B b\"] 1... d2-f2 2. g4-g7xc4";
    /// let record = read_records(text.as_bytes())?.remove(0)?;
    /// let review = Oracle::open("tables", record.rules()).review(&record)?;
    /// assert_eq!(review.plies.len(), 2);
    /// println!("{}", review.summary());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn review(&self, record: &Record) -> Result<Review, ReviewError> {
        Ok(self.review_while(record, || true)?.expect("nothing stops this review"))
    }

    /// The review, unless `goes_on` turns false. That is asked before each ply.
    pub(crate) fn review_while(
        &self,
        record: &Record,
        goes_on: impl Fn() -> bool,
    ) -> Result<Option<Review>, ReviewError> {
        let replay = record.replay(self.rules())?;
        let Replay { start, mut plies, end, ending, .. } = replay.clone();
        let unfinished = plies.pop_if(|_| end.owes_capture());
        let final_position = unfinished.map_or(end, |(position, _)| position);
        let plies = (1..).zip(plies).map(|(ply, (position, play))| {
            goes_on().then(|| self.review_ply(start, ply, position, play)).transpose()
        });
        let Some(plies) = plies.collect::<Result<Option<Vec<_>>, _>>()? else { return Ok(None) };
        let final_verdict = self.verdict(final_position)?;
        let decided_at = plies.iter().rposition(ReviewedPly::is_mistake);
        let decided_at = decided_at.filter(|_| final_verdict.value != Value::Draw);
        let mut review = Review {
            rules: self.rules(),
            tags: record.tags().to_vec(),
            start,
            decision: decided_at.map(|i| decision(i + 1, &plies[i])),
            plies,
            unfinished: unfinished.map(|(_, play)| play),
            final_position,
            final_verdict,
            final_dtm: self.dtm_given(final_position, final_verdict.value)?,
            ending,
            notes: Vec::new(),
            remarks: Vec::new(),
        };
        review.remarks = remarks(&review, record, &replay);
        review.notes = all_worded(&review.remarks, SideNames::USUAL);
        Ok(Some(review))
    }

    fn review_ply(
        &self,
        start: Position,
        ply: usize,
        position: Position,
        play: Move,
    ) -> Result<ReviewedPly, TableError> {
        let moves = self.ranked_moves(position)?;
        let played = moves.iter().find(|ranked| ranked.play == play);
        let played = *played.expect("a replayed move is legal");
        let TimedMove { verdict: after, dtm, .. } = self.timed(position, &[played])?[0];
        let before = moves[0].verdict.value;
        let best = moves.iter().take_while(|ranked| ranked.verdict.value == before);
        let best = best.map(|best| best.play).collect();
        let mut reviewed =
            ReviewedPly { position, play, before, after, dtm, best, refutation: None };
        if reviewed.is_mistake() {
            reviewed.refutation = Some(self.refutation(start, ply, &reviewed)?);
        }
        Ok(reviewed)
    }
}

fn decision(ply: usize, mistake: &ReviewedPly) -> Decision {
    let win = mistake.refutation.clone().filter(|_| mistake.after.value == Value::Loss);
    let (line, reasons) = win.map(|win| (win.line, win.reasons)).unwrap_or_default();
    Decision { ply, position: mistake.position.after(mistake.play), line, reasons }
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
