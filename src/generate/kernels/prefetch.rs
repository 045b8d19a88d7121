//! Asking for memory before it is needed. Rows are read in no order that the CPU could foresee.

use std::collections::VecDeque;

/// Starts fetching a word that is about to be used.
#[inline(always)]
pub(crate) fn prefetch<T>(word: *const T) {
    fetch::<true>(word.cast());
}

/// Reads some words from end to end, which memory serves faster than any other order.
pub(crate) fn load<T: bytemuck::Pod>(words: &[T]) {
    let lines = bytemuck::cast_slice::<T, u8>(words).iter().step_by(64);
    std::hint::black_box(lines.fold(0, |all, byte| all | byte));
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

/// Fetches tiles a few lines at a time while other work goes on. A CPU drops what it is asked for in a burst.
#[derive(Default)]
pub(crate) struct Prefetcher {
    /// The sources of the next tile, which are most often in the third cache.
    pub near: Queue,
    /// What the next block needs from memory, which is slower.
    pub far: Queue,
}

impl Prefetcher {
    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.near.advance();
        self.far.advance();
    }
}

/// Tiles that are fetched in order, in chunks of a few cache lines.
#[derive(Default)]
pub(crate) struct Queue {
    /// The start of each tile that has not been begun, and its chunks.
    waiting: VecDeque<(*const i8, usize)>,
    /// What is left of the one that has.
    current: (*const i8, usize),
}

impl Queue {
    const LINES: usize = 4;
    const CHUNK_BYTES: usize = 64 * Self::LINES;

    pub fn push<T>(&mut self, words: &[T]) {
        let chunks = size_of_val(words) / Self::CHUNK_BYTES + 1;
        self.waiting.push_back((words.as_ptr().cast(), chunks));
    }

    /// Gives up what is left.
    pub fn clear(&mut self) {
        self.waiting.clear();
        self.current.1 = 0;
    }

    #[inline(always)]
    fn advance(&mut self) {
        if self.current.1 == 0 {
            let Some(next) = self.waiting.pop_front() else { return };
            self.current = next;
        }
        let (first, chunks) = self.current;
        for line in 0..Self::LINES {
            fetch::<false>(first.wrapping_add(64 * line));
        }
        self.current = (first.wrapping_add(Self::CHUNK_BYTES), chunks - 1);
    }
}
