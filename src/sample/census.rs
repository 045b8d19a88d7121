//! Listing all the positions that pass a rare filter, by reading whole tables.

use std::ops::RangeInclusive;

use rayon::prelude::*;

use super::SampleFilter;
use crate::generate::boards_with_value;
use crate::index::{Sector, Way};
use crate::oracle::Oracle;
use crate::rules::{Board, Distance, FEWEST_MEN, Rules, Value};
use crate::store::{Table, TableError, gathered};

/// One board of each symmetry class that passes, in a fixed order.
pub(super) fn census(
    oracle: &Oracle,
    filter: &SampleFilter,
    sectors: &[Sector],
) -> Result<Vec<(Sector, Board)>, TableError> {
    let mut classes = Vec::new();
    for &sector in sectors {
        for value in filter.values_in(oracle, sector)? {
            let boards = passing(oracle, filter, sector, value)?;
            classes.extend(boards.into_iter().map(|board| (sector, board)));
        }
    }
    Ok(classes)
}

fn passing(
    oracle: &Oracle,
    filter: &SampleFilter,
    sector: Sector,
    value: Value,
) -> Result<Vec<Board>, TableError> {
    let within = |distance, sector, range: &RangeInclusive<u16>| {
        let table = oracle.table(sector, distance)?;
        scan(&table, |page| table.boards_lost_in(page, range))
    };
    let candidates = match (&filter.dtm, &filter.dtz, value) {
        (None, None, _) => return Ok(one_of_each_class(with_value(oracle, sector, value)?)),
        (Some(range), _, Value::Loss) => within(Distance::ToEnd, sector, range)?,
        (None, Some(range), Value::Loss) => {
            return Ok(one_of_each_class(within(Distance::ToCapture, sector, range)?));
        }
        // Wins have no stored distance, but most are a move away from a loss that has. Those by a capture
        // that no table measures are rare only where all wins are, so then all are looked at.
        (Some(range), ..) if *range.start() > 1 || sector.men_left().opponent > FEWEST_MEN => {
            let mut boards = Vec::new();
            for next in sector.successors() {
                for loss in within(Distance::ToEnd, next, &one_less(range))? {
                    boards.extend(boards_before(loss, next, sector, oracle.rules()));
                }
            }
            boards
        }
        (None, Some(range), _) if *range.start() > 1 => {
            let losses = within(Distance::ToCapture, sector.after(Way::Step), &one_less(range))?;
            let gait = sector.gait(oracle.rules());
            losses.into_iter().flat_map(|loss| loss.quiet_predecessors(gait)).collect()
        }
        (None, Some(range), _) if *range.end() == 0 => Vec::new(),
        _ => with_value(oracle, sector, Value::Win)?,
    };
    let filter = filter.clone().with_value(value);
    let positions: Vec<_> =
        one_of_each_class(candidates).into_iter().map(|board| sector.position(board)).collect();
    let verdicts =
        oracle.ask_each(&positions, |probe, position| filter.judge(oracle, probe, position))?;
    let passed = positions.iter().zip(verdicts).filter(|(_, verdict)| verdict.is_some());
    Ok(passed.map(|(position, _)| position.board()).collect())
}

fn with_value(oracle: &Oracle, sector: Sector, value: Value) -> Result<Vec<Board>, TableError> {
    let table_of = |sector| oracle.table(sector, Distance::ToCapture);
    if !sector.is_stored() {
        let folder = oracle.table_folder(Distance::ToCapture);
        return boards_with_value(folder, &table_of, sector, value);
    }
    let table = table_of(sector)?;
    scan(&table, |page| table.boards_with_value(page, value))
}

fn one_less(range: &RangeInclusive<u16>) -> RangeInclusive<u16> {
    range.start().saturating_sub(1)..=range.end().saturating_sub(1)
}

/// All boards of a sector from which a move leads to a board in another, and some from which it is not
/// legal.
pub(crate) fn boards_before(
    next: Board,
    next_sector: Sector,
    sector: Sector,
    rules: Rules,
) -> Vec<Board> {
    let gait = sector.gait(rules);
    let men = next.opponent;
    let empty = next.empty_points();
    let in_mills = gait.variant.in_mills(men);
    let has_taken = next_sector.mover() < sector.opponent();
    let has_placed = next_sector.opponent() > sector.mover();
    let defenders = if has_taken {
        empty.into_iter().map(|man| next.mover.with(man)).collect()
    } else {
        vec![next.mover]
    };
    let mut boards = Vec::new();
    for to in if has_taken { in_mills } else { men - in_mills } {
        let reach = if gait.flies { empty } else { gait.variant.neighbours(to) & empty };
        for &opponent in &defenders {
            if has_placed {
                boards.push(Board { mover: men.without(to), opponent });
            } else {
                let step_back = |from| Board { mover: men.without(to).with(from), opponent };
                boards.extend((reach - opponent).into_iter().map(step_back));
            }
        }
    }
    boards
}

fn one_of_each_class(mut boards: Vec<Board>) -> Vec<Board> {
    boards.par_iter_mut().for_each(|board| *board = board.canonical());
    boards.par_sort_unstable_by_key(|board| board.sort_key());
    boards.dedup();
    boards
}

/// The boards that `pick` chooses from each page.
fn scan(
    table: &Table,
    pick: impl Fn(usize) -> Result<Vec<Board>, TableError> + Send + Sync,
) -> Result<Vec<Board>, TableError> {
    let pages: Vec<_> = (0..table.page_count()).into_par_iter().map(pick).collect();
    Ok(gathered(pages)?.concat())
}
