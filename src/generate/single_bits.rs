//! Reading and changing the bits of single boards in a plane.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::kernels::prefetch;
use super::plane::Plane;
use crate::index::{Address, PlaneLayout, SLAB_WORDS};
use crate::rules::Board;

impl Plane {
    pub fn reader(&self) -> PlaneReader<'_> {
        PlaneReader { layout: self.layout, slabs: self.slabs() }
    }

    /// A view through which many threads can change single boards.
    pub fn editor(&mut self) -> PlaneEditor<'_> {
        let share = |slab: &mut [u64]| -> &[AtomicU64] {
            // SAFETY: a slab starts on a page, any bits make a valid `AtomicU64`, and the editor
            // holds the plane's exclusive borrow while it lives.
            unsafe { std::slice::from_raw_parts(slab.as_mut_ptr().cast(), slab.len()) }
        };
        PlaneEditor { layout: self.layout, slabs: self.slabs_mut().map(share).collect() }
    }
}

pub(super) struct PlaneReader<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [u64]>,
}

/// A bit whose word is on its way from memory.
#[derive(Clone, Copy)]
pub(super) struct PendingBit<'a> {
    word: &'a u64,
    bit: u64,
}

impl PendingBit<'_> {
    pub fn is_set(self) -> bool {
        self.word & self.bit != 0
    }
}

impl<'a> PlaneReader<'a> {
    /// Asking for many bits before reading any lets their cache misses overlap.
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingBit<'a> {
        let Address { word, bits } = self.layout.address(board);
        let word = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS];
        prefetch(word);
        PendingBit { word, bit: bits }
    }
}

pub(super) struct PlaneEditor<'a> {
    layout: &'static PlaneLayout,
    slabs: Vec<&'a [AtomicU64]>,
}

/// All the bits of one board, their words on the way from memory.
pub(super) struct PendingImages<'a>(ArrayVec<(&'a AtomicU64, u64), 16>);

impl<'a> PlaneEditor<'a> {
    #[inline(always)]
    pub fn request(&self, board: Board) -> PendingImages<'a> {
        let mut images = ArrayVec::new();
        self.layout.each_image(board, |image| {
            let Address { word, bits } = self.layout.address_of(&image);
            let word = &self.slabs[word / SLAB_WORDS][word % SLAB_WORDS];
            prefetch(word);
            images.push((word, bits));
        });
        PendingImages(images)
    }
}

impl PendingImages<'_> {
    /// Sets or clears the board's bits. Of all callers with this board or a symmetric one, just the
    /// first gets `true`: they race for the same image.
    pub fn change_to(&self, set: bool) -> bool {
        let change = |&(word, bits): &(&AtomicU64, u64)| {
            let old =
                if set { word.fetch_or(bits, Relaxed) } else { word.fetch_and(!bits, Relaxed) };
            (old & bits != 0) != set
        };
        let place = |&(word, bits): &(&AtomicU64, u64)| (word.as_ptr(), bits);
        let Some(first) =
            self.0.iter().min_by_key(|image| place(image)).filter(|image| change(image))
        else {
            return false;
        };
        for image in self.0.iter().filter(|image| place(image) != place(first)) {
            change(image);
        }
        true
    }
}
