//! Lists of boards, which take the place of a sweep when few positions change. Their time goes in
//! waiting for memory, so they ask for a batch of words before they read any.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::generate::kernels::{Word, prefetch, vectorised};
use crate::generate::planes::{Plane, ROW_TABLES, Solver, locked};
use crate::index::{Address, BLOCKS, RINGS, Ring, Tile};
use crate::rules::{Board, each_bit};

/// The boards that a thread takes at a time.
pub(crate) const SHARE: usize = 512;
/// The boards whose memory is fetched together. A `u64` has a bit for each.
const BATCH: usize = 32;

/// What was found, in parts.
pub(crate) type Found<T> = Vec<Vec<T>>;

/// The positions that have just changed.
pub(crate) enum Frontier {
    /// Few enough to take one by one.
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

/// Lists the positions that a sweep changes, and gives up when they become too many.
pub(crate) struct FrontierBuilder {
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

    /// Takes the positions of a leading tile that have changed.
    #[inline(always)]
    pub fn add(&self, block: usize, tile: Tile, changed: &[u64]) {
        debug_assert!(tile.leads() && changed.len() == tile.len());
        if !self.has_room() {
            return;
        }
        let count = changed.iter().map(|word| word.count_ones() as usize).sum();
        if count == 0 || self.count.fetch_add(count, Relaxed) + count > self.most_listed {
            return;
        }
        let rows = &RINGS.class(tile.outer).rings;
        let middle = RINGS.blocks[block];
        let lanes = &RINGS.class(tile.inner).lanes;
        let split = tile.splitter();
        let mut boards = Vec::with_capacity(count);
        let first_lanes = &ROW_TABLES.class(tile.inner).first_lanes;
        each_filled_word(changed, |at, word| {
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
pub(crate) fn each_filled_word(words: &[u64], mut visit: impl FnMut(usize, u64)) {
    for (group, words) in words.chunks(64).enumerate() {
        let mut filled = 0;
        for (i, &word) in words.iter().enumerate() {
            filled |= u64::from(word != 0) << i;
        }
        each_bit(filled).for_each(|i| visit(64 * group + i, words[i]));
    }
}

/// [`Vec::retain`] without its branch, which would be guessed wrong half the time.
#[inline(always)]
pub(crate) fn keep<T: Copy>(items: &mut Vec<T>, is_kept: impl Fn(T) -> bool) {
    let mut kept = 0;
    for i in 0..items.len() {
        let item = items[i];
        items[kept] = item;
        kept += usize::from(is_kept(item));
    }
    items.truncate(kept);
}

impl<T: Word> Solver<'_, T> {
    /// What `work` finds in each batch of some boards.
    pub fn in_batches<O: Send>(
        &self,
        boards: &[Board],
        work: impl Fn(&[Board], &mut Vec<O>) + Sync,
    ) -> Found<O> {
        self.map(boards.chunks(SHARE), |boards| {
            let mut found = Vec::new();
            vectorised!(self.kernels, {
                for batch in boards.chunks(BATCH) {
                    work(batch, &mut found)
                }
            });
            found
        })
    }

    /// Calls `change` for every place where the board of an edit shows, and returns the boards for which
    /// it said that anything changed. They come block by block, so the next round finds much of what it
    /// needs in the cache.
    pub fn edit<E: Copy + Send>(
        &self,
        edits: Found<E>,
        board_of: impl Fn(E) -> Board + Sync,
        plane: &mut Plane<T>,
        change: impl Fn(E, Address, &mut T) -> bool + Sync,
    ) -> Vec<Board> {
        let layout = plane.layout;
        let mut by_block = vec![Vec::new(); BLOCKS];
        for edit in edits.into_iter().flatten() {
            by_block[layout.block_of(board_of(edit))].push(edit);
        }
        let blocks =
            plane.blocks_mut().map(|(block, words)| (std::mem::take(&mut by_block[block]), words));
        let edit_block = |places: &mut Vec<_>, (edits, words): (Vec<E>, &mut [T])| {
            let mut changed = Vec::new();
            for batch in edits.chunks(BATCH) {
                for (i, &edit) in batch.iter().enumerate() {
                    layout.each_address(board_of(edit), |address| {
                        prefetch(&words[address.word_in_block()]);
                        places.push((i, address));
                    });
                }
                let mut are_changed = 0_u64;
                for (i, address) in places.drain(..) {
                    let word = &mut words[address.word_in_block()];
                    are_changed |= u64::from(change(batch[i], address, word)) << i;
                }
                changed.extend(each_bit(are_changed).map(|i| board_of(batch[i])));
            }
            changed
        };
        self.map_with(blocks.filter(|(edits, _)| !edits.is_empty()), Vec::new, edit_block).concat()
    }
}
