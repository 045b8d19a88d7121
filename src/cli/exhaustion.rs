//! Running out of memory ends the program with status 1 and the cause, where Rust would abort.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, ErrorKind, Write};
use std::sync::Once;
use std::{panic, process};

use super::failure::Status;

/// The system's allocator, which ends the program when it is refused.
pub struct Allocator;

// SAFETY: each call goes to `System` unchanged, and `granted` does not unwind.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as in `alloc`.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as in `alloc`, and the memory came from `System`.
        granted(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as in `realloc`.
        unsafe { System.dealloc(memory, layout) }
    }
}

fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { give_up() } else { memory }
}

/// zstd and a starting thread get their memory elsewhere, and panic when they are refused.
pub(super) fn catch_panics() {
    let usual = panic::take_hook();
    panic::set_hook(Box::new(move |panic| match io::Error::last_os_error().kind() {
        ErrorKind::OutOfMemory => give_up(),
        _ => usual(panic),
    }));
}

/// This must allocate nothing. Several threads may come here at once.
#[cold]
fn give_up() -> ! {
    static SAID: Once = Once::new();
    let message = b"error: out of memory; close other programs, or raise this one's limit\n";
    SAID.call_once(|| _ = io::stderr().write_all(message));
    process::exit(Status::System as i32)
}
