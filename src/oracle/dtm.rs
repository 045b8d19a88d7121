//! Distances to the end. Only losses have theirs stored; a win's is one more than that of the quickest
//! loss that it leads to.

use super::Oracle;
use crate::index::Sector;
use crate::rules::{Dtm, Move, Position, Value};
use crate::store::{TableError, gathered, if_there};

impl Oracle {
    /// The position's distance to the end. It is `None` for a draw under this oracle's rules.
    /// Beyond four men a side it is [missing](TableError::Missing) until the distances are
    /// [generated](crate::Generator::with_dtm).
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
        self.required_dtm(position, self.value(position)?)
    }

    pub(super) fn required_dtm(
        &self,
        position: Position,
        value: Value,
    ) -> Result<Option<Dtm>, TableError> {
        (value != Value::Draw).then(|| self.measure(position, value)).transpose()
    }

    /// The value and the distance with no draw limit, if the position is decided then and they are there.
    pub(super) fn unlimited(&self, position: Position) -> Option<(Value, Dtm)> {
        let win = self.unlimited_wins(position).ok()?.first().map(|&(_, dtm)| (Value::Win, dtm));
        win.or_else(|| Some((Value::Loss, self.dtm_of_loss(position).ok()??)))
    }

    /// Whether the distances of this position's sector are there. Its moves' then should be too.
    pub(crate) fn has_dtm(&self, position: Position) -> bool {
        let removal = position.owes_capture().then(|| position.legal_moves(self.rules())[0]);
        Sector::of(removal.map_or(position, |removal| position.after(removal, self.rules())))
            .is_none_or(|sector| self.dtm_tables.is_solved(sector))
    }

    /// Whether a position goes on, and only files that are not there could tell how long.
    pub(super) fn lacks_dtm(&self, position: Position) -> bool {
        position.ending(self.rules()).is_none() && !self.has_dtm(position)
    }

    /// The distance of a position whose `value` is known, as far as the files are there.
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

    /// The moves that win with no draw limit, fastest first, as far as the distances are there.
    pub(crate) fn unlimited_wins(
        &self,
        position: Position,
    ) -> Result<Vec<(Move, Dtm)>, TableError> {
        if !self.has_dtm(position) {
            return Ok(Vec::new());
        }
        let win_by = |play| {
            let loss = self.dtm_of_loss(position.after(play, self.rules()))?;
            Ok(loss.map(|dtm| (play, dtm.before())))
        };
        let wins = gathered(position.legal_moves(self.rules()).into_iter().map(win_by))?;
        let mut wins = Vec::from_iter(wins.into_iter().flatten());
        wins.sort_by_key(|(_, dtm)| dtm.plies);
        Ok(wins)
    }

    /// The distance of a position that is won or lost.
    pub(super) fn measure(&self, position: Position, value: Value) -> Result<Dtm, TableError> {
        let successors = || {
            position.legal_moves(self.rules()).into_iter().map(|m| position.after(m, self.rules()))
        };
        let dtm = if value == Value::Win {
            let losses = successors().filter_map(|next| self.dtm_of_loss(next).transpose());
            let losses = gathered(losses)?;
            losses.into_iter().min_by_key(|dtm| (dtm.plies, !dtm.exact)).map(Dtm::before)
        } else if position.owes_capture() {
            let wins = successors().map(|next| self.measure(next, Value::Win));
            let wins = gathered(wins)?;
            wins.into_iter().max_by_key(|dtm| (dtm.plies, !dtm.exact)).map(Dtm::before)
        } else {
            self.dtm_of_loss(position)?
        };
        dtm.ok_or_else(|| self.dtm_tables.contradiction(position, value))
    }

    /// The distance of a position, if it is lost with no draw limit.
    pub(crate) fn dtm_of_loss(&self, position: Position) -> Result<Option<Dtm>, TableError> {
        let ending = position.with_counter(0).ending(self.rules());
        let Some(sector) = Sector::of(position).filter(|_| ending.is_none()) else {
            let is_lost = ending.is_some_and(|ending| ending.value() == Value::Loss);
            return Ok(is_lost.then_some(Dtm { plies: 0, exact: true }));
        };
        let table = self.dtm_tables.require(sector)?;
        let board = position.board();
        if !self.dtm_tables.has_value(&table, board, Value::Loss)? {
            return Ok(None);
        }
        let plies = self.dtm_tables.loss_distance(&table, board)?;
        let exact = position.draw_limit(self.rules()).allows(position.counter(), plies)
            && self.rules().endgame_draw_limit().allows(0, plies);
        Ok(Some(Dtm { plies, exact }))
    }
}
