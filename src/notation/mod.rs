//! Positions, moves and records of games, to and from text.
//!
//! ```
//! use merels::notation::{read_records, write_fen};
//!
//! let record = read_records(b"1. 5 14 {A common start} 2. 8 (2. 2) 11")?.remove(0)?;
//! let game = record.game(record.rules())?;
//! assert!(write_fen(game.position()).starts_with("O*******/O*@***@*/******** w"));
//! let pgn = record.to_pgn(record.rules())?;
//! assert!(pgn.ends_with("1. d6 f4 {A common start}\n2. d5 (2. d7) b4 *\n"));
//! # Ok::<(), merels::ParseError>(())
//! ```
//!
//! The readers tell notations apart by themselves. A position or a move is read with
//! [`str::parse`], and a file of games with [`read_records`] or [`Records`]. Each game becomes a
//! [`Record`], from which all PGN is written. `docs/notation.md` describes every notation.

mod diagram;
mod error;
mod moves;
mod names;
mod note;
mod positions;
mod reader;
mod record;
mod rows;
#[cfg(feature = "serde")]
mod serialized;
mod text;

pub use diagram::write_svg;
pub use error::ParseError;
pub use moves::list::read_moves;
pub use moves::spelling::Numbering;
pub use positions::fen::write_fen;
pub use reader::records::{LONGEST_RECORD, Records, read_records};
pub use record::game::{Record, Replay};
pub use record::pgn::write_pgn;
pub use record::tree::{Line, Node, Variation};

pub(crate) use diagram::{column_and_row, segments};
pub(crate) use error::{Cause, Flaw, Remedy, excerpt};
pub(crate) use moves::list::{NumberedMove, play_moves, written};
pub(crate) use moves::tokens::{is_only_marks, read_result, write_result};
pub(crate) use names::{named, read_toggle};
pub(crate) use note::Note;
pub(crate) use positions::find::{describe, read_uci_position};
pub(crate) use reader::batch::{Batch, Entry, Item};
pub(crate) use record::pgn::{Layout, rule_tags};
pub(crate) use text::{LONGEST_LINE, LineReader, append};
