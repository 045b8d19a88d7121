//! From planes to table files, and back.
//!
//! A file has a plane's tiles, with their lanes in the order of rows. Two transposes bring them there, by
//! way of the mirror. The score of a loss is here the complement of its stored distance.

use std::ops::AddAssign;

use bytemuck::{cast_slice, cast_slice_mut};

use super::machine::Buffer;
use super::plane::{Plane, TILE_WORDS, write_mirror};
use super::row_tables::{ROW_TABLES, View};
use super::solver::Solver;
use crate::generate::error::Result;
use crate::generate::kernels::{ALL_LANES, Kernels, Lanes, Prefetcher, RowMoves, Scores};
use crate::generate::kernels::{Sum, Transposer, Word, load, vectorised};
use crate::index::{FileLayout, FileTile, MOST_WORDS, PlaneLayout, RINGS, Sector, Tile};
use crate::rules::{RingSymmetry, count_ones};
use crate::store::{Frames, Kind, Part, SectorStats, Table, TableImage};

/// Some of a sector's boards that are won and lost, and their longest distances.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub wins: u64,
    pub losses: u64,
    pub longest_win: Option<u16>,
    pub longest_loss: Option<u16>,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.longest_win = self.longest_win.max(other.longest_win);
        self.longest_loss = self.longest_loss.max(other.longest_loss);
    }
}

/// A part of a table, compressed.
#[derive(Default)]
pub(crate) struct Packed {
    pub tally: Tally,
    frames: Vec<Frames>,
}

impl Packed {
    pub fn append(&mut self, mut other: Self) {
        self.tally += other.tally;
        self.frames.append(&mut other.frames);
    }

    /// The table, once all the planes of its sector are here.
    pub fn into_table(self, kind: Kind, sector: Sector) -> TableImage {
        let Tally { wins, losses, longest_win, longest_loss } = self.tally;
        let draws = sector.boards() - wins - losses;
        let stats = SectorStats { sector, wins, draws, losses, longest_win, longest_loss };
        TableImage::new(kind, stats, self.frames)
    }
}

/// One thread's buffers.
pub(crate) struct Packer {
    pub filer: Filer,
    /// A file tile, with a row and a lane for each rank.
    pub bits: Buffer<u64>,
    /// The same for the scores of its losses.
    pub scores: Buffer<Scores>,
    /// Those scores before that, as a plane would hold them.
    pub levels: Buffer<Scores>,
    /// The block so far, in the order of its file.
    block_bits: Vec<u8>,
    distances: Vec<u8>,
}

impl Packer {
    fn new(kernels: Kernels) -> Self {
        Self {
            filer: Filer::new(kernels),
            bits: Buffer::new(TILE_WORDS),
            scores: Buffer::new(TILE_WORDS),
            levels: Buffer::new(TILE_WORDS),
            block_bits: Vec::new(),
            distances: Vec::new(),
        }
    }

    /// Adds the tile's bits to the block.
    pub fn add_bits(&mut self, filed: &FileTile) {
        let bits: &[u8] = cast_slice(&self.bits);
        for rank in filed.ranks() {
            let start = rank * filed.width() * size_of::<u64>();
            self.block_bits.extend_from_slice(&bits[start..start + filed.row_bytes]);
        }
    }

    /// Adds the distances of the lanes whose bits are set.
    pub fn add_distances(&mut self, filed: &FileTile) {
        let bits: &[u64] = &self.bits;
        let scores: &[[u8; 64]] = cast_slice(&self.scores);
        let kernels = self.filer.transposer.kernels;
        let earlier = self.distances.len();
        let mut selected = [0; 64 * MOST_WORDS];
        for rank in filed.ranks() {
            let row = rank * filed.width()..(rank + 1) * filed.width();
            let len = kernels.select(&scores[row.clone()], &bits[row], &mut selected);
            self.distances.extend_from_slice(&selected[..len]);
        }
        for score in &mut self.distances[earlier..] {
            *score = !*score;
        }
    }
}

/// What turns a plane's tiles into a file's, and back.
pub(crate) struct Filer {
    transposer: Transposer,
    mirror: Buffer<Scores>,
}

impl Filer {
    fn new(kernels: Kernels) -> Self {
        Self { transposer: Transposer::new(kernels), mirror: Buffer::new(TILE_WORDS) }
    }

    /// Writes a file tile into a buffer, with a row and a lane for each rank, given the leading tile.
    pub fn write<'a, T: Word>(
        &mut self,
        tile: Tile,
        words: &[T],
        filed: &FileTile,
        buffer: &'a mut [T],
    ) -> &'a [T] {
        let mut mirror = &words[..tile.len()];
        load(mirror);
        if tile.outer != tile.inner {
            let len = RINGS.class(tile.inner).rings.len() * RINGS.class(tile.outer).width();
            let room = &mut cast_slice_mut(&mut self.mirror)[..len];
            write_mirror(&mut self.transposer, tile, mirror, room);
            mirror = room;
        }
        let rows = &mut buffer[..filed.words()];
        let lanes = ROW_TABLES.class(filed.outer).order(View::Mover);
        self.transposer.write(mirror, [lanes, &ROW_TABLES.class(filed.inner).by_rank], rows);
        rows
    }

    /// The inverse, given the file tile's `mirror`. It spoils the `rows`, and writes the leading tile.
    fn read<T: Word>(&mut self, block: usize, mirror: Tile, rows: &mut [T], leading: &mut [T]) {
        let room = &mut cast_slice_mut(&mut self.mirror)[..mirror.len()];
        let words = if mirror.leads() { &mut *leading } else { &mut *room };
        let class = ROW_TABLES.class(mirror.outer);
        let lanes = ROW_TABLES.class(mirror.inner).order(View::Mover);
        self.transposer.write(rows, [&class.by_rank, lanes], words);
        // A file leaves out the images under a symmetric middle ring. The first is the identity.
        for symmetry in RingSymmetry::each_of(RINGS.symmetries_of(block)).skip(1) {
            rows[..words.len()].copy_from_slice(words);
            let images = RowMoves {
                pairs: class.every_row(),
                source: rows,
                symmetry,
                source_rows: &class.seen_by(View::Mover).rows[symmetry.index()],
                lanes: &ALL_LANES,
            };
            let sum = Sum { words, width: mirror.width() };
            T::add_rows(self.transposer.kernels, sum, &[images], &mut Prefetcher::default());
        }
        if !mirror.leads() {
            write_mirror(&mut self.transposer, mirror, room, leading);
        }
    }
}

impl<T: Word> Solver<'_, T> {
    /// Compresses a part of a sector's table. `add_tile` adds each tile to its block, and counts it.
    pub fn pack(
        &self,
        sector: Sector,
        part: Part,
        add_tile: impl Fn(&mut Packer, usize, &FileTile) -> Tally + Sync,
    ) -> Result<Packed> {
        self.check_cancelled()?;
        let pack_block = |packer: &mut Packer, block| {
            packer.block_bits.clear();
            packer.distances.clear();
            let mut tally = Tally::default();
            for filed in &FileLayout::of(sector.men()).shape(block).tiles {
                tally += add_tile(packer, block, filed);
            }
            let content = [&packer.block_bits[..], &packer.distances];
            Packed { tally, frames: Frames::of_block(self.kind, sector, block, part, content) }
        };
        let blocks = PlaneLayout::of(sector.men()).filled_blocks();
        let mut packed = Packed::default();
        for block in self.map_with(blocks, || Packer::new(self.kernels), pack_block) {
            packed.append(block);
        }
        Ok(packed)
    }

    /// A plane from one part of a table. `read_scores` gives any scores that go with a block's bits.
    /// `fill_row` makes each row from its bits and the next of those, and says how many it took.
    fn unpack(
        &self,
        table: &Table,
        part: Part,
        read_scores: impl Fn(usize, &[u8], &mut Vec<u8>) -> Result<()> + Sync,
        fill_row: impl Fn(&[u8], &[u8], &mut [T]) -> usize + Sync,
    ) -> Result<Plane<T>> {
        let mut plane = self.plane(table.sector().men())?;
        let layout = plane.layout;
        let new_buffers =
            || (Filer::new(self.kernels), Buffer::new(TILE_WORDS), Vec::new(), Vec::new());
        let outcomes = self.map_with(plane.blocks_mut(), new_buffers, |buffers, (block, words)| {
            let (filer, rows, bits, scores) = buffers;
            table.read_block(block, part, bits)?;
            read_scores(block, bits, scores)?;
            let mut taken = 0;
            for filed in &table.layout().shape(block).tiles {
                let by_rank = &mut rows[..filed.words()];
                bytemuck::fill_zeroes(by_rank);
                let row_bits = bits[filed.bytes()].chunks(filed.row_bytes);
                for (rank, bits) in filed.ranks().zip(row_bits) {
                    let row = &mut by_rank[rank * filed.width()..][..filed.width()];
                    taken += fill_row(bits, &scores[taken..], row);
                }
                let leading = layout.tile(block, filed.outer);
                filer.read(
                    block,
                    layout.tile(block, filed.inner),
                    rows,
                    &mut words[leading.words()],
                );
            }
            Ok(())
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(plane)
    }
}

impl Solver<'_> {
    pub fn unpack_bits(&self, table: &Table, part: Part) -> Result<Plane> {
        let fill_row = |bits: &[u8], _: &[u8], row: &mut [u64]| {
            cast_slice_mut(row)[..bits.len()].copy_from_slice(bits);
            0
        };
        self.unpack(table, part, |_, _, _| Ok(()), fill_row)
    }
}

impl Solver<'_, Scores> {
    /// The plane in which each loss has the `score` of its stored distance, and all else has `other`.
    pub fn unpack_losses(
        &self,
        table: &Table,
        score: impl Fn(u8) -> u8 + Sync,
        other: u8,
    ) -> Result<Plane<Scores>> {
        let read_scores = |block, lost: &[u8], scores: &mut Vec<u8>| {
            table.read_block(block, Part::Distances, scores)?;
            for distance in scores.iter_mut() {
                *distance = score(*distance);
            }
            // Spreading reads a word ahead, and a damaged table may have too few distances.
            let losses = vectorised!(self.kernels, count_ones(lost));
            scores.resize(losses + size_of::<Scores>(), other);
            Ok(())
        };
        self.unpack(table, Part::Lost, read_scores, |bits, scores, row| {
            let mut lost = Lanes::default();
            cast_slice_mut(&mut lost)[..bits.len()].copy_from_slice(bits);
            self.kernels.spread(scores, &lost, other, row)
        })
    }
}
