//! Reading records of games, in any layout.
//!
//! One reader takes them all, since they differ only in how moves are spelled and in what
//! surrounds them. The `scanner` sorts each line by its kind, and reads the tokens of those that hold
//! moves. The `splitter` gives what it finds to the `draft` of one game after another, and each
//! draft ends as a record. docs/notation.md has the rules.

mod annotations;
mod draft;
mod lines;
mod move_numbers;
mod prose;
pub(super) mod records;
mod scanner;
mod splitter;
