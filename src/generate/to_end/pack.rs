//! From a plane of scores to a file of its losses.

use bytemuck::{Zeroable, cast_slice};

use super::score::{self, DRAW, MOST_PLIES};
use crate::generate::error::{GenerateError, Result};
use crate::generate::kernels::{Scores, Transposer, Word, vectorised};
use crate::generate::plane::Plane;
use crate::generate::row_tables::{ROW_TABLES, View};
use crate::generate::solver::Solver;
use crate::generate::tile_buffer::TILE_WORDS;
use crate::index::{BLOCKS, FileLayout, FileTile, MOST_WORDS, RINGS, Sector};
use crate::store::{Frames, Kind, Part, SectorStats, TableImage};

pub(super) fn table(
    solver: &Solver<Scores>,
    sector: Sector,
    plane: &Plane<Scores>,
) -> Result<TableImage> {
    solver.check_cancelled()?;
    let kind = Kind::to_end(solver.rules);
    let new_packer = || Packer {
        transposer: Transposer::new(solver.kernels),
        rows: vec![Scores::zeroed(); TILE_WORDS],
        lost: Vec::new(),
        distances: Vec::new(),
    };
    let pack = |packer: &mut Packer, block| {
        packer.lost.clear();
        packer.distances.clear();
        let tiles = FileLayout::of(sector.men()).shape(block).tiles.iter();
        let tally =
            tiles.map(|tile| packer.add_tile(plane, block, tile)).fold(Tally::NONE, Tally::and);
        let lost = Frames::of_bits(kind, sector, block, Part::Lost, &packer.lost);
        (tally, [lost, Frames::of_distances(kind, sector, block, &packer.lost, &packer.distances)])
    };
    let blocks = solver.crew.share(0..BLOCKS, new_packer, pack);
    let stats = blocks.iter().fold(Tally::NONE, |sum, &(tally, _)| sum.and(tally)).stats(sector);
    if stats.longest_win.max(stats.longest_loss) >= Some(MOST_PLIES) {
        return Err(GenerateError::TooLong { sector, most_plies: MOST_PLIES - 1 });
    }
    let (mut frames, distances): (Vec<_>, Vec<_>) =
        blocks.into_iter().map(|(_, frames)| frames.into()).unzip();
    frames.extend(distances);
    Ok(TableImage { kind, stats, frames })
}

/// One thread's buffers.
struct Packer {
    transposer: Transposer,
    /// A tile with its lanes in the order of the file.
    rows: Vec<Scores>,
    /// The block so far.
    lost: Vec<u8>,
    distances: Vec<u8>,
}

impl Packer {
    fn add_tile(&mut self, plane: &Plane<Scores>, block: usize, tile: &FileTile) -> Tally {
        let (outer, inner) = (ROW_TABLES.class(tile.outer), ROW_TABLES.class(tile.inner));
        let (kernels, width) = (self.transposer.kernels, inner.by_rank.width());
        let mirror = plane.layout.tile(block, tile.inner);
        let rows = &mut self.rows[..RINGS.class(tile.outer).rings.len() * width];
        Scores::transpose(
            &mut self.transposer,
            plane.tile(block, mirror),
            [outer.order(View::Mover), &inner.by_rank],
            rows,
            false,
        );

        let (mut lost, mut selected) = ([0; MOST_WORDS], [0; 64 * MOST_WORDS]);
        vectorised!(kernels, {
            for &ring in tile.rows {
                let row = &rows[usize::from(RINGS.facts(ring).rank) * width..][..width];
                kernels.mark_above(row, DRAW, &mut lost);
                self.lost.extend_from_slice(&cast_slice(&lost)[..tile.row_bytes]);
                let len = kernels.select(cast_slice(row), &lost, &mut selected);
                self.distances.extend(selected[..len].iter().map(|score| !score));
            }
            Tally::of(rows, mirror.images(block))
        })
    }
}

/// The boards won and lost, and the scores nearest to a draw on either side of it.
#[derive(Clone, Copy)]
struct Tally {
    wins: u64,
    losses: u64,
    slowest_win: u8,
    slowest_loss: u8,
}

impl Tally {
    const NONE: Self = Self { wins: 0, losses: 0, slowest_win: 0, slowest_loss: u8::MAX };

    /// Each score stands for so many `images`, and 0 is padding.
    #[inline(always)]
    fn of(scores: &[Scores], images: u64) -> Self {
        let mut tally = Self::NONE;
        // Each lane counts in a byte of its own, which is what lets this be vectorised.
        for scores in scores.chunks(u8::MAX.into()) {
            let (mut wins, mut losses) = ([0_u8; 64], [0_u8; 64]);
            let (mut slowest_win, mut slowest_loss) = ([0; 64], [u8::MAX; 64]);
            for scores in scores {
                for (lane, &score) in scores.0.iter().enumerate() {
                    let (is_won, is_lost) = ((1..DRAW).contains(&score), score > DRAW);
                    wins[lane] += u8::from(is_won);
                    losses[lane] += u8::from(is_lost);
                    slowest_win[lane] = slowest_win[lane].max(if is_won { score } else { 0 });
                    slowest_loss[lane] =
                        slowest_loss[lane].min(if is_lost { score } else { u8::MAX });
                }
            }
            let [wins, losses] = [wins, losses]
                .map(|counts| images * counts.into_iter().map(u64::from).sum::<u64>());
            let (slowest_win, slowest_loss) = (
                slowest_win.into_iter().fold(0, u8::max),
                slowest_loss.into_iter().fold(u8::MAX, u8::min),
            );
            tally = tally.and(Self { wins, losses, slowest_win, slowest_loss });
        }
        tally
    }

    fn and(self, other: Self) -> Self {
        Self {
            wins: self.wins + other.wins,
            losses: self.losses + other.losses,
            slowest_win: self.slowest_win.max(other.slowest_win),
            slowest_loss: self.slowest_loss.min(other.slowest_loss),
        }
    }

    fn stats(self, sector: Sector) -> SectorStats {
        let Self { wins, losses, slowest_win, slowest_loss } = self;
        SectorStats {
            sector,
            wins,
            draws: sector.boards() - wins - losses,
            losses,
            longest_win: (wins > 0).then(|| score::plies(slowest_win)),
            longest_loss: (losses > 0).then(|| score::plies(slowest_loss)),
        }
    }
}
