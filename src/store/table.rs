//! An open table. Nothing in it is trusted before its bounds and checksum are checked.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use memmap2::Mmap;
use zstd::zstd_safe::{DCtx, get_frame_content_size};

use super::error::Fault;
use super::header::{HEADER_BYTES, Header};
use super::{Folder, Kind, Part, SectorStats, TableError};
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
    bytes: Box<dyn AsRef<[u8]> + Send + Sync>,
    header: Header,
    /// Where it belongs, for messages.
    folder: Folder,
}

impl Table {
    /// Maps a sector's file, if it is there, and closes it again.
    pub fn open(folder: &Folder, sector: Sector) -> Result<Option<Self>, TableError> {
        let path = folder.file(sector);
        match map_regular_file(&path) {
            Ok(Some(bytes)) => Self::new(bytes, folder, sector).map(Some),
            Ok(None) => Err(folder.blame(sector, Fault::damaged("it is not a regular file"))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(cause) => Err(TableError::Io { path, cause: cause.into() }),
        }
    }

    /// Like [`open`](Self::open), for a table that must be there.
    pub fn require(folder: &Folder, sector: Sector) -> Result<Self, TableError> {
        Self::open(folder, sector)?.ok_or_else(|| folder.missing(sector, Scope::around(sector)))
    }

    pub fn new(
        bytes: impl AsRef<[u8]> + Send + Sync + 'static,
        folder: &Folder,
        sector: Sector,
    ) -> Result<Self, TableError> {
        let header = Self::check(bytes.as_ref(), folder, sector)
            .map_err(|fault| folder.blame(sector, fault))?;
        Ok(Self { bytes: Box::new(bytes), header, folder: folder.clone() })
    }

    fn check(bytes: &[u8], folder: &Folder, sector: Sector) -> Result<Header, Fault> {
        let header = Header::read(bytes, folder.kind(), sector)?;
        let pages = header.kind.page_count(sector);
        if header.file_bytes != bytes.len() as u64 {
            Err(Fault::damaged(format!(
                "it is {} bytes long instead of {}",
                bytes.len(),
                header.file_bytes
            )))
        } else if header.pages as usize != pages || bytes.len() < frames_start(header.kind, pages) {
            Err(Fault::damaged("its index does not fit its sector"))
        } else {
            Ok(header)
        }
    }

    pub fn stats(&self) -> SectorStats {
        self.header.stats
    }

    pub fn sector(&self) -> Sector {
        self.header.stats.sector
    }

    pub(super) fn identity(&self) -> [u8; 8] {
        self.kind().identity(self.sector())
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

    /// The error for something wrong in this table.
    pub fn damaged(&self, fault: impl Into<String>) -> TableError {
        self.folder.blame(self.sector(), Fault::damaged(fault))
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
        let frame = self
            .frame(page, part)
            .ok_or_else(|| self.damaged(format!("page {page} fails its checksum")))?;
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

    /// A frame's bytes, if they are in bounds and pass their checksum.
    fn frame(&self, page: usize, part: Part) -> Option<&[u8]> {
        let frame =
            self.kind().parts().iter().position(|&own| own == part)? * self.page_count() + page;
        let (index, frames) =
            (*self.bytes).as_ref().split_at(frames_start(self.kind(), self.page_count()));
        let (numbers, _) = index[HEADER_BYTES..].as_chunks::<4>();
        let number = |i: usize| u32::from_le_bytes(numbers[i]);
        let start = if frame == 0 { 0 } else { number(2 * frame - 2) };
        let bytes = frames.get(start as usize..number(2 * frame) as usize)?;
        let checksum = frame_checksum(self.identity(), part, page, bytes);
        (checksum == number(2 * frame + 1)).then_some(bytes)
    }
}

pub(super) fn frames_start(kind: Kind, pages: usize) -> usize {
    HEADER_BYTES + ENTRY_BYTES * kind.parts().len() * pages
}

/// `None` for anything else: opening a pipe would wait for ever.
fn map_regular_file(path: &Path) -> io::Result<Option<Mmap>> {
    if !fs::metadata(path)?.is_file() {
        return Ok(None);
    }
    // SAFETY: a mapped file must not change. Tables are only ever replaced by renaming, which
    // leaves the mapped file as it is; `docs/trust.md` warns against changing one in place.
    unsafe { Mmap::map(&File::open(path)?) }.map(Some)
}
