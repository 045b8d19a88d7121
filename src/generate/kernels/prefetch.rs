//! Asking for memory before it is needed. Rows are read in no order that the CPU could foresee.

use std::collections::VecDeque;

/// Four cache lines.
const CHUNK_BYTES: usize = 256;
/// What is fetched further ahead would leave the second cache before it is used.
const MOST_CHUNKS_AHEAD: usize = (256 << 10) / CHUNK_BYTES;

/// Starts fetching a word that is about to be used.
#[inline(always)]
pub(crate) fn prefetch<T>(word: *const T) {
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
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit Arm CPU has this instruction, which never faults and changes no state.
    unsafe {
        use std::arch::asm;
        if SOON {
            asm!("prfm pldl1keep, [{}]", in(reg) line, options(nostack, preserves_flags, readonly));
        } else {
            asm!("prfm pldl2keep, [{}]", in(reg) line, options(nostack, preserves_flags, readonly));
        }
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = line;
}

/// The tiles that will be needed, in order, to be fetched chunk by chunk while other work goes on.
#[derive(Default)]
pub(crate) struct Prefetcher {
    /// The start of each tile that has not been begun, and its chunks.
    waiting: VecDeque<(*const i8, usize)>,
    /// What is left of the one that has.
    current: (*const i8, usize),
    /// These count chunks from the very first.
    pushed: usize,
    begun: usize,
    limit: usize,
}

impl Prefetcher {
    pub fn push<T>(&mut self, words: &[T]) {
        let chunks = size_of_val(words) / CHUNK_BYTES + 1;
        self.waiting.push_back((words.as_ptr().cast(), chunks));
        self.pushed += chunks;
    }

    /// A mark for all that has been pushed so far.
    pub fn mark(&self) -> usize {
        self.pushed
    }

    /// Fetches at once what is missing up to a mark, and lets fetching go on a little beyond it.
    pub fn catch_up(&mut self, mark: usize) {
        self.limit = mark + MOST_CHUNKS_AHEAD;
        let fetched = self.begun - self.current.1;
        (fetched..mark).for_each(|_| self.advance());
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        if self.current.1 == 0 {
            if self.begun >= self.limit {
                return;
            }
            let Some(next) = self.waiting.pop_front() else { return };
            self.current = next;
            self.begun += next.1;
        }
        let (first, chunks) = self.current;
        for line in 0..CHUNK_BYTES / 64 {
            fetch::<false>(first.wrapping_add(64 * line));
        }
        self.current = (first.wrapping_add(CHUNK_BYTES), chunks - 1);
    }
}
