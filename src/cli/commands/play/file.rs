//! Writing a file so that nothing is lost, whatever fails and whoever else writes it.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Outcome, refuse_to_replace};

/// A file, and what it held when we last read or wrote it.
pub(super) struct KnownFile {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

impl KnownFile {
    /// Writes the file. It may replace only the `known` one, and that only if it has not changed.
    pub fn write(self, known: Option<&Self>) -> Outcome<Self> {
        let unwritable = |cause| Failure::unwritable(&self.path, &cause);
        // A link stays one, and its target is replaced.
        let target = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(&self.path, &self.bytes).map_err(unwritable).map(|()| self);
        }
        let draft = self.draft(&target, old.as_ref()).map_err(unwritable)?;
        match known.filter(|known| known.path.canonicalize().is_ok_and(|path| path == target)) {
            None => refuse_to_replace(&self.path)?,
            Some(known) if fs::read(&target).map_err(unwritable)? == known.bytes => {}
            Some(_) => {
                return Err(Failure::bad_input(format_args!(
                    "{} has changed since this game read or wrote it; name another file",
                    self.path.display()
                )));
            }
        }
        let renamed =
            if old.is_some() { draft.persist(&target) } else { draft.persist_noclobber(&target) };
        renamed.map_err(|failed| unwritable(failed.error))?;
        Ok(self)
    }

    /// The whole text on disk, under a temporary name beside its target.
    fn draft(
        &self,
        target: &Path,
        old: Option<&fs::Metadata>,
    ) -> io::Result<tempfile::NamedTempFile> {
        if old.is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let folder = target.parent().unwrap_or(Path::new(""));
        // Made as any other file is, since a temporary one would be private.
        let mut draft = tempfile::Builder::new()
            .prefix(".merels-")
            .make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(&self.bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        Ok(draft)
    }
}
