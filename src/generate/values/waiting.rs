//! The wins by a capture that no return ban can spoil, found by sweeps. This spares most of the search.
//!
//! A ban lasts one turn. So a capture still wins if, after any reply, the winner has a quiet move that keeps
//! the win: it can wait.

use crate::generate::error::Result;
use crate::generate::jobs::TableStore;
use crate::generate::planes::{Plane, Solver};
use crate::generate::sweep::{Pass, Source, Swept};
use crate::index::{Sector, Way};
use crate::store::Part;

/// Positions that win by a step and its capture, whatever ban that brings. `lost` has the losses where
/// that leads.
pub(super) fn sure_wins(
    solver: &Solver,
    tables: &dyn TableStore,
    attacker: Sector,
    lost: &Plane,
) -> Result<Plane> {
    let steps = solver.quiet_moves(attacker, Source::Nothing);
    let captures = solver.before_capture(&sure_losses(solver, tables, attacker, lost)?)?;
    solver.movers(&[Pass { mill: Source::Plane(&captures), ..steps }], attacker.men())
}

/// The losses after the attacker's capture in which no reply keeps it from waiting.
fn sure_losses(
    solver: &Solver,
    tables: &dyn TableStore,
    attacker: Sector,
    lost: &Plane,
) -> Result<Plane> {
    let defender = attacker.after_capture(Way::Step).expect("the capture does not end the game");
    let replies = solver.moves(defender, |smaller| cannot_wait(solver, tables, smaller, 0))?;
    let after_step = cannot_wait(solver, tables, defender.after(Way::Step), 1)?;
    let passes = replies.passes(|way| match way {
        Way::Step => Source::Plane(&after_step),
        Way::Placement => Source::Everything,
    });
    let mut sure = solver.copy_of(lost)?;
    solver.sweep(&passes, &mut sure, None, |Swept { reached, target, .. }| {
        target.iter_mut().zip(reached).for_each(|(sure, risky)| *sure &= !*risky);
    })?;
    Ok(sure)
}

/// The positions of a sector that have no quiet move which wins at this counter.
fn cannot_wait(
    solver: &Solver,
    tables: &dyn TableStore,
    sector: Sector,
    counter: u16,
) -> Result<Plane> {
    let table = tables.get(sector.after(Way::Step))?;
    let mut lost = solver.unpack_bits(&table, Part::Lost)?;
    if let Some(limit) = sector.draw_limit(solver.rules).plies()
        && let Some(longest) = table.stats().longest_loss
        && longest + counter >= limit
    {
        let late = limit.saturating_sub(counter)..=longest;
        let boards = solver.map(0..table.page_count(), |page| table.boards_lost_in(page, &late));
        solver.mark(boards.into_iter().collect::<Result<_, _>>()?, &mut lost, false, drop);
    }
    let waits = solver.quiet_moves(sector, Source::Plane(&lost));
    solver.map_movers(&[waits], sector.men(), |can_wait| !can_wait)
}
