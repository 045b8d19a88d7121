//! The best move in a game: the winner hurries, and the loser delays. Lines, reviews and Hard all go
//! by this.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{Oracle, RankedMove, keep_least};
use crate::rules::{Dtm, Game, Move, Position, Value};
use crate::search::{Evaluator, Limits, Search};
use crate::store::{TableError, gathered, if_there};

const DRAWN_LINE_PLIES: usize = 20;
/// How deep a search looks, to choose among placements that the tables cannot tell apart.
const PLACING_PLIES: u8 = 5;

impl Oracle {
    /// Best play for both sides, to the end of the game, or for 20 plies if it is drawn.
    ///
    /// Where [dtm](Self::dtm) is exact, this is the shortest win against the longest defence, and has
    /// that many plies. Elsewhere the winner hurries to its next capture. The loser goes by dtm wherever
    /// that is known, and else puts that capture off. A short search chooses among placements of equal value.
    ///
    /// ```
    /// use merels::{Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// assert_eq!(oracle.line("B.WWW.B./.....B../........ w".parse()?)?.len(), 23);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn line(&self, position: Position) -> Result<Vec<Move>, TableError> {
        self.value_tables.admit(position)?;
        self.line_in(&Game::new(position, self.rules()))
    }

    /// The same from where a game stands. The winner keeps clear of a repetition, and the loser seeks one.
    pub fn line_in(&self, game: &Game) -> Result<Vec<Move>, TableError> {
        let oracle = self.for_game(game)?;
        let is_drawn = oracle.value_in(game)? == Value::Draw;
        let mut game = game.clone();
        let mut line = Vec::new();
        while !(is_drawn && line.len() == DRAWN_LINE_PLIES)
            && let Some(best) = oracle.once(|| game.clone(), || oracle.best_move(&game))?
        {
            game.play(best.play).expect("ranked moves are legal");
            line.push(best.play);
        }
        Ok(line)
    }

    /// The move that best play begins with; `None` if the game is over.
    ///
    /// ```
    /// use merels::{Game, Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let game = Game::new("BBBW..../.....W../W....... w".parse()?, oracle.rules());
    /// assert_eq!(oracle.best_move(&game)?.unwrap().play, "d2-d5".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best_move(&self, game: &Game) -> Result<Option<RankedMove>, TableError> {
        let oracle = self.for_game(game)?;
        let mut moves = oracle.judged(game)?;
        keep_least(&mut moves, |m| Reverse(m.verdict.value));
        oracle.add_dtm(game, &mut moves)?;
        oracle.best_among(game, moves, Limits::NONE)
    }

    /// The best of some moves. Ties go to the earlier one.
    pub(crate) fn best_among(
        &self,
        game: &Game,
        moves: Vec<RankedMove>,
        limits: Limits,
    ) -> Result<Option<RankedMove>, TableError> {
        let mut best = self.equally_good(game, moves)?;
        if best.len() > 1 && game.position().must_place() && sure_dtm(&best).is_none() {
            let plays: Vec<Move> = best.iter().map(|m| m.play).collect();
            let limits = limits.at_most(PLACING_PLIES, u64::MAX);
            let search = Search::new(game.rules(), Evaluator::Practised, limits);
            let liked = search.best(game.position(), &plays, 0).best_move();
            keep_least(&mut best, |m| Some(m.play) != liked);
        }
        Ok(best.first().copied())
    }

    /// Those of some moves that the tables show to be best, in their order.
    ///
    /// An exact dtm, or else the lowest dtz, leaves the counter no chance. Since it falls with every
    /// move, no position can come round again.
    pub(crate) fn equally_good(
        &self,
        game: &Game,
        mut moves: Vec<RankedMove>,
    ) -> Result<Vec<RankedMove>, TableError> {
        keep_least(&mut moves, |m| Reverse(m.verdict.value));
        let value = moves.first().map_or(Value::Draw, |m| m.verdict.value);
        if value == Value::Draw {
            return Ok(moves);
        }
        self.measure_moves(game, &mut moves)?;
        if let Some(dtm) = sure_dtm(&moves) {
            moves.retain(|m| m.dtm == Some(dtm));
            return Ok(moves);
        }
        let next_dtz = self.next_dtz(game.position(), &moves)?;
        if value == Value::Win {
            let by_dtm = |m: &RankedMove| {
                m.dtm.filter(|_| !game.position().must_place()).map(|dtm| dtm.plies)
            };
            keep_least(&mut moves, |m| m.verdict.dtz.or(by_dtm(m)).map(|plies| plies + m.detour));
            keep_least(&mut moves, |m| next_dtz[&m.play].unwrap_or(u16::MAX));
        } else {
            // So the line is no shorter than a dtm that is only a lower bound.
            keep_least(&mut moves, |m| Reverse(m.dtm.map_or(u16::MAX, |dtm| dtm.plies)));
            keep_least(&mut moves, |m| Reverse(next_dtz[&m.play]));
        }
        Ok(moves)
    }

    /// The dtz of the position that each move leads to, where that has one. A capture's own dtz is 1
    /// whatever follows, and a placement has none, so this is what tells those apart.
    fn next_dtz(
        &self,
        position: Position,
        moves: &[RankedMove],
    ) -> Result<HashMap<Move, Option<u16>>, TableError> {
        let mut probe = self.probe(position);
        let with_dtz = |m: &RankedMove| {
            let next = position.after(m.play, self.rules());
            let reply = if next.must_place() { None } else { if_there(probe.verdict(next))? };
            Ok((m.play, reply.and_then(|reply| reply.dtz)))
        };
        Ok(gathered(moves.iter().map(with_dtz))?.into_iter().collect())
    }
}

/// The dtm of the fastest of some wins, or of the longest of some losses, if that is sure to hold.
fn sure_dtm(moves: &[RankedMove]) -> Option<Dtm> {
    // A move whose file is missing might be the best.
    let dtms = moves.iter().map(|m| m.dtm).collect::<Option<Vec<Dtm>>>()?.into_iter();
    let best = if moves.first()?.verdict.value == Value::Win {
        // A win that is exact is no better than a faster one that may or may not beat the limit.
        dtms.min_by_key(|dtm| (dtm.plies, !dtm.exact))
    } else {
        dtms.max_by_key(|dtm| (!dtm.exact, dtm.plies))
    };
    best.filter(|dtm| dtm.exact)
}
