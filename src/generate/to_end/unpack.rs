//! From files of losses back to planes of scores.

use std::array::from_fn;
use std::collections::HashMap;

use bytemuck::cast_slice_mut;

use super::score::{DRAW, for_opponent};

use crate::generate::error::Result;
use crate::generate::kernels::{Scores, vectorised};
use crate::generate::pass::Source;
use crate::generate::plane::Plane;
use crate::generate::solver::Solver;
use crate::generate::sweep::Swept;
use crate::generate::table_store::TableStore;
use crate::generate::unpack::Unpacker;
use crate::index::{MOST_WORDS, Sector};
use crate::rules::count_ones;
use crate::store::{Part, Table};

/// A sector's losses from its own file, and its wins from the losses that its moves lead to.
pub(super) fn whole_plane(
    solver: &Solver<Scores>,
    tables: &dyn TableStore,
    sector: Sector,
) -> Result<Plane<Scores>> {
    let read = |sector| losses(solver, &*tables.get(sector)?, |distance| !distance, DRAW);
    let (moves, mut next) = (solver.moves(sector, read)?, HashMap::new());
    for quiet in sector.ways().map(|way| sector.after(way)) {
        next.insert(quiet, read(quiet)?);
    }
    let mut plane = read(sector)?;
    if sector.is_drawn_by_rule() {
        return Ok(plane);
    }
    solver.sweep(
        &moves.passes(|way| Source::Plane(&next[&sector.after(way)])),
        &mut plane,
        None,
        |Swept { reached, target, .. }| {
            vectorised!(solver.kernels, {
                for (held, own) in target.iter_mut().zip(reached) {
                    held.0 = from_fn(|lane| {
                        if held.0[lane] > DRAW { held.0[lane] } else { for_opponent(own.0[lane]) }
                    });
                }
            });
            true
        },
    )?;
    Ok(plane)
}

/// The plane in which each loss has the `score` of its stored distance, and all else has `other`.
pub(super) fn losses(
    solver: &Solver<Scores>,
    table: &Table,
    score: impl Fn(u8) -> u8 + Sync,
    other: u8,
) -> Result<Plane<Scores>> {
    let mut plane = solver.plane(table.sector().men())?;
    let (layout, kernels) = (plane.layout, solver.kernels);
    let blocks = solver.crew.share(
        plane.blocks_mut(),
        || (Unpacker::new(kernels), Vec::new(), Vec::new()),
        |(unpacker, lost, scores), (block, words)| -> Result<()> {
            lost.clear();
            scores.clear();
            for page in table.layout().pages(block) {
                lost.extend_from_slice(&table.read(page, Part::Lost)?);
                scores.extend(table.read(page, Part::Distances)?.iter().copied().map(&score));
            }
            scores.resize(vectorised!(kernels, count_ones(lost)) + size_of::<Scores>(), other);
            let mut taken = 0;
            for tile in &table.layout().shape(block).tiles {
                let (mut rows, mut marks) =
                    (lost[tile.bytes()].chunks(tile.row_bytes), [0_u64; MOST_WORDS]);
                unpacker.fill(layout, block, tile, words, |row| {
                    cast_slice_mut(&mut marks)[..tile.row_bytes]
                        .copy_from_slice(rows.next().unwrap_or_default());
                    taken += kernels.spread(&scores[taken..], &marks, other, row);
                });
            }
            Ok(())
        },
    );
    blocks.into_iter().collect::<Result<()>>().map(|()| plane)
}
