//! Positions in any notation, and how to tell one from other text.

use std::str::FromStr;

use super::encoding::LONGEST_LINE;
use super::error::ParseError;
use super::text::{self, after, split_at_word};
use super::{fen, mfen, native, piece_list};
use crate::rules::Position;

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

/// The start and the moves of what follows the word `position` in UCI.
pub(crate) fn read_uci_position(text: &str) -> (Result<Position, ParseError>, &str) {
    let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
    match start.trim() {
        start if start.eq_ignore_ascii_case("startpos") => (Ok(Position::START), moves),
        start => (after(start, "fen").unwrap_or(start).parse(), moves),
    }
}
