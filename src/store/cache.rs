//! Decoded pages, shared between threads within a fixed budget.

use std::sync::Arc;

use quick_cache::Weighter;
use quick_cache::sync::Cache;

use super::{Part, Table, TableError};

const BUDGET_BYTES: u64 = 64 << 20;
const TYPICAL_PAGE_BYTES: u64 = 4 << 10;

/// A table's identity fixes its content, so a page stays right when its file is replaced.
type Key = ([u8; 8], usize, Part);

#[derive(Clone)]
struct ByLength;

impl Weighter<Key, Arc<[u8]>> for ByLength {
    fn weight(&self, _: &Key, page: &Arc<[u8]>) -> u64 {
        const BOOKKEEPING: u64 = 100;
        page.len() as u64 + BOOKKEEPING
    }
}

pub(crate) struct PageCache(Cache<Key, Arc<[u8]>, ByLength>);

impl PageCache {
    pub fn new() -> Self {
        Self(Cache::with_weighter(
            (BUDGET_BYTES / TYPICAL_PAGE_BYTES) as usize,
            BUDGET_BYTES,
            ByLength,
        ))
    }

    pub fn read(&self, table: &Table, page: usize, part: Part) -> Result<Arc<[u8]>, TableError> {
        let key = (table.identity(), page, part);
        if let Some(content) = self.0.get(&key) {
            return Ok(content);
        }
        let content = table.read(page, part)?;
        self.0.insert(key, content.clone());
        Ok(content)
    }
}
