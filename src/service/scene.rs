//! All that the page needs to know of the rules, for the position where a game stands.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use serde::Serialize;

use crate::json::Text;
use crate::notation::write_fen;
use crate::rules::{DrawLimit, Ending, Game, Move, Point, PointSet, Position, Rules, Side};

#[derive(Serialize)]
pub(super) struct Scene {
    start: Text<Position>,
    moves: Vec<Move>,
    rules: Rules,
    position: Text<Position>,
    fen: String,
    men: BTreeMap<&'static str, Side>,
    turn: Side,
    hands: HashMap<Side, u8>,
    counter: u32,
    owes_capture: bool,
    flies: bool,
    /// The limit on the counter here.
    limit: DrawLimit,
    /// The slide that the side to move may not make.
    banned: Option<Move>,
    /// Placements and steps without their captures, or else the removals that are owed.
    legal: Vec<Move>,
    /// Those of them that close a mill.
    closing: Vec<Move>,
    repeating: Vec<Move>,
    /// Whether a position that can come again has occurred twice.
    repeated: bool,
    passed_draw: Option<Ending>,
    mills: Vec<Vec<&'static str>>,
    over: Option<Over>,
}

#[derive(Serialize)]
struct Over {
    winner: Option<Side>,
    ending: Ending,
}

impl Scene {
    pub fn new(game: &Game, passed_draw: Option<Ending>) -> Self {
        let position = game.position();
        let turn = position.turn();
        let legal: BTreeSet<Move> =
            game.legal_moves().iter().map(|&m| m.without_capture().unwrap_or(m)).collect();
        let those =
            |test: &dyn Fn(Move) -> bool| legal.iter().copied().filter(|&m| test(m)).collect();
        Self {
            start: Text(game.start()),
            moves: game.moves().to_vec(),
            rules: game.rules(),
            position: Text(position),
            fen: write_fen(position),
            men: men_of(position),
            turn,
            hands: [Side::White, Side::Black].map(|side| (side, position.hand(side))).into(),
            counter: position.counter(),
            owes_capture: position.owes_capture(),
            flies: position.flies(turn, game.rules()),
            limit: position.draw_limit(game.rules()),
            banned: position.ban(turn).filter(|_| !position.owes_capture()),
            mills: new_mills(game)
                .map(|mill| mill.into_iter().map(Point::name).collect())
                .collect(),
            closing: those(&|m| m.to().is_some() && position.play(m, game.rules()).is_err()),
            repeating: those(&|m| game.draws_by_repetition(m)),
            repeated: game.may_repeat(),
            passed_draw,
            legal: legal.into_iter().collect(),
            over: game.ending().map(|ending| Over { winner: game.winner(), ending }),
        }
    }
}

/// The side of the man on each point that has one.
pub(super) fn men_of(position: Position) -> BTreeMap<&'static str, Side> {
    Point::ALL
        .into_iter()
        .filter_map(|point| Some((point.name(), position.man_at(point)?)))
        .collect()
}

/// The mills that the last move closed. Where a game begins with a capture owed, any may be new.
fn new_mills(game: &Game) -> impl Iterator<Item = PointSet> {
    let position = game.position();
    let arrival = game.moves().last().and_then(|m| m.to());
    let closer = if position.owes_capture() { position.turn() } else { !position.turn() };
    let men = position.men(closer);
    position.variant().mills().filter(move |&mill| {
        (mill - men).is_empty() && arrival.map_or(position.owes_capture(), |to| mill.contains(to))
    })
}
