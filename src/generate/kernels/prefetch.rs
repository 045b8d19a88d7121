//! Asking for memory before it is needed. Rows are read in no order that the CPU could foresee.

use std::collections::VecDeque;

const LINE_BYTES: usize = 64;

/// Starts fetching a word that is about to be used.
#[inline(always)]
pub(in crate::generate) fn prefetch<T>(word: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults, whatever its address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(word.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = word;
}

/// The tiles that will be needed next, to be fetched bit by bit while other work goes on.
#[derive(Default)]
pub(in crate::generate) struct Prefetcher(VecDeque<(Lines, usize)>);

/// Cache lines in a row, or one line over and over.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    first: *const u8,
    stride: usize,
}

impl Lines {
    #[inline(always)]
    pub fn fetch(self, i: usize) {
        prefetch(self.first.wrapping_add(i * self.stride));
    }
}

impl Prefetcher {
    pub fn push<T>(&mut self, words: &[T]) {
        let lines = Lines { first: words.as_ptr().cast(), stride: LINE_BYTES };
        self.0.push_back((lines, size_of_val(words) / LINE_BYTES + 1));
    }

    /// Fetches at once all that is still waiting.
    pub fn drain(&mut self) {
        self.0.drain(..).for_each(|(lines, count)| (0..count).for_each(|i| lines.fetch(i)));
    }

    /// The next lines and their number, from one to `most`.
    #[inline(always)]
    pub(super) fn take(&mut self, most: usize) -> (Lines, usize) {
        match self.0.front_mut() {
            None => (Lines { first: std::ptr::from_ref(self).cast(), stride: 0 }, most),
            Some((lines, count)) if *count > most => {
                let taken = *lines;
                (lines.first, *count) =
                    (lines.first.wrapping_add(most * LINE_BYTES), *count - most);
                (taken, most)
            }
            Some(&mut all) => {
                self.0.pop_front();
                all
            }
        }
    }
}
