//! Positions, with a file for each program's notation.

pub(super) mod board;
pub(super) mod drawn;
pub(super) mod fen;
pub(super) mod find;
mod malom;
mod mfen;
pub(super) mod native;
