//! All that the page needs to know of the rules, for the position where a game stands.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Line;
use crate::json::Text;
use crate::notation::{write_fen, write_pgn};
use crate::rules::{Game, Move, Point, PointSet, Position, Side};

#[derive(Serialize)]
pub(super) struct Scene {
    #[serde(flatten)]
    line: Line,
    position: Text<Position>,
    fen: String,
    record: String,
    men: BTreeMap<&'static str, &'static str>,
    turn: &'static str,
    hands: BTreeMap<&'static str, u8>,
    counter: u32,
    owes_capture: bool,
    flies: bool,
    /// Placements and steps without their captures, or else the removals that are owed.
    legal: Vec<Text<Move>>,
    mills: Vec<Vec<&'static str>>,
    /// By point.
    refusals: BTreeMap<&'static str, String>,
    over: Option<Over>,
}

#[derive(Serialize)]
struct Over {
    winner: Option<&'static str>,
    reason: String,
}

impl Scene {
    pub fn new(game: &Game) -> Self {
        let position = game.position();
        let turn = position.turn();
        let legal: BTreeSet<Move> =
            game.legal_moves().iter().map(|&m| m.without_capture().unwrap_or(m)).collect();
        let man = |point: Point| Some((point.name(), key(position.man_at(point)?)));
        let refused = |point: Point| Some((point.name(), refusal(position, &legal, point)?));
        Self {
            line: game.into(),
            position: Text(position),
            fen: write_fen(position),
            record: write_pgn(game, &[]),
            men: Point::ALL.into_iter().filter_map(man).collect(),
            turn: key(turn),
            hands: [Side::White, Side::Black].map(|side| (key(side), position.hand(side))).into(),
            counter: position.counter(),
            owes_capture: position.owes_capture(),
            flies: position.flies(turn, game.rules()),
            mills: new_mills(game)
                .map(|mill| mill.into_iter().map(Point::name).collect())
                .collect(),
            refusals: Point::ALL.into_iter().filter_map(refused).collect(),
            legal: legal.into_iter().map(Text).collect(),
            over: game.ending().map(|ending| Over {
                winner: game.winner().map(key),
                reason: ending.describe(turn),
            }),
        }
    }
}

fn key(side: Side) -> &'static str {
    match side {
        Side::White => "white",
        Side::Black => "black",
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
    PointSet::MILLS.into_iter().filter(move |&mill| {
        (mill - men).is_empty() && arrival.map_or(position.owes_capture(), |to| mill.contains(to))
    })
}

/// Why a tap on this point begins no move, unless it does.
fn refusal(position: Position, legal: &BTreeSet<Move>, point: Point) -> Option<String> {
    let (mover, enemy) = (position.turn(), !position.turn());
    let man = position.man_at(point);
    if legal.iter().any(|m| m.from().or(m.to()).or(m.capture()) == Some(point)) {
        None
    } else if position.owes_capture() && man == Some(enemy) {
        Some(format!("{point} stands in a mill, and is safe while {enemy} has men outside mills."))
    } else if position.owes_capture() {
        Some(format!("{mover} has closed a mill, and must take one of {enemy}'s men."))
    } else if position.hand(mover) > 0 {
        Some(format!("{point} is not empty, and {mover} still has men to place."))
    } else if man? == enemy {
        Some(format!("The man on {point} is {enemy}'s, but {mover} is to move."))
    } else {
        Some(format!("The man on {point} cannot move: no point next to it is empty."))
    }
}
