//! Positions in any notation, and how to find one in a line of other text.

use super::board::Described;
use super::{fen, malom, mfen, native};
use crate::notation::error::ParseError;
use crate::notation::moves::tokens::{Token, Tokens, names_a_move};
use crate::notation::text::{
    LONGEST_LINE, after, is_same, plain, split_at_word, split_while, up_to,
};

/// A label or a position has no more words than this.
const MOST_WORDS: usize = 48;

/// The position that a text holds, in whichever variant.
pub(crate) fn describe(text: &str) -> Result<Described, ParseError> {
    if text.len() > LONGEST_LINE {
        return Err(ParseError::new("a position may be at most 64 KiB long"));
    }
    let text = plain(text);
    match PositionLine::of(&text) {
        Some(line) if line.moves.is_empty() && !line.beside().any(names_a_move) => line.position,
        _ => read_alone(&text),
    }
}

/// The start and the moves of what follows the word `position` in UCI.
pub(crate) fn read_uci_position(text: &str) -> (Result<Described, ParseError>, &str) {
    let (start, moves) = split_at_word(text, "moves").unwrap_or((text, ""));
    match start.trim() {
        start if start.eq_ignore_ascii_case("startpos") => (Ok(Described::start()), moves),
        start => (describe(after(start, "fen").unwrap_or(start)), moves),
    }
}

/// A line that holds a position.
pub(crate) struct PositionLine<'a> {
    pub position: Result<Described, ParseError>,
    /// The moves that follow it.
    pub moves: &'a str,
    before: &'a str,
    after: &'a str,
}

impl<'a> PositionLine<'a> {
    /// Looks in a [`plain`] line, at its start and after a label or a quotation mark.
    pub fn of(line: &'a str) -> Option<Self> {
        let ends_label = |&(i, c): &(usize, char)| {
            matches!(c, '"' | ':') || c == ' ' && line[..i].rsplit(' ').next().is_some_and(is_label)
        };
        let breaks = line.char_indices().filter(ends_label).map(|(i, _)| i + 1);
        let mut starts = [0].into_iter().chain(breaks).take(MOST_WORDS);
        let text = starts.find_map(|start| {
            let text = line[start..].trim_start_matches(is_separator);
            opens_position(text, start == 0).then_some(text)
        })?;
        let before = up_to(line, text);
        if names_a_move(before) {
            return None;
        }
        // A spreadsheet may have put each field in quotes of its own, or have cut between the hands.
        let is_whole = |quoted: &str| !matches!(fields(quoted).count(), 1 | 3);
        let quoted = text.split_once('"').filter(|(quoted, _)| is_whole(quoted));
        let (text, after) = quoted.or_else(|| split_at_other_cell(text)).unwrap_or((text, ""));
        let (fields, moves) = split_moves(text);
        Some(Self { position: read_alone(fields), moves, before, after })
    }

    /// What else the line says.
    pub fn beside(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let is_text = |text: &&str| {
            text.split(|c: char| !c.is_alphanumeric())
                .any(|word| !word.is_empty() && !is_label(word))
        };
        [self.before, self.after].into_iter().filter(is_text)
    }
}

/// Where each field has a cell of its own, the first cell with a word is none of the position's.
fn split_at_other_cell(text: &str) -> Option<(&str, &str)> {
    let mut cells = text.split_inclusive([',', ';', '\t']);
    let board = cells.next().filter(|board| board.contains('/') && !board.contains(' '))?;
    let side = cells.next()?;
    let numbers = cells.take_while(|cell| !cell.contains(char::is_alphabetic));
    let (fields, rest) =
        text.split_at(board.len() + side.len() + numbers.map(str::len).sum::<usize>());
    let word = split_while(rest.trim_start(), char::is_alphabetic).0;
    (word.len() > 1 && !is_same(word, native::BAN) && !names_a_move(rest)).then_some((fields, rest))
}

/// Whether a word only announces a position.
fn is_label(word: &str) -> bool {
    ["position", "fen"].iter().any(|label| label.eq_ignore_ascii_case(word))
}

/// Whether the text begins with a position, sound or not. Ordinary words count only at the head.
fn opens_position(text: &str, heads_line: bool) -> bool {
    let (first, rest) = split_while(text, |c| !is_separator(c));
    let (marks, _) = split_while(first, |c| ".WB*O@X".contains(c.to_ascii_uppercase()));
    // A title may begin as a list of men does, with `White`, but it has no `turn`.
    let has = |keyword| fields(text).any(|word| after(word, keyword).is_some());
    let is_list = || has("turn") && names_a_move(text);
    let is_alone = || !split_moves(rest).0.contains(char::is_alphanumeric);
    marks.len() > 5 && first.contains('/')
        || is_unbroken_board(first) && marks.contains(char::is_alphabetic)
        || mfen::is_header(first)
        || malom::is_board(fields(text))
        || native::is_keyword(first) && is_list()
        || is_start(first) && (heads_line || first.len() > "start".len()) && is_alone()
}

/// Whether a text that holds no game was more likely meant as a position than as a record.
pub(crate) fn is_meant_as_position(text: &str) -> bool {
    let first = fields(text).next().unwrap_or_default();
    let is_marks = first.contains(['/', '.']) && first.chars().all(|c| !c.is_ascii_digit());
    native::is_keyword(first)
        || is_marks && fields(text).nth(1).is_some_and(|side| native::read_side(side).is_ok())
}

/// Moves begin after the word `moves`, or at the first that cannot be a field.
fn split_moves(text: &str) -> (&str, &str) {
    let is_list = fields(text).next().is_some_and(native::is_keyword);
    let opens_moves = |rest: &&str| match Tokens::new(split_while(rest, |c| c != ' ').0).next() {
        Some(Ok(Token::Number(number))) => number.dots > 0 && rest.contains(' '),
        Some(Ok(Token::Result(_))) => true,
        token => token.is_some_and(|token| token.is_ok_and(|token| token.is_named_move())),
    };
    // A single character is a field, which spares most positions the search.
    let words = text.match_indices(' ').map(|(i, _)| &text[i + 1..]).take(MOST_WORDS);
    let mut words = words.filter(|rest| {
        !is_list
            && (*rest == "*" || rest.as_bytes().get(1).is_some_and(|byte| !b" ,".contains(byte)))
    });
    let by_move = || words.find(opens_moves).map(|moves| (up_to(text, moves), moves));
    split_at_word(text, "moves").or_else(by_move).unwrap_or((text, ""))
}

fn read_alone(text: &str) -> Result<Described, ParseError> {
    let text = text.trim_matches(is_separator);
    // Only MFEN has punctuation within its fields.
    if mfen::is_header(text) {
        return mfen::read(&text.split_whitespace().collect::<Vec<_>>());
    }
    let fields: Vec<&str> = fields(text).collect();
    match fields[..] {
        [] => Err(ParseError::new("the position is empty")),
        [word] if is_start(word) => Ok(Described::start()),
        [first, ..] if is_unbroken_board(first) => Err(ParseError::new(
            "the board is 24 points in one run, which some programs order by rings and others by \
             rows: write the outer, middle and inner ring, each clockwise from its top left \
             corner, as in `WW....../BB....../........ w`",
        )),
        [first, ..] if fen::is_board(first) => fen::read(&fields),
        [first, ..] if native::is_keyword(first) => Ok(native::read_list(&fields)?.into()),
        _ if malom::is_board(fields.iter().copied()) => malom::read(&fields),
        _ => {
            let states_ban = fields.iter().any(|field| after(field, native::BAN).is_some());
            Ok(Described { states_ban, ..native::read(&fields)?.into() })
        }
    }
}

fn is_start(word: &str) -> bool {
    word.eq_ignore_ascii_case("start") || word.eq_ignore_ascii_case("startpos")
}

fn is_unbroken_board(field: &str) -> bool {
    field.len() == 24 && field.chars().all(|c| ".WB*O@X-_012".contains(c.to_ascii_uppercase()))
}

fn fields(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator).filter(|field| !field.is_empty())
}

/// Spaces, and what spreadsheets and chat programs put around a position and between its fields.
fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'`".contains(c)
}
