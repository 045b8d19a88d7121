//! What a game's history does to the values of its moves.
//!
//! A position that has occurred twice is *barred*: to reach it again draws. That can only turn a win into
//! a draw, or make it longer. The dtz falls with every ply of best play, so once it is down to that of the
//! nearest barred position, the tables hold. Until then, a search looks for the shortest way round.
//!
//! The search trusts the tables beyond its horizon, so every detour and draw that it finds is real. It
//! moves the horizon out until nothing lies beyond, or its budget is spent.

use foldhash::HashMap;

use super::{Oracle, Probe, RankedMove};
use crate::rules::{Game, Position, Side, Value, Verdict};
use crate::store::{TableError, if_there};

/// The moves that are looked at for one position of a game.
const BUDGET: usize = 60_000;
/// No detour is longer, where there is no draw limit.
const LONGEST: u16 = 250;
const HORIZONS: [u16; 10] = [2, 4, 6, 8, 12, 16, 24, 32, 64, 1000];

impl Oracle {
    /// Makes draws of the moves whose winner cannot keep clear of a repetition, and finds the others' detours.
    pub(crate) fn mind_history(
        &self,
        game: &Game,
        moves: &mut [RankedMove],
    ) -> Result<(), TableError> {
        if !game.may_repeat() {
            return Ok(());
        }
        for m in moves.iter_mut().filter(|m| game.draws_by_repetition(m.play)) {
            m.verdict = Verdict::DRAW;
        }
        for winner in [Side::White, Side::Black] {
            if_there(Detours::new(self, game, winner).and_then(|search| search.mind(moves)))?;
        }
        Ok(())
    }
}

/// The search for one side's wins. All its positions but the root are at counter 0.
struct Detours<'a> {
    oracle: &'a Oracle,
    probe: Probe<'a>,
    root: Position,
    winner: Side,
    /// Only those that this side wins can lie on its way.
    barred: Vec<Position>,
    /// The least of their distances.
    nearest: u16,
    /// For lost positions, the most plies that have been found too few for the winner.
    too_few: HashMap<Position, u16>,
    /// Plies that have been found enough in this round, and within which horizon.
    enough: HashMap<Position, (u16, u16)>,
    /// Whether this round has left something beyond its horizon.
    is_cut: bool,
    budget: usize,
}

impl<'a> Detours<'a> {
    fn new(oracle: &'a Oracle, game: &Game, winner: Side) -> Result<Self, TableError> {
        let mut search = Self {
            oracle,
            probe: oracle.probe(game.position()),
            root: game.position(),
            winner,
            barred: Vec::new(),
            nearest: u16::MAX,
            too_few: HashMap::default(),
            enough: HashMap::default(),
            is_cut: false,
            budget: BUDGET,
        };
        for position in game.repeated() {
            if let Some(distance) = search.distance(position)? {
                search.barred.push(position);
                search.nearest = search.nearest.min(distance);
            }
        }
        Ok(search)
    }

    fn mind(mut self, moves: &mut [RankedMove]) -> Result<(), TableError> {
        for horizon in HORIZONS {
            self.enough.clear();
            self.is_cut = false;
            for m in &mut *moves {
                let is_ours = m.verdict.value.winner(self.root.turn()) == Some(self.winner);
                if is_ours && m.play.is_quiet() && !self.barred.is_empty() {
                    match self.detour(
                        self.root.after(m.play, self.oracle.rules()),
                        m.detour,
                        horizon,
                    )? {
                        Some(plies) => m.detour = plies,
                        None => m.verdict = Verdict::DRAW,
                    }
                }
            }
            if !self.is_cut || self.budget == 0 {
                break;
            }
        }
        Ok(())
    }

    /// The plies that the winner loses on its way round, which are so many at least. `None` if there is no
    /// way within the draw limit.
    fn detour(
        &mut self,
        position: Position,
        at_least: u16,
        horizon: u16,
    ) -> Result<Option<u16>, TableError> {
        let fresh = position.with_counter(0);
        let least = self.distance(fresh)?.unwrap_or(0);
        let limit = position.draw_limit(self.oracle.rules());
        let is_in_time = |detour: &u16| limit.allows(position.counter(), least + detour);
        for detour in (at_least..LONGEST).take_while(is_in_time) {
            if least <= self.nearest || self.holds(fresh, least + detour, horizon)? {
                return Ok(Some(detour));
            }
        }
        Ok(None)
    }

    /// The dtz of a position, or else its dtm, if the winner wins it.
    fn distance(&mut self, position: Position) -> Result<Option<u16>, TableError> {
        let value = if position.turn() == self.winner { Value::Win } else { Value::Loss };
        if !self.probe.proves(position, value)? {
            return Ok(None);
        }
        match self.probe.verdict(position)?.dtz {
            Some(dtz) => Ok(Some(dtz)),
            None => Ok(Some(self.oracle.measure(position, value)?.plies)),
        }
    }

    /// Whether a position that the tables call won within so many plies still is.
    fn holds(&mut self, position: Position, plies: u16, horizon: u16) -> Result<bool, TableError> {
        let is_too_few = self.too_few.get(&position).is_some_and(|&most| plies <= most);
        let is_enough = |&(least, seen): &(u16, u16)| plies >= least && horizon <= seen;
        let is_near = |barred: &Position| plies_between(position, *barred) <= horizon;
        if is_too_few || self.barred.contains(&position) {
            return Ok(false);
        } else if self.enough.get(&position).is_some_and(is_enough) {
            return Ok(true);
        } else if self.budget == 0 || !self.barred.iter().any(is_near) {
            self.is_cut = true;
            return Ok(true);
        }
        let holds = if position.turn() == self.winner {
            self.some_move_holds(position, plies, horizon)?
        } else {
            self.all_replies_hold(position, plies, horizon)?
        };
        if holds {
            self.enough.insert(position, (plies, horizon));
        } else {
            self.too_few.insert(position, plies);
        }
        Ok(holds)
    }

    fn some_move_holds(
        &mut self,
        position: Position,
        plies: u16,
        horizon: u16,
    ) -> Result<bool, TableError> {
        let mut quiet = Vec::new();
        for m in position.legal_moves(self.oracle.rules()) {
            self.budget = self.budget.saturating_sub(1);
            let next = position.after(m, self.oracle.rules()).with_counter(0);
            if m.is_quiet() {
                quiet.extend(self.distance(next)?.map(|least| (least, next)));
            } else if self.probe.proves(next, Value::Loss)? {
                return Ok(true);
            }
        }
        quiet.sort_by_key(|&(least, _)| least);
        for (least, next) in quiet.into_iter().take_while(|&(least, _)| least < plies) {
            let is_past = least <= self.nearest && !self.barred.contains(&next);
            if is_past || self.holds(next, plies - 1, horizon - 1)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn all_replies_hold(
        &mut self,
        position: Position,
        plies: u16,
        horizon: u16,
    ) -> Result<bool, TableError> {
        for reply in position.legal_moves(self.oracle.rules()).into_iter().filter(|m| m.is_quiet())
        {
            self.budget = self.budget.saturating_sub(1);
            let next = position.after(reply, self.oracle.rules()).with_counter(0);
            if !self.holds(next, plies.saturating_sub(1), horizon - 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// The fewest quiet plies that could lead from one position to another: each puts one man in its place.
fn plies_between(from: Position, to: Position) -> u16 {
    let misplaced = |side| u16::from((from.men(side) - to.men(side)).len());
    let movers = misplaced(from.turn());
    let opponents = misplaced(!from.turn());
    if from.turn() == to.turn() {
        2 * movers.max(opponents)
    } else {
        (2 * movers).saturating_sub(1).max(2 * opponents + 1)
    }
}
