//! The review of a game: what each move was worth, and which one decided it.

mod annotate;
mod notes;
mod reasons;
mod summary;

use thiserror::Error;

use super::Oracle;
use crate::notation::{ParseError, Record, Replay};
use crate::rules::{Ending, Move, Position, Rules, Value, Verdict};
use crate::store::TableError;

/// A game with every move valued. Values ignore repetition.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The rules that it was reviewed under.
    pub rules: Rules,
    /// The record's tags.
    pub tags: Vec<(String, String)>,
    /// Where the game began.
    pub start: Position,
    /// Every whole ply.
    pub plies: Vec<ReviewedPly>,
    /// A last move that closes a mill, if the record stops before its capture. It is not valued.
    pub unfinished: Option<Move>,
    /// The position after the last whole ply.
    pub final_position: Position,
    /// That position's value for its side to move.
    pub final_verdict: Verdict,
    /// Why the game is over there, if it is.
    pub ending: Option<Ending>,
    /// The last move that changed the value, unless the final position is a draw.
    pub decision: Option<Decision>,
    /// What else a reader should know, in sentences: draws that the record plays on from, say.
    pub notes: Vec<String>,
}

/// One ply of a [`Review`]. Its values are its maker's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedPly {
    /// The position before the move.
    pub position: Position,
    /// The move.
    pub play: Move,
    /// The position's value.
    pub before: Value,
    /// The move's value and distance.
    pub after: Verdict,
    /// The moves that keep the position's value, best first.
    pub best: Vec<Move>,
}

/// The move that decided a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Its ply, counted from 1.
    pub ply: usize,
    /// The position after it.
    pub position: Position,
    /// Best play from there to the end, beginning with the winner's move. It is empty if the move
    /// only drew, and the record played on past the draw limit.
    pub line: Vec<Move>,
    /// What the line shows, in sentences.
    pub reasons: Vec<String>,
}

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

impl ReviewedPly {
    /// Whether the move threw away a win or a draw.
    pub fn is_mistake(&self) -> bool {
        self.after.value != self.before
    }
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
        let Replay { mut plies, end, ending, passed_draws } = record.replay(self.rules())?;
        let unfinished = plies.pop_if(|_| end.owes_capture());
        let final_position = unfinished.map_or(end, |(position, _)| position);
        let plies = plies.into_iter().map(|(position, play)| self.review_ply(position, play));
        let plies = plies.collect::<Result<Vec<_>, _>>()?;
        let final_verdict = self.verdict(final_position)?;
        let decided_at = plies.iter().rposition(ReviewedPly::is_mistake);
        let decided_at = decided_at.filter(|_| final_verdict.value != Value::Draw);
        let mut review = Review {
            rules: self.rules(),
            tags: record.tags().to_vec(),
            start: record.start(),
            decision: decided_at.map(|i| self.decision(i + 1, &plies[i])).transpose()?,
            plies,
            unfinished: unfinished.map(|(_, play)| play),
            final_position,
            final_verdict,
            ending,
            notes: record.doubts().to_vec(),
        };
        review.add_notes(&passed_draws);
        Ok(review)
    }

    fn review_ply(&self, position: Position, play: Move) -> Result<ReviewedPly, TableError> {
        let moves = self.ranked_moves(position)?;
        let played = moves.iter().find(|ranked| ranked.play == play);
        let after = played.expect("a replayed move is legal").verdict;
        let before = moves[0].verdict.value;
        let best = moves.iter().take_while(|ranked| ranked.verdict.value == before);
        Ok(ReviewedPly {
            position,
            play,
            before,
            after,
            best: best.map(|best| best.play).collect(),
        })
    }

    fn decision(&self, ply: usize, mistake: &ReviewedPly) -> Result<Decision, TableError> {
        let position = mistake.position.after(mistake.play);
        let line = match mistake.after.value {
            Value::Loss => self.line(position)?,
            _ => Vec::new(),
        };
        Ok(Decision { ply, position, reasons: reasons::of(position, &line, self.rules()), line })
    }
}
