//! Table files: their format, reading, writing and checking. `docs/format.md` gives the bytes.

mod chunks;
mod decoder;
mod error;
mod folder;
mod header;
#[cfg(feature = "generate")]
mod integrity;
mod kind;
mod size;
mod source;
mod table;
mod writer;

pub(crate) use chunks::{CHUNK_BYTES, Chunks};
pub(crate) use decoder::{has_value, place_of_distance};
pub use error::{TableError, TableSet};
pub(crate) use error::{gathered, if_there};
pub(crate) use folder::Folder;
pub use folder::default_folder;
pub use header::SectorStats;
#[cfg(feature = "generate")]
pub(crate) use integrity::{faults, look_sound, published_sums, sum_line};
pub(crate) use kind::{Kind, Part};
pub(crate) use size::Size;
pub use source::{Bytes, Source};
pub(crate) use table::Table;
pub(crate) use writer::{Frames, TableImage};
