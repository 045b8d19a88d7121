//! Every move of a position, with what it is worth.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::Oracle;
use super::probe::Probe;
use crate::rules::{Dtm, Game, Move, Position, Value, Verdict};
use crate::store::{TableError, gathered, if_there};

/// With these placements left, each move takes a search that is worth sharing between cores.
const LONG_SEARCHES: RangeInclusive<u8> = 4..=5;

/// A move with its worth to its maker. The distances count the move itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct RankedMove {
    /// The move.
    pub play: Move,
    /// Its value and dtz.
    pub verdict: Verdict,
    /// Its distance to the end; `None` if it draws, or that is not known.
    pub dtm: Option<Dtm>,
    /// The plies that the winner needs beyond the dtz, to keep clear of a repetition.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(crate) detour: u16,
}

impl RankedMove {
    pub(crate) fn new(play: Move, verdict: Verdict) -> Self {
        Self { play, verdict, dtm: None, detour: 0 }
    }
}

impl Oracle {
    /// Every legal move, best first by value and dtz. Ties go to a move that ends the game, then by dtm, and
    /// last by name. A finished game has none. The move to play is the [best one](Self::best_move).
    ///
    /// ```
    /// use merels::{Oracle, Rules, Value};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let moves = oracle.ranked_moves("BBBW..../.....W../W....... w".parse()?)?;
    /// assert_eq!((moves[0].play, moves[0].verdict.value), ("d2-d5".parse()?, Value::Draw));
    /// assert_eq!(moves[1].verdict.value, Value::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ranked_moves(&self, position: Position) -> Result<Vec<RankedMove>, TableError> {
        self.value_tables.admit(position)?;
        self.ranked_moves_in(&Game::new(position, self.rules()))
    }

    /// The same where a game stands. A move that draws by repetition is a draw here, and so is one after
    /// which the winner cannot get round that.
    pub fn ranked_moves_in(&self, game: &Game) -> Result<Vec<RankedMove>, TableError> {
        let oracle = self.for_game(game)?;
        let mut moves = oracle.judged(game)?;
        oracle.add_dtm(game, &mut moves)?;
        Ok(moves)
    }

    /// The value and dtz where a game stands, which are those of its best move.
    pub fn verdict_in(&self, game: &Game) -> Result<Verdict, TableError> {
        let oracle = self.for_game(game)?;
        match game.ending() {
            Some(ending) => Ok(ending.verdict()),
            None if game.may_repeat() => Ok(oracle.judged(game)?[0].verdict),
            None => oracle.verdict(game.position()),
        }
    }

    /// The distance to the end where a game stands, as far as the files are there.
    pub fn dtm_in(&self, game: &Game) -> Result<Option<Dtm>, TableError> {
        let oracle = self.for_game(game)?;
        if !game.may_repeat() {
            return oracle.dtm_given(game.position(), oracle.value(game.position())?);
        }
        let mut moves = oracle.ranked_moves_in(game)?;
        keep_least(&mut moves, |m| (Reverse(m.verdict.value), urgency(m, m.dtm)));
        Ok(moves.iter().filter_map(|m| m.dtm).max_by_key(|dtm| dtm.exact))
    }

    /// A game's value, without the work of a dtz.
    pub(crate) fn value_in(&self, game: &Game) -> Result<Value, TableError> {
        if game.may_repeat() {
            Ok(self.verdict_in(game)?.value)
        } else {
            self.value(game.position())
        }
    }

    /// A game's moves in order, but without their dtm.
    pub(crate) fn judged(&self, game: &Game) -> Result<Vec<RankedMove>, TableError> {
        if game.ending().is_some() {
            return Ok(Vec::new());
        }
        let mut moves = self.ranked_without_dtm(game.position())?;
        self.mind_history(game, &mut moves)?;
        sort(game, &mut moves);
        Ok(moves)
    }

    /// A position's moves in no order, and without their dtm.
    pub(crate) fn ranked_without_dtm(
        &self,
        position: Position,
    ) -> Result<Vec<RankedMove>, TableError> {
        let moves = position.legal_moves(self.rules());
        let mut probe = self.probe(position);
        let known = if position.must_place() && !moves.is_empty() {
            probe.stored_value(position)?
        } else {
            None
        };
        let rank = |probe: &mut Probe, &play: &Move| {
            let verdict = match known {
                Some(value) => Verdict::new(probe.value_of_move(position, play, value)?, None),
                None => probe.verdict_of_move(position, play)?,
            };
            Ok(RankedMove::new(play, verdict))
        };
        let ranked: Vec<Result<RankedMove, TableError>> = match position.placements_left() {
            left if position.must_place() && LONG_SEARCHES.contains(&left) => moves
                .par_iter()
                .with_min_len(moves.len().div_ceil(2 * rayon::current_num_threads()))
                .map_init(|| self.probe(position), rank)
                .collect(),
            _ => moves.iter().map(|m| rank(&mut probe, m)).collect(),
        };
        ranked.into_iter().collect()
    }

    /// Gives some of a game's moves their dtm, if the position's own is there, and puts them in order.
    pub(crate) fn add_dtm(&self, game: &Game, moves: &mut [RankedMove]) -> Result<(), TableError> {
        self.measure_moves(game, moves)?;
        sort(game, moves);
        Ok(())
    }

    pub(super) fn measure_moves(
        &self,
        game: &Game,
        moves: &mut [RankedMove],
    ) -> Result<(), TableError> {
        let position = game.position();
        let is_decided = |m: &RankedMove| m.verdict.value != Value::Draw;
        if !moves.iter().any(|m| is_decided(m) && m.dtm.is_none()) || !self.has_dtm(position) {
            return Ok(());
        }
        // The fastest win may lead through a position that must not come again.
        let mut repeated = Vec::new();
        for position in game.repeated() {
            let value = self.value(position)?;
            repeated.extend(
                self.dtm_given(position, value)?
                    .map(|dtm| (value.winner(position.turn()), dtm.plies)),
            );
        }
        let measure_reply = |m: &RankedMove| {
            if_there(self.measure(position.after(m.play, game.rules()), -m.verdict.value))
        };
        let replies = gathered(moves.iter().filter(|m| is_decided(m)).map(measure_reply))?;
        for (m, reply) in moves.iter_mut().filter(|m| is_decided(m)).zip(replies) {
            let winner = m.verdict.value.winner(position.turn());
            m.dtm = reply.map(|reply| {
                let is_ahead = |&(own, plies): &(_, u16)| own == winner && plies < reply.plies;
                let may_repeat = m.play.is_quiet() && repeated.iter().any(is_ahead);
                Dtm { exact: reply.exact && !may_repeat, ..reply.before() }
            });
        }
        Ok(())
    }
}

fn sort(game: &Game, moves: &mut [RankedMove]) {
    moves.sort_by_cached_key(|m| {
        let goes_on = game.position().after(m.play, game.rules()).ending(game.rules()).is_none()
            && !game.draws_by_repetition(m.play);
        (Reverse(m.verdict), goes_on, urgency(m, m.dtm), m.play)
    });
}

/// The least comes first: a quick win, and a slow loss. A distance that is not known counts as the longest.
fn urgency(m: &RankedMove, dtm: Option<Dtm>) -> i32 {
    let plies = dtm.map_or(i32::MAX, |dtm| dtm.plies.into());
    if m.verdict.value == Value::Win { plies } else { -plies }
}

/// Puts ranked moves in the order of their dtm, as far as that is exact. A win with no exact dtm
/// counts as the slowest, and such a loss as the longest.
pub(crate) fn fastest_first(moves: &mut [RankedMove]) {
    moves.sort_by_key(|m| (Reverse(m.verdict.value), urgency(m, m.dtm.filter(|dtm| dtm.exact))));
}

/// Keeps the moves that have the least key, in their order.
pub(crate) fn keep_least<K: Ord>(moves: &mut Vec<RankedMove>, key: impl Fn(&RankedMove) -> K) {
    let least = moves.iter().map(&key).min();
    moves.retain(|m| Some(key(m)) == least);
}
