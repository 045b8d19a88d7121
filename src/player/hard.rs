//! Hard: the tables say which moves keep the value, and a search stands in where they are missing.

use super::{Choice, Turn};
use crate::index::{Scope, Sector};
use crate::oracle::lookahead::{Limits, Search};
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Game, Move, Position, Value};
use crate::store::{Folder, TableError};

/// Hard's search when nothing else bounds it.
pub(crate) const USUAL_LIMITS: Limits = Limits { nodes: 400_000, ..Limits::NONE };

/// The plies that it searches until the end of the placing is in sight. A deeper search finds early
/// mills but not the lack of room that they lead to, and loses far more games.
const OPENING_PLIES: u8 = 6;

/// Says that Hard is not perfect from this position on, if it is not, and how to make it so.
pub(crate) fn advice(oracle: &Oracle, position: Position) -> Option<String> {
    let (folder, scope) =
        (Folder::new(oracle.folder(), oracle.rules()), Scope::needed_for(position));
    scope.sectors().find(|&sector| !is_solved(&folder, sector))?;
    let command = folder.command(scope);
    Some(format!(
        "Hard is not perfect yet: it searches where tables are missing.\nBuild them with: {command}"
    ))
}

/// Whether a sector has been generated, or needs no file.
pub(super) fn is_solved(folder: &Folder, sector: Sector) -> bool {
    Scope::ON_DEMAND.contains(sector) || folder.has(sector)
}

/// How near a move brings the draw by repetition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repetition {
    None,
    ByReply,
    AtOnce,
}

impl Repetition {
    pub fn after(game: &Game, m: Move) -> Self {
        let (next, rules) = (game.position().after(m), game.rules());
        let repeats = |reply: Move| reply.is_quiet() && game.occurrences(next.after(reply)) >= 2;
        if game.draws_by_repetition(m) {
            Self::AtOnce
        } else if rules.repetition() && next.legal_moves(rules).into_iter().any(repeats) {
            Self::ByReply
        } else {
            Self::None
        }
    }
}

impl<'a> Turn<'a> {
    pub(super) fn consult(
        &mut self,
        oracle: &Oracle,
        moves: &[Move],
        sets_traps: bool,
    ) -> Result<Option<Choice>, TableError> {
        let rules = self.game.rules();
        if oracle.rules().with_repetition(rules.repetition()) != rules {
            return self.consult(&Oracle::open(oracle.folder(), rules), moves, sets_traps);
        }
        let position = self.game.position();
        let mut probe = oracle.probe(position);
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for &play in moves {
            match if_there(probe.verdict_of_move(position, play))? {
                Some(verdict) => known.push(RankedMove { play, verdict }),
                None => unknown.push(play),
            }
        }
        let best = known.iter().map(|ranked| ranked.verdict.value).max();
        known.retain(|ranked| Some(ranked.verdict.value) == best);
        // No move can do better than the position's value, so the rest need not be known.
        if best.is_some() && !unknown.is_empty() && if_there(probe.value(position))? == best {
            unknown.clear();
        }
        match best {
            Some(Value::Win) => self.press_home(oracle, known),
            Some(Value::Draw) if !unknown.is_empty() => {
                unknown.extend(known.iter().map(|ranked| ranked.play));
                self.search_with_endgames(oracle, &unknown)
            }
            _ if !unknown.is_empty() => self.search_with_endgames(oracle, &unknown),
            Some(Value::Draw) if sets_traps => self.set_trap(oracle, known),
            Some(Value::Loss) => self.resist(oracle, known),
            _ => Ok(known.first().map(|any| Choice::proved(any.play, any.verdict))),
        }
    }

    /// The limits of the search that stands in for the tables.
    pub(super) fn deepest(&self) -> Limits<'a> {
        match self.game.position().placements_left() > OPENING_PLIES {
            true => self.limits.at_most(OPENING_PLIES, u64::MAX),
            false => self.limits,
        }
    }

    fn search_with_endgames(
        &mut self,
        oracle: &Oracle,
        moves: &[Move],
    ) -> Result<Option<Choice>, TableError> {
        let mut probe = oracle.probe(self.game.position());
        let (mut missing, mut fault) = (Vec::new(), None);
        let mut endgames = |position| {
            let sector = Sector::of(position).filter(|sector| !missing.contains(sector))?;
            let value = probe.value(position).map_err(|error| {
                missing.push(sector);
                fault = fault.take().or((!error.is_missing()).then_some(error));
            });
            value.ok()
        };
        let search = Search::new(self.game.rules(), self.deepest()).knowing(&mut endgames);
        let choice = self.search(search, moves);
        fault.map_or(Ok(choice), Err)
    }
}

/// An answer, or `None` if its table is merely missing.
pub(super) fn if_there<T>(answer: Result<T, TableError>) -> Result<Option<T>, TableError> {
    match answer {
        Err(error) if error.is_missing() => Ok(None),
        answer => answer.map(Some),
    }
}

/// Keeps the items with the lowest key.
pub(super) fn keep_best<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    let lowest = items.iter().map(&key).min();
    items.retain(|item| Some(key(item)) == lowest);
}
