//! The answer to a query.

use serde::Serialize;

use super::{Text, VerdictJson};
use crate::openings::{Lure, Replies};
use crate::oracle::{Oracle, RankedMove, TimedMove};
use crate::rules::{Dtm, Ending, Game, Move, Position, Rules, Verdict};
use crate::store::TableError;

/// What a query asks for besides the value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Details {
    pub dtm: bool,
    pub moves: bool,
    pub line: bool,
    pub traps: bool,
}

impl Details {
    pub fn has_lists(self) -> bool {
        self.moves || self.line || self.traps
    }

    /// A position's distance to the end, if that is asked for.
    pub fn dtm_of(
        self,
        oracle: &Oracle,
        position: Position,
        verdict: Verdict,
    ) -> Result<Option<Dtm>, TableError> {
        if self.dtm { oracle.dtm_given(position, verdict.value) } else { Ok(None) }
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct Answer {
    pub position: Text<Position>,
    rules: Rules,
    #[serde(flatten)]
    pub verdict: VerdictJson,
    pub over: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<AnsweredMove>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<Vec<Text<Move>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traps: Option<Vec<AnsweredTrap>>,
}

#[derive(Debug, Serialize)]
pub(crate) struct AnsweredMove {
    #[serde(rename = "move")]
    pub play: Text<Move>,
    #[serde(flatten)]
    pub verdict: VerdictJson,
    /// The move would end the game by repetition, which its value ignores.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub repetition: bool,
}

impl AnsweredMove {
    /// The key that sorts moves by their dtm, as far as that is exact.
    pub fn pace(&self) -> impl Ord + use<> {
        TimedMove { play: self.play.0, verdict: self.verdict.0, dtm: self.verdict.1 }.pace()
    }
}

#[derive(Debug, Serialize)]
pub(crate) struct AnsweredTrap {
    #[serde(rename = "move")]
    play: Text<Move>,
    losing_replies: usize,
    replies: usize,
    kind: Lure,
    grade: u16,
    losing: Vec<Text<Move>>,
    holding: Vec<Text<Move>>,
    natural: Vec<Text<Move>>,
    #[serde(skip)]
    pub source: Replies,
}

impl From<Replies> for AnsweredTrap {
    fn from(source: Replies) -> Self {
        let [losing, holding, natural] = [&source.losing, &source.holding, &source.natural]
            .map(|moves| moves.iter().copied().map(Text).collect::<Vec<_>>());
        let (losing_replies, replies) = (losing.len(), losing.len() + holding.len());
        let (play, kind, grade) = (Text(source.play), source.lure(), source.grade);
        Self { play, losing_replies, replies, kind, grade, losing, holding, natural, source }
    }
}

impl Answer {
    /// Answers for the position where a game stands.
    pub fn new(oracle: &Oracle, game: &Game, details: Details) -> Result<Self, TableError> {
        let (position, over) = (game.position(), game.ending());
        let moves = list(details.moves, over, || oracle.ranked_moves(position))?;
        let verdict = match (over, moves.as_deref()) {
            (Some(ending), _) => ending.verdict(),
            (None, Some([best, ..])) => best.verdict,
            (None, _) => oracle.verdict(position)?,
        };
        let dtm = details.dtm_of(oracle, position, verdict)?;
        let time = |moves: Vec<RankedMove>| match details.dtm {
            true => oracle.timed(position, &moves),
            false => Ok(moves
                .into_iter()
                .map(|RankedMove { play, verdict }| TimedMove { play, verdict, dtm: None })
                .collect()),
        };
        let moves = moves.map(time).transpose()?;
        let answered = |TimedMove { play, verdict, dtm }| AnsweredMove {
            play: Text(play),
            verdict: VerdictJson(verdict, dtm),
            repetition: play.is_quiet() && game.draws_by_repetition(play),
        };

        Ok(Self {
            moves: moves.map(|moves| moves.into_iter().map(answered).collect()),
            line: list(details.line, over, || oracle.line(position))?
                .map(|line| line.into_iter().map(Text).collect()),
            traps: list(details.traps, over, || oracle.replies(position))?
                .map(|traps| traps.into_iter().map(AnsweredTrap::from).collect()),
            ..Self::without_lists(oracle, game, VerdictJson(verdict, dtm))
        })
    }

    pub fn without_lists(oracle: &Oracle, game: &Game, verdict: VerdictJson) -> Self {
        let (position, rules) = (Text(game.position()), oracle.rules());
        Self { position, rules, verdict, over: game.ending(), moves: None, line: None, traps: None }
    }
}

/// A list if it is asked for, which is empty once the game is over.
pub(crate) fn list<T>(
    asked: bool,
    over: Option<Ending>,
    make: impl FnOnce() -> Result<Vec<T>, TableError>,
) -> Result<Option<Vec<T>>, TableError> {
    asked.then(|| if over.is_some() { Ok(Vec::new()) } else { make() }).transpose()
}
