//! The level at which each position was lost, which is its dtz.
//!
//! A byte for every working bit would take eight planes. This keeps only the words in which a
//! level found losses, in one tile of each mirror pair, and leaves out the commonest level.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::frontier::{each_filled_word, stands_for_pair};
use crate::index::{BLOCKS, Counts, PlaneLayout, Tile};
use crate::rules::{Board, each_bit};

/// Most losses are at this level: every move allows a winning capture.
const USUAL_LEVEL: u8 = 2;

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Entry {
    bits: u64,
    row: u16,
    column: u8,
    level: u8,
}

pub(super) struct LossLog {
    layout: &'static PlaneLayout,
    /// By block, then by the tile's outer class.
    tiles: Vec<Mutex<Vec<Entry>>>,
}

impl LossLog {
    pub fn new(layout: &'static PlaneLayout) -> Self {
        Self { layout, tiles: (0..BLOCKS * Counts::SLOTS).map(|_| Mutex::default()).collect() }
    }

    fn entries(&self, block: usize, tile: Tile) -> MutexGuard<'_, Vec<Entry>> {
        self.tiles[block * Counts::SLOTS + tile.outer.index()]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Records the losses that a sweep found in one tile.
    #[inline(always)]
    pub fn add_tile(&self, level: u8, block: usize, tile: Tile, losses: &[u64]) {
        if level != USUAL_LEVEL && stands_for_pair(tile) {
            let mut entries = self.entries(block, tile);
            let width = tile.width() as u32;
            each_filled_word(losses, |at, bits| {
                entries.push(Entry {
                    bits,
                    row: (at as u32 / width) as u16,
                    column: (at as u32 % width) as u8,
                    level,
                });
            });
        }
    }

    /// Records listed losses.
    pub fn add_boards(&self, level: u8, losses: &[Board]) {
        losses.par_iter().with_min_len(512).for_each(|&board| {
            self.layout.each_image(board, |image| {
                if stands_for_pair(image.tile) {
                    let entry = Entry {
                        bits: image.bits,
                        row: image.row as u16,
                        column: image.word as u8,
                        level,
                    };
                    self.entries(image.block, image.tile).push(entry);
                }
            });
        });
    }

    /// Hands over a tile's levels, transposed: `stride` bytes for each lane, one of them for each
    /// row. Positions that are not lost get any level.
    #[inline(always)]
    pub fn drain_tile(&self, block: usize, tile: Tile, stride: usize, levels: &mut Vec<u8>) {
        levels.clear();
        levels.resize(64 * tile.width() * stride, USUAL_LEVEL);
        for Entry { bits, row, column, level } in std::mem::take(&mut *self.entries(block, tile)) {
            let first = 64 * usize::from(column) * stride + usize::from(row);
            each_bit(bits).for_each(|bit| levels[first + bit * stride] = level);
        }
    }
}
