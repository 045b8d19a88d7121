//! Compressing blocks, and joining them into the bytes of a table file.

use std::cell::RefCell;
use std::io::{self, Write};

use zstd::zstd_safe::{CCtx, compress_bound};

use super::header::{Header, identity};
use super::table::{frame_checksum, frames_start, page_count};
use super::{Part, SectorStats};
use crate::index::{FileLayout, Sector};
use crate::rules::Rules;

const ZSTD_LEVEL: i32 = 3;

/// One block in the order of its file.
#[derive(Default)]
pub(crate) struct BlockContent {
    pub not_won: Vec<u8>,
    pub lost: Vec<u8>,
    /// The dtz of each lost position, or nothing in a placing sector.
    pub distances: Vec<u8>,
}

/// One block's frames.
pub(crate) struct PackedBlock {
    bytes: Vec<u8>,
    /// Each frame's length and checksum.
    frames: Vec<(u32, u32)>,
}

impl PackedBlock {
    pub fn new(rules: Rules, sector: Sector, block: usize, content: &BlockContent) -> Self {
        let layout = FileLayout::of(sector.men());
        let mut packed = Self { bytes: Vec::new(), frames: Vec::new() };
        let mut distances = &content.distances[..];
        for page in layout.pages(block) {
            let (_, span) = layout.page_span(page);
            let lost = &content.lost[span.clone()];
            let losses = if sector.is_placing() { 0 } else { super::count_ones(lost) };
            let (own_distances, rest) = distances.split_at(losses);
            distances = rest;
            for (part, bytes) in
                Part::ALL.into_iter().zip([&content.not_won[span], lost, own_distances])
            {
                packed.push(identity(rules, sector), part.frame(page), bytes);
            }
        }
        packed.bytes.shrink_to_fit();
        packed
    }

    fn push(&mut self, identity: [u8; 8], frame: usize, content: &[u8]) {
        thread_local!(static ENCODER: RefCell<(CCtx<'static>, Vec<u8>)> = RefCell::default());
        ENCODER.with_borrow_mut(|(encoder, compressed)| {
            compressed.clear();
            if !content.is_empty() {
                compressed.reserve(compress_bound(content.len()));
                encoder
                    .compress(compressed, content, ZSTD_LEVEL)
                    .expect("the buffer has room for the worst case");
            }
            self.frames
                .push((compressed.len() as u32, frame_checksum(identity, frame, compressed)));
            self.bytes.extend_from_slice(compressed);
        });
    }
}

/// A whole table file, still in memory.
pub(crate) struct TableImage {
    pub rules: Rules,
    pub stats: SectorStats,
    /// Every block, or none for a sector that is not stored.
    pub blocks: Vec<PackedBlock>,
}

impl TableImage {
    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let pages = page_count(self.stats.sector);
        let file_bytes =
            frames_start(pages) + self.blocks.iter().map(|block| block.bytes.len()).sum::<usize>();
        let header = Header {
            rules: self.rules,
            stats: self.stats,
            pages: pages as u32,
            file_bytes: file_bytes as u64,
        };
        let mut front = header.to_bytes();
        let mut end = 0;
        for &(len, checksum) in self.blocks.iter().flat_map(|block| &block.frames) {
            end += len;
            front.extend([end, checksum].into_iter().flat_map(u32::to_le_bytes));
        }
        out.write_all(&front)?;
        self.blocks.iter().try_for_each(|block| out.write_all(&block.bytes))
    }
}
