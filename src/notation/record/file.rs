//! A whole file, or whatever was typed or pasted in its place.

use super::game::Record;
use super::reader;
use crate::notation::encoding::decode;
use crate::notation::error::ParseError;
use crate::rules::Position;

/// The most bytes that [`read_records`] takes: 8 MiB.
pub const LONGEST_RECORD: usize = 8 * 1024 * 1024;

/// Reads every game of a file: PGN, plain and numbered lists, PlayOK, GoldToken or an engine's
/// log, in UTF-8, UTF-16 or Windows-1252. There is at least one, and a bad game does not stop the
/// rest.
///
/// ```
/// let record = merels::read_records(b"1. d6 f4 2. d5 b4 3. d7xb4 g4")?.remove(0)?;
/// let game = record.game(record.rules())?;
/// assert_eq!(game.position().to_string(), ".W.B..../.W.B..../.W...... w 6,6 0");
/// # Ok::<(), merels::ParseError>(())
/// ```
///
/// # Errors
/// The file is longer than [`LONGEST_RECORD`], is not text, or holds no game.
pub fn read_records(bytes: &[u8]) -> Result<Vec<Result<Record, ParseError>>, ParseError> {
    if bytes.len() > LONGEST_RECORD {
        return Err(ParseError::new("a record may be at most 8 MiB long"));
    }
    let text = decode(bytes);
    if text.contains(|c| matches!(c, '\x01'..='\x08')) {
        return Err(ParseError::new(
            "the record is not text in UTF-8, UTF-16 or Windows-1252: save it as plain text",
        ));
    }
    // A lone position may be quoted or wrapped, as none is among moves.
    match text.parse::<Position>() {
        Ok(position) => reader::read(&position.to_string()),
        Err(_) => reader::read(&text),
    }
}
