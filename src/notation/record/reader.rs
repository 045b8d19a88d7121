//! Splitting a text into games.
//!
//! A game ends at its result, and at whatever can only begin another: a tag, a start position or
//! the move number 1. Words on lines of their own are passed over only where no move can be lost
//! with them.

use std::mem;

use super::draft::{Draft, Stage};
use super::game::Record;
use super::lines::{self, LineKind, PAGE_FOOT, Prose};
use super::tags;
use crate::notation::error::{Cause, ParseError, excerpt};
use crate::notation::text::{after, is_invisible, plain};
use crate::notation::tokens::{MoveNumber, Token, Tokens};
use crate::rules::{Move, Position, Side};

pub(super) fn read(text: &str) -> Result<Vec<Result<Record, ParseError>>, ParseError> {
    let text: String = text.split_inclusive('\n').map(plain_but_for_tags).collect();
    let is_goldtoken = text.to_ascii_lowercase().contains("place to");
    let mut reader = Reader { is_goldtoken, ..Reader::default() };
    reader.read(Tokens::new(&text));
    if reader.games.is_empty() {
        return Err(match text.lines().zip(1..).find(|(line, _)| !line.trim().is_empty()) {
            Some((line, number)) => ParseError::new(format!(
                "the record holds no moves: line {number} is `{}`",
                excerpt(line.trim())
            )),
            None => ParseError::new("the record is empty"),
        });
    }
    Ok(reader.games)
}

/// Tags hold names, which keep their own characters.
fn plain_but_for_tags(line: &str) -> String {
    let content = line.trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
    match content.rfind(']').filter(|_| content.starts_with('[')) {
        Some(end) => content[..end].to_owned() + &plain(&content[end..]),
        None => plain(line),
    }
}

#[derive(Default)]
struct Reader<'a> {
    games: Vec<Result<Record, ParseError>>,
    draft: Draft<'a>,
    /// Words that may yet turn out to stand among moves, and the error that they then are.
    suspect: Option<(Prose, ParseError)>,
    /// A setting that makes the next game another variant.
    foreign_setting: Option<ParseError>,
    is_goldtoken: bool,
    /// Whether this is the text of a web page, above or below its moves.
    is_on_page: bool,
}

impl<'a> Reader<'a> {
    fn read(&mut self, mut tokens: Tokens<'a>) {
        let mut ended_on_line = 0;
        loop {
            let (line, heads_line) = (tokens.line(), tokens.at_line_start());
            if heads_line && self.read_line(&mut tokens) {
                continue;
            }
            let Some(token) = tokens.next() else { break };
            let is_result = matches!(token, Ok(Token::Result(_)));
            self.take(token, line, heads_line);
            // Words may follow a result. Looking once a line keeps the reading linear.
            if is_result && !tokens.at_line_start() && mem::replace(&mut ended_on_line, line) < line
            {
                self.read_line(&mut tokens);
            }
        }
        self.blame_suspect(Prose::OneWord);
        self.end_game();
    }

    /// Reads what is not tokens of the line ahead, and tells whether there was any.
    fn read_line(&mut self, tokens: &mut Tokens<'a>) -> bool {
        let (text, line) = (tokens.rest_of_line(), tokens.line());
        let kind = if self.is_page_text(text) { LineKind::Nothing } else { LineKind::of(text) };
        let read = if let LineKind::Tokens(label) = kind { label } else { text.len() };
        match kind {
            LineKind::Tokens(_) | LineKind::Nothing => {}
            LineKind::Start(start) => {
                self.end_game_past(Stage::Header);
                self.draft.start_at(start, line);
                self.draft.stage = Stage::Started;
            }
            LineKind::Command(start, moves) => self.take_command(start, moves, line),
            LineKind::Answer(answer) if self.draft.stage == Stage::Logged => {
                self.draft.answer = Some((answer, line))
            }
            LineKind::Answer(answer) => {
                self.draft.stage = Stage::Moves;
                self.draft.attempt(|draft| draft.plies.read(answer, Some(line)));
            }
            LineKind::Setting(name, value) => {
                if let Err(fault) = tags::check_setting(name, value) {
                    self.end_game_past(Stage::Logged);
                    self.foreign_setting.get_or_insert(fault.on_line(line));
                }
            }
            LineKind::Prose(prose) => self.take_prose(text, prose, line),
        }
        if read > 0 {
            tokens.skip(read);
        }
        read > 0
    }

    fn is_page_text(&mut self, line: &str) -> bool {
        if self.is_goldtoken && self.draft.stage != Stage::Moves && lines::is_page_head(line) {
            self.is_on_page = true;
        } else if self.is_on_page && lines::opens_first_row(line) {
            self.is_on_page = false;
        } else if after(line, PAGE_FOOT).is_some() {
            self.end_game();
            self.is_on_page = true;
        }
        self.is_on_page
    }

    fn take_prose(&mut self, text: &str, prose: Prose, line: usize) {
        let is_title = prose < Prose::Doubtful && self.draft.stage != Stage::Moves;
        if is_title || self.suspect.as_ref().is_some_and(|(earlier, _)| *earlier >= prose) {
            return;
        }
        let unknown = Tokens::new(text).find_map(|token| match token {
            Ok(Token::Unknown(word)) => Some(word),
            _ => None,
        });
        let mut fault = self.draft.plies.unknown(unknown.unwrap_or(text), Some(line));
        if let Cause::Syntax(words) = &mut fault.cause {
            words.push_str("; if the line is a remark, begin it with `#`");
        }
        self.suspect = Some((prose, fault));
    }

    /// A log repeats the whole game with each move, so only its last state is kept.
    fn take_command(&mut self, start: Result<Position, ParseError>, moves: &str, line: usize) {
        let mut next = Draft { stage: Stage::Logged, ..Draft::default() };
        next.start_at(start, line);
        next.attempt(|next| next.plies.read(moves, Some(line)));
        if !next.continues(&self.draft) {
            self.end_game_past(Stage::Header);
        }
        self.suspect = None;
        let earlier = mem::replace(&mut self.draft, next);
        self.draft.record = Record { start: self.draft.record.start, ..earlier.record };
        self.draft.fault = earlier.fault.or(self.draft.fault.take());
    }

    fn take(&mut self, token: Result<Token<'a>, ParseError>, line: usize, heads_line: bool) {
        match token {
            Ok(Token::Tag(name, value)) => self.take_tag(name, value, line),
            Ok(Token::Number(number)) => self.take_number(number, line, heads_line),
            Ok(Token::Move(m, spelling, word)) => {
                self.enter_moves(self.opens_list(m));
                self.draft.attempt(|draft| draft.plies.push(m, spelling, word, Some(line)));
            }
            Ok(Token::Unknown(word)) => {
                self.enter_moves(false);
                self.draft.attempt(|draft| Err(draft.plies.unknown(word, Some(line))));
            }
            Ok(Token::Result(result)) => {
                self.blame_suspect(Prose::OneWord);
                self.draft.record.add_result(result);
                self.end_game();
            }
            Ok(Token::Remark) => {}
            Err(fault) => self.draft.fail(fault.on_line(line)),
        }
    }

    fn take_tag(&mut self, name: &str, value: String, line: usize) {
        let is_event = |name: &str| name.eq_ignore_ascii_case("Event");
        if is_event(name) && self.draft.record.tags.iter().any(|(name, _)| is_event(name)) {
            self.end_game();
        }
        self.end_game_past(Stage::Header);
        (self.draft.stage, self.suspect) = (Stage::Header, None);
        if let Err(fault) = self.draft.record.add_tag(name, value) {
            self.draft.fail(fault.on_line(line));
        }
    }

    fn take_number(&mut self, number: MoveNumber, line: usize, heads_line: bool) {
        if self.draft.stage == Stage::Moves && self.draft.restarts_at(number) {
            self.end_game();
        }
        let is_first = number.value == 1 && self.draft.stage != Stage::Moves;
        if is_first {
            self.suspect = None;
        }
        self.enter_moves(is_first);
        let Draft { record, plies, numbering, .. } = &mut self.draft;
        let count = plies.list.len();
        if number.dots > 0 || numbering.expects(number, count, heads_line) {
            numbering.add(number, count, record.start.turn() == Side::Black, line);
        } else {
            self.draft
                .attempt(|draft| Err(draft.plies.unknown(&number.value.to_string(), Some(line))));
        }
    }

    /// Whether a move below a `position` command is the first of a list from the empty board,
    /// rather than the rest of a command that was too long for its line.
    fn opens_list(&self, m: Move) -> bool {
        let is_late = self.draft.record.start != Position::START || self.draft.fault.is_some();
        is_late && m.from().is_none() && m.to().is_some()
    }

    /// In a bug report, the list of moves replaces the `position` command above it.
    fn enter_moves(&mut self, opens_list: bool) {
        if self.draft.stage == Stage::Logged && opens_list {
            self.draft = Draft::default();
        }
        self.draft.stage = Stage::Moves;
        self.blame_suspect(Prose::Phrase);
    }

    /// Makes an error of the suspect words if they are at least this likely to be a move.
    fn blame_suspect(&mut self, least: Prose) {
        if let Some((_, fault)) = self.suspect.take().filter(|(prose, _)| *prose >= least) {
            self.draft.fail(fault);
        }
    }

    fn end_game_past(&mut self, stage: Stage) {
        if self.draft.stage > stage {
            self.end_game();
        }
    }

    fn end_game(&mut self) {
        if self.draft.stage == Stage::Moves {
            self.blame_suspect(Prose::Doubtful);
        }
        self.suspect = None;
        if let Some(game) = mem::take(&mut self.draft).finish() {
            self.games.push(self.foreign_setting.take().map_or(game, Err));
        }
    }
}
