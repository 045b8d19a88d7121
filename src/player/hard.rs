//! Hard: the tables say which moves keep the value, and a search stands in where they are missing.

use super::choice::{Choice, Chooser};
use super::level::SearchSkill;
use crate::index::Sector;
use crate::openings::grade;
use crate::oracle::{Oracle, RankedMove, keep_least};
use crate::rules::{Move, Value};
use crate::search::{Evaluator, Limits, Search};
use crate::store::{TableError, gathered, if_there};

/// Hard's search when nothing else bounds it.
pub(crate) const USUAL_LIMITS: Limits = Limits { nodes: 250_000, ..Limits::NONE };
/// How far it looks for the end of a won game, where no dtm shows the way.
const FINISHING_PLIES: u8 = 11;
const FINISHING_NODES: u64 = 20_000;
/// Chance adds up to this share to a grade, so that games differ.
const NOISE: f64 = 0.05;
/// To the grade of an opening move it adds up to this much too. Without that, every game would
/// start on a crossing; with it, half do.
const OPENING_NOISE: f64 = 400.0;

type Chosen = Result<Option<Choice>, TableError>;

impl Chooser<'_> {
    pub(super) fn consult(&mut self, oracle: &Oracle, moves: &[Move], sets_traps: bool) -> Chosen {
        let position = self.game.position();
        let mut probe = oracle.probe(position);
        let mut known = Vec::new();
        let mut unknown = Vec::new();
        let verdicts = moves.iter().map(|&play| if_there(probe.verdict_of_move(position, play)));
        for (&play, verdict) in moves.iter().zip(gathered(verdicts)?) {
            match verdict {
                Some(verdict) => known.push(RankedMove::new(play, verdict)),
                None => unknown.push(play),
            }
        }
        oracle.mind_history(self.game, &mut known)?;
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
            Some(Value::Draw) if sets_traps => self.choose_draw(oracle, known),
            Some(Value::Loss) => self.best_trap(oracle, &oracle.equally_good(self.game, known)?),
            _ => Ok(known.first().copied().map(Choice::proved)),
        }
    }

    /// The best move, unless that is of unknown length and a search sees how to end the game.
    fn choose_win(&mut self, oracle: &Oracle, mut wins: Vec<RankedMove>) -> Chosen {
        let best = oracle.best_among(self.game, wins.clone(), self.limits)?.map(Choice::proved);
        let Some(usual) = best.filter(|best| best.plies_to_end.is_none()) else { return Ok(best) };

        wins.sort_by_key(|win| (win.play != usual.play, win.verdict.dtz));
        let moves: Vec<Move> = wins.iter().map(|win| win.play).collect();
        let limits = self.limits.at_most(FINISHING_PLIES, FINISHING_NODES);
        let search = Search::new(self.game.rules(), Evaluator::Practised, limits);
        let end =
            search.after(self.game, 2).finish(self.game.position(), &moves).unwrap_or_default();
        let finishing = wins.into_iter().find(|win| Some(win.play) == end.best_move());
        Ok(Some(finishing.map_or(usual, |win| Choice {
            plies_to_end: end.plies_to_end().map(u16::from),
            depth: end.depth,
            nodes: end.nodes,
            ..Choice::proved(win)
        })))
    }

    /// Chooses among drawing moves, and keeps the game going while it can.
    fn choose_draw(&mut self, oracle: &Oracle, mut draws: Vec<RankedMove>) -> Chosen {
        let game = self.game;
        keep_least(&mut draws, |draw| {
            let next = game.position().after(draw.play, self.game.rules());
            let ends_game = next.ending(game.rules()).is_some();
            (ends_game, game.repetition_after(draw.play), game.occurrences(next))
        });
        self.best_trap(oracle, &draws)
    }

    /// The move that gives the opponent the best chance to go wrong.
    fn best_trap(&mut self, oracle: &Oracle, moves: &[RankedMove]) -> Chosen {
        let leeway = if self.is_opening() { OPENING_NOISE } else { 0.0 };
        let mut best = moves.first().copied();
        let mut highest = f64::MIN;
        let graded = moves.iter().take_while(|_| moves.len() > 1 && !self.limits.are_interrupted());
        let grades = gathered(graded.map(|ranked| {
            let next = self.game.position().after(ranked.play, self.game.rules());
            grade(oracle, next, -ranked.verdict.value).map(f64::from)
        }))?;
        for (&ranked, grade) in moves.iter().zip(grades) {
            let promise = grade + (NOISE * grade + leeway) * self.rng.f64();
            if promise > highest {
                best = Some(ranked);
                highest = promise;
            }
        }
        Ok(best.map(Choice::proved))
    }

    fn search_with_endgames(&mut self, oracle: &Oracle, moves: &[Move]) -> Chosen {
        let mut probe = oracle.probe(self.game.position());
        let mut missing = Vec::new();
        let mut fault = None;
        let endgames = |position| {
            let sector = Sector::of(position).filter(|sector| !missing.contains(sector))?;
            let value = probe.value(position).map_err(|error| {
                missing.extend((!matches!(error, TableError::Pending)).then_some(sector));
                fault = fault.take().or((!error.is_missing()).then_some(error));
            });
            value.ok()
        };
        let choice = self.search(SearchSkill::FULL, Some(Box::new(endgames)), moves);
        fault.map_or(Ok(choice), Err)
    }
}
