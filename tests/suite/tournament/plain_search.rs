//! The return ban as its rule book has it, searched in full. It takes only positions with no ban from the oracle.

use std::collections::HashMap;

use merels::{Move, Oracle, Position, Side, Value};

/// A value, and its dtz.
pub type Worth = (Value, Option<u16>);

/// Each side's way back from its last move, if that closed a mill: the mover's first.
type WaysBack = [Option<Move>; 2];

/// What has been searched already. Captures in another order lead to the same position.
type Known = HashMap<(Position, WaysBack), Worth>;

/// What the moves of a position make it worth.
pub fn by_moves(oracle: &Oracle, position: Position) -> Worth {
    let bans = [position.turn(), !position.turn()].map(|side| position.ban(side));
    search(oracle, position.without_bans(), bans, &mut Known::new())
}

fn is_in_mill(position: Position, side: Side, m: Move, has_moved: bool) -> bool {
    let (from, to) = (m.from().unwrap(), m.to().unwrap());
    let men = position.men(side);
    let (men, man) = if has_moved { (men.without(from).with(to), to) } else { (men, from) };
    position.variant().mills().any(|mill| mill.contains(man) && (mill - men).is_empty())
}

fn search(oracle: &Oracle, position: Position, [own, other]: WaysBack, known: &mut Known) -> Worth {
    if let Some(&worth) = known.get(&(position, [own, other])) {
        return worth;
    }
    let rules = oracle.rules().with_return_ban(false);
    let mover = position.turn();
    let is_banned = |m: &Move| {
        own.is_some()
            && m.without_capture() == own
            && is_in_mill(position, mover, *m, false)
            && is_in_mill(position, mover, *m, true)
    };
    let mut moves = position.with_counter(0).legal_moves(rules);
    moves.retain(|m| !is_banned(m));
    if moves.is_empty() {
        return (Value::Loss, Some(0));
    } else if position.ending(rules).is_some() {
        return (Value::Draw, None);
    }
    let worth = |m: Move| -> Worth {
        let next = position.play(m, rules).unwrap();
        let way_back = m.capture().and(m.from()).map(|from| Move::step(m.to().unwrap(), from));
        // A man that came from no mill would close none by going back.
        let way_back = way_back.filter(|_| is_in_mill(position, mover, m, false));
        let (value, dtz) = match [other, way_back] {
            [None, None] => {
                oracle.verdict(next).map(|verdict| (verdict.value, verdict.dtz)).unwrap()
            }
            bans => search(oracle, next, bans, known),
        };
        (-value, if m.is_quiet() { dtz.map(|dtz| dtz + 1) } else { dtz.map(|_| 1) })
    };
    let merit = |&(value, dtz): &Worth| {
        let plies = dtz.map_or(0, i32::from);
        (value, if value == Value::Win { -plies } else { plies })
    };
    let best = moves.into_iter().map(worth).max_by_key(merit).unwrap();
    known.insert((position, [own, other]), best);
    best
}
