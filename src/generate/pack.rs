//! From solved planes to a table file.

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::error::Result;
use super::kernels::{Kernels, Transposer, vectorised};
use super::links::TILE_WORDS;
use super::plan::{Bits, PlaneId};
use super::row_tables::ROW_TABLES;
use super::solution::Solution;
use super::solver::Solver;
use crate::index::{BLOCKS, FileLayout, FileTile, MOST_WORDS, RINGS};
use crate::rules::Rules;
use crate::store::{Frames, Kind, Part, SectorStats, TableImage};

/// Half of a table: one plane compressed, and the distances if it is the plane of losses.
pub(super) struct PackedPlane {
    id: PlaneId,
    boards: u64,
    longest: Option<u16>,
    frames: Vec<Frames>,
}

impl PackedPlane {
    pub fn new(solver: &Solver, solution: &Solution) -> Result<Self> {
        solver.check_cancelled()?;
        let Solution { id, ref plane, longest, .. } = *solution;
        let stored_blocks = if id.sector.is_stored() { 0..BLOCKS } else { 0..0 };
        let pack = |packer: &mut Packer, block| {
            packer
                .block(solver.rules, solution, block)
                .map(move |(part, frames)| (part as u8, block, frames))
        };
        let mut frames: Vec<_> = stored_blocks
            .par_bridge()
            .map_init(|| Packer::new(solver.kernels), pack)
            .flatten_iter()
            .collect();
        frames.sort_unstable_by_key(|&(part, block, _)| (part, block));
        let frames = frames.into_iter().map(|(.., frames)| frames).collect();
        Ok(Self { id, boards: plane.count_boards(solver.kernels), longest, frames })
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
    rows: Vec<u64>,
    levels: Vec<u8>,
    /// The block so far, in the order of its file.
    bytes: Vec<u8>,
    distances: Vec<u8>,
}

impl Packer {
    fn new(kernels: Kernels) -> Self {
        let (transposer, rows) = (Transposer::new(kernels), vec![0; TILE_WORDS]);
        Self {
            kernels,
            transposer,
            rows,
            levels: Vec::new(),
            bytes: Vec::new(),
            distances: Vec::new(),
        }
    }

    fn block(
        &mut self,
        rules: Rules,
        solution: &Solution,
        block: usize,
    ) -> impl Iterator<Item = (Part, Frames)> + use<> {
        let PlaneId { sector, bits } = solution.id;
        let shape = FileLayout::of(sector.men()).shape(block);
        self.bytes.clear();
        self.distances.clear();
        shape.tiles.iter().for_each(|tile| self.add_tile(solution, block, tile));

        let (kind, part) = (Kind::values(rules), bits.part());
        let distances = (bits == Bits::Lost).then(|| {
            (
                Part::Distances,
                Frames::of_distances(kind, sector, block, &self.bytes, &self.distances),
            )
        });
        std::iter::once((part, Frames::of_bits(kind, sector, block, part, &self.bytes)))
            .chain(distances)
    }

    /// A file tile is the transpose of the plane's mirror tile, whose rows are in the order that
    /// the file wants for its lanes.
    fn add_tile(&mut self, Solution { plane, log, .. }: &Solution, block: usize, tile: &FileTile) {
        let (mirror, width) = (plane.layout.tile(block, tile.inner), tile.row_bytes.div_ceil(8));
        let lanes: Vec<u16> = tile.rows.iter().map(|&ring| RINGS.facts(ring).lane).collect();
        self.transposer.load(
            plane.tile(block, mirror),
            mirror.width(),
            &ROW_TABLES.class(tile.inner).by_rank.ranks,
        );
        self.transposer.store(&lanes, &mut self.rows);
        let rows = self.rows.chunks(width).take(lanes.len());
        rows.clone()
            .for_each(|row| self.bytes.extend_from_slice(&cast_slice(row)[..tile.row_bytes]));

        let Some(log) = log else { return };
        vectorised!(self.kernels, log.drain_tile(block, mirror, 64 * width, &mut self.levels));
        let mut selected = [0; 64 * MOST_WORDS];
        for (&lane, losses) in lanes.iter().zip(rows) {
            let levels = &self.levels.as_chunks().0[usize::from(lane) * width..][..width];
            let len = self.kernels.select(levels, losses, &mut selected);
            self.distances.extend_from_slice(&selected[..len]);
        }
    }
}
