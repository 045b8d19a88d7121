//! The answer to a query.

use serde::{Serialize, Serializer};

use super::fields::{Text, Worth};
use super::messages::Wording;
use super::preparation::why_json;
use crate::openings::{Replies, TrapKind, replies};
use crate::oracle::{Oracle, RankedMove};
use crate::review::{Why, why};
use crate::rules::{Ending, Game, Move, Position, Rules, Verdict};
use crate::search::Limits;
use crate::store::TableError;

/// What a query asks for besides the value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details {
    pub dtm: bool,
    pub moves: bool,
    pub best: bool,
    pub line: bool,
    pub traps: bool,
    /// The words in which the best move is explained, if it is.
    pub why: Option<Wording>,
}

impl Details {
    pub fn has_lists(self) -> bool {
        self.moves || self.line || self.traps || self.why.is_some()
    }

    /// A position's verdict, with its dtm if that is asked for.
    pub fn worth(
        self,
        oracle: &Oracle,
        position: Position,
        verdict: Verdict,
    ) -> Result<Worth, TableError> {
        let dtm = if self.dtm { oracle.dtm_given(position, verdict.value)? } else { None };
        Ok(Worth { verdict, dtm })
    }
}

/// A list is there if it was asked for, and is empty once the game is over.
#[derive(Debug)]
pub(crate) struct Answer {
    pub position: Position,
    pub rules: Rules,
    pub worth: Worth,
    pub over: Option<Ending>,
    pub moves: Option<Vec<RankedMove>>,
    /// The move that best play begins with, if that is asked for.
    pub best: Option<Option<Move>>,
    /// The moves that would end the game by repetition.
    pub repeating: Vec<Move>,
    pub line: Option<Vec<Move>>,
    pub traps: Option<Vec<Replies>>,
    /// A finished game has no reason to give.
    pub why: Option<(Option<Why>, Wording)>,
}

impl Answer {
    /// Answers for the position where a game stands.
    pub fn new(oracle: &Oracle, game: &Game, details: Details) -> Result<Self, TableError> {
        let position = game.position();
        let oracle = &oracle.with_rules(game.rules());
        let moves = details.moves.then(|| oracle.ranked_moves_in(game)).transpose()?;
        let verdict = match moves.as_deref() {
            Some([first, ..]) => first.verdict,
            _ => oracle.verdict_in(game)?,
        };
        let mut worth = details.worth(oracle, position, verdict)?;
        if worth.dtm.is_some() && game.may_repeat() {
            worth.dtm = oracle.dtm_in(game)?;
        }
        let line = details.line.then(|| oracle.line_in(game)).transpose()?;
        // A line that crosses a missing file of distances goes by the dtz there, and so may miss the dtm.
        let plies = line.as_ref().map(Vec::len);
        worth.dtm.take_if(|dtm| plies.is_some_and(|plies| plies < dtm.plies.into()));
        let best = match (&line, &moves) {
            (Some(line), _) => Some(line.first().copied()),
            (_, Some(moves)) if details.best => {
                Some(oracle.best_among(game, moves.clone(), Limits::NONE)?.map(|best| best.play))
            }
            _ => None,
        };
        let plays = moves.iter().flatten().map(|ranked| ranked.play);
        Ok(Self {
            repeating: plays.filter(|&m| game.draws_by_repetition(m)).collect(),
            moves,
            best,
            line,
            traps: details.traps.then(|| replies(oracle, game)).transpose()?,
            why: details
                .why
                .map(|wording| why(oracle, game).map(|why| (why, wording)))
                .transpose()?,
            ..Self::without_lists(game, worth)
        })
    }

    pub fn without_lists(game: &Game, worth: Worth) -> Self {
        Self {
            position: game.position(),
            rules: game.rules(),
            worth,
            over: game.ending(),
            moves: None,
            best: None,
            repeating: Vec::new(),
            line: None,
            traps: None,
            why: None,
        }
    }
}

#[derive(Serialize)]
struct AnswerJson<'a> {
    position: Text<Position>,
    rules: Rules,
    #[serde(flatten)]
    worth: Worth,
    over: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<Move>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<&'a [Move]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    traps: Option<Vec<TrapJson<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<Option<serde_json::Value>>,
}

#[derive(Serialize)]
struct MoveJson {
    r#move: Move,
    #[serde(flatten)]
    worth: Worth,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    repetition: bool,
}

#[derive(Serialize)]
struct TrapJson<'a> {
    r#move: Move,
    losing_replies: usize,
    replies: usize,
    kind: TrapKind,
    grade: u16,
    losing: &'a [Move],
    holding: &'a [Move],
    natural: &'a [Move],
}

impl<'a> TrapJson<'a> {
    fn new(replies: &'a Replies) -> Self {
        Self {
            r#move: replies.play,
            losing_replies: replies.losing.len(),
            replies: replies.count(),
            kind: replies.kind(),
            grade: replies.grade,
            losing: &replies.losing,
            holding: &replies.holding,
            natural: &replies.natural,
        }
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let move_json = |&RankedMove { play, verdict, dtm, .. }: &RankedMove| MoveJson {
            r#move: play,
            worth: Worth { verdict, dtm },
            repetition: self.repeating.contains(&play),
        };
        let json = AnswerJson {
            position: Text(self.position),
            rules: self.rules,
            worth: self.worth,
            over: self.over,
            best: self.best,
            moves: self.moves.as_ref().map(|moves| moves.iter().map(move_json).collect()),
            line: self.line.as_deref(),
            traps: self.traps.as_ref().map(|traps| traps.iter().map(TrapJson::new).collect()),
            why: self
                .why
                .as_ref()
                .map(|(why, wording)| why.as_ref().map(|why| why_json(why, *wording))),
        };
        json.serialize(serializer)
    }
}
