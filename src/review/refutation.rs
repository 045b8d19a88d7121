//! Finding what is wrong with a mistake.

use super::findings::{Refutation, ReviewedPly};
use super::motifs::{self, Motif};
use crate::notation::NumberedMove;
use crate::oracle::{Oracle, TimedMove};
use crate::rules::{Dtm, Move, Position, SideNames, Value, all_worded};
use crate::store::TableError;

/// A drawn line shows little beyond its first moves.
const DRAWN_PLIES: usize = 5;

impl Oracle {
    /// The answer to a mistake at this `ply` of a game that began at `start`.
    pub(super) fn refutation(
        &self,
        start: Position,
        ply: usize,
        mistake: &ReviewedPly,
    ) -> Result<Refutation, TableError> {
        let position = mistake.position.after(mistake.play);
        let mut line = self.line(position)?;
        let numbered = NumberedMove::line(start, ply + 1, &line);
        let (mut motifs, key_plies) = match mistake.after.value {
            Value::Loss => motifs::of(position, &numbered, self.rules()),
            _ => {
                line.truncate(DRAWN_PLIES);
                let defence = numbered.first().map(|&reply| self.defence(position, reply));
                (Vec::from_iter(defence.transpose()?), line.len())
            }
        };

        if mistake.before == Value::Win {
            let (play, dtm) = self.fastest(mistake.position)?;
            motifs.push(Motif::MissedWin { win: NumberedMove::new(start, ply, play), dtm });
        }
        Ok(Refutation { line, key_plies, reasons: all_worded(&motifs, SideNames::USUAL), motifs })
    }

    fn defence(&self, position: Position, reply: NumberedMove) -> Result<Motif, TableError> {
        let moves = self.ranked_moves(position)?;
        let holding = moves.iter().filter(|ranked| ranked.verdict.value == Value::Draw).count();
        Ok(Motif::Defence { defender: position.turn(), reply, holding, moves: moves.len() })
    }

    fn fastest(&self, won: Position) -> Result<(Move, Option<Dtm>), TableError> {
        let fastest = self.timed_moves(won)?.into_iter().min_by_key(TimedMove::pace);
        Ok(fastest.map(|win| (win.play, win.dtm)).expect("a won position has a move"))
    }
}
