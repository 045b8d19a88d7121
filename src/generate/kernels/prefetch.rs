//! Asking for memory before it is needed. Rows are read in no order that the CPU could foresee.

use std::collections::VecDeque;

/// Four cache lines.
const STEP_BYTES: usize = 256;
/// What is fetched further ahead would leave the second cache before it is used.
const MOST_STEPS_AHEAD: usize = (256 << 10) / STEP_BYTES;

/// Starts fetching a word that is about to be used.
#[inline(always)]
pub(in crate::generate) fn prefetch<T>(word: *const T) {
    fetch::<true>(word.cast());
}

/// Lines that are not needed `SOON` skip the first cache, which lets more of them be under way.
#[inline(always)]
fn fetch<const SOON: bool>(line: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults, whatever its address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        if SOON { _mm_prefetch::<_MM_HINT_T0>(line) } else { _mm_prefetch::<_MM_HINT_T1>(line) }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = line;
}

/// The tiles that will be needed, in order, to be fetched step by step while other work goes on.
#[derive(Default)]
pub(in crate::generate) struct Prefetcher {
    /// The start of each tile that has not been begun, and its steps.
    waiting: VecDeque<(*const i8, usize)>,
    /// What is left of the one that has.
    current: (*const i8, usize),
    /// These count steps from the very first.
    pushed: usize,
    begun: usize,
    limit: usize,
}

impl Prefetcher {
    pub fn push<T>(&mut self, words: &[T]) {
        let steps = size_of_val(words) / STEP_BYTES + 1;
        self.waiting.push_back((words.as_ptr().cast(), steps));
        self.pushed += steps;
    }

    /// A mark for all that has been pushed so far.
    pub fn mark(&self) -> usize {
        self.pushed
    }

    /// Fetches at once what is missing up to a mark, and lets the steps go on a little beyond it.
    pub fn catch_up(&mut self, mark: usize) {
        self.limit = mark + MOST_STEPS_AHEAD;
        (self.begun - self.current.1..mark).for_each(|_| self.step());
    }

    #[inline(always)]
    pub(super) fn step(&mut self) {
        if self.current.1 == 0 {
            if self.begun >= self.limit {
                return;
            }
            let Some(next) = self.waiting.pop_front() else { return };
            (self.current, self.begun) = (next, self.begun + next.1);
        }
        let (first, steps) = self.current;
        for line in 0..STEP_BYTES / 64 {
            fetch::<false>(first.wrapping_add(64 * line));
        }
        self.current = (first.wrapping_add(STEP_BYTES), steps - 1);
    }
}
