//! The tree of the moves that keep a position's value.

use std::collections::HashMap;

use thiserror::Error;

use super::symmetric::grouped;
use crate::notation::{Layout, Line, Node, NumberedMove, Record, written};
use crate::oracle::{Oracle, RankedMove, fastest_first};
use crate::review::{Refutation, UnknownPlayer, mark};
use crate::rules::{Dtm, Game, Move, Position, Value};
use crate::store::TableError;

/// As many as a record that is read back may have, less the longest game before it.
pub(crate) const MOST_MOVES: usize = 30_000;
/// As deep as variations may be nested.
pub(crate) const DEEPEST: usize = 100;

/// All safe play for some plies, and each mistake that leaves it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Openings {
    /// The game that the tree goes on from.
    pub game: Game,
    /// Depth first, and the best first: a move's replies follow it directly.
    pub moves: Vec<OpeningMove>,
}

/// A move of [`Openings`]. Transpositions have no replies, and only in a repertoire has a mistake one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OpeningMove {
    /// Its ply in the game, counted from 1.
    pub ply: usize,
    /// The move.
    pub play: Move,
    /// The moves that are the same but for a symmetry, and have no place of their own.
    pub symmetric: Vec<Move>,
    /// The value for its maker before it.
    pub before: Value,
    /// The value for its maker after it.
    pub after: Value,
    /// Its distance to the end, unless it draws or that is not known.
    pub dtm: Option<Dtm>,
    /// The tree's earlier line that reaches the same position or a symmetric one, if there is one.
    pub transposes_to: Option<Vec<Move>>,
    /// What is wrong with it, if it is a mistake in a repertoire.
    pub refutation: Option<Refutation>,
}

/// Why there is no tree.
#[derive(Clone, Debug, Error)]
#[non_exhaustive]
pub enum OpeningsError {
    /// It has more than 30,000 moves.
    #[error("the tree has more than 30,000 moves: choose less depth, or a later position")]
    TooLarge,
    /// The player of a repertoire is in none of its games.
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
    /// A table is missing or damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

pub(crate) fn openings(
    oracle: &Oracle,
    game: &Game,
    depth: usize,
) -> Result<Openings, OpeningsError> {
    let mut game = game.clone();
    // A move and its capture are one ply, so the tree offers the whole move again.
    let begun = game.position().owes_capture().then(|| game.undo()).flatten();
    let plies = game.moves().len();
    let mut tree =
        Growth { oracle, plies, begun, moves: Vec::new(), seen: HashMap::new(), path: Vec::new() };
    tree.grow(&game, depth.min(DEEPEST))?;
    Ok(Openings { game, moves: tree.moves })
}

struct Growth<'a> {
    oracle: &'a Oracle,
    /// The game's, before the tree.
    plies: usize,
    /// What the first move must be, but for its capture.
    begun: Option<Move>,
    moves: Vec<OpeningMove>,
    /// The first line to each position, by its length.
    seen: HashMap<(usize, Position), Vec<Move>>,
    path: Vec<Move>,
}

impl Growth<'_> {
    fn grow(&mut self, game: &Game, depth: usize) -> Result<(), OpeningsError> {
        if depth == 0 {
            return Ok(());
        }
        let position = game.position();
        let mut moves = self.oracle.ranked_moves_in(game)?;
        if let Some(begun) = self.begun.take() {
            moves.retain(|ranked| ranked.play.without_capture() == Some(begun));
        }
        fastest_first(&mut moves);
        let Some(before) = moves.first().map(|best| best.verdict.value) else { return Ok(()) };
        for (RankedMove { play, verdict, dtm, .. }, symmetric) in grouped(game, moves) {
            if self.moves.len() == MOST_MOVES {
                return Err(OpeningsError::TooLarge);
            }
            self.path.push(play);
            let next = position.after(play, self.oracle.rules());
            let after = verdict.value;
            let is_safe = after == before;
            let transposes_to = if is_safe { self.earlier_line(next) } else { None };
            let goes_on = is_safe && transposes_to.is_none();
            let ply = self.plies + self.path.len();
            self.moves.push(OpeningMove {
                ply,
                play,
                symmetric,
                before,
                after,
                dtm,
                transposes_to,
                refutation: None,
            });
            if goes_on {
                let mut later = game.clone();
                later.play(play).expect("ranked moves are legal");
                self.grow(&later, depth - 1)?;
            }
            self.path.pop();
        }
        Ok(())
    }

    fn earlier_line(&mut self, position: Position) -> Option<Vec<Move>> {
        let key = (self.path.len(), position.canonical());
        let first = self.seen.entry(key).or_insert_with(|| self.path.clone());
        (*first != self.path).then(|| first.clone())
    }
}

impl OpeningMove {
    /// Whether the move throws away a win or a draw.
    pub fn is_mistake(&self) -> bool {
        self.after != self.before
    }

    pub(crate) fn mark(&self) -> &'static str {
        mark(self.before, self.after)
    }
}

impl Openings {
    /// The game and the tree as one record of PGN, with the mistakes marked `?` and `??`.
    pub fn to_pgn(&self) -> String {
        pgn_of(&self.record("merels openings", String::new(), |m| self.remark(m)))
    }

    /// The same as a record, with its Event tag, its first comment and that of each move.
    pub(crate) fn record(
        &self,
        event: &str,
        comment: String,
        remark: impl Fn(&OpeningMove) -> String,
    ) -> Record {
        let mut list = Vec::from_iter((1..).zip(self.game.moves().iter().copied().map(Node::from)));
        for m in &self.moves {
            let node = Node { mark: m.mark().into(), comment: remark(m), ..m.play.into() };
            list.push((m.ply, node));
        }
        let line = Line::from_list(list).expect("the tree is in order, and not too deep");
        let tags = vec![("Event".into(), event.into())];
        Record::new(self.game.start(), self.game.rules(), tags, Line { comment, ..line })
    }

    /// A move's outcome, symmetric moves and transposition, in words.
    pub(crate) fn remark(&self, m: &OpeningMove) -> String {
        let length = m.dtm.map_or(String::new(), |dtm| format!(" in {dtm}"));
        let outcome = match m.after {
            Value::Win => Some(format!("Wins{length}.")),
            Value::Draw => m.is_mistake().then(|| "Only draws.".into()),
            Value::Loss => Some(format!("Loses{length}.")),
        };
        let symmetric: Vec<String> = m.symmetric.iter().map(Move::to_string).collect();
        let symmetric =
            (!symmetric.is_empty()).then(|| format!("The same as {}.", symmetric.join(" ")));
        let transposition = m.transposes_to.as_ref().map(|line| {
            let line = NumberedMove::line(self.game.start(), self.game.moves().len() + 1, line);
            format!("Comes to the same as {}.", written(&line).join(" "))
        });
        let reasons = m
            .refutation
            .iter()
            .flat_map(|refutation| refutation.in_words(self.game.start(), m.ply + 1));
        Vec::from_iter([outcome, symmetric, transposition].into_iter().flatten().chain(reasons))
            .join(" ")
    }
}

pub(crate) fn pgn_of(tree: &Record) -> String {
    tree.to_pgn_in(Layout::Indented(1), tree.rules()).expect("the moves are legal")
}
