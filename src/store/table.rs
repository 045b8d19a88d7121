//! An open table. Nothing in it is trusted before its bounds and checksum are checked.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use zstd::zstd_safe::{DCtx, get_frame_content_size};

use super::error::Fault;
use super::header::{HEADER_BYTES, Header};
use super::{Bytes, Folder, Kind, Part, SectorStats, TableError};
use crate::index::{FileLayout, Scope, Sector};

/// An index entry: where a frame ends, and its checksum.
pub(super) const ENTRY_BYTES: usize = 8;

/// A frame's checksum also covers its place, so that a frame in the wrong place fails it.
pub(super) fn frame_checksum(identity: [u8; 8], part: Part, page: usize, bytes: &[u8]) -> u32 {
    let mut place = [0; 16];
    place[..8].copy_from_slice(&identity);
    place[8..12].copy_from_slice(&(part as u32).to_le_bytes());
    place[12..].copy_from_slice(&(page as u32).to_le_bytes());
    crc32c::crc32c_append(crc32c::crc32c(&place), bytes)
}

pub(crate) struct Table {
    bytes: Box<dyn Bytes>,
    header: Header,
    identity: [u8; 8],
    /// Where it belongs, for messages.
    folder: Folder,
}

impl Table {
    /// A sector's table, if its file is there.
    pub fn open(folder: &Folder, sector: Sector) -> Result<Option<Self>, TableError> {
        folder.open(sector)?.map(|bytes| Self::new(bytes, folder, sector)).transpose()
    }

    /// Like [`open`](Self::open), for a table that must be there.
    pub fn require(folder: &Folder, sector: Sector) -> Result<Self, TableError> {
        Self::open(folder, sector)?.ok_or_else(|| folder.missing(sector, Scope::around(sector)))
    }

    pub fn new(bytes: Box<dyn Bytes>, folder: &Folder, sector: Sector) -> Result<Self, TableError> {
        let size = bytes.size();
        let front = bytes.read(0..size.min(HEADER_BYTES as u64));
        let front = front.map_err(|cause| folder.unreadable(sector, cause))?;
        let header = Header::read(&front, folder.kind(), sector);
        let header = header.map_err(|fault| folder.blame(sector, fault))?;
        let identity = header.kind.identity(sector);
        let table = Self { bytes, header, identity, folder: folder.clone() };

        let pages = header.kind.page_count(sector);
        if header.file_bytes != size {
            Err(table.spoilt(format!("it is {size} bytes long instead of {}", header.file_bytes)))
        } else if table.page_count() != pages || size < frames_start(header.kind, pages) as u64 {
            Err(table.spoilt("its index does not fit its sector"))
        } else {
            Ok(table)
        }
    }

    pub fn stats(&self) -> SectorStats {
        self.header.stats
    }

    pub fn sector(&self) -> Sector {
        self.header.stats.sector
    }

    pub fn identity(&self) -> [u8; 8] {
        self.identity
    }

    pub fn kind(&self) -> Kind {
        self.header.kind
    }

    pub fn layout(&self) -> &'static FileLayout {
        FileLayout::of(self.sector().men())
    }

    pub fn page_count(&self) -> usize {
        self.header.pages as usize
    }

    /// The error for something wrong that the table's size or its checksums show.
    fn spoilt(&self, fault: impl Into<String>) -> TableError {
        self.folder.blame(self.sector(), Fault::damaged(fault))
    }

    /// The error for something wrong that they do not show. It leaves word for the generator, which looks no
    /// deeper by itself.
    pub fn damaged(&self, fault: impl Into<String>) -> TableError {
        if self.folder.file(self.sector()).is_file() {
            // Where this fails, the generator could not write either.
            let _ = File::create_new(self.folder.suspicion(self.sector()));
        }
        self.spoilt(fault)
    }

    /// The error for a value that does not follow from its successors'. No checksum may show which
    /// of the tables is wrong, so `generate` alone would not mend it.
    pub fn contradicted(&self, how: &str) -> TableError {
        self.damaged(format!(
            "{how}; it or one of those tables is wrong, so first delete {}",
            self.folder.path().display()
        ))
    }

    /// Decodes one part of a page. Bit planes have the page's length.
    pub fn read(&self, page: usize, part: Part) -> Result<Arc<[u8]>, TableError> {
        thread_local!(static DECODER: RefCell<DCtx<'static>> = RefCell::default());
        let frame = &*self.frame(page, part)?;
        let page_bytes = self.layout().page_span(page).1.len();
        let malformed = || self.damaged(format!("page {page} does not decode"));
        let len = match (part, get_frame_content_size(frame)) {
            (Part::Distances, _) if frame.is_empty() => return Ok(Arc::default()),
            (Part::Distances, Ok(Some(len))) if len <= 8 * page_bytes as u64 => len as usize,
            (Part::Distances, _) => return Err(malformed()),
            _ => page_bytes,
        };
        let mut content: Arc<[u8]> = std::iter::repeat_n(0, len).collect();
        let written = DECODER
            .with_borrow_mut(|decoder| decoder.decompress(Arc::make_mut(&mut content), frame));
        if written == Ok(len) { Ok(content) } else { Err(malformed()) }
    }

    /// A frame's bytes, once they are found to be in bounds and to pass their checksum.
    pub(super) fn frame(&self, page: usize, part: Part) -> Result<Cow<'_, [u8]>, TableError> {
        debug_assert!(page < self.page_count() && self.kind().parts().contains(&part));
        let spoilt = || self.spoilt(format!("page {page} fails its checksum"));
        let earlier_parts = self.kind().parts().iter().take_while(|&&own| own != part).count();
        let number = earlier_parts * self.page_count() + page;

        // A frame begins where the one before it ends. The first has the header before its entry.
        let entry = (HEADER_BYTES + ENTRY_BYTES * number) as u64;
        let entries = self.bytes(entry - ENTRY_BYTES as u64..entry + ENTRY_BYTES as u64)?;
        let entries: [u32; 4] = bytemuck::try_pod_read_unaligned(&entries).map_err(|_| spoilt())?;
        let [previous_end, _, end, checksum] = entries;
        let frames = frames_start(self.kind(), self.page_count()) as u64;
        let start = if number == 0 { frames } else { frames + u64::from(previous_end) };
        let end = frames + u64::from(end);
        if start > end || end > self.header.file_bytes {
            return Err(spoilt());
        }
        let frame = self.bytes(start..end)?;
        let is_sound = frame_checksum(self.identity, part, page, &frame) == checksum;
        if is_sound { Ok(frame) } else { Err(spoilt()) }
    }

    /// Lets a source that has yet to get a frame's bytes know that they will be read.
    pub fn announce(&self, page: usize, part: Part) {
        let _ = self.frame(page, part);
    }

    fn bytes(&self, range: Range<u64>) -> Result<Cow<'_, [u8]>, TableError> {
        self.bytes.read(range).map_err(|cause| self.folder.unreadable(self.sector(), cause))
    }
}

pub(super) fn frames_start(kind: Kind, pages: usize) -> usize {
    HEADER_BYTES + ENTRY_BYTES * kind.parts().len() * pages
}
