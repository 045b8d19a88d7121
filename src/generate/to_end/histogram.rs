//! Counting a sector's boards by distance. Files hold only the losses', so the wins' take a sweep.
//!
//! Here a plane holds `!distance` for a loss and 0 for all else. The highest among a position's
//! successors is then its fastest win, for dtz as for dtm.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::unpack::losses;
use crate::generate::aside::aside;
use crate::generate::crew::locked;
use crate::generate::kernels::Scores;
use crate::generate::pass::Source;
use crate::generate::plane::Plane;
use crate::generate::row_tables::ROW_TABLES;
use crate::generate::sweep::Swept;
use crate::index::{Sector, Way};
use crate::rules::each_bit;
use crate::store::{Folder, Table, TableError};

/// By the score: the boards that have a move to it, and then the boards that have it.
type Counts = [[u64; 256]; 2];

/// The boards of a sector that are won and lost at each distance in plies,
/// symmetric images included. The sector's losses
/// must have distances in the folder's kind of table.
pub(crate) fn boards_by_distance(
    folder: &Folder,
    table: &(dyn Fn(Sector) -> Result<Arc<Table>, TableError> + Sync),
    sector: Sector,
) -> Result<[Vec<u64>; 2], TableError> {
    let (kind, bytes) = (folder.kind(), |sector: Sector| Plane::<Scores>::bytes_for(sector.men()));
    // Each way to move has a plane for its captures, and one for its other moves.
    let memory = bytes(sector) + sector.ways().map(|way| 2 * bytes(sector.after(way))).sum::<u64>();
    let [wins, losses] = aside(folder, memory, |solver| {
        // The dtz of a capture or a placement is 1, whatever follows it.
        let read = |sector, resets_dtz: bool| {
            let is_moot = resets_dtz && !kind.is_to_end();
            losses(
                solver,
                &*table(sector)?,
                |distance| if is_moot { u8::MAX } else { !distance },
                0,
            )
        };
        let (moves, mut next) =
            (solver.moves(sector, |smaller| read(smaller, true))?, HashMap::new());
        for way in sector.ways() {
            next.insert(sector.after(way), read(sector.after(way), way == Way::Placement)?);
        }
        let passes = moves.passes(|way| Source::Plane(&next[&sector.after(way)]));
        let total = Mutex::new([[0; 256]; 2]);
        solver.sweep(&passes, &mut read(sector, false)?, None, |swept| {
            add_tile(&swept, &total);
            false
        })?;
        Ok(*locked(&total))
    })?;
    let [mut won, mut lost] = [(); 2].map(|()| vec![0; usize::from(kind.plies(u8::MAX)) + 1]);
    for score in 1..=u8::MAX {
        let plies = kind.plies(!score);
        lost[usize::from(plies)] = losses[usize::from(score)];
        // A move to the slowest of losses may come one ply too late.
        if kind.rules().draw_limit().allows(0, plies + 1) {
            won[usize::from(plies + 1)] = wins[usize::from(score)];
        }
    }
    Ok([won, lost])
}

fn add_tile(
    &Swept { block, tile, ref reached, ref target }: &Swept<Scores>,
    total: &Mutex<Counts>,
) {
    // One lane of each ring.
    let lanes = ROW_TABLES.class(tile.inner).first_lanes[..tile.width()].iter().cycle();
    let mut counts = [[0_u32; 256]; 2];
    for ((reached, own), &lanes) in reached.iter().zip(target.iter()).zip(lanes) {
        for lane in each_bit(lanes) {
            let (is_lost, score) = (own.0[lane] > 0, own.0[lane] | reached.0[lane]);
            counts[usize::from(is_lost)][usize::from(score)] += 1;
        }
    }
    let (images, mut total) = (tile.images(block), locked(total));
    for (sum, &count) in total.as_flattened_mut().iter_mut().zip(counts.as_flattened()) {
        *sum += images * u64::from(count);
    }
}
