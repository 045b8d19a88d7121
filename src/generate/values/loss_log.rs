//! The level at which each position was lost, which is its dtz.
//!
//! A byte for every working bit would take eight planes. This keeps only the words in which a level found
//! losses, and leaves out the commonest level.

use std::sync::{Mutex, MutexGuard, OnceLock};

use crate::generate::kernels::{Kernels, Scores, Stroke};
use crate::generate::planes::locked;
use crate::generate::sweep::each_filled_word;
use crate::index::{Address, BLOCKS, Counts, Tile};

/// Most losses are at this level: every move allows a winning capture.
const USUAL_LEVEL: u8 = 2;

/// The losses of one tile.
#[derive(Default)]
struct Strokes {
    /// A list for each sweep, so that none has to grow.
    swept: Vec<Vec<Stroke>>,
    listed: Vec<Stroke>,
}

/// By block, then by the tile's outer class. Small sectors use few of the blocks.
pub(crate) struct LossLog(Vec<OnceLock<Vec<Mutex<Strokes>>>>);

impl LossLog {
    pub fn new() -> Self {
        Self((0..BLOCKS).map(|_| OnceLock::new()).collect())
    }

    fn strokes(&self, block: usize, tile: Tile) -> MutexGuard<'_, Strokes> {
        debug_assert!(tile.leads() && u16::try_from(tile.len()).is_ok());
        let by_class =
            self.0[block].get_or_init(|| Counts::slots().map(|_| Mutex::default()).collect());
        locked(&by_class[tile.outer.index()])
    }

    /// Records the losses that a sweep found in a tile.
    #[inline(always)]
    pub fn add_tile(&self, level: u8, block: usize, tile: Tile, losses: &[u64]) {
        if level != USUAL_LEVEL {
            let mut strokes =
                Vec::with_capacity(losses.iter().filter(|&&lanes| lanes != 0).count());
            each_filled_word(losses, |word, lanes| {
                strokes.push(Stroke { lanes, word: word as u16, score: !level })
            });
            self.strokes(block, tile).swept.push(strokes);
        }
    }

    /// Records a listed loss.
    pub fn add(&self, level: u8, Address { block, tile, word, bits }: Address) {
        let stroke = Stroke { lanes: bits, word: word as u16, score: !level };
        self.strokes(block, tile).listed.push(stroke);
    }

    /// Hands over the complement of each level in a tile. Positions that are not lost get any.
    pub fn drain_tile(&self, kernels: Kernels, block: usize, tile: Tile, scores: &mut [Scores]) {
        scores.fill(Scores([!USUAL_LEVEL; 64]));
        let Strokes { swept, listed } = std::mem::take(&mut *self.strokes(block, tile));
        for strokes in swept.into_iter().chain([listed]) {
            kernels.paint(&strokes, scores);
        }
    }
}
