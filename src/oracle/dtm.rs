//! Distances to the end. Only losses have theirs stored; a win's is one more than that of the quickest
//! loss that it leads to.

use std::cmp::Reverse;

use super::{Oracle, RankedMove};
use crate::index::Sector;
use crate::rules::{Dtm, Move, Position, Value, Verdict};
use crate::store::{TableError, if_there};

/// A move with its worth to its maker, and how long the game lasts after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TimedMove {
    /// The move.
    pub play: Move,
    /// Its value and dtz.
    pub verdict: Verdict,
    /// Its distance to the end; `None` if it draws, or that is not known.
    pub dtm: Option<Dtm>,
}

impl TimedMove {
    /// A stable sort by this puts ranked moves in the order of their dtm, as far as that is exact. A win
    /// with no exact dtm counts as the slowest, and such a loss as the longest.
    pub(crate) fn pace(&self) -> impl Ord + use<> {
        let plies = self.dtm.filter(|dtm| dtm.exact).map_or(i32::MAX, |dtm| dtm.plies.into());
        (Reverse(self.verdict.value), if self.verdict.value == Value::Win { plies } else { -plies })
    }
}

impl Oracle {
    /// The position's distance to the end. It is `None` for a draw under this oracle's rules, and
    /// beyond four men a side until the distances are [generated](crate::Generator::with_dtm).
    ///
    /// ```
    /// use merels::{Oracle, Rules};
    ///
    /// let oracle = Oracle::open("tables", Rules::default());
    /// let dtm = oracle.dtm("B.WWW.B./.....B../........ w".parse()?)?.unwrap();
    /// assert_eq!((dtm.plies, dtm.to_string()), (23, "12 moves".into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn dtm(&self, position: Position) -> Result<Option<Dtm>, TableError> {
        self.dtm_given(position, self.value(position)?)
    }

    /// The [ranked moves](Self::ranked_moves), in the same order, each with its distance to the end.
    /// The first need not be the fastest.
    pub fn timed_moves(&self, position: Position) -> Result<Vec<TimedMove>, TableError> {
        self.timed(position, &self.ranked_moves(position)?)
    }

    /// Whether the distances of this position's sector are there. Its moves' then should be too.
    pub(crate) fn has_dtm(&self, position: Position) -> bool {
        let removal = position.owes_capture().then(|| position.legal_moves(self.rules())[0]);
        Sector::of(removal.map_or(position, |removal| position.after(removal)))
            .is_none_or(|sector| self.distances.is_solved(sector))
    }

    /// Whether a position of this game goes on, and only files that are not there could tell how long.
    pub(super) fn lacks_dtm(&self, position: Position) -> bool {
        position.variant() == self.rules().variant()
            && position.ending(self.rules()).is_none()
            && !self.has_dtm(position)
    }

    /// The distance of a position whose `value` is known.
    pub(crate) fn dtm_given(
        &self,
        position: Position,
        value: Value,
    ) -> Result<Option<Dtm>, TableError> {
        match value {
            Value::Draw => Ok(None),
            _ if self.lacks_dtm(position) => Ok(None),
            _ => if_there(self.measure(position, value)),
        }
    }

    /// Some of a position's moves with their distances, if the position's own are there.
    pub(crate) fn timed(
        &self,
        position: Position,
        moves: &[RankedMove],
    ) -> Result<Vec<TimedMove>, TableError> {
        let is_known =
            moves.iter().any(|m| m.verdict.value != Value::Draw) && self.has_dtm(position);
        let time = |&RankedMove { play, verdict }: &RankedMove| {
            let reply = (is_known && verdict.value != Value::Draw)
                .then(|| if_there(self.measure(position.after(play), -verdict.value)));
            Ok(TimedMove { play, verdict, dtm: reply.transpose()?.flatten().map(Dtm::before) })
        };
        moves.iter().map(time).collect()
    }

    /// The distance of a position that is won or lost.
    fn measure(&self, position: Position, value: Value) -> Result<Dtm, TableError> {
        let successors =
            || position.legal_moves(self.rules()).into_iter().map(|m| position.after(m));
        let dtm = if value == Value::Win {
            let losses = successors().filter_map(|next| self.dtm_of_loss(next).transpose());
            let losses = losses.collect::<Result<Vec<_>, _>>()?;
            losses.into_iter().min_by_key(|dtm| (dtm.plies, !dtm.exact)).map(Dtm::before)
        } else if position.owes_capture() {
            let wins = successors().map(|next| self.measure(next, Value::Win));
            let wins = wins.collect::<Result<Vec<_>, _>>()?;
            wins.into_iter().max_by_key(|dtm| (dtm.plies, !dtm.exact)).map(Dtm::before)
        } else {
            self.dtm_of_loss(position)?
        };
        dtm.ok_or_else(|| self.distances.contradiction(position, value))
    }

    /// The distance of a position, if it is lost with no draw limit.
    pub(crate) fn dtm_of_loss(&self, position: Position) -> Result<Option<Dtm>, TableError> {
        let ending = position.with_counter(0).ending(self.rules());
        let Some(sector) = Sector::of(position).filter(|_| ending.is_none()) else {
            let is_lost = ending.is_some_and(|ending| ending.value() == Value::Loss);
            return Ok(is_lost.then_some(Dtm { plies: 0, exact: true }));
        };
        let (table, board) = (self.distances.require(sector)?, position.board());
        if !self.distances.has_value(&table, board, Value::Loss)? {
            return Ok(None);
        }
        let plies = self.distances.loss_distance(&table, board)?;
        Ok(Some(Dtm { plies, exact: self.rules().draw_limit().allows(position.counter(), plies) }))
    }
}
