//! Where the bytes of tables come from.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memmap2::Mmap;

/// A table folder, wherever it is kept. Its files have names such as `flying-100/5-4-0-0.table`.
///
/// A `PathBuf` is a folder on disk, and a map from names to contents is one in memory. Whatever a
/// source gives is checked before it is used, so a faulty one causes errors and never wrong values. One
/// that fails with [`ErrorKind::WouldBlock`] makes a question [pending](super::TableError::Pending).
///
/// ```
/// use std::collections::HashMap;
/// use std::sync::Arc;
/// use merels::{Oracle, Rules, Value};
///
/// let files: HashMap<String, Arc<[u8]>> = HashMap::new();
/// let oracle = Oracle::from_source(Arc::new(files), Rules::default());
/// assert_eq!(oracle.value("B.WWW.B./.....B../........ w".parse()?)?, Value::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Source: Send + Sync {
    /// Where it is, for messages.
    fn location(&self) -> &Path;

    /// Whether it has a file.
    fn has(&self, name: &str) -> bool;

    /// A file, or `None` if it is not there.
    fn open(&self, name: &str) -> io::Result<Option<Box<dyn Bytes>>>;
}

/// An open file of a [`Source`]. Its content must not change.
pub trait Bytes: Send + Sync {
    /// Its length.
    fn size(&self) -> u64;

    /// All the bytes in a range that lies within the file.
    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>>;
}

impl<T: AsRef<[u8]> + Send + Sync> Bytes for T {
    fn size(&self) -> u64 {
        self.as_ref().len() as u64
    }

    fn read(&self, range: Range<u64>) -> io::Result<Cow<'_, [u8]>> {
        let bytes = self.as_ref().get(range.start as usize..range.end as usize);
        bytes.map(Cow::Borrowed).ok_or_else(|| ErrorKind::UnexpectedEof.into())
    }
}

impl Source for PathBuf {
    fn location(&self) -> &Path {
        self
    }

    fn has(&self, name: &str) -> bool {
        self.join(name).exists()
    }

    fn open(&self, name: &str) -> io::Result<Option<Box<dyn Bytes>>> {
        match map_regular_file(&self.join(name)) {
            Ok(bytes) => Ok(Some(Box::new(bytes))),
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}

fn map_regular_file(path: &Path) -> io::Result<Mmap> {
    // Opening a pipe would wait for ever.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::new(ErrorKind::InvalidData, "it is not a regular file"));
    }
    // SAFETY: a mapped file must not change. Tables are only ever replaced by renaming, which
    // leaves the mapped file as it is; `docs/trust.md` warns against changing one in place.
    unsafe { Mmap::map(&File::open(path)?) }
}

impl Source for HashMap<String, Arc<[u8]>> {
    fn location(&self) -> &Path {
        Path::new("memory")
    }

    fn has(&self, name: &str) -> bool {
        self.contains_key(name)
    }

    fn open(&self, name: &str) -> io::Result<Option<Box<dyn Bytes>>> {
        Ok(self.get(name).map(|bytes| Box::new(bytes.clone()) as _))
    }
}
