//! Listing all the positions that pass a rare filter, by reading whole tables.

use std::ops::RangeInclusive;

use bitvec::prelude::*;
use rayon::prelude::*;

use super::SampleFilter;
use crate::generate::boards_with_value;
use crate::index::{Cell, Sector};
use crate::oracle::Oracle;
use crate::rules::{Board, Value};
use crate::store::{Part, SectorStats, Table, TableError};

impl Oracle {
    /// One board of each symmetry class that passes, in a fixed order.
    pub(super) fn census(
        &self,
        filter: &SampleFilter,
        sectors: &[SectorStats],
    ) -> Result<Vec<(Sector, Board)>, TableError> {
        let mut classes = Vec::new();
        for &stats in sectors {
            for value in filter.values_in(stats) {
                let boards = self.passing(filter, stats.sector, value)?;
                classes.extend(boards.into_iter().map(|board| (stats.sector, board)));
            }
        }
        Ok(classes)
    }

    fn passing(
        &self,
        filter: &SampleFilter,
        sector: Sector,
        value: Value,
    ) -> Result<Vec<Board>, TableError> {
        let table = self.tables.require(sector)?;
        let boards = match (&filter.dtz, value) {
            _ if !sector.is_stored() => boards_with_value(
                &self.tables.folder,
                &|sector| self.tables.require(sector),
                sector,
                value,
            )?,
            (None, _) => scan(&table, |page| cells_with_value(&table, page, value))?,
            (Some(range), Value::Loss) => {
                scan(&table, |page| cells_lost_within(&table, page, range))?
            }
            (Some(range), _) => return self.wins_within(filter, &table, range),
        };
        Ok(one_of_each_class(boards))
    }

    /// Wins have no stored distance. The longer ones are a quiet move away from a loss that is one
    /// ply shorter. Wins in one ply are rare only where all wins are, so those are all looked at.
    fn wins_within(
        &self,
        filter: &SampleFilter,
        table: &Table,
        range: &RangeInclusive<u16>,
    ) -> Result<Vec<Board>, TableError> {
        let candidates = match (*range.start(), *range.end()) {
            (_, 0) => Vec::new(),
            (0 | 1, _) => scan(table, |page| cells_with_value(table, page, Value::Win))?,
            (shortest, longest) => {
                let other = self.tables.require(table.sector().after_quiet_move())?;
                let losses = scan(&other, |page| {
                    cells_lost_within(&other, page, &(shortest - 1..=longest - 1))
                })?;
                losses.into_iter().flat_map(|loss| loss.quiet_predecessors(self.rules())).collect()
            }
        };
        let keep = |board| {
            self.verdict(table.sector().position(board))
                .map(|verdict| filter.passes(verdict).then_some(board))
        };
        let passing = candidates
            .into_par_iter()
            .filter_map(|board| keep(board).transpose())
            .collect::<Result<_, _>>()?;
        Ok(one_of_each_class(passing))
    }
}

fn one_of_each_class(mut boards: Vec<Board>) -> Vec<Board> {
    boards.par_iter_mut().for_each(|board| *board = board.canonical());
    boards.par_sort_unstable_by_key(|board| board.sort_key());
    boards.dedup();
    boards
}

/// The boards in the cells that `pick` chooses from each page.
fn scan(
    table: &Table,
    pick: impl Fn(usize) -> Result<Vec<usize>, TableError> + Sync,
) -> Result<Vec<Board>, TableError> {
    let boards_in = |page| {
        Ok(pick(page)?
            .into_iter()
            .filter_map(|bit| table.layout().board_at(Cell { page, bit }))
            .collect())
    };
    let pages: Vec<Vec<Board>> = (0..table.page_count())
        .into_par_iter()
        .map(boards_in)
        .collect::<Result<_, TableError>>()?;
    Ok(pages.concat())
}

fn cells_with_value(table: &Table, page: usize, value: Value) -> Result<Vec<usize>, TableError> {
    let (not_won, lost) = (table.read(page, Part::NotWon)?, table.read(page, Part::Lost)?);
    let chosen: Vec<u8> =
        not_won.iter().zip(&*lost).map(|(&not_won, &lost)| value.select(not_won, lost)).collect();
    Ok(chosen.view_bits::<Lsb0>().iter_ones().collect())
}

fn cells_lost_within(
    table: &Table,
    page: usize,
    range: &RangeInclusive<u16>,
) -> Result<Vec<usize>, TableError> {
    let distances = table.read(page, Part::Distances)?;
    let is_within = |dtz: u8| range.contains(&dtz.into());
    let mut cells = Vec::new();
    if distances.iter().fold(false, |any, &dtz| any | is_within(dtz)) {
        let mut rest = &distances[..];
        for (at, byte) in table.read(page, Part::Lost)?.iter().enumerate() {
            let own = rest.split_off(..byte.count_ones() as usize).unwrap_or_default();
            if own.iter().any(|&dtz| is_within(dtz)) {
                let losses = byte.view_bits::<Lsb0>().iter_ones().zip(own);
                cells.extend(
                    losses.filter(|&(_, &dtz)| is_within(dtz)).map(|(bit, _)| 8 * at + bit),
                );
            }
        }
    }
    Ok(cells)
}
