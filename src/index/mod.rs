//! Where each position lives: its sector, and its place in a working plane and in a file.
//!
//! A board is three rings of eight points. The middle ring, in its canonical form, picks a
//! *block*. The numbers of men on the outer ring pick a *tile* in it. The outer ring is a *row* of
//! that tile, and the inner ring a *lane*: one bit of the row. Exchanging the outer and the inner
//! ring is a symmetry of the game, so each tile is the transpose of its *mirror* tile.

mod file_layout;
mod plane_layout;
mod ring;
mod ring_table;
mod scope;
mod sector;

pub(crate) use file_layout::{Cell, FileLayout, FileTile, is_filed};
pub(crate) use plane_layout::{Address, PlaneLayout, SLAB_WORDS, Tile};
pub(crate) use ring::{Counts, Ring};
pub(crate) use ring_table::{BLOCKS, MOST_WORDS, RINGS};
pub use scope::Scope;
pub use sector::Sector;
pub(crate) use sector::Way;
