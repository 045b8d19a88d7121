//! What a game's history does to the values of its moves.
//!
//! A position that has occurred twice is *barred*: to reach it again draws. That can only turn a win into
//! a draw, or make it longer. The dtz falls with every ply of best play, so once it is down to that of the
//! nearest barred position, the tables hold. Until then, a search looks for the shortest way round.

use foldhash::{HashMap, HashSet};

use super::{Oracle, Probe, RankedMove};
use crate::rules::{Game, Position, Value, Verdict};
use crate::store::{TableError, if_there};

/// The positions that are searched for one move. Any further one is taken to be as the tables have it.
const MOST_NODES: u32 = 4_000;
/// No detour is longer, where there is no draw limit.
const LONGEST: u16 = 250;

impl Oracle {
    /// Makes draws of the moves whose winner cannot keep clear of a repetition, and finds the others' detours.
    pub(crate) fn mind_history(
        &self,
        game: &Game,
        moves: &mut [RankedMove],
    ) -> Result<(), TableError> {
        let barred: HashSet<Position> = game.repeated().collect();
        if barred.is_empty() {
            return Ok(());
        }
        let position = game.position();
        // The moves of one value have the same winner, so they share what has been searched.
        let mut searches = [Value::Win, Value::Loss].map(|_| Detour::new(self, position, &barred));
        for m in moves.iter_mut().filter(|m| m.play.is_quiet() && m.verdict.value != Value::Draw) {
            let next = position.after(m.play);
            let search = &mut searches[usize::from(m.verdict.value == Value::Loss)];
            let detour = if game.draws_by_repetition(m.play) {
                None
            } else {
                if_there(search.length(next, -m.verdict.value))?.unwrap_or(Some(0))
            };
            match detour {
                Some(plies) => m.detour = plies,
                None => m.verdict = Verdict::DRAW,
            }
        }
        Ok(())
    }
}

/// All its positions are at counter 0.
struct Detour<'a> {
    oracle: &'a Oracle,
    probe: Probe<'a>,
    barred: &'a HashSet<Position>,
    /// The least distance of a barred position that has the same winner.
    nearest: u16,
    /// For lost positions, the plies that have been found too few for the winner, and those found enough.
    bounds: HashMap<Position, (u16, u16)>,
    nodes: u32,
}

impl<'a> Detour<'a> {
    fn new(oracle: &'a Oracle, root: Position, barred: &'a HashSet<Position>) -> Self {
        let probe = oracle.probe(root);
        Self { oracle, probe, barred, nearest: u16::MAX, bounds: HashMap::default(), nodes: 0 }
    }

    /// The plies that the winner of a decided position loses on its way round; `None` if there is none in time.
    fn length(&mut self, position: Position, value: Value) -> Result<Option<u16>, TableError> {
        self.nodes = 0;
        for &other in self.barred {
            let own = if other.turn() == position.turn() { value } else { -value };
            self.nearest = self.nearest.min(self.distance(other, own)?.unwrap_or(u16::MAX));
        }
        let fresh = position.with_counter(0);
        let least = self.distance(fresh, value)?.unwrap_or(0);
        let limit = self.oracle.rules().draw_limit();
        for detour in
            (0..LONGEST).take_while(|detour| limit.allows(position.counter(), least + detour))
        {
            let holds = match value {
                _ if least <= self.nearest => true,
                Value::Win => self.is_won_within(fresh, least + detour)?,
                _ => self.is_lost_within(fresh, least + detour)?,
            };
            if holds {
                return Ok(Some(detour));
            }
        }
        Ok(None)
    }

    /// The dtz of a position, or else its dtm, if it has this value.
    fn distance(&mut self, position: Position, value: Value) -> Result<Option<u16>, TableError> {
        if !self.probe.proves(position, value)? {
            return Ok(None);
        }
        match self.probe.verdict(position)?.dtz {
            Some(dtz) => Ok(Some(dtz)),
            None => Ok(Some(self.oracle.measure(position, value)?.plies)),
        }
    }

    fn is_won_within(&mut self, position: Position, plies: u16) -> Result<bool, TableError> {
        if plies == 0 || self.barred.contains(&position) {
            return Ok(false);
        }
        let mut quiet = Vec::new();
        for m in position.legal_moves(self.oracle.rules()) {
            let next = position.after(m).with_counter(0);
            if m.is_quiet() {
                quiet.extend(self.distance(next, Value::Loss)?.map(|least| (least, next)));
            } else if self.probe.proves(next, Value::Loss)? {
                return Ok(true);
            }
        }
        quiet.sort_by_key(|&(least, _)| least);
        for (least, next) in quiet.into_iter().take_while(|&(least, _)| least < plies) {
            if !self.barred.contains(&next)
                && (least <= self.nearest || self.is_lost_within(next, plies - 1)?)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// For a position that the tables call lost within so many plies.
    fn is_lost_within(&mut self, position: Position, plies: u16) -> Result<bool, TableError> {
        let (too_few, enough) = self.bounds.get(&position).copied().unwrap_or((0, u16::MAX));
        if plies <= too_few {
            return Ok(false);
        } else if plies >= enough || self.nodes >= MOST_NODES {
            return Ok(true);
        }
        let replies =
            position.legal_moves(self.oracle.rules()).into_iter().filter(|m| m.is_quiet());
        for reply in replies {
            self.nodes += 1;
            if !self.is_won_within(position.after(reply).with_counter(0), plies - 1)? {
                self.bounds.insert(position, (plies, enough));
                return Ok(false);
            }
        }
        self.bounds.insert(position, (too_few, plies));
        Ok(true)
    }
}
