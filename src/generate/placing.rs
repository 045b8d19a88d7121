//! Solving the placing phase. It has no cycles, so each plane takes one sweep.

use super::error::Result;
use super::links::{Action, Pass, Source};
use super::plane::Plane;
use super::solver::{Solution, Solved, Stock};
use super::sweep::Swept;
use super::workshop::Workshop;
use crate::index::Sector;

pub(super) fn solve(shop: &Workshop, sector: Sector, stock: &Stock) -> Result<Solution> {
    let without_move_into = |plane: fn(&Solved) -> &Plane| -> Result<Plane> {
        let quiet = Source::Plane(plane(&stock[&sector.after_quiet_move()]));
        let captures = shop.captures(sector, stock, plane)?;
        let mut rest = shop.plane(sector.men())?;
        shop.sweep(
            Pass { action: Action::Place, quiet, mill: captures.source() },
            &mut rest,
            |Swept { reached, target, .. }| {
                shop.kernels.run(
                    #[inline(always)]
                    || target.iter_mut().zip(reached).for_each(|(rest, reached)| *rest = !*reached),
                );
            },
        )?;
        Ok(rest)
    };
    let planes = Solved {
        not_won: without_move_into(|next| &next.lost)?,
        lost: without_move_into(|next| &next.not_won)?,
    };
    Ok(Solution { sector, planes, log: None, longest_win: None, longest_loss: None })
}
