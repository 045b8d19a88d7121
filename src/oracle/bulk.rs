//! Many questions at once. A question alone spends its time decoding pages. Asked in the order of
//! the files, most find theirs in the cache, and so do their moves, which lead to nearby pages.

use rayon::prelude::*;

use super::{Oracle, Probe};
use crate::index::{FileLayout, Sector};
use crate::rules::{Dtm, Move, Position, Value};
use crate::store::TableError;

/// So many positions are sorted together, which bounds the memory. A whole game has fewer pages.
const MOST_AT_ONCE: usize = 1 << 23;
/// Fewer are not worth another thread.
const LEAST_SHARE: usize = 16;
/// Searches lie side by side in this order, so a long share could leave one core with all of them.
const MOST_SHARE: usize = 1024;

impl Oracle {
    /// The [value](Self::value) of each position, in their order. This uses all cores and decodes
    /// each page about once, so for thousands of positions it is many times quicker than a loop. However
    /// many there are, it takes at most 200 MB beside its result and the oracle's cache of 64 MiB.
    ///
    /// ```
    /// use merels::{Oracle, Rules, Value};
    ///
    /// let positions = ["B.WWW.B./.....B../........ w".parse()?, "BBB...../......../WW...... w".parse()?];
    /// let values = Oracle::open("tables", Rules::default()).values(&positions)?;
    /// assert_eq!(values, [Value::Win, Value::Loss]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn values(&self, positions: &[Position]) -> Result<Vec<Value>, TableError> {
        self.ask_each(positions, |probe, position| probe.value(position))
    }

    /// For each position, its [legal moves](Position::legal_moves) with their values to their maker.
    /// It works as [`values`](Self::values) does.
    pub fn move_values(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Vec<(Move, Value)>>, TableError> {
        self.ask_each(positions, |probe, position| {
            let value = probe.value(position)?;
            let moves = position.legal_moves(self.rules());
            let mut valued = Vec::with_capacity(moves.len());
            for m in moves {
                valued.push((m, probe.value_of_move(position, m, value)?));
            }
            Ok(valued)
        })
    }

    /// The [distance to the end](Self::dtm) of each position. It works as [`values`](Self::values) does.
    pub fn dtms(&self, positions: &[Position]) -> Result<Vec<Option<Dtm>>, TableError> {
        self.ask_each(positions, |probe, position| {
            self.required_dtm(position, probe.value(position)?)
        })
    }

    /// The same, with `None` where the files are not there.
    pub(crate) fn known_dtms(
        &self,
        positions: &[Position],
    ) -> Result<Vec<Option<Dtm>>, TableError> {
        self.ask_each(positions, |probe, position| {
            if self.lacks_dtm(position) {
                return Ok(None);
            }
            self.dtm_given(position, probe.value(position)?)
        })
    }

    pub(crate) fn ask_each<T: Send>(
        &self,
        positions: &[Position],
        ask: impl Fn(&mut Probe, Position) -> Result<T, TableError> + Sync,
    ) -> Result<Vec<T>, TableError> {
        let unless_pending = |probe: &mut Probe, &position: &Position| match ask(probe, position) {
            Err(TableError::Pending) => Ok(None),
            answer => answer.map(Some),
        };
        let answers = self.ask_about(positions, |&position| Some(position), unless_pending)?;
        answers.into_iter().map(|answer| answer.ok_or(TableError::Pending)).collect()
    }

    /// What `ask` says of each item. Those with a position get a probe that starts from it.
    pub(crate) fn ask_about<I: Sync, T: Send, E: Send>(
        &self,
        items: &[I],
        position_of: impl Fn(&I) -> Option<Position> + Sync,
        ask: impl Fn(&mut Probe, &I) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let mut answers = Vec::new();
        answers.resize_with(items.len(), || None);
        for (items, answers) in items.chunks(MOST_AT_ONCE).zip(answers.chunks_mut(MOST_AT_ONCE)) {
            let mut questions: Vec<_> = (items.par_iter().zip(answers))
                .map(|(item, answer)| (position_of(item).map_or(0, place), item, answer))
                .collect();
            questions.par_sort_unstable_by_key(|&(place, ..)| place);
            questions
                .into_par_iter()
                .with_min_len(LEAST_SHARE)
                .with_max_len(MOST_SHARE)
                .try_for_each_init(
                    || self.probe(Position::START),
                    |probe, (_, item, answer)| {
                        position_of(item).into_iter().for_each(|position| probe.restart(position));
                        ask(probe, item).map(|found| *answer = Some(found))
                    },
                )?;
        }
        Ok(answers.into_iter().map(|answer| answer.expect("each one was asked")).collect())
    }
}

/// A number that orders positions by their sector, and then by their page.
fn place(position: Position) -> u64 {
    let Some(sector) = Sector::of(position) else { return 0 };
    let numbers = [sector.opponent(), sector.mover(), sector.opponent_hand(), sector.mover_hand()];
    let page = FileLayout::of(sector.men()).locate(position.board()).page;
    u64::from(u32::from_le_bytes(numbers)) << 32 | page as u64
}
