//! Table files: their format, reading, writing and checking. `docs/format.md` gives the bytes.

mod cache;
mod error;
mod folder;
mod header;
mod integrity;
mod size;
mod table;
mod writer;

pub(crate) use cache::PageCache;
pub use error::TableError;
pub use folder::default_folder;
pub(crate) use folder::{Folder, shell_word};
pub use header::SectorStats;
pub(crate) use integrity::{faults, published_sums, sum_line};
pub(crate) use size::Size;
pub(crate) use table::{Part, Table};
pub(crate) use writer::{Frames, TableImage};

/// The number of bits set.
pub(crate) fn count_ones(bytes: &[u8]) -> usize {
    let (words, rest) = bytes.as_chunks();
    let in_words: u32 = words.iter().map(|&word| u64::from_le_bytes(word).count_ones()).sum();
    (in_words + rest.iter().map(|byte| byte.count_ones()).sum::<u32>()) as usize
}
