//! Where solved sectors go, and where earlier ones come from.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use super::error::{GenerateError, Result};
use crate::index::Sector;
use crate::store::{Folder, Table, TableImage};

pub(super) trait TableStore {
    fn put(&mut self, image: TableImage) -> Result<()>;

    /// A table that was put here, by this run or an earlier one.
    fn get(&mut self, sector: Sector) -> Result<Arc<Table>>;

    /// Waits until all that was put here is safe.
    fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}

/// Writes and syncs files while the next sectors are solved.
pub(super) struct DiskStore<'a> {
    folder: &'a Folder,
    queue: SyncSender<TableImage>,
    written: Receiver<Result<Sector>>,
    unwritten: Vec<Sector>,
}

impl<'a> DiskStore<'a> {
    /// The thread ends when this is dropped and its queue is written.
    pub fn new(folder: &'a Folder, threads: &'a thread::Scope<'a, '_>) -> Result<Self> {
        const QUEUED_TABLES: usize = 8;
        let (queue, images) = mpsc::sync_channel::<TableImage>(QUEUED_TABLES);
        let (report, written) = mpsc::channel();
        let write_all = move || {
            for image in images {
                let sector = image.stats.sector;
                let outcome =
                    image.save(folder).map_err(GenerateError::at("write", &folder.file(sector)));
                // After a failure nobody listens, but a finished table is still worth keeping.
                let _ = report.send(outcome.map(|()| sector));
            }
        };
        thread::Builder::new()
            .spawn_scoped(threads, write_all)
            .map_err(GenerateError::system("start a thread"))?;
        Ok(Self { folder, queue, written, unwritten: Vec::new() })
    }

    /// Takes in the writer's reports, and waits for more while any awaited sector is unwritten.
    fn catch_up(&mut self, is_awaited: impl Fn(&Sector) -> bool) -> Result<()> {
        loop {
            let report = if self.unwritten.iter().any(&is_awaited) {
                self.written.recv().ok()
            } else {
                self.written.try_recv().ok()
            };
            let Some(written) = report.transpose()? else { return Ok(()) };
            self.unwritten.retain(|&sector| sector != written);
        }
    }
}

impl TableStore for DiskStore<'_> {
    fn put(&mut self, image: TableImage) -> Result<()> {
        self.unwritten.push(image.stats.sector);
        self.queue.send(image).expect("the writer runs until the queue is dropped");
        self.catch_up(|_| false)
    }

    fn get(&mut self, sector: Sector) -> Result<Arc<Table>> {
        self.catch_up(|&unwritten| unwritten == sector)?;
        Ok(Arc::new(Table::require(self.folder, sector)?))
    }

    fn flush(&mut self) -> Result<()> {
        self.catch_up(|_| true)
    }
}
