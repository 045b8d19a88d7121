//! A stream that asks about one position on each line or row.

use std::io::{self, Read};
use std::vec;

use super::lines::LineKind;
use super::records::{LONGEST_RECORD, Records, only_game, record_of};
use crate::notation::error::ParseError;
use crate::notation::moves::spelling::Numbering;
use crate::notation::moves::tokens::{Token, Tokens};
use crate::notation::note::Note;
use crate::notation::positions::find::{PositionLine, describe};
use crate::notation::record::settings::Settings;
use crate::notation::rows::row::Row;
use crate::notation::rows::table::Table;
use crate::notation::text::{LineReader, is_same, plain};
use crate::rules::{Game, StatedRules};

/// A cell in quotes may take so many lines.
const MOST_LINES_OF_ROW: usize = 200;

pub(crate) struct Batch<'a> {
    lines: LineReader<'a>,
    line: usize,
    /// Whether nobody waits for an answer to each line, so that there may be a title.
    is_file: bool,
    has_begun: bool,
    table: Option<Table>,
    settings: Settings,
    /// Those of the lines of settings so far.
    stated: Result<StatedRules, ParseError>,
    /// What is left of an array of JSON.
    listed: vec::IntoIter<Result<Row, ParseError>>,
}

pub(crate) enum Item {
    Entry(Entry),
    Title(Note),
    /// The stream is a record, whose lines are no positions.
    Record,
}

/// One line or row. Reading its game is left to any thread.
pub(crate) struct Entry {
    pub line: usize,
    content: Result<(Content, StatedRules), ParseError>,
}

enum Content {
    Typed(String),
    Row(Row),
}

impl<'a> Batch<'a> {
    pub fn new(input: impl Read + 'a, is_file: bool) -> io::Result<Self> {
        Ok(Self {
            lines: LineReader::new(input)?,
            line: 0,
            is_file,
            has_begun: false,
            table: None,
            settings: Settings::default(),
            stated: Ok(StatedRules::default()),
            listed: vec::IntoIter::default(),
        })
    }

    /// The next item, as soon as its line ends.
    pub fn read(&mut self) -> io::Result<Option<Item>> {
        if let Some(row) = self.listed.next() {
            self.line += 1;
            let content = row.map(|row| (Content::Row(row), StatedRules::default()));
            return Ok(Some(Item::Entry(Entry { line: self.line, content })));
        }
        while let Some(text) = self.lines.read()? {
            self.line += 1;
            let line = self.line;
            let content = match text {
                Ok(text) if is_blank(&text) => continue,
                Ok(text) if !self.has_begun && opens_array(&text) => return self.read_array(text),
                Ok(text) => {
                    if !self.has_begun && self.table.is_none() {
                        let head = format!("{text}\n{}", self.lines.waiting());
                        if head.lines().any(is_tag_of_record) {
                            return Ok(Some(Item::Record));
                        }
                        self.table = Table::find(&head);
                        self.table.iter_mut().for_each(|table| table.first_line += line - 1);
                    }
                    match self.content(&text)? {
                        Some(content) => content,
                        None if is_comment(&text) => continue,
                        None => return Ok(Some(Item::Title(Note::passed_over(line, &text)))),
                    }
                }
                Err(fault) => Err(fault),
            };
            self.has_begun = true;
            let content = content.and_then(|content| Ok((content, self.stated.clone()?)));
            return Ok(Some(Item::Entry(Entry { line, content })));
        }
        Ok(None)
    }

    /// Reads the rest of the stream as one array of JSON, whose elements count as its lines.
    fn read_array(&mut self, mut text: String) -> io::Result<Option<Item>> {
        while text.len() <= LONGEST_RECORD
            && let Some(Ok(line)) = self.lines.read()?
        {
            text += &format!("\n{line}");
        }
        self.has_begun = true;
        self.line = 0;
        self.listed = Row::all_of_array(&text).into_iter();
        self.read()
    }

    /// What the row that begins with this line asks, unless it is a title, a header or a comment.
    fn content(&mut self, text: &str) -> io::Result<Option<Result<Content, ParseError>>> {
        if let Some(table) = self.table.as_ref().filter(|table| self.line >= table.first_line) {
            let mut whole = text.to_owned();
            let mut row = table.split_row(&whole);
            for _ in 0..MOST_LINES_OF_ROW {
                let Some(Ok(more)) = (if row.is_none() { self.lines.read()? } else { None }) else {
                    break;
                };
                self.line += 1;
                whole += &format!("\n{more}");
                row = table.split_row(&whole);
            }
            let Some((cells, _)) = row else {
                return Ok(Some(Err(ParseError::new("a quotation mark is never closed"))));
            };
            if cells.len() > 1 && table.is_header(&cells) {
                return Ok(None);
            }
            let is_row = if table.has_header() {
                cells.len() > 1 || !is_comment(text)
            } else {
                cells.len() > 1 && !text.starts_with("# ")
            };
            if is_row && (self.has_begun || table.has_header() || !is_title(text)) {
                return Ok(Some(Ok(Content::Row(table.row(cells)))));
            }
        }
        let plain = plain(text);
        if !self.has_begun
            && let Some(LineKind::Settings(settings, _)) = LineKind::of(&plain, self.line, false)
        {
            self.settings.extend(settings);
            self.stated = self.settings.over(&Settings::default());
            return Ok(None);
        }
        let is_above_header = self.table.as_ref().is_some_and(|table| self.line < table.first_line);
        let may_be_title = !self.has_begun && (self.is_file || self.table.is_some());
        let is_header = ["position", "fen", "board"].iter().any(|name| is_same(&plain, name));
        let is_skipped =
            is_comment(text) || is_header || is_above_header || may_be_title && is_title(text);
        Ok((!is_skipped).then(|| Ok(Content::Typed(text.trim().into()))))
    }
}

/// A spreadsheet writes an empty row as its separators, and chat programs fence a list.
fn is_blank(line: &str) -> bool {
    line.starts_with("```")
        || plain(line).chars().all(|c| c.is_whitespace() || ",;|-\"`".contains(c))
}

fn opens_array(line: &str) -> bool {
    let first = line.trim().strip_prefix('[').map(str::trim_start);
    first.is_some_and(|first| first.is_empty() || first.starts_with('{'))
}

/// A spreadsheet's `#N/A` stands in the place of a position, and is no comment.
fn is_comment(line: &str) -> bool {
    let line = plain(line);
    let said =
        line.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c)).strip_prefix('#');
    said.is_some_and(|said| {
        !said.starts_with(char::is_uppercase)
            || said.contains(|c: char| c.is_lowercase() || c == ' ')
    })
}

/// Whether a line is several words or cells, with nothing of a position or a move.
fn is_title(line: &str) -> bool {
    let has_board = ["..", "**", "{"].iter().any(|marks| line.contains(marks));
    line.contains([' ', '\t', '=', ',', ';'])
        && !has_board
        && Records::new(line.as_bytes()).is_err()
}

/// Whether a line is a tag that gives no position.
fn is_tag_of_record(line: &str) -> bool {
    let mut tokens = Tokens::new(line);
    matches!(tokens.next(), Some(Ok(Token::Tag(name, _))) if !is_same(name, "FEN"))
        && tokens.next().is_none()
}

impl Entry {
    /// Its game, and what was passed over in reading it. The `flags` outrank the rules that it states.
    pub fn game(
        self,
        flags: StatedRules,
        numbering: Option<Numbering>,
    ) -> Result<(Game, Option<Note>), ParseError> {
        let (content, above) = self.content?;
        let assumed = flags.or(above);
        let mut beside = None;
        let record = match content {
            Content::Row(row) => {
                beside = row.others.first().map(|(_, cell)| Note::passed_over(self.line, cell));
                record_of(row, self.line, numbering, assumed)?
            }
            Content::Typed(text) => {
                // Nearly every line is a position alone, and needs no more than this.
                let plain = plain(&text);
                let has_one_cell = plain.matches(['\t', ';', '|', ',']).count()
                    <= usize::from(!plain.contains(['\t', ';']));
                let is_bare = has_one_cell && !plain.starts_with(['[', '{']);
                if let Some(line) = PositionLine::of(&plain)
                    .filter(|line| is_bare && line.moves.is_empty() && line.position.is_ok())
                {
                    let position = line.position.clone()?.position(assumed.rules())?;
                    let note = line.beside().next().map(|text| Note::passed_over(self.line, text));
                    return Ok((Game::new(position, assumed.rules()), note));
                }
                if is_tag_of_record(&text) {
                    return Err(ParseError::new("the line is a tag of a record, and no position"));
                }
                if let Some((row, _)) = Row::split_json(&text) {
                    let content = row.map(|row| (Content::Row(row), above));
                    return Self { line: self.line, content }.game(flags, numbering);
                }
                match Records::under(text.as_bytes(), numbering, assumed) {
                    Ok(records) => only_game(records)?,
                    Err(fault) => return Err(describe(&text).err().unwrap_or(fault)),
                }
            }
        };
        let note = beside.or(record.notes().first().cloned().map(|note| note.on_line(self.line)));
        let rules = flags.or(record.stated_rules()).or(above).rules();
        Ok((record.replay(rules)?.game, note))
    }
}
