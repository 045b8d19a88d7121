//! Records of games, in any layout.
//!
//! One reader takes them all, since they differ only in how moves are spelled and in what
//! surrounds them. It sorts each line by its kind, and reads the tokens of those that hold moves.

mod draft;
pub(super) mod file;
pub(super) mod game;
mod lines;
pub(super) mod note;
mod numbering;
mod reader;
pub(super) mod replay;
pub(super) mod tags;
