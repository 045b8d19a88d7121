//! The positions that one level settles.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::crew::locked;
use super::row_tables::ROW_TABLES;
use crate::index::{RINGS, Ring, Tile};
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

    /// Whether more positions would be listed.
    pub fn has_room(&self) -> bool {
        self.count.load(Relaxed) <= self.most_listed
    }

    /// Takes a leading tile's newly settled positions.
    #[inline(always)]
    pub fn add(&self, block: usize, tile: Tile, settled: &[u64]) {
        if !self.has_room() {
            return;
        }
        let count = settled.iter().map(|word| word.count_ones() as usize).sum();
        if count == 0 || self.count.fetch_add(count, Relaxed) + count > self.most_listed {
            return;
        }
        let (rows, lanes) = (&RINGS.class(tile.outer).rings, &RINGS.class(tile.inner).lanes);
        let (middle, first_lanes) =
            (RINGS.blocks[block], &ROW_TABLES.class(tile.inner).first_lanes);
        let (mut boards, split) = (Vec::with_capacity(count), tile.splitter());
        each_filled_word(settled, |at, word| {
            let (row, column) = split(at);
            for bit in each_bit(word & first_lanes[column]) {
                boards.push(Ring::join([rows[row], middle, lanes[64 * column + bit]]));
            }
        });
        locked(&self.boards).append(&mut boards);
    }

    pub fn finish(self) -> Frontier {
        if self.has_room() { Frontier::Listed(self.into_boards()) } else { Frontier::Dense }
    }

    pub fn into_boards(self) -> Vec<Board> {
        std::mem::take(&mut locked(&self.boards))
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
