//! The service, for tables that its caller fetches piece by piece.

use std::sync::Arc;

use serde::Serialize;

use super::answers::{Accepted, Service};
use super::error::Result;
use super::request::Request;
use crate::oracle::Notes;
use crate::rules::StatedRules;
use crate::store::{CHUNK_BYTES, Chunks};

/// A [`Service`] that never waits for a table. A question goes as far as it can, and names the chunks of
/// files that it lacks. The caller gets those in any way, and has it go on.
///
/// ```
/// use merels::service::{Attempt, Remote, Request};
///
/// let remote = Remote::default();
/// let params = [("position", "B.WWW.B./.....B../........ w")];
/// let inquiry = remote.begin(Request { route: "/api/query", params: &params, body: b"" })?;
/// let json = loop {
///     match remote.go_on(&inquiry) {
///         Attempt::Done(answer) => break answer?,
///         // This caller has no files at all.
///         Attempt::Lacks(lacks) => lacks.iter().for_each(|lack| remote.supply(&lack.file, 0, &[])),
///     }
/// };
/// assert!(json.contains(r#""value":"win","dtz":23"#));
/// # Ok::<(), merels::service::Error>(())
/// ```
pub struct Remote {
    chunks: Chunks,
    service: Service,
}

/// A question that has been read, with what has been worked out for it so far.
pub struct Inquiry {
    accepted: Accepted,
    notes: Arc<Notes>,
}

/// How far a question has come.
#[derive(Debug)]
pub enum Attempt {
    /// It has its answer, as JSON.
    Done(Result<String>),
    /// It cannot go on without these.
    Lacks(Vec<Lack>),
}

/// Chunks of one file.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Lack {
    /// Its name in the table folder.
    pub file: String,
    /// Its length, unless it is the first chunk that is lacking.
    pub size: Option<u64>,
    /// Their numbers, in order.
    pub chunks: Vec<u64>,
}

impl Default for Remote {
    fn default() -> Self {
        let chunks = Chunks::default();
        Self { service: Service::new(Arc::new(chunks.clone()), StatedRules::default()), chunks }
    }
}

impl Remote {
    /// The length of each chunk but a file's last.
    pub const CHUNK_BYTES: u64 = CHUNK_BYTES;

    /// Reads a request, which takes no table.
    pub fn begin(&self, request: Request) -> Result<Inquiry> {
        let notes = Arc::new(Notes::new(self.chunks.clone()));
        Ok(Inquiry { accepted: self.service.accept(request)?, notes })
    }

    /// Takes a question as far as the chunks allow. Call it for one question at a time.
    pub fn go_on(&self, Inquiry { accepted, notes }: &Inquiry) -> Attempt {
        let answer = self.service.work_out(accepted, |oracle| oracle.keeping(notes.clone()));
        let lacking = self.chunks.take_lacking().into_iter();
        let lacks =
            Vec::from_iter(lacking.map(|(file, (size, chunks))| Lack { file, size, chunks }));
        // Even an answer may rest on a file that seemed to be absent.
        if lacks.is_empty() { Attempt::Done(answer) } else { Attempt::Lacks(lacks) }
    }

    /// Takes a file's bytes from the start of one chunk on. None from its start say that it is not there.
    pub fn supply(&self, file: &str, first_chunk: u64, bytes: &[u8]) {
        self.chunks.supply(file, first_chunk, bytes);
    }

    /// Drops what it has of a file, which is damaged or has been replaced.
    pub fn forget(&self, file: &str) {
        self.chunks.forget(file);
        self.service.close_tables();
    }

    /// Whether it can do without a file that cannot be had. If so, it solves all such in memory from now on.
    pub fn do_without(&self, file: &str) -> bool {
        let can = self.chunks.skip(file);
        if can {
            self.service.close_tables();
        }
        can
    }
}
