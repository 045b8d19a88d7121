//! Compressing blocks, and joining them into the bytes of a table file.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use zstd::zstd_safe::{CCtx, compress_bound};

use super::header::{Header, identity};
use super::table::{frame_checksum, frames_start, page_count};
use super::{Folder, Part, SectorStats};
use crate::index::{FileLayout, Sector};
use crate::rules::Rules;

const ZSTD_LEVEL: i32 = 3;

/// The frames of one part of one block.
pub(crate) struct Frames {
    bytes: Vec<u8>,
    /// Each frame's length and checksum.
    entries: Vec<(u32, u32)>,
}

impl Frames {
    /// Compresses the content of each page of a block.
    pub fn new<'a>(
        rules: Rules,
        sector: Sector,
        block: usize,
        part: Part,
        pages: impl Iterator<Item = &'a [u8]>,
    ) -> Self {
        thread_local!(static ENCODER: RefCell<(CCtx<'static>, Vec<u8>)> = RefCell::default());
        ENCODER.with_borrow_mut(|(encoder, buffer)| {
            let (mut entries, mut end) = (Vec::new(), 0);
            for (page, content) in FileLayout::of(sector.men()).pages(block).zip(pages) {
                buffer.resize(buffer.len().max(end + compress_bound(content.len())), 0);
                let len = match content {
                    [] => 0,
                    _ => encoder
                        .compress(&mut buffer[end..], content, ZSTD_LEVEL)
                        .expect("the buffer has room for the worst case"),
                };
                entries.push((
                    len as u32,
                    frame_checksum(identity(rules, sector), part, page, &buffer[end..end + len]),
                ));
                end += len;
            }
            Self { bytes: buffer[..end].to_vec(), entries }
        })
    }
}

/// A whole table file, still in memory.
pub(crate) struct TableImage {
    pub rules: Rules,
    pub stats: SectorStats,
    /// Every block of the first part, then of the second and third; none if the sector is not stored.
    pub frames: Vec<Frames>,
}

impl TableImage {
    /// Writes the file so that readers see either all of it or nothing.
    pub fn save(&self, folder: &Folder) -> io::Result<()> {
        let unfinished = folder.unfinished(self.stats.sector);
        let write = || {
            let mut file = BufWriter::with_capacity(1 << 20, File::create(&unfinished)?);
            self.write_to(&mut file)?;
            file.into_inner()?.sync_all()?;
            fs::rename(&unfinished, folder.file(self.stats.sector))
        };
        // If the removal fails too, the next run clears the leftover.
        write().inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
        // The new name outlasts a power cut only once the folder is synced. Windows cannot do that,
        // nor can some file systems; the next run then builds the table again.
        let _ = File::open(folder.path()).and_then(|folder| folder.sync_all());
        Ok(())
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let pages = page_count(self.stats.sector);
        let file_bytes =
            frames_start(pages) + self.frames.iter().map(|block| block.bytes.len()).sum::<usize>();
        let header = Header {
            rules: self.rules,
            stats: self.stats,
            pages: pages as u32,
            file_bytes: file_bytes as u64,
        };
        let mut front = header.to_bytes();
        let mut end = 0;
        for &(len, checksum) in self.frames.iter().flat_map(|block| &block.entries) {
            end += len;
            front.extend([end, checksum].into_iter().flat_map(u32::to_le_bytes));
        }
        out.write_all(&front)?;
        self.frames.iter().try_for_each(|block| out.write_all(&block.bytes))
    }
}
