//! A whole file, or whatever was typed or pasted in its place.

use std::str::FromStr;
use std::sync::Arc;

use super::cells::{read_game, read_row};
use super::scanner::Scanner;
use crate::notation::error::{Flaw, ParseError, excerpt};
use crate::notation::moves::spelling::Numbering;
use crate::notation::moves::tokens::{Place, Tokens, numbering_of};
use crate::notation::positions::find::{describe, is_meant_as_position};
use crate::notation::record::game::Record;
use crate::notation::rows::row::Row;
use crate::notation::rows::table::Table;
use crate::notation::text::{LONGEST_LINE, decode, start_of};
use crate::rules::{Position, Rules, StatedRules, Variant};

/// The most bytes that [`read_records`] takes: 8 MiB.
pub const LONGEST_RECORD: usize = 8 * 1024 * 1024;

/// A file with more bad games than this is something else, and each of them costs a message.
const MOST_BAD_GAMES: usize = 10_000;

/// Reads every game of a file: PGN, lists of moves, tables, lines of JSON or an engine's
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
    table: Option<Table>,
    scanner: Scanner,
    bad_games: usize,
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
        let open = StatedRules::default();
        Self::under(bytes, numbering, variant.map_or(open, |variant| open.with_variant(variant)))
    }

    /// The same, where the games will be played under some rules, whichever they state. Those decide
    /// what a start position means.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn under(
        bytes: &[u8],
        numbering: Option<Numbering>,
        asked: StatedRules,
    ) -> Result<Self, ParseError> {
        if bytes.len() > LONGEST_RECORD {
            return Err(Flaw::TooLong.saying("a record may be at most 8 MiB long"));
        }
        let mut text = decode(bytes);
        if text.contains(|c| matches!(c, '\x01'..='\x08')) || start_of(&text, 2).contains('\0') {
            return Err(ParseError::new(
                "the record is not text, or is UTF-16 with no byte-order mark: save it as UTF-8",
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
        let table = Table::find(&text);
        let scanner = Scanner::new(&text, numbering.or_else(|| numbering_of(&text)), asked);
        let mut records = Self { text: Arc::new(text), place, table, scanner, bad_games: 0 };
        records.read_game();
        match (records.scanner.games.ready.front(), as_position) {
            (None | Some(Err(_)), Some(Err(fault))) if is_one_line => Err(fault),
            (None, _) => Err(no_game(&records.text)),
            _ => Ok(records),
        }
    }

    fn read_game(&mut self) {
        let Some(place) = self.place else { return };
        let mut tokens = Tokens::resume(&self.text, place).numbered(self.scanner.games.numbering);
        while self.scanner.games.ready.is_empty() {
            let (text, blanks) = tokens.rest_with_blanks();
            let row = (tokens.place.heads_line && !tokens.rest().is_empty())
                .then(|| read_row(&mut self.scanner, self.table.as_ref(), text, tokens.place.line));
            if let Some(length) = row.flatten() {
                tokens.pass(text[..length].trim_end_matches('\n').len().saturating_sub(blanks));
            } else if !self.scanner.step(&mut tokens) {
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
        let game = self.scanner.games.ready.pop_front()?;
        self.bad_games += usize::from(game.is_err());
        if self.bad_games > MOST_BAD_GAMES
            && let Some(place) = self.place.take()
        {
            let fault =
                "more than 10,000 games cannot be read, so the rest of the file is left unread";
            return Some(Err(ParseError::new(fault).on_line(place.line)));
        }
        Some(game)
    }
}

/// The game of one row.
pub(super) fn record_of(
    row: Row,
    line: usize,
    numbering: Option<Numbering>,
    asked: StatedRules,
) -> Result<Record, ParseError> {
    if row.is_empty() {
        return Err(ParseError::new("the row has neither a position nor moves"));
    }
    let mut scanner = Scanner::new("", numbering.or_else(|| numbering_of(&row.moves)), asked);
    read_game(&mut scanner, row, line);
    scanner.games.end_text();
    only_game(scanner.games.ready.into_iter())
}

pub(super) fn only_game(
    mut games: impl Iterator<Item = Result<Record, ParseError>>,
) -> Result<Record, ParseError> {
    match [games.next(), games.next()] {
        [Some(game), None] => game,
        _ => Err(ParseError::new("a line may hold only one game")),
    }
}

/// As [`Position::parse`], for Nine Men's Morris.
impl FromStr for Position {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Self::parse(text, Variant::Nine)
    }
}

impl Position {
    /// Reads a position of a variant, or under some rules: the native notation, `start`, a list of men, a Sanmill FEN, an
    /// MFEN or Malom's line. It may be in a `FEN` tag, a `position` command or one cell of a row.
    ///
    /// ```
    /// use merels::{Position, Variant};
    ///
    /// let start = Position::parse("start", Variant::Twelve)?;
    /// assert_eq!(start.to_string(), "......../......../........ w 12,12 0");
    /// # Ok::<(), merels::ParseError>(())
    /// ```
    ///
    /// # Errors
    /// The text is no position, or not a well-formed one of this variant. A ban takes rules that have the
    /// return ban. A row that has moves or
    /// other rules is a [record](read_records).
    pub fn parse(text: &str, rules: impl Into<Rules>) -> Result<Self, ParseError> {
        let rules = rules.into();
        let of_table = || {
            let table = Table::find(text)?;
            Some(Ok(table.row(table.split_row(text)?.0)))
        };
        let Some(row) = Row::split_json(text).map(|(row, _)| row).or_else(of_table) else {
            return describe(text)?.position(rules);
        };
        let record = record_of(row?, 1, None, rules.into()).map_err(|fault| fault.on_line(None))?;
        if record.stated_rules().over(rules) != rules || !record.main_line().nodes.is_empty() {
            return Err(ParseError::new(
                "the row has moves or rules of its own: read it as a game",
            ));
        }
        Ok(record.start())
    }
}

fn no_game(text: &str) -> ParseError {
    match text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty()) {
        Some((line, number)) => Flaw::NoGame.saying(format!(
            "the record holds no moves: line {number} is `{}`",
            excerpt(line.trim())
        )),
        None => Flaw::NoGame.saying("the record is empty"),
    }
}
