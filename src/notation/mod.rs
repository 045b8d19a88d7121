//! Positions, moves and rules to and from text.

mod error;
mod moves;
mod native;
mod piece_list;

use std::str::FromStr;

pub use error::ParseError;
pub(crate) use moves::play_moves;

use crate::rules::{DrawLimit, Position};

/// The most bytes in a position or a line of a protocol.
pub(crate) const LONGEST_LINE: usize = 64 * 1024;

impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if text.len() > LONGEST_LINE {
            return Err(ParseError::new("a position may be at most 64 KiB long"));
        }
        let fields: Vec<&str> = text.split_whitespace().collect();
        let setup = match fields[..] {
            [] => return Err(ParseError::new("the position is empty")),
            [word] if word.eq_ignore_ascii_case("start") => return Ok(Self::START),
            [first, ..] if piece_list::is_keyword(first) => piece_list::read(&fields)?,
            _ => native::read(&fields)?,
        };
        Ok(Self::try_from(setup)?)
    }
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
