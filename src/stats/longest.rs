//! Finding a sector's longest win. Wins have no stored distance, so it is found a move before a loss.

use rayon::prelude::*;

use crate::index::{Sector, Way};
use crate::oracle::Oracle;
use crate::rules::{Distance, Position, Value};
use crate::sample::boards_before;
use crate::store::TableError;

/// A position of the sector whose win takes as long as any there, always the same one. It is
/// `None` if no win has such a distance. [`Distance::ToEnd`] assumes no draw limit.
///
/// ```
/// use merels::{Distance, Oracle, Rules, stats};
///
/// let oracle = Oracle::open("tables", Rules::default());
/// let position = stats::longest_win(&oracle, "3-3".parse()?, Distance::ToCapture)?.unwrap();
/// assert_eq!(oracle.verdict(position)?.dtz, Some(25));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn longest_win(
    oracle: &Oracle,
    sector: Sector,
    distance: Distance,
) -> Result<Option<Position>, TableError> {
    let own = oracle.table(sector, distance)?;
    let Some(longest) = own.stats().longest_win else { return Ok(None) };
    // A win at once may end the game, and then no table holds its loss.
    if longest == 1 {
        let mut rng = fastrand::Rng::with_seed(0);
        let positions = std::iter::repeat_with(|| sector.any_position(&mut rng));
        return first_win(oracle, positions, distance, longest);
    }
    let counts_on = |&next: &Sector| distance == Distance::ToEnd || next == sector.after(Way::Step);
    for next in sector.successors().filter(counts_on) {
        let table = oracle.table(next, distance)?;
        let on_page = |page| {
            let losses = table.boards_lost_in(page, &(longest - 1..=longest - 1))?.into_iter();
            let boards = losses.flat_map(|loss| boards_before(loss, next, sector, oracle.rules()));
            first_win(oracle, boards.map(|board| sector.position(board)), distance, longest)
        };
        let pages = (0..table.page_count()).into_par_iter().by_exponential_blocks();
        if let Some(found) = pages.find_map_first(|page| on_page(page).transpose()) {
            return found.map(Some);
        }
    }
    Err(own.contradicted("no move leads from its longest win to a loss"))
}

/// The first of some positions that is won in so many plies.
fn first_win(
    oracle: &Oracle,
    positions: impl Iterator<Item = Position>,
    distance: Distance,
    plies: u16,
) -> Result<Option<Position>, TableError> {
    for position in positions {
        let length = match distance {
            Distance::ToCapture => {
                let verdict = oracle.verdict(position)?;
                verdict.dtz.filter(|_| verdict.value == Value::Win)
            }
            Distance::ToEnd => oracle.unlimited_wins(position)?.first().map(|(_, dtm)| dtm.plies),
        };
        if length == Some(plies) {
            return Ok(Some(position));
        }
    }
    Ok(None)
}
