//! A puzzle, with its reason and its difficulty.

use super::filter::Goal;
use crate::notation::NumberedMove;
use crate::oracle::Oracle;
use crate::player::{Level, Player};
use crate::review::motifs::{self, Motif};
use crate::review::{Explained, Theme, review_ply, sentences};
use crate::rules::{Dtm, Game, Move, Position, Rules, Value};
use crate::store::TableError;

/// The levels that try a puzzle. The more of their tries fail, the harder it is.
const SOLVERS: [Level; 4] = [Level::Five, Level::Medium, Level::Eight, Level::Ten];
const TRIES: u64 = 4;

/// A position to solve.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The solver is to move. In a made puzzle that is White, unless the hands say otherwise.
    pub position: Position,
    /// Those that it holds under.
    pub rules: Rules,
    /// What it asks for.
    pub goal: Goal,
    /// The exact length of the win, if the puzzle asks for the fastest.
    pub dtm: Option<Dtm>,
    /// The moves that solve it, captures included. A made puzzle has one.
    pub keys: Vec<Move>,
    /// The solution against the best defence. Its first move is a key.
    pub line: Vec<Move>,
    /// How many of those plies it takes to see the reasons.
    pub key_plies: usize,
    /// The move that was played, in a puzzle from a game. In a made draw to hold, it is the most natural move
    /// that loses.
    pub mistake: Option<Explained>,
    /// What decides the line of a win. In a draw to hold, it is what the mistake loses to.
    pub theme: Theme,
    /// From 1 to 5, by how often four levels of the ladder miss the keys.
    pub difficulty: u8,
    pub(crate) motifs: Vec<Motif>,
}

impl Puzzle {
    /// What the line shows, in the sentences of a review.
    pub fn reasons(&self) -> Vec<String> {
        sentences(&self.motifs)
    }

    /// The one fastest win, by its line.
    pub(super) fn fastest(position: Position, rules: Rules, line: Vec<Move>) -> Option<Self> {
        let (motifs, key_plies) =
            motifs::of(position, &NumberedMove::line(position, 1, &line), rules);
        Some(Self {
            position,
            rules,
            goal: Goal::Win,
            dtm: Some(Dtm { plies: line.len() as u16, exact: true }),
            keys: vec![line[0]],
            line,
            key_plies,
            mistake: None,
            theme: Theme::of(&motifs)?,
            difficulty: 0,
            motifs,
        })
    }

    /// Keeping a position's value, which a `wrong` move does not. A draw needs one.
    pub(super) fn keeping(
        oracle: &Oracle,
        position: Position,
        wrong: Option<Move>,
    ) -> Result<Option<Self>, TableError> {
        let rules = oracle.rules();
        let game = Game::new(position, rules);
        let reviewed = wrong.map(|play| review_ply(oracle, &game, play)).transpose()?;
        let mistake = reviewed.and_then(Explained::of_mistake);
        // It may have been wrong only by the history of its game.
        if wrong.is_some() && mistake.is_none() {
            return Ok(None);
        }
        let moves = oracle.ranked_moves_in(&game)?;
        let Some(best) = Explained::of_best(oracle, &game, &moves)? else { return Ok(None) };
        let value = best.verdict.value;
        let goal = if value == Value::Win { Goal::Win } else { Goal::Hold };
        let deciding = if goal == Goal::Win { Some(&best) } else { mistake.as_ref() };
        let theme = deciding.and_then(|explained| Theme::of(&explained.motifs));
        let keys = moves.iter().filter(|m| m.verdict.value == value).map(|m| m.play).collect();
        let Explained { line, key_plies, motifs, .. } = best;
        let puzzle = |theme| Self {
            position,
            rules,
            goal,
            dtm: None,
            keys,
            line,
            key_plies,
            mistake,
            theme,
            difficulty: 0,
            motifs,
        };
        Ok(theme.map(puzzle))
    }

    /// The puzzle with its difficulty, which is worth finding only for one that is kept.
    pub(super) fn rated(self) -> Self {
        let game = Game::new(self.position, self.rules);
        let misses =
            |level, seed| !self.keys.contains(&Player::new(level, seed).unaided_move(&game));
        let tries = SOLVERS.into_iter().flat_map(|level| (0..TRIES).map(move |seed| (level, seed)));
        let missed = tries.filter(|&(level, seed)| misses(level, seed)).count() as u64;
        Self { difficulty: 1 + ((missed + TRIES / 2) / TRIES) as u8, ..self }
    }
}
