//! From solved planes to a table file.

use bytemuck::cast_slice;
use rayon::prelude::*;

use super::error::Result;
use super::kernels::{Kernels, Transposer};
use super::links::TILE_WORDS;
use super::plane::Plane;
use super::row_tables::ROW_TABLES;
use super::solver::Solution;
use super::workshop::Workshop;
use crate::index::{BLOCKS, FileLayout, FileTile, RINGS};
use crate::store::{BlockContent, PackedBlock, SectorStats, TableImage};

pub(super) fn table(shop: &Workshop, solution: &Solution) -> Result<TableImage> {
    shop.check_cancelled()?;
    let Solution { sector, ref planes, longest_win, longest_loss, .. } = *solution;
    let (not_won, losses) =
        (planes.not_won.count_boards(shop.kernels), planes.lost.count_boards(shop.kernels));
    let stats = SectorStats {
        sector,
        wins: sector.boards() - not_won,
        draws: not_won - losses,
        losses,
        longest_win,
        longest_loss,
    };
    let pack = |packer: &mut Packer, block| {
        (block, PackedBlock::new(shop.rules, sector, block, packer.content(solution, block)))
    };
    let stored_blocks = if sector.is_stored() { 0..BLOCKS } else { 0..0 };
    let mut blocks: Vec<_> =
        stored_blocks.par_bridge().map_init(|| Packer::new(shop.kernels), pack).collect();
    blocks.sort_unstable_by_key(|&(block, _)| block);
    Ok(TableImage {
        rules: shop.rules,
        stats,
        blocks: blocks.into_iter().map(|(_, packed)| packed).collect(),
    })
}

/// One thread's buffers.
struct Packer {
    kernels: Kernels,
    transposer: Transposer,
    /// A file tile's rows, each padded to whole words.
    rows: Vec<u64>,
    levels: Vec<u8>,
    content: BlockContent,
}

impl Packer {
    fn new(kernels: Kernels) -> Self {
        let (rows, levels, content) = (vec![0; TILE_WORDS], Vec::new(), BlockContent::default());
        Self { kernels, transposer: Transposer::new(kernels), rows, levels, content }
    }

    fn content(&mut self, solution: &Solution, block: usize) -> &BlockContent {
        let BlockContent { mut not_won, mut lost, mut distances } =
            std::mem::take(&mut self.content);
        [&mut not_won, &mut lost, &mut distances].into_iter().for_each(Vec::clear);
        for tile in &FileLayout::of(solution.sector.men()).shape(block).tiles {
            let lanes: Vec<u16> = tile.rows.iter().map(|&ring| RINGS.facts(ring).lane).collect();
            self.file_rows(&solution.planes.not_won, block, tile, &lanes, &mut not_won);
            self.file_rows(&solution.planes.lost, block, tile, &lanes, &mut lost);
            if let Some(log) = &solution.log {
                let (mirror, width) = (
                    solution.planes.lost.layout.tile(block, tile.inner),
                    tile.row_bytes.div_ceil(8),
                );
                self.kernels.run(
                    #[inline(always)]
                    || log.drain_tile(block, mirror, 64 * width, &mut self.levels),
                );
                let mut selected = [0; 64 * crate::index::MOST_WORDS];
                for (&lane, losses) in lanes.iter().zip(self.rows.chunks(width)) {
                    let levels = &self.levels.as_chunks().0[usize::from(lane) * width..][..width];
                    let len = self.kernels.select(levels, losses, &mut selected);
                    distances.extend_from_slice(&selected[..len]);
                }
            }
        }
        self.content = BlockContent { not_won, lost, distances };
        &self.content
    }

    /// A file tile is the transpose of the plane's mirror tile, whose rows are in the order that
    /// the file wants for its lanes. `lanes` are the mirror's lanes that become rows.
    fn file_rows(
        &mut self,
        plane: &Plane,
        block: usize,
        tile: &FileTile,
        lanes: &[u16],
        out: &mut Vec<u8>,
    ) {
        let mirror = plane.layout.tile(block, tile.inner);
        self.transposer.load(
            plane.tile(block, mirror),
            mirror.width(),
            &ROW_TABLES.class(tile.inner).ranks,
        );
        self.transposer.store(lanes, &mut self.rows);
        for row in self.rows.chunks(tile.row_bytes.div_ceil(8)).take(lanes.len()) {
            out.extend_from_slice(&cast_slice(row)[..tile.row_bytes]);
        }
    }
}
