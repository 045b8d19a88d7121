//! A whole file, or whatever was typed or pasted in its place.

use std::sync::Arc;

use super::scanner::Scanner;
use crate::notation::error::{ParseError, excerpt};
use crate::notation::moves::spelling::Numbering;
use crate::notation::moves::tokens::{Place, Tokens};
use crate::notation::positions::find::{describe, is_meant_as_position};
use crate::notation::record::game::Record;
use crate::notation::text::{LONGEST_LINE, decode};
use crate::rules::Variant;

/// The most bytes that [`read_records`] takes: 8 MiB.
pub const LONGEST_RECORD: usize = 8 * 1024 * 1024;

/// Reads every game of a file: PGN, plain and numbered lists, PlayOK, GoldToken or an engine's
/// log, in UTF-8, UTF-16 or Windows-1252. There is at least one, and a bad game does not stop the
/// rest. A position alone is a game with no moves. [`Records`] reads them one at a time.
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
    Ok(Records::new(bytes)?.collect())
}

/// The games of a file, each read when it is asked for. A clone shares the text, so counting them
/// takes little memory.
///
/// ```
/// let mut records = merels::Records::new(b"1. d6 f4 1-0  1. d6 f9 *")?;
/// assert_eq!(records.clone().count(), 2);
/// assert_eq!(records.nth(1).unwrap().unwrap_err().ply(), Some(2));
/// # Ok::<(), merels::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Records {
    text: Arc<String>,
    /// `None` once the text has ended.
    place: Option<Place>,
    numbering: Option<Numbering>,
    scanner: Scanner,
}

impl Records {
    /// Takes what [`read_records`] does.
    ///
    /// # Errors
    /// The file is longer than [`LONGEST_RECORD`], is not text, or holds no game.
    pub fn new(bytes: &[u8]) -> Result<Self, ParseError> {
        Self::with(bytes, None, None)
    }

    /// The same, where numbers for points may be known to be another program's than PlayOK's, or the
    /// games to be of a variant, whichever they state.
    ///
    /// ```
    /// use merels::notation::{Numbering, Records};
    ///
    /// let mut records = Records::with(b"4 13", Some(Numbering::OpenSpiel), None)?;
    /// assert_eq!(records.next().unwrap()?.main_line().moves(), merels::read_moves("d6 f4")?);
    /// # Ok::<(), merels::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn with(
        bytes: &[u8],
        numbering: Option<Numbering>,
        variant: Option<Variant>,
    ) -> Result<Self, ParseError> {
        if bytes.len() > LONGEST_RECORD {
            return Err(ParseError::new("a record may be at most 8 MiB long"));
        }
        let mut text = decode(bytes);
        if text.contains(|c| matches!(c, '\x01'..='\x08')) {
            return Err(ParseError::new(
                "the record is not text in UTF-8, UTF-16 or Windows-1252: save it as plain text",
            ));
        }
        // A position that stands alone may take several lines, as a list of men often does.
        let as_position =
            (text.len() <= LONGEST_LINE && is_meant_as_position(&text)).then(|| describe(&text));
        let is_one_line = !text.trim().contains('\n');
        if let Some(Ok(_)) = &as_position
            && !is_one_line
            && text.trim_start().starts_with(char::is_alphabetic)
            && !text.contains('/')
        {
            text = text.replace('\n', " ");
        }
        let place = Some(Tokens::new(&text).place);
        let scanner = Scanner::new(&text, numbering, variant);
        let mut records = Self { text: Arc::new(text), place, numbering, scanner };
        records.read_game();
        match (records.scanner.games.ready.front(), as_position) {
            (None | Some(Err(_)), Some(Err(fault))) if is_one_line => Err(fault),
            (None, _) => Err(no_game(&records.text)),
            _ => Ok(records),
        }
    }

    fn read_game(&mut self) {
        let Some(place) = self.place else { return };
        let mut tokens = Tokens::resume(&self.text, place).numbered(self.numbering);
        while self.scanner.games.ready.is_empty() {
            if !self.scanner.step(&mut tokens) {
                self.place = None;
                return self.scanner.games.end_text();
            }
        }
        self.place = Some(tokens.place);
    }
}

impl Iterator for Records {
    type Item = Result<Record, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_game();
        self.scanner.games.ready.pop_front()
    }
}

fn no_game(text: &str) -> ParseError {
    match text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty()) {
        Some((line, number)) => ParseError::new(format!(
            "the record holds no moves: line {number} is `{}`",
            excerpt(line.trim())
        )),
        None => ParseError::new("the record is empty"),
    }
}
