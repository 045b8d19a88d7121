//! From solved planes to a table file.

use bytemuck::{cast_slice, cast_slice_mut};

use super::error::Result;
use super::kernels::{Kernels, Scores, Transposer, Word, vectorised};
use super::plan::{Bits, PlaneId};
use super::row_tables::{ROW_TABLES, View};
use super::solution::Solution;
use super::solver::Solver;
use super::tile_buffer::TileBuffer;
use crate::index::{BLOCKS, FileLayout, FileTile, MOST_WORDS, RINGS};
use crate::rules::Rules;
use crate::store::{Frames, Kind, SectorStats, TableImage};

/// Half of a table: one plane compressed, and the distances if it is the plane of losses.
pub(super) struct PackedPlane {
    id: PlaneId,
    boards: u64,
    longest: Option<u16>,
    frames: Vec<Frames>,
}

impl PackedPlane {
    pub fn new(solver: &Solver, id: PlaneId, solution: &Solution) -> Result<Self> {
        solver.check_cancelled()?;
        let blocks = solver.crew.share(
            0..BLOCKS,
            || Packer::new(solver.kernels),
            |packer, block| {
                let frames =
                    id.sector.is_stored().then(|| packer.block(solver.rules, id, solution, block));
                (solution.plane.count_boards(solver.kernels, block), frames)
            },
        );
        let boards = blocks.iter().map(|&(boards, _)| boards).sum();
        let (mut frames, distances): (Vec<_>, Vec<_>) =
            blocks.into_iter().filter_map(|(_, frames)| frames).unzip();
        frames.extend(distances.into_iter().flatten());
        Ok(Self { id, boards, longest: solution.longest, frames })
    }

    /// The table that a sector's two halves make.
    pub fn join(self, other: Self, rules: Rules) -> TableImage {
        let (not_won, lost) =
            if self.id.bits == Bits::NotWon { (self, other) } else { (other, self) };
        let stats = SectorStats {
            sector: lost.id.sector,
            wins: lost.id.sector.boards() - not_won.boards,
            draws: not_won.boards - lost.boards,
            losses: lost.boards,
            longest_win: not_won.longest,
            longest_loss: lost.longest,
        };
        let frames = not_won.frames.into_iter().chain(lost.frames).collect();
        TableImage { kind: Kind::values(rules), stats, frames }
    }
}

/// One thread's buffers.
struct Packer {
    kernels: Kernels,
    transposer: Transposer,
    /// A file tile's rows, each padded to whole words.
    rows: TileBuffer<u64>,
    levels: TileBuffer<Scores>,
    /// The block so far, in the order of its file.
    bytes: Vec<u8>,
    distances: Vec<u8>,
}

impl Packer {
    fn new(kernels: Kernels) -> Self {
        let (transposer, rows) = (Transposer::new(kernels), TileBuffer::new());
        Self {
            kernels,
            transposer,
            rows,
            levels: TileBuffer::new(),
            bytes: Vec::new(),
            distances: Vec::new(),
        }
    }

    /// A block's bits, and its distances if they are losses.
    fn block(
        &mut self,
        rules: Rules,
        PlaneId { sector, bits }: PlaneId,
        solution: &Solution,
        block: usize,
    ) -> (Frames, Option<Frames>) {
        let shape = FileLayout::of(sector.men()).shape(block);
        self.bytes.clear();
        self.distances.clear();
        shape.tiles.iter().for_each(|tile| self.add_tile(solution, block, tile));

        let kind = Kind::values(rules);
        let distances = || Frames::of_distances(kind, sector, block, &self.bytes, &self.distances);
        (
            Frames::of_bits(kind, sector, block, bits.part(), &self.bytes),
            (bits == Bits::Lost).then(distances),
        )
    }

    /// A file tile is the transpose of the plane's mirror tile, whose rows are in the order that
    /// the file wants for its lanes.
    fn add_tile(&mut self, Solution { plane, log, .. }: &Solution, block: usize, filed: &FileTile) {
        let [tile, mirror] =
            [filed.outer, filed.inner].map(|outer| plane.layout.tile(block, outer));
        let orders = [
            ROW_TABLES.class(filed.outer).order(View::Mover),
            &ROW_TABLES.class(filed.inner).by_rank,
        ];
        u64::transpose(
            &mut self.transposer,
            plane.tile(block, mirror),
            orders,
            &mut self.rows,
            false,
        );
        let width = orders[1].width();
        let rows = filed
            .rows
            .iter()
            .map(|&ring| usize::from(RINGS.facts(ring).rank) * width)
            .map(|at| at..at + width);
        for row in rows.clone() {
            self.bytes.extend_from_slice(&cast_slice(&self.rows[row])[..filed.row_bytes]);
        }

        let Some(log) = log else { return };
        let (leading, strides) =
            if tile.leads() { (tile, [64 * width, 1]) } else { (mirror, [1, 64 * width]) };
        let levels =
            cast_slice_mut(&mut self.levels[..width * RINGS.class(filed.outer).rings.len()]);
        vectorised!(self.kernels, log.drain_tile(block, leading, strides, levels));
        let mut selected = [0; 64 * MOST_WORDS];
        for row in rows {
            let len = self.kernels.select(
                &levels.as_chunks().0[row.clone()],
                &self.rows[row],
                &mut selected,
            );
            self.distances.extend_from_slice(&selected[..len]);
        }
    }
}
