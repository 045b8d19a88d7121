//! Where solved sectors go, and where earlier ones come from.

use std::sync::Arc;

use super::error::{GenerateError, Result};
use crate::index::Sector;
use crate::store::{Folder, Table, TableImage};

pub(super) trait TableStore: Sync {
    fn put(&self, image: TableImage) -> Result<()>;

    /// A table that was put here, by this run or an earlier one.
    fn get(&self, sector: Sector) -> Result<Arc<Table>>;
}

impl TableStore for Folder {
    fn put(&self, image: TableImage) -> Result<()> {
        image.save(self).map_err(GenerateError::at("write", &self.file(image.stats.sector)))
    }

    fn get(&self, sector: Sector) -> Result<Arc<Table>> {
        Ok(Arc::new(Table::require(self, sector)?))
    }
}
