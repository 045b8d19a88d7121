//! Positions, moves, rules and records of games to and from text, with a file for each format.

mod board;
mod brackets;
mod described;
mod encoding;
mod error;
mod fen;
pub(crate) mod layout;
mod malom;
mod mfen;
mod moves;
mod names;
mod native;
mod note;
pub(crate) mod numbered;
mod pgn;
mod piece_list;
mod position;
mod record;
mod result;
#[cfg(feature = "serde")]
mod serialized;
mod spelling;
mod study;
mod svg;
pub(crate) mod text;
mod tokens;

pub(crate) use encoding::{LONGEST_LINE, Lines};
pub use error::ParseError;
pub(crate) use error::{OtherRule, excerpt};
pub use fen::write_fen;
pub use moves::read_moves;
pub(crate) use moves::{play_moves, play_numbered_moves};
pub(crate) use names::{named, read_toggle};
pub(crate) use note::Note;
pub(crate) use numbered::NumberedMove;
pub(crate) use pgn::Pgn;
pub use pgn::write_pgn;
pub(crate) use position::{PositionLine, describe, read_uci_position};
pub use record::file::{LONGEST_RECORD, Records, read_records};
pub use record::game::Record;
pub(crate) use record::replay::Replay;
pub(crate) use result::{read_result, write_result};
pub use spelling::Numbering;
pub(crate) use study::{Node, Study};
pub use svg::write_svg;
