//! The scores of one sector, from those that its moves lead to.
//!
//! A placing sector takes one sweep. A pair of moving sectors starts as all draws, and each is worked
//! out from the other in turn until nothing changes. After `n` turns a score is right for play that
//! must capture or end within `n` plies, so a distance is never too short and only ever falls. The turns
//! go on for as long as the quiet play does, however many captures lie beyond it.

use std::array::from_fn;

use super::score::{DRAW, for_opponent};
use crate::generate::error::Result;
use crate::generate::frontier::{Frontier, FrontierBuilder};
use crate::generate::kernels::{Scores, vectorised};
use crate::generate::pass::{Pass, Source};
use crate::generate::plane::Plane;
use crate::generate::solver::Solver;
use crate::generate::sweep::Swept;
use crate::generate::tile_buffer::TILE_WORDS;
use crate::index::{Sector, Way};

/// A sweep costs as much as following up one listed change for every so many words of its plane.
const WORDS_PER_LISTED_CHANGE: usize = 12;

pub(super) fn placing(
    solver: &Solver<Scores>,
    sector: Sector,
    placements: &[Pass<Scores>],
) -> Result<Plane<Scores>> {
    let mut plane = solver.plane(sector.men())?;
    solver.sweep(placements, &mut plane, None, |Swept { reached, target, .. }| {
        vectorised!(solver.kernels, {
            for (held, own) in target.iter_mut().zip(reached) {
                held.0 = from_fn(|lane| for_opponent(own.0[lane]));
            }
        });
        true
    })?;
    Ok(plane)
}

/// The planes of a sector and of the one that its quiet moves lead to. `exits` hold the score of each position's
/// best capture or placement, for both or for one if they are the same.
pub(super) fn moving(
    solver: &Solver<Scores>,
    sector: Sector,
    exits: &[Plane<Scores>],
) -> Result<[Plane<Scores>; 2]> {
    let sectors = [sector, sector.after(Way::Step)];
    let drawn = |sector: Sector| solver.filled(sector.men(), Scores([DRAW; 64]));
    let mut planes = [drawn(sectors[0])?, drawn(sectors[1])?];
    if sector.is_drawn_by_rule() {
        return Ok(planes);
    }
    let mut changed = Frontier::Dense;
    for turn in 0.. {
        let [first, second] = &mut planes;
        let (plane, other) = if turn % 2 == 0 { (first, second) } else { (second, first) };
        let (own, exits) = (sectors[turn % 2], &exits[turn % exits.len()]);
        let most_listed = plane.layout.words() / WORDS_PER_LISTED_CHANGE;
        changed = match changed {
            // Each plane needs one whole sweep, for its exits.
            Frontier::Listed(boards) if turn >= 2 => {
                solver.check_cancelled()?;
                Frontier::new(
                    solver.follow_changes(&boards, own, [other, exits], plane),
                    most_listed,
                )
            }
            _ => {
                let steps = solver.quiet_moves(own, Source::Plane(other));
                sweep_changes(solver, steps, exits, plane, most_listed)?
            }
        };
        if changed.is_empty() && turn >= 1 {
            break;
        }
    }
    Ok(planes)
}

fn sweep_changes(
    solver: &Solver<Scores>,
    steps: Pass<Scores>,
    exits: &Plane<Scores>,
    plane: &mut Plane<Scores>,
    most_listed: usize,
) -> Result<Frontier> {
    let (found, kernels) = (FrontierBuilder::new(most_listed), solver.kernels);
    solver.sweep(&[steps], plane, Some(exits), |Swept { block, tile, reached, target }| {
        vectorised!(kernels, {
            let is_changed = update(reached, exits.tile(block, tile), target);
            if is_changed && found.has_room() {
                let marks = &mut [0; TILE_WORDS][..tile.len()];
                kernels.mark_above(reached, 0, marks);
                found.add(block, tile, marks);
            }
            is_changed
        })
    })?;
    Ok(found.finish())
}

/// Gives each position the better of its `own` score by steps and its best exit, and leaves in the first
/// something other than 0 where that was news. It says whether any was.
#[inline(always)]
fn update(own: &mut [Scores], exits: &[Scores], held: &mut [Scores]) -> bool {
    let mut is_changed = false;
    for ((own, exit), held) in own.iter_mut().zip(exits).zip(held) {
        let new = Scores(from_fn(|lane| for_opponent(own.0[lane].max(exit.0[lane]))));
        own.0 = from_fn(|lane| new.0[lane] ^ held.0[lane]);
        // Most words stay as they are, and then need not go back to memory.
        if bytemuck::cast::<_, [u64; 8]>(*own).iter().fold(0, |any, word| any | word) != 0 {
            (*held, is_changed) = (new, true);
        }
    }
    is_changed
}
