//! Compressing blocks, and joining them into the bytes of a table file.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};

use zstd::zstd_safe::{CCtx, CParameter, compress_bound};

use super::header::Header;
use super::table::{frame_checksum, frames_start};
use super::{Folder, Kind, Part, SectorStats};
use crate::index::{FileLayout, Sector};
use crate::rules::count_ones;

/// The zstd level, and the shortest repeat that is worth a reference, or 0 for the level's own.
/// Distances to the end are so varied that short repeats cost more than they save.
fn effort(kind: Kind, part: Part) -> [CParameter; 2] {
    let (level, shortest) =
        if kind.is_to_end() && part == Part::Distances { (1, 7) } else { (3, 0) };
    [CParameter::CompressionLevel(level), CParameter::MinMatch(shortest)]
}

/// The frames of one part of one block.
pub(crate) struct Frames {
    bytes: Vec<u8>,
    /// Each frame's length and checksum.
    entries: Vec<(u32, u32)>,
}

impl Frames {
    /// Compresses a block's bits.
    pub fn of_bits(kind: Kind, sector: Sector, block: usize, part: Part, bits: &[u8]) -> Self {
        Self::new(
            kind,
            sector,
            block,
            part,
            bits.chunks(FileLayout::of(sector.men()).shape(block).page_bytes),
        )
    }

    /// Compresses the distances of a block's losses, if it has any.
    pub fn of_distances(
        kind: Kind,
        sector: Sector,
        block: usize,
        lost: &[u8],
        mut distances: &[u8],
    ) -> Self {
        let pages = lost.chunks(FileLayout::of(sector.men()).shape(block).page_bytes);
        let pages = pages.map(|lost| distances.split_off(..count_ones(lost)).unwrap_or_default());
        Self::new(kind, sector, block, Part::Distances, pages)
    }

    fn new<'a>(
        kind: Kind,
        sector: Sector,
        block: usize,
        part: Part,
        pages: impl Iterator<Item = &'a [u8]>,
    ) -> Self {
        thread_local!(static ENCODER: RefCell<(CCtx<'static>, Vec<u8>)> = RefCell::default());
        ENCODER.with_borrow_mut(|(encoder, buffer)| {
            for setting in effort(kind, part) {
                encoder.set_parameter(setting).expect("the settings are in range");
            }
            let (mut entries, mut end) = (Vec::new(), 0);
            for (page, content) in FileLayout::of(sector.men()).pages(block).zip(pages) {
                buffer.resize(buffer.len().max(end + compress_bound(content.len())), 0);
                let len = match content {
                    [] => 0,
                    _ => encoder
                        .compress2(&mut buffer[end..], content)
                        .expect("the buffer has room for the worst case"),
                };
                entries.push((
                    len as u32,
                    frame_checksum(kind.identity(sector), part, page, &buffer[end..end + len]),
                ));
                end += len;
            }
            Self { bytes: buffer[..end].to_vec(), entries }
        })
    }
}

/// A whole table file, still in memory.
pub(crate) struct TableImage {
    pub kind: Kind,
    pub stats: SectorStats,
    /// Every block of the first part, then of the next; none if the sector is not stored.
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
        let pages = self.kind.page_count(self.stats.sector);
        let file_bytes = frames_start(self.kind, pages)
            + self.frames.iter().map(|block| block.bytes.len()).sum::<usize>();
        let header = Header {
            kind: self.kind,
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
