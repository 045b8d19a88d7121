//! From a table file back to planes.

use bytemuck::cast_slice_mut;

use super::error::Result;
use super::kernels::{Kernels, Prefetcher, RowMoves, Transposer, Word};
use super::pass::ALL_LANES;
use super::plane::Plane;
use super::row_tables::{ROW_TABLES, View};
use super::solver::Solver;
use super::sweep::write_mirror;
use super::tile_buffer::TileBuffer;
use crate::index::{FileTile, PlaneLayout, RINGS, Tile};
use crate::rules::RingSymmetry;
use crate::store::{Part, Table};

pub(super) fn plane(solver: &Solver, table: &Table, part: Part) -> Result<Plane> {
    let mut plane = solver.plane(table.sector().men())?;
    let layout = plane.layout;
    let blocks = solver.crew.share(
        plane.blocks_mut(),
        || (Unpacker::new(solver.kernels), Vec::new()),
        |(unpacker, bytes), (block, words)| -> Result<()> {
            bytes.clear();
            for page in table.layout().pages(block) {
                bytes.extend_from_slice(&table.read(page, part)?);
            }
            for tile in &table.layout().shape(block).tiles {
                let mut rows = bytes[tile.bytes()].chunks(tile.row_bytes);
                unpacker.fill(layout, block, tile, words, |row: &mut [u64]| {
                    cast_slice_mut(row)[..tile.row_bytes]
                        .copy_from_slice(rows.next().unwrap_or_default());
                });
            }
            Ok(())
        },
    );
    blocks.into_iter().collect::<Result<()>>().map(|()| plane)
}

/// One thread's buffers.
pub(super) struct Unpacker<T> {
    kernels: Kernels,
    transposer: Transposer,
    rows: TileBuffer<T>,
}

impl<T: Word> Unpacker<T> {
    pub fn new(kernels: Kernels) -> Self {
        Self { kernels, transposer: Transposer::new(kernels), rows: TileBuffer::new() }
    }

    /// Writes a file tile and its mirror into a block's words. `read` fills each of its rows in turn.
    pub fn fill(
        &mut self,
        layout: &PlaneLayout,
        block: usize,
        filed: &FileTile,
        words: &mut [T],
        mut read: impl FnMut(&mut [T]),
    ) {
        let (tile, mirror) = (layout.tile(block, filed.outer), layout.tile(block, filed.inner));
        let (outer, inner) = (ROW_TABLES.class(filed.outer), ROW_TABLES.class(filed.inner));
        let (width, own_outer) = (inner.by_rank.width(), outer.order(View::Mover));
        bytemuck::fill_zeroes(&mut self.rows[..RINGS.class(filed.outer).rings.len() * width]);
        for &ring in filed.rows {
            read(&mut self.rows[usize::from(RINGS.facts(ring).rank) * width..][..width]);
        }
        let mirror_words = &mut words[mirror.words()];
        T::transpose(
            &mut self.transposer,
            &self.rows,
            [&inner.by_rank, own_outer],
            mirror_words,
            false,
        );
        self.restore_images(RINGS.symmetries_of(block), mirror, mirror_words);
        write_mirror(&mut self.transposer, mirror, tile, words);
    }

    /// Adds the boards that the file leaves out because the middle ring is symmetric.
    fn restore_images(&mut self, symmetries: u8, tile: Tile, words: &mut [T]) {
        for symmetry in
            RingSymmetry::each_of(symmetries).filter(|&symmetry| symmetry != RingSymmetry::IDENTITY)
        {
            let rows = ROW_TABLES.class(tile.outer);
            let (pairs, source_rows) =
                (rows.every_row(), &rows.seen_by(View::Mover).rows[symmetry.index()]);
            self.rows[..words.len()].copy_from_slice(words);
            let images =
                RowMoves { pairs, source: &self.rows, symmetry, source_rows, lanes: &ALL_LANES };
            T::add_rows(self.kernels, words, tile.width(), &[images], &mut Prefetcher::default());
        }
    }
}
