//! Counting a sector's boards by distance. Files hold only the losses', so the wins' take a sweep.
//!
//! Here a plane holds `!distance` for a loss and 0 for all else. The highest among a position's
//! successors is then its fastest win, for dtz as for dtm.

use std::sync::Mutex;

use super::tasks::sweep_losses;
use crate::generate::bans::Exits;
use crate::generate::error::Result;
use crate::generate::jobs::TableStore;
use crate::generate::kernels::Scores;
use crate::generate::planes::{ROW_TABLES, Solver, locked};
use crate::generate::sweep::Swept;
use crate::index::{RINGS, Ring, Sector};
use crate::rules::each_bit;

/// By the score: the boards that have a move to it, and then the boards that have it.
type ByScore = [[u64; 256]; 2];

/// The boards of a sector that are won and lost at each distance in plies, symmetric images included.
pub(crate) fn count_distances(
    solver: &Solver<Scores>,
    tables: &dyn TableStore,
    sector: Sector,
) -> Result<[Vec<u64>; 2]> {
    let kind = solver.kind;
    debug_assert!(kind.has_distances(sector));
    let read = |next| {
        // The dtz of a capture or a placement is 1, whatever follows it.
        let resets = !kind.is_dtm() && sector.exits().any(|exit| exit == next);
        let score = |distance: u8| if resets { u8::MAX } else { !distance };
        solver.unpack_losses(&*tables.get(next)?, score, 0)
    };
    let total = Mutex::new([[0; 256]; 2]);
    let bans = Exits::new(solver, tables, sector);
    sweep_losses(solver, sector, read, |swept| add_tile(swept, bans.as_ref(), &total))?;
    bans.map_or(Ok(()), Exits::finish)?;
    let [wins, losses] = *locked(&total);
    let mut won = vec![0; usize::from(kind.plies(u8::MAX)) + 1];
    let mut lost = won.clone();
    for score in 1..=u8::MAX {
        let plies = kind.plies(!score);
        lost[usize::from(plies)] = losses[usize::from(score)];
        // A move to the slowest of losses may come one ply too late.
        if sector.draw_limit(solver.rules).allows(0, plies + 1) {
            won[usize::from(plies + 1)] = wins[usize::from(score)];
        }
    }
    Ok([won, lost])
}

fn add_tile(
    Swept { block, tile, reached, target }: Swept<Scores>,
    bans: Option<&Exits>,
    total: &Mutex<ByScore>,
) {
    // One lane of each ring.
    let lanes = ROW_TABLES.class(tile.inner).first_lanes[..tile.width()].iter().cycle();
    let mut counts = [[0_u32; 256]; 2];
    let board = |word: usize, lane| {
        let outer = RINGS.class(tile.outer).rings[word / tile.width()];
        let inner = RINGS.class(tile.inner).lanes[word % tile.width() * 64 + lane];
        Ring::join([outer, RINGS.blocks[block], inner])
    };
    for (word, ((reached, own), &lanes)) in reached.iter().zip(target).zip(lanes).enumerate() {
        for lane in each_bit(lanes) {
            let is_lost = own.0[lane] > 0;
            let score = match (reached.0[lane], bans) {
                _ if is_lost => own.0[lane],
                // The sweep has taken no heed of the ban that a capture may bring.
                (u8::MAX, Some(bans)) if bans.has_slide(board(word, lane)) => {
                    bans.win_distance(board(word, lane)).map_or(0, |dtz| !((dtz - 1) as u8))
                }
                (score, _) => score,
            };
            counts[usize::from(is_lost)][usize::from(score)] += 1;
        }
    }
    let images = tile.images(block);
    for (sum, &count) in locked(total).as_flattened_mut().iter_mut().zip(counts.as_flattened()) {
        *sum += images * u64::from(count);
    }
}
