//! Playing a record to its end, even where the rules in force would have drawn it before.

use super::game::Record;
use crate::notation::error::ParseError;
use crate::notation::moves::play_ply;
use crate::notation::pgn::Pgn;
use crate::rules::{Ending, Game, Move, Position, Rules};

/// A record's plies, all of them legal but for the draws that they pass.
#[derive(Clone, Debug)]
pub(crate) struct Replay {
    pub start: Position,
    /// Each ply, with the position before it. The last may lack its capture.
    pub plies: Vec<(Position, Move)>,
    /// The position after the last ply.
    pub end: Position,
    /// Why the game is over there, if it is.
    pub ending: Option<Ending>,
    /// The draws that the record plays on from, each with the number of plies before it.
    pub passed_draws: Vec<(usize, Ending)>,
}

impl Replay {
    /// Whether the record passes no draw if, as in Sanmill, the position right after the last
    /// placement does not count towards a repetition.
    pub fn fits_sanmills_count(&self, rules: Rules) -> bool {
        let last_placement = self.plies.iter().rposition(|(position, _)| position.must_place());
        match last_placement.and_then(|last| self.plies.get(last + 2..)) {
            Some(counted @ [(first, _), ..]) => {
                let mut game = Game::new(*first, rules);
                counted.iter().all(|&(_, m)| game.play_partly(m).is_ok())
            }
            _ => false,
        }
    }
}

impl Game {
    /// If the game is drawn, this becomes one that goes on from there. Past the limit the counter
    /// restarts at 0, and past a repetition that rule is dropped.
    pub(crate) fn pass_draw(&mut self) -> Option<Ending> {
        let (ending, position, rules) = (self.ending()?, self.position(), self.rules());
        *self = match ending {
            Ending::Counter => Self::new(position.with_counter(0), rules),
            Ending::Repetition => Self::new(position, rules.with_repetition(false)),
            _ => return None,
        };
        Some(ending)
    }
}

impl Record {
    pub(crate) fn replay(&self, rules: Rules) -> Result<Replay, ParseError> {
        self.played(rules, |game| self.replay_from(game))
    }

    fn replay_from(&self, mut game: Game) -> Result<Replay, ParseError> {
        let start = game.start();
        let (mut plies, mut passed_draws) = (Vec::new(), Vec::new());
        for (i, written) in self.plies.iter().enumerate() {
            passed_draws.extend(game.pass_draw().map(|draw| (i, draw)));
            plies.push((game.position(), written.play));
            play_ply(&mut game, &self.plies, i)?;
        }
        Ok(Replay { start, plies, end: game.position(), ending: game.ending(), passed_draws })
    }

    /// The record as PGN that states these rules.
    pub(crate) fn pgn(&self, rules: Rules) -> Result<Pgn<'_>, ParseError> {
        let Replay { start, plies, end, ending, .. } = self.replay(rules)?;
        Ok(Pgn {
            tags: self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect(),
            rules,
            start,
            preface: String::new(),
            plies: plies.into_iter().map(|(_, m)| (m, String::new())).collect(),
            end: ending.map(|ending| (ending, end.turn())),
        })
    }
}
