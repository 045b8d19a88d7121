//! Records of games, in any layout.
//!
//! One reader takes them all, since they differ only in how moves are spelled and in what
//! surrounds them. It sorts each line by its kind, and reads the tokens of those that hold moves.
//! docs/notation.md has its rules.

mod draft;
pub(super) mod file;
pub(super) mod game;
mod lines;
mod move_numbers;
mod prose;
mod reader;
pub(super) mod replay;
pub(super) mod settings;
mod splitter;
