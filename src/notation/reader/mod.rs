//! Reading records of games, in any layout.
//!
//! What a file is, is decided once. The rows of a table and objects of JSON go through `cells`. In PGN
//! and typed text, the `scanner` sorts each line by its kind, and reads the tokens of those that hold
//! moves. The `splitter` gives what they find to the `draft` of one game after another, and each
//! draft ends as a record. docs/notation.md has the rules.

mod annotations;
pub(super) mod batch;
mod cells;
mod draft;
mod lines;
mod move_numbers;
mod prose;
pub(super) mod records;
mod scanner;
mod splitter;
