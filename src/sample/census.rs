//! Listing all the positions that pass a rare filter, by reading whole tables.

use std::ops::RangeInclusive;

use bitvec::prelude::*;
use rayon::prelude::*;

use super::SampleFilter;
use crate::generate::boards_with_value;
use crate::index::{Cell, Sector, Way};
use crate::oracle::Oracle;
use crate::rules::{Board, Distance, FEWEST_MEN, Rules, Value};
use crate::store::{Part, Table, TableError};

/// One board of each symmetry class that passes, in a fixed order.
pub(super) fn census(
    oracle: &Oracle,
    filter: &SampleFilter,
    sectors: &[Sector],
) -> Result<Vec<(Sector, Board)>, TableError> {
    let mut classes = Vec::new();
    for &sector in sectors {
        for value in filter.values_in(oracle, sector)? {
            classes.extend(
                passing(oracle, filter, sector, value)?.into_iter().map(|board| (sector, board)),
            );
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
        scan(&table, |page| cells_lost_within(&table, page, range))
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
                let losses = within(Distance::ToEnd, next, &one_less(range))?;
                boards.extend(
                    losses
                        .into_iter()
                        .flat_map(|loss| boards_before(loss, next, sector, oracle.rules())),
                );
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
    Ok(verdicts
        .iter()
        .zip(positions)
        .filter_map(|(verdict, at)| verdict.map(|_| at.board()))
        .collect())
}

fn with_value(oracle: &Oracle, sector: Sector, value: Value) -> Result<Vec<Board>, TableError> {
    if !sector.is_stored() {
        return boards_with_value(
            oracle.table_folder(Distance::ToCapture),
            &|sector| oracle.table(sector, Distance::ToCapture),
            sector,
            value,
        );
    }
    let table = oracle.table(sector, Distance::ToCapture)?;
    scan(&table, |page| cells_with_value(&table, page, value))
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
    let (men, empty, gait) = (next.opponent, next.empty_points(), sector.gait(rules));
    let has_taken = next_sector.mover() < sector.opponent();
    let defenders = match has_taken {
        true => empty.into_iter().map(|man| next.mover.with(man)).collect(),
        false => vec![next.mover],
    };
    let (in_mills, mut boards) = (gait.variant.in_mills(men), Vec::new());
    for to in if has_taken { in_mills } else { men - in_mills } {
        let reach = if gait.flies { empty } else { gait.variant.neighbours(to) & empty };
        let movers = match next_sector.opponent() > sector.mover() {
            true => vec![men.without(to)],
            false => reach.into_iter().map(|from| men.without(to).with(from)).collect(),
        };
        for &opponent in &defenders {
            boards.extend(
                movers
                    .iter()
                    .filter(|&&mover| (mover & opponent).is_empty())
                    .map(|&mover| Board { mover, opponent }),
            );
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

pub(crate) fn cells_lost_within(
    table: &Table,
    page: usize,
    range: &RangeInclusive<u16>,
) -> Result<Vec<usize>, TableError> {
    let distances = table.read(page, Part::Distances)?;
    let is_within = |distance: u8| range.contains(&table.kind().plies(distance));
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
