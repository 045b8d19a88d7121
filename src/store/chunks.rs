//! A source whose files are elsewhere. It has the chunks that it was given, and notes those that it lacks.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::folder::sector_named;
use super::header::{HEADER_BYTES, stated_size};
use super::{Bytes, Source};
use crate::index::Sector;

/// About two frames. Larger chunks would mostly bring bytes that nobody reads.
pub(crate) const CHUNK_BYTES: u64 = 2 << 10;
/// What a question asks for beyond so many at once may well not be needed, once it has these.
const MOST_LACKING: usize = 1024;

/// A clone shares the chunks.
#[derive(Clone, Default)]
pub(crate) struct Chunks(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// By file, and by number. A file that is not there has none.
    files: HashMap<String, HashMap<u64, Box<[u8]>>>,
    lacking: BTreeSet<(String, u64)>,
    /// How often anything has been lacking.
    misses: u64,
    /// Whether the files of the endgames that can be solved in memory count as absent.
    skips_small: bool,
}

impl Chunks {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the chunks of a file from one number on. No bytes at its start say that it is not there.
    pub fn supply(&self, name: &str, first: u64, bytes: &[u8]) {
        let chunks = (first..).zip(bytes.chunks(CHUNK_BYTES as usize).map(Box::from));
        let files = &mut self.state().files;
        // The file may have been forgotten while these were on their way.
        if first == 0 || files.contains_key(name) {
            files.entry(name.into()).or_default().extend(chunks);
        }
    }

    pub fn forget(&self, name: &str) {
        self.state().files.remove(name);
    }

    /// Does without a file from now on, and without all like it, if it can be solved in memory.
    pub fn skip(&self, name: &str) -> bool {
        self.state().skips_small |= is_small(name);
        is_small(name)
    }

    pub fn misses(&self) -> u64 {
        self.state().misses
    }

    /// By file, its length if its first chunk is here, and the chunks that were lacking since the last call.
    pub fn take_lacking(&self) -> BTreeMap<String, (Option<u64>, Vec<u64>)> {
        let mut state = self.state();
        let mut files: BTreeMap<_, (_, Vec<_>)> = BTreeMap::new();
        for (name, number) in std::mem::take(&mut state.lacking) {
            let size = state.size_of(&name);
            files.entry(name).or_insert((size, Vec::new())).1.push(number);
        }
        files
    }
}

fn is_small(name: &str) -> bool {
    sector_named(name).is_some_and(Sector::is_small)
}

impl State {
    /// Not every host tells a file's length, but each table does.
    fn size_of(&self, name: &str) -> Option<u64> {
        let front = self.files.get(name)?.get(&0)?;
        let is_whole = (front.len() as u64) < CHUNK_BYTES;
        let stated = front.first_chunk::<HEADER_BYTES>().filter(|_| !is_whole).map(stated_size);
        Some(stated.unwrap_or(0).max(front.len() as u64))
    }

    fn lack(&mut self, name: &str, number: u64) -> io::Error {
        self.misses += 1;
        if self.lacking.len() < MOST_LACKING {
            self.lacking.insert((name.into(), number));
        }
        ErrorKind::WouldBlock.into()
    }
}

impl Source for Chunks {
    fn location(&self) -> &Path {
        Path::new("")
    }

    /// A file that nothing is known of yet counts as absent, and as lacking.
    fn has(&self, name: &str) -> bool {
        matches!(self.open(name), Ok(Some(_)))
    }

    fn open(&self, name: &str) -> io::Result<Option<Box<dyn Bytes>>> {
        let mut state = self.state();
        if state.skips_small && is_small(name) {
            return Ok(None);
        }
        if !state.files.contains_key(name) {
            return Err(state.lack(name, 0));
        }
        let file = |size| Box::new(File { chunks: self.clone(), name: name.into(), size }) as _;
        Ok(state.size_of(name).map(file))
    }
}

struct File {
    chunks: Chunks,
    name: String,
    size: u64,
}

impl Bytes for File {
    fn size(&self) -> u64 {
        self.size
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        /// No frame is so long. A damaged index must not have a whole table fetched.
        const LONGEST_READ: u64 = 64 << 10;
        if range.end - range.start > LONGEST_READ {
            return Err(io::Error::new(ErrorKind::InvalidData, "its index is spoilt"));
        }
        let mut state = self.chunks.state();
        let first = range.start / CHUNK_BYTES;
        let mut bytes = Vec::new();
        let mut lack = None;
        for number in first..range.end.div_ceil(CHUNK_BYTES) {
            match state.files.get(&self.name).and_then(|chunks| chunks.get(&number)) {
                Some(chunk) => bytes.extend_from_slice(chunk),
                None => lack = Some(state.lack(&self.name, number)),
            }
        }
        lack.map_or(Ok(()), Err)?;
        let start = first * CHUNK_BYTES;
        Ok(bytes.read(range.start - start..range.end - start)?.into_owned().into())
    }
}
