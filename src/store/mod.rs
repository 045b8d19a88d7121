//! Table files: their format, reading, writing and checking. `docs/format.md` gives the bytes.

mod cache;
mod command;
mod error;
mod folder;
mod header;
mod integrity;
mod kind;
mod size;
mod table;
mod writer;

pub(crate) use cache::PageCache;
pub(crate) use command::shell_word;
pub use error::TableError;
pub(crate) use error::if_there;
pub(crate) use folder::Folder;
pub use folder::default_folder;
pub use header::SectorStats;
pub(crate) use integrity::{faults, published_sums, sum_line};
pub(crate) use kind::{Kind, Part};
pub(crate) use size::Size;
pub(crate) use table::Table;
pub(crate) use writer::{Frames, TableImage};
