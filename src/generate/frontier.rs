//! The positions that one level settles.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::row_tables::ROW_TABLES;
use crate::index::{RINGS, Ring, Tile, is_filed};
use crate::rules::{Board, each_bit};

pub(super) enum Frontier {
    /// Few enough to follow up one by one.
    Listed(Vec<Board>),
    /// So many that a sweep is quicker.
    Dense,
}

impl Frontier {
    pub fn new(boards: Vec<Board>, most_listed: usize) -> Self {
        if boards.len() <= most_listed { Self::Listed(boards) } else { Self::Dense }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Listed(boards) if boards.is_empty())
    }
}

/// One tile of each mirror pair is enough to know a plane. This picks the one whose transpose goes
/// into the file.
pub(super) fn stands_for_pair(tile: Tile) -> bool {
    is_filed(tile.inner, tile.outer)
}

/// Lists the positions that a sweep settles, and gives up when they become too many.
pub(super) struct FrontierBuilder {
    most_listed: usize,
    count: AtomicUsize,
    boards: Mutex<Vec<Board>>,
}

impl FrontierBuilder {
    pub fn new(most_listed: usize) -> Self {
        Self { most_listed, count: AtomicUsize::new(0), boards: Mutex::default() }
    }

    /// Whether a tile's positions would be listed.
    pub fn wants(&self, tile: Tile) -> bool {
        stands_for_pair(tile) && self.count.load(Relaxed) <= self.most_listed
    }

    /// Takes a tile's newly settled positions, which are `count` bits.
    #[inline(always)]
    pub fn add(&self, block: usize, tile: Tile, settled: &[u64], count: usize) {
        if count == 0
            || !self.wants(tile)
            || self.count.fetch_add(count, Relaxed) + count > self.most_listed
        {
            return;
        }
        let (rows, lanes) = (&RINGS.class(tile.outer).rings, &RINGS.class(tile.inner).lanes);
        let first_lanes = &ROW_TABLES.class(tile.inner).first_lanes;
        let mut boards = Vec::with_capacity(count);
        each_filled_word(settled, |at, word| {
            let (row, column) = (at / tile.width(), at % tile.width());
            let inner_rings =
                each_bit(word & first_lanes[column]).map(|bit| lanes[64 * column + bit]);
            boards.extend(
                inner_rings.map(|inner| Ring::join([rows[row], RINGS.blocks[block], inner])),
            );
        });
        self.boards.lock().unwrap_or_else(PoisonError::into_inner).append(&mut boards);
    }

    pub fn finish(self) -> Frontier {
        if self.count.load(Relaxed) > self.most_listed {
            Frontier::Dense
        } else {
            Frontier::Listed(self.into_boards())
        }
    }

    pub fn into_boards(self) -> Vec<Board> {
        self.boards.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Visits each word that is not zero, with its index. Testing 64 at a time spares a branch on each.
#[inline(always)]
pub(super) fn each_filled_word(words: &[u64], mut visit: impl FnMut(usize, u64)) {
    for (group, words) in words.chunks(64).enumerate() {
        let filled =
            words.iter().enumerate().fold(0, |set, (i, &word)| set | u64::from(word != 0) << i);
        each_bit(filled).for_each(|i| visit(64 * group + i, words[i]));
    }
}
