//! The lines of a batch, and what each of them asks.

use std::io::{self, Read};
use std::sync::mpsc::SyncSender;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::{Reading, tell};
use crate::notation::{LineReader, Note, ParseError, PositionLine, Records, describe, plain};
use crate::rules::{Game, Position, Rules};

/// A line's number, and its text.
pub(super) type Line = (usize, Result<String, ParseError>);

/// What a line asks. Millions are held at once, so the usual kind is kept small.
pub(super) struct Question {
    pub number: usize,
    asked: Asked,
}

enum Asked {
    Position(Position),
    Other(Box<Outcome<Game>>),
}

impl Question {
    /// It comes with what was passed over or assumed in reading it.
    pub fn new((number, text): Line, reading: Reading, rules: Rules) -> (Self, Option<Note>) {
        let read = text.map_err(Failure::from).and_then(|text| read(&text, number, reading, rules));
        let (asked, note) = match read {
            Ok((game, note)) if game.moves().is_empty() => (Asked::Position(game.position()), note),
            Ok((game, note)) => (Asked::Other(Ok(game).into()), note),
            Err(failure) => (Asked::Other(Err(failure).into()), None),
        };
        (Self { number, asked }, note)
    }

    /// Roughly its memory, where a position alone counts as one.
    pub fn weight(&self) -> usize {
        const ANY_OTHER: usize = 8;
        let Asked::Other(game) = &self.asked else { return 1 };
        ANY_OTHER
            + (**game)
                .as_ref()
                .map_or_else(|failure| failure.message.len(), |game| game.moves().len())
    }

    /// The position to look up, unless the line is faulty or its moves have ended the game.
    pub fn position(&self) -> Option<Position> {
        match &self.asked {
            Asked::Position(position) => Some(*position),
            Asked::Other(game) => {
                (**game).as_ref().ok().filter(|game| game.ending().is_none()).map(Game::position)
            }
        }
    }

    pub fn game(&self, rules: Rules) -> Outcome<Game> {
        match &self.asked {
            Asked::Position(position) => Ok(Game::new(*position, rules)),
            Asked::Other(game) => (**game).clone(),
        }
    }
}

/// Sends each line that asks something, as soon as it ends. Only a file may have a title, since
/// a co-process waits for an answer to whatever it sends.
pub(super) fn send(
    input: impl Read,
    is_file: bool,
    questions: &SyncSender<Line>,
) -> io::Result<()> {
    let mut lines = LineReader::new(input)?;
    let mut has_begun = false;
    for number in 1.. {
        let Some(line) = lines.read()? else { break };
        if let Ok(text) = &line {
            let plain = plain(text);
            // A spreadsheet writes an empty row as its separators, and chat programs fence a list.
            let content =
                plain.trim_start_matches(|c: char| c.is_whitespace() || ",;\"`".contains(c));
            if content.is_empty() || content.starts_with('#') {
                continue;
            }
            let is_header = (!has_begun || !content.contains('/')) && is_header(content);
            if is_header || is_file && !has_begun && is_title(content) {
                tell(&[Note::passed_over(number, text)]);
                continue;
            }
        }
        has_begun = true;
        if questions.send((number, line)).is_err() {
            break;
        }
    }
    Ok(())
}

/// Whether a row names its columns, as `position,value,dtz` does.
fn is_header(row: &str) -> bool {
    let is_name = |cell: &str| {
        ["position", "fen", "board"].iter().any(|name| cell.trim().eq_ignore_ascii_case(name))
    };
    row.split(['\t', ',', ';', '"']).any(is_name) && PositionLine::of(row).is_none()
}

/// Whether a line is several words or cells, with nothing of a position or a move.
fn is_title(line: &str) -> bool {
    let has_game = Records::new(line.as_bytes()).is_ok();
    line.contains([' ', '=', ',', ';']) && !has_game && !line.contains("..") && !line.contains("**")
}

/// The game that a line gives, and what was passed over or assumed in reading it.
fn read(
    text: &str,
    number: usize,
    reading: Reading,
    rules: Rules,
) -> Outcome<(Game, Option<Note>)> {
    // Nearly every line is a position alone, and needs no more than this. Tags may state rules.
    let plain = plain(text);
    let is_alone = |line: &PositionLine| line.moves.is_empty() && !plain.starts_with('[');
    if let Some(line) = PositionLine::of(&plain).filter(is_alone) {
        let note = line.beside().next().map(|text| Note::passed_over(number, text));
        return Ok((Game::new(line.position?.position(rules)?, rules), note));
    }
    let unplaced = |fault: ParseError| Failure::from(fault.on_line(None));
    let Ok(mut records) = reading.in_variant(Some(rules.variant())).records(text.as_bytes()) else {
        return Ok((Game::new(describe(text)?.position(rules)?, rules), None));
    };
    let (Some(record), None) = (records.next(), records.next()) else {
        return Err(Failure::bad_input("a line may hold only one game"));
    };
    let record = record.map_err(unplaced)?;
    if record.stated_rules().over(rules) != rules {
        return Err(Failure::bad_input(format_args!(
            "the line states other rules than the batch's ({rules}): give them as flags"
        )));
    }
    let note = record.notes().first().cloned().map(|note| note.on_line(number));
    Ok((record.game(rules).map_err(unplaced)?, note))
}
