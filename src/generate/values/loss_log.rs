//! The level at which each position was lost, which is its dtz.
//!
//! A byte for every working bit would take eight planes. This keeps only the words of leading tiles in
//! which a level found losses, and leaves out the commonest level.

use std::sync::{Mutex, MutexGuard, OnceLock};

use crate::generate::planes::{ROW_TABLES, View, locked};
use crate::generate::sweep::each_filled_word;
use crate::index::{Address, BLOCKS, Counts, Tile};
use crate::rules::each_bit;

/// Most losses are at this level: every move allows a winning capture.
const USUAL_LEVEL: u8 = 2;

#[derive(Clone, Copy)]
#[repr(C, packed)]
struct Entry {
    bits: u64,
    /// Counted from the start of the tile.
    word: u16,
    level: u8,
}

type ByClass = Vec<Mutex<Vec<Entry>>>;

/// By block, then by the tile's outer class. Small sectors use few of the blocks.
pub(crate) struct LossLog(Vec<OnceLock<ByClass>>);

impl LossLog {
    pub fn new() -> Self {
        Self((0..BLOCKS).map(|_| OnceLock::new()).collect())
    }

    fn entries(&self, block: usize, tile: Tile) -> MutexGuard<'_, Vec<Entry>> {
        debug_assert!(tile.leads() && u16::try_from(tile.len()).is_ok());
        let by_class =
            self.0[block].get_or_init(|| Counts::slots().map(|_| Mutex::default()).collect());
        locked(&by_class[tile.outer.index()])
    }

    /// Records the losses that a sweep found in a leading tile.
    #[inline(always)]
    pub fn add_tile(&self, level: u8, block: usize, tile: Tile, losses: &[u64]) {
        if level != USUAL_LEVEL {
            let mut entries = self.entries(block, tile);
            entries.reserve(losses.iter().filter(|&&bits| bits != 0).count());
            each_filled_word(losses, |word, bits| {
                entries.push(Entry { bits, word: word as u16, level })
            });
        }
    }

    /// Records a listed loss.
    pub fn add(&self, level: u8, Address { block, tile, word, bits }: Address) {
        if tile.leads() {
            self.entries(block, tile).push(Entry { bits, word: word as u16, level });
        }
    }

    /// Hands over the complement of each level in a leading tile. That of the position with these ranks
    /// is at `outer * strides[0] + inner * strides[1]`, and those that are not lost get any.
    #[inline(always)]
    pub fn drain_tile(&self, block: usize, tile: Tile, strides: [usize; 2], scores: &mut [u8]) {
        scores.fill(!USUAL_LEVEL);
        let inner = ROW_TABLES.class(tile.inner);
        let (ranks, _) = inner.order(View::Mover).ranks().as_chunks::<64>();
        let split = tile.splitter();
        for Entry { bits, word, level } in std::mem::take(&mut *self.entries(block, tile)) {
            let (row, column) = split(word.into());
            for lane in each_bit(bits & inner.first_lanes[column]) {
                scores[row * strides[0] + usize::from(ranks[column][lane]) * strides[1]] = !level;
            }
        }
    }
}
