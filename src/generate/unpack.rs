//! From a table file back to planes.

use bytemuck::cast_slice_mut;
use rayon::prelude::*;

use super::error::Result;
use super::kernels::{Kernels, Prefetcher, RowMoves, Transposer};
use super::links::{ALL_LANES, TILE_WORDS};
use super::plane::Plane;
use super::row_tables::{ROW_TABLES, View};
use super::solver::Solver;
use crate::index::{FileTile, PlaneLayout, RINGS, Tile};
use crate::rules::RingSymmetry;
use crate::store::{Part, Table};

pub(super) fn plane(solver: &Solver, table: &Table, part: Part) -> Result<Plane> {
    let mut plane = solver.plane(table.sector().men())?;
    let layout = plane.layout;
    plane.blocks_mut().try_for_each_init(
        || (Unpacker::new(solver.kernels), Vec::new()),
        |(unpacker, bytes), (block, words)| -> Result<()> {
            bytes.clear();
            for page in table.layout().pages(block) {
                bytes.extend_from_slice(&table.read(page, part)?);
            }
            for tile in &table.layout().shape(block).tiles {
                unpacker.fill(layout, block, tile, &bytes[tile.bytes()], words);
            }
            Ok(())
        },
    )?;
    Ok(plane)
}

/// One thread's buffers.
struct Unpacker {
    kernels: Kernels,
    transposer: Transposer,
    rows: Vec<u64>,
}

impl Unpacker {
    fn new(kernels: Kernels) -> Self {
        Self { kernels, transposer: Transposer::new(kernels), rows: vec![0; TILE_WORDS] }
    }

    /// Writes a file tile and its mirror into a block's words.
    fn fill(
        &mut self,
        layout: &PlaneLayout,
        block: usize,
        filed: &FileTile,
        bytes: &[u8],
        words: &mut [u64],
    ) {
        let (tile, mirror) = (layout.tile(block, filed.outer), layout.tile(block, filed.inner));
        let (outer, inner) = (ROW_TABLES.class(filed.outer), ROW_TABLES.class(filed.inner));
        let width = filed.row_bytes.div_ceil(8);
        self.rows[..outer.ranks.len() * width].fill(0);
        for (&ring, bytes) in filed.rows.iter().zip(bytes.chunks(filed.row_bytes)) {
            let row = &mut self.rows[usize::from(RINGS.facts(ring).rank) * width..];
            cast_slice_mut(row)[..bytes.len()].copy_from_slice(bytes);
        }
        self.transposer.load(&self.rows, width, &outer.seen_by(View::Mover).ranks);
        self.transposer.store(&inner.ranks, &mut words[mirror.words()]);
        self.restore_images(RINGS.symmetries_of(block), mirror, &mut words[mirror.words()]);
        if filed.outer != filed.inner {
            self.transposer.load(
                &words[mirror.words()],
                mirror.width(),
                &inner.seen_by(View::Mover).ranks,
            );
            self.transposer.store(&outer.seen_by(View::Mover).lanes, &mut words[tile.words()]);
        }
    }

    /// Adds the boards that the file leaves out because the middle ring is symmetric.
    fn restore_images(&mut self, symmetries: u8, tile: Tile, words: &mut [u64]) {
        for symmetry in
            RingSymmetry::each_of(symmetries).filter(|&symmetry| symmetry != RingSymmetry::IDENTITY)
        {
            let rows = ROW_TABLES.class(tile.outer);
            let (pairs, source_rows) =
                (rows.every_row(), &rows.seen_by(View::Mover).rows[symmetry.index()]);
            self.rows[..words.len()].copy_from_slice(words);
            let images =
                RowMoves { pairs, source: &self.rows, symmetry, source_rows, lanes: &ALL_LANES };
            self.kernels.or_rows(words, tile.width(), &[images], &mut Prefetcher::default());
        }
    }
}
