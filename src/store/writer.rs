//! Compressing blocks, and joining them into the bytes of a table file.

use std::cell::RefCell;
use std::io::{self, Write};

use zstd::zstd_safe::{CCtx, CParameter, compress_bound};

use super::header::Header;
use super::table::{frame_checksum, frames_start};
use super::{Kind, Part, SectorStats};
use crate::index::{FileLayout, Sector};
use crate::rules::count_ones;

/// The zstd level, and the shortest repeat that is worth a reference. Shorter ones cost more time than
/// they save room.
fn effort(part: Part) -> [CParameter; 2] {
    let shortest = if part == Part::Distances { 7 } else { 6 };
    [CParameter::CompressionLevel(1), CParameter::MinMatch(shortest)]
}

/// The frames of one part of one block.
pub(crate) struct Frames {
    part: Part,
    bytes: Vec<u8>,
    /// Each frame's length and checksum.
    entries: Vec<(u32, u32)>,
}

impl Frames {
    /// Compresses a block's bits and, if they are losses, their distances. Those may be none at all.
    pub fn of_block(
        kind: Kind,
        sector: Sector,
        block: usize,
        part: Part,
        [bits, mut distances]: [&[u8]; 2],
    ) -> Vec<Self> {
        debug_assert!(distances.is_empty() || distances.len() == count_ones(bits));
        let layout = FileLayout::of(sector.men());
        let pages = || layout.pages(block).zip(bits.chunks(layout.shape(block).page_bytes));
        let mut frames = vec![Self::new(kind, sector, part, pages())];
        if part == Part::Lost {
            let mut take = |count| distances.split_off(..count).unwrap_or_default();
            let pages = pages().map(|(page, lost)| (page, take(count_ones(lost))));
            frames.push(Self::new(kind, sector, Part::Distances, pages));
        }
        frames
    }

    fn new<'a>(
        kind: Kind,
        sector: Sector,
        part: Part,
        pages: impl Iterator<Item = (usize, &'a [u8])>,
    ) -> Self {
        thread_local!(static ENCODER: RefCell<(CCtx<'static>, Vec<u8>)> = RefCell::default());
        ENCODER.with_borrow_mut(|(encoder, buffer)| {
            for setting in effort(part) {
                encoder.set_parameter(setting).expect("the settings are in range");
            }
            let identity = kind.identity(sector);
            let mut entries = Vec::new();
            let mut end = 0;
            for (page, content) in pages {
                buffer.resize(buffer.len().max(end + compress_bound(content.len())), 0);
                let frame = &mut buffer[end..];
                let len = match content {
                    [] => 0,
                    _ => {
                        encoder.compress2(frame, content).expect("there is room for the worst case")
                    }
                };
                entries.push((len as u32, frame_checksum(identity, part, page, &frame[..len])));
                end += len;
            }
            Self { part, bytes: buffer[..end].to_vec(), entries }
        })
    }
}

/// On macOS, std would flush the whole drive for each file. Should a power cut get in between, the
/// checksums tell.
#[cfg(feature = "generate")]
fn sync(file: &std::fs::File) -> io::Result<()> {
    #[cfg(unix)]
    return Ok(rustix::fs::fsync(file)?);
    #[cfg(not(unix))]
    file.sync_all()
}

/// A whole table file, still in memory.
pub(crate) struct TableImage {
    kind: Kind,
    stats: SectorStats,
    /// Every block of the first part, then of the next.
    frames: Vec<Frames>,
}

impl TableImage {
    /// The frames of each part must come in the order of their blocks.
    pub fn new(kind: Kind, stats: SectorStats, mut frames: Vec<Frames>) -> Self {
        frames.sort_by_key(|frames| frames.part as u8);
        Self { kind, stats, frames }
    }

    pub fn sector(&self) -> Sector {
        self.stats.sector
    }

    /// The same values in a kind of table that may keep only their counts.
    #[cfg(feature = "generate")]
    pub fn into_kind(self, kind: Kind) -> Self {
        let frames = if kind.stores(self.sector()) { self.frames } else { Vec::new() };
        Self { kind, frames, ..self }
    }

    /// Writes the file so that readers see either all of it or nothing.
    #[cfg(feature = "generate")]
    pub fn save(&self, folder: &super::Folder) -> io::Result<()> {
        use std::fs::{self, File};

        let unfinished = folder.unfinished(self.sector());
        let write = || {
            let mut file = io::BufWriter::with_capacity(1 << 20, File::create(&unfinished)?);
            self.write_to(&mut file)?;
            sync(&file.into_inner()?)?;
            fs::rename(&unfinished, folder.file(self.sector()))
        };
        // If the removal fails too, the next run clears the leftover.
        write().inspect_err(|_| drop(fs::remove_file(&unfinished)))?;
        // There seldom is one.
        let _ = fs::remove_file(folder.suspicion(self.sector()));
        // The new name outlasts a power cut only once the folder is synced. Windows cannot do that,
        // nor can some file systems; the next run then builds the table again.
        let _ = File::open(folder.path()).and_then(|folder| sync(&folder));
        Ok(())
    }

    pub fn write_to(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { kind, stats, .. } = *self;
        let pages = kind.page_count(stats.sector);
        let frame_bytes: usize = self.frames.iter().map(|block| block.bytes.len()).sum();
        let file_bytes = (frames_start(kind, pages) + frame_bytes) as u64;
        let mut front = Header { kind, stats, pages: pages as u32, file_bytes }.to_bytes();
        let mut end = 0;
        for &(len, checksum) in self.frames.iter().flat_map(|block| &block.entries) {
            end += len;
            front.extend([end, checksum].into_iter().flat_map(u32::to_le_bytes));
        }
        debug_assert_eq!(front.len(), frames_start(kind, pages));
        out.write_all(&front)?;
        self.frames.iter().try_for_each(|block| out.write_all(&block.bytes))
    }
}
