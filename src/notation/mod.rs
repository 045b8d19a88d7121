//! Positions, moves, rules and records of games to and from text, with a file for each format.

mod board;
mod encoding;
mod error;
mod fen;
mod mfen;
mod moves;
mod names;
mod native;
mod pgn;
mod piece_list;
mod position;
mod record;
mod result;
#[cfg(feature = "serde")]
mod serialized;
mod spelling;
pub(crate) mod text;
mod tokens;

pub(crate) use encoding::{LONGEST_LINE, Lines};
pub use error::ParseError;
pub use fen::write_fen;
pub(crate) use moves::play_moves;
pub use moves::read_moves;
pub(crate) use names::named;
pub use pgn::write_pgn;
pub(crate) use pgn::{Annotation, Pgn};
pub(crate) use position::read_uci_position;
pub use record::file::{LONGEST_RECORD, read_records};
pub use record::game::Record;
pub(crate) use record::note::Note;
pub(crate) use record::replay::Replay;
pub(crate) use result::{read_result, write_result};
