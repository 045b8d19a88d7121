//! Reading and changing the scores of single boards in a plane.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::score::DRAW;
use crate::generate::kernels::{Scores, prefetch};

use crate::generate::plane::Plane;
use crate::index::{Address, PlaneLayout, SLAB_WORDS};
use crate::rules::{Board, each_bit};

pub(super) struct ScoreReader<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [Scores]>,
}

impl<'a> ScoreReader<'a> {
    pub fn new(plane: &'a Plane<Scores>) -> Self {
        Self { layout: plane.layout, slabs: plane.slabs() }
    }

    /// A score that is on its way from memory. Asking for many before reading any lets their cache
    /// misses overlap.
    #[inline(always)]
    pub fn request(&self, board: Board) -> &'a u8 {
        let Address { word, bits } = self.layout.address(board);
        let score = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS].0
            [bits.trailing_zeros() as usize % 64];
        prefetch(score);
        score
    }
}

/// A view through which many threads can change single boards.
pub(super) struct ScoreEditor<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [[AtomicU8; 64]]>,
}

impl<'a> ScoreEditor<'a> {
    pub fn new(plane: &'a mut Plane<Scores>) -> Self {
        let share = |slab: &mut [Scores]| -> &[[AtomicU8; 64]] {
            // SAFETY: an `AtomicU8` is laid out like a byte, and the editor holds the plane's
            // exclusive borrow while it lives.
            unsafe { std::slice::from_raw_parts(slab.as_mut_ptr().cast(), slab.len()) }
        };
        Self { layout: plane.layout, slabs: plane.slabs_mut().map(share).collect() }
    }

    /// Adds all the places of a board's score to `cells`, in an order that its images share, and
    /// starts fetching them.
    #[inline(always)]
    pub fn request(&self, board: Board, cells: &mut Vec<&'a AtomicU8>) {
        let start = cells.len();
        self.layout.each_image(board, |image| {
            let Address { word, bits } = self.layout.address_of(&image);
            let word = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS];
            prefetch(word);
            cells.extend(each_bit(bits).map(|lane| &word[lane]));
        });
        cells[start..].sort_unstable_by_key(|cell| cell.as_ptr());
    }
}

/// Gives a board a score that ends the game sooner than its own, and says whether it did. Callers with
/// the same or a symmetric board race for the first of its `cells`.
#[inline(always)]
pub(super) fn hasten(cells: &[&AtomicU8], score: u8) -> bool {
    let change = |cell: &AtomicU8| match score > DRAW {
        true => cell.fetch_max(score, Relaxed) < score,
        false => cell.fetch_min(score, Relaxed) > score,
    };
    let is_news = change(cells[0]);
    cells[1..].iter().filter(|_| is_news).for_each(|cell| _ = change(cell));
    is_news
}
