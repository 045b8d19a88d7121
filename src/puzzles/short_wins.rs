//! The fastest wins of a position: by the distances to the end where those are there, and else by a search.

use std::collections::HashMap;

use crate::oracle::{Oracle, Probe};
use crate::rules::{FEWEST_MEN, Move, Position, Rules, Value};
use crate::store::TableError;

/// The longest win that the search finds, in the winner's moves.
pub(super) const MOST_SEARCHED: u16 = 4;
/// With so many plies to go, a probe costs less than the search that it may spare.
const PROBED_PLIES: u16 = 4;

/// The line of the fastest win, if that takes at most so many moves, and one move alone is so fast.
pub(super) fn only_fastest(
    oracle: &Oracle,
    position: Position,
    most_moves: u16,
    is_wanted: impl Fn(Move, u16) -> bool,
) -> Result<Option<Vec<Move>>, TableError> {
    if oracle.has_dtm(position) {
        let wins = oracle.unlimited_wins(position)?;
        let Some(&(key, dtm)) = wins.first() else { return Ok(None) };
        let is_alone = wins.get(1).is_none_or(|(_, next)| next.plies > dtm.plies);
        let fits = dtm.exact && is_alone && is_wanted(key, dtm.moves());
        return fits.then(|| oracle.line(position)).transpose();
    }
    let moves = most_moves.min(MOST_SEARCHED);
    let rules = oracle.rules();
    if !looks_close(position, rules, moves) || oracle.value(position)? != Value::Win {
        return Ok(None);
    }
    let mut search = WinSearch { rules, probe: oracle.probe(position), known: HashMap::new() };
    match search.fastest(position, 2 * moves - 1)? {
        Some((plies, keys)) if keys.len() == 1 && is_wanted(keys[0], plies.div_ceil(2)) => {
            search.line(position, plies).map(Some)
        }
        _ => Ok(None),
    }
}

/// Whether the opponent has so few men, or so little room, that a search is worth its time.
fn looks_close(position: Position, rules: Rules, moves: u16) -> bool {
    let loser = !position.turn();
    let room = position.variant().next_to(position.men(loser)) & position.board().empty_points();
    let may_be_blocked = u16::from(position.hand(loser)) < moves
        && !position.flies(loser, rules)
        && u16::from(room.len()) <= moves + 2;
    may_be_blocked || u16::from(position.men_left(loser)) < u16::from(FEWEST_MEN) + moves
}

struct WinSearch<'a> {
    rules: Rules,
    probe: Probe<'a>,
    known: HashMap<(Position, u16), bool>,
}

impl WinSearch<'_> {
    /// The plies of the fastest win within so many, and the moves that begin it.
    fn fastest(
        &mut self,
        position: Position,
        most: u16,
    ) -> Result<Option<(u16, Vec<Move>)>, TableError> {
        for plies in (1..=most).step_by(2) {
            let mut keys = Vec::new();
            for play in position.legal_moves(self.rules) {
                if self.is_lost(position.after(play, self.rules), plies - 1)? {
                    keys.push(play);
                }
            }
            if !keys.is_empty() {
                return Ok(Some((plies, keys)));
            }
        }
        Ok(None)
    }

    /// A win in just so many plies, against the longest defence.
    fn line(&mut self, mut position: Position, plies: u16) -> Result<Vec<Move>, TableError> {
        let mut line = Vec::new();
        for left in (0..plies).rev() {
            for play in position.legal_moves(self.rules) {
                let next = position.after(play, self.rules);
                let is_winners = left % 2 == 0;
                let is_best = if is_winners {
                    self.is_lost(next, left)?
                } else {
                    left == 1 || !self.is_won(next, left - 2)?
                };
                if is_best {
                    line.push(play);
                    position = next;
                    break;
                }
            }
        }
        debug_assert_eq!(line.len(), usize::from(plies));
        Ok(line)
    }

    fn is_won(&mut self, position: Position, plies: u16) -> Result<bool, TableError> {
        for play in position.legal_moves(self.rules) {
            if self.is_lost(position.after(play, self.rules), plies - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_lost(&mut self, position: Position, plies: u16) -> Result<bool, TableError> {
        let ending = position.ending(self.rules);
        if ending.is_some() || plies == 0 {
            return Ok(ending.is_some_and(|ending| ending.value() == Value::Loss));
        }
        if let Some(&is_lost) = self.known.get(&(position, plies)) {
            return Ok(is_lost);
        }
        let mut is_lost = true;
        if plies >= PROBED_PLIES && !position.must_place() {
            let verdict = self.probe.verdict(position)?;
            is_lost = verdict.value == Value::Loss && verdict.dtz.is_none_or(|dtz| dtz <= plies);
        }
        for play in position.legal_moves(self.rules) {
            is_lost = is_lost && self.is_won(position.after(play, self.rules), plies - 1)?;
        }
        self.known.insert((position, plies), is_lost);
        Ok(is_lost)
    }
}
