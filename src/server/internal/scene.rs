//! All that the page needs to know of the rules, for the position where a game stands.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use crate::json::{AllRules, Text};
use crate::notation::{write_fen, write_pgn};
use crate::rules::{Ending, Game, Move, Point, PointSet, Position, Side};

/// A game as the page holds it.
#[derive(Serialize)]
pub(super) struct Line {
    start: Text<Position>,
    moves: Vec<Text<Move>>,
    rules: AllRules,
}

impl From<&Game> for Line {
    fn from(game: &Game) -> Self {
        let moves = game.moves().iter().copied().map(Text).collect();
        Self { start: Text(game.start()), moves, rules: game.rules().into() }
    }
}

#[derive(Serialize)]
pub(super) struct Scene {
    #[serde(flatten)]
    line: Line,
    position: Text<Position>,
    fen: String,
    record: String,
    men: BTreeMap<&'static str, Side>,
    turn: Side,
    hands: HashMap<Side, u8>,
    counter: u32,
    owes_capture: bool,
    flies: bool,
    /// Placements and steps without their captures, or else the removals that are owed.
    legal: Vec<Text<Move>>,
    mills: Vec<Vec<&'static str>>,
    over: Option<Over>,
}

#[derive(Serialize)]
struct Over {
    winner: Option<Side>,
    ending: Ending,
}

impl Scene {
    pub fn new(game: &Game) -> Self {
        let position = game.position();
        let turn = position.turn();
        let legal: BTreeSet<Move> =
            game.legal_moves().iter().map(|&m| m.without_capture().unwrap_or(m)).collect();
        let man = |point: Point| Some((point.name(), position.man_at(point)?));
        Self {
            line: game.into(),
            position: Text(position),
            fen: write_fen(position),
            record: write_pgn(game, &[]),
            men: Point::ALL.into_iter().filter_map(man).collect(),
            turn,
            hands: [Side::White, Side::Black].map(|side| (side, position.hand(side))).into(),
            counter: position.counter(),
            owes_capture: position.owes_capture(),
            flies: position.flies(turn, game.rules()),
            mills: new_mills(game)
                .map(|mill| mill.into_iter().map(Point::name).collect())
                .collect(),
            legal: legal.into_iter().map(Text).collect(),
            over: game.ending().map(|ending| Over { winner: game.winner(), ending }),
        }
    }
}

/// The mills that the last move closed. Where a game begins with a capture owed, any may be new.
fn new_mills(game: &Game) -> impl Iterator<Item = PointSet> {
    let position = game.position();
    let arrival = game.moves().last().and_then(|m| m.to());
    let men = match position.owes_capture() {
        true => position.men(position.turn()),
        false => position.men(!position.turn()),
    };
    position.variant().mills().filter(move |&mill| {
        (mill - men).is_empty() && arrival.map_or(position.owes_capture(), |to| mill.contains(to))
    })
}
