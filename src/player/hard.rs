//! Hard: the tables say which moves keep the value, and a search stands in where they are missing.

use super::skill::Sight;
use super::turn::{Choice, Turn};
use crate::index::Sector;
use crate::oracle::{Oracle, RankedMove};
use crate::rules::{Move, Value};
use crate::search::Limits;
use crate::store::{TableError, if_there};

/// Hard's search when nothing else bounds it.
pub(crate) const USUAL_LIMITS: Limits = Limits { nodes: 250_000, ..Limits::NONE };

impl Turn<'_> {
    pub(super) fn consult(
        &mut self,
        oracle: &Oracle,
        moves: &[Move],
        tempts: bool,
    ) -> Result<Option<Choice>, TableError> {
        let rules = self.game.rules();
        if oracle.rules().with_repetition(rules.repetition()) != rules {
            return self.consult(&oracle.with_rules(rules), moves, tempts);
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
            Some(Value::Win) => self.choose_win(oracle, known),
            Some(Value::Draw) if !unknown.is_empty() => {
                unknown.extend(known.iter().map(|ranked| ranked.play));
                self.search_with_endgames(oracle, &unknown)
            }
            _ if !unknown.is_empty() => self.search_with_endgames(oracle, &unknown),
            Some(Value::Draw) if tempts => self.choose_draw(oracle, known),
            Some(Value::Loss) => self.choose_defence(oracle, known),
            _ => Ok(known.first().map(|any| Choice::proved(any.play, any.verdict))),
        }
    }

    fn search_with_endgames(
        &mut self,
        oracle: &Oracle,
        moves: &[Move],
    ) -> Result<Option<Choice>, TableError> {
        let mut probe = oracle.probe(self.game.position());
        let (mut missing, mut fault) = (Vec::new(), None);
        let endgames = |position| {
            let sector = Sector::of(position).filter(|sector| !missing.contains(sector))?;
            let value = probe.value(position).map_err(|error| {
                missing.push(sector);
                fault = fault.take().or((!error.is_missing()).then_some(error));
            });
            value.ok()
        };
        let choice = self.search(Sight::FULL, Some(Box::new(endgames)), moves);
        fault.map_or(Ok(choice), Err)
    }
}
