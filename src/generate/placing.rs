//! Solving the placing phase. It has no cycles, so each plane takes one sweep.

use super::error::Result;
use super::kernels::vectorised;
use super::links::{Action, Pass, Source};
use super::plan::PlaneId;
use super::solver::{Solution, Stock};
use super::sweep::Swept;
use super::workshop::Workshop;

/// A position is not won if no move leads to a lost one, and lost if none leads to one not won.
pub(super) fn solve(shop: &Workshop, id: PlaneId, stock: &Stock) -> Result<Solution> {
    let captures = shop.captures(id, stock)?;
    let pass = Pass {
        action: Action::Place,
        quiet: Source::Plane(&stock[&id.after_quiet_move()]),
        mill: captures.source(),
    };
    let mut plane = shop.plane(id.sector.men())?;
    shop.sweep(pass, &mut plane, None, |Swept { reached, target, .. }| {
        vectorised!(
            shop.kernels,
            target.iter_mut().zip(reached).for_each(|(word, reached)| *word = !*reached)
        );
    })?;
    Ok(Solution { id, plane, log: None, longest: None })
}
