//! Planes, the [`Solver`] that makes them, and their way into and out of table files.

mod machine;
mod packing;
mod plane;
mod row_tables;
mod scratch;
mod solver;
mod spare;

pub(super) use machine::{CallersThread, Machine, Slab, Worker, locked};
pub(super) use packing::{Packed, Tally};
pub(super) use plane::{PendingBit, Plane, Reader, TILE_WORDS, write_mirror};
pub(super) use row_tables::{Change, ClassTables, ROW_TABLES, RowTables, SLOTS, View};
pub(super) use row_tables::{beside, each_point, in_ring_mills};
pub(super) use scratch::{Scratch, Spilled};
pub(super) use solver::Solver;
