//! Positions, moves, rules and records of games to and from text, with a file for each format.

mod board;
mod error;
mod fen;
mod mfen;
mod moves;
mod names;
mod native;
mod pgn;
mod piece_list;
mod record;
#[cfg(feature = "serde")]
mod serialized;
mod spelling;
pub(crate) mod text;
mod tokens;

use std::str::FromStr;

pub use error::ParseError;
pub use fen::write_fen;
pub(crate) use moves::play_moves;
pub(crate) use names::named;
pub use pgn::write_pgn;
pub(crate) use pgn::{Annotation, Pgn};
pub(crate) use record::Replay;
pub use record::{LONGEST_RECORD, Record, read_records};

use crate::rules::{DrawLimit, Position};

/// The most bytes in a position or a line of a protocol.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

/// Reads the native notation, `start`, a list of men, a Sanmill FEN or an MFEN.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > LONGEST_LINE {
            return Err(ParseError::new("a position may be at most 64 KiB long"));
        }
        let text = text::plain(text);
        let text = text.trim_matches(is_separator);
        // Only MFEN has punctuation within its fields.
        if mfen::is_header(text) {
            return mfen::read(&text.split_whitespace().collect::<Vec<_>>());
        }
        let fields: Vec<&str> =
            text.split(is_separator).filter(|field| !field.is_empty()).collect();
        match fields[..] {
            [] => Err(ParseError::new("the position is empty")),
            [word] if word.eq_ignore_ascii_case("start") => Ok(Self::START),
            [first, ..] if fen::is_board(first) => fen::read(&fields),
            [first, ..] if piece_list::is_keyword(first) => {
                Ok(piece_list::read(&fields)?.try_into()?)
            }
            _ => Ok(native::read(&fields)?.try_into()?),
        }
    }
}

/// Spaces, and what spreadsheets and chat programs put around a position and between its fields.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || matches!(c, '"' | '\'' | '`' | ',' | ';')
}

impl FromStr for DrawLimit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let limit = if text.eq_ignore_ascii_case("never") {
            Some(Self::NEVER)
        } else {
            text.parse().ok().and_then(Self::after)
        };
        limit.ok_or_else(|| {
            ParseError::found(
                "the draw limit",
                text,
                "a number of plies from 1 to 1000, or `never`",
            )
        })
    }
}
