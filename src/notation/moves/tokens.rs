//! The tokens of a record or a list of moves, read from the text as it was typed.

use super::brackets::{
    Split, is_in_tag_name, looks_like_a_point, split_comment, split_tag, split_variation,
};
use super::spelling::{Numbering, Points, split_move};
use crate::notation::error::{Flaw, ParseError};
use crate::notation::positions::native::read_side;
use crate::notation::text::{
    after, after_plain, first_line, plain, split_number, split_plain, split_while, start_of, up_to,
};
use crate::rules::{Move, Side};

/// The bytes that are made plain to read a token: more than any move takes.
const LOOKAHEAD: usize = 96;
/// The result of a game that is not over.
pub(crate) const UNFINISHED: &str = "*";
pub(crate) const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", UNFINISHED];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Token<'a> {
    Tag(&'a str, String),
    Number(MoveNumber),
    /// A move, its spelling, and its text.
    Move(Move, Points, &'a str),
    Result(&'static str),
    /// `!?` or `$6`.
    Mark(&'a str),
    /// What is inside braces.
    Comment(&'a str),
    /// From a `;`, `#`, `%` or `//` to the end of its line.
    LineComment(&'a str),
    /// What is inside round brackets.
    Variation(&'a str),
    Punctuation,
    /// What looks like a move, but is none.
    Slip(&'a str),
    /// Any other word.
    Word(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub value: usize,
    /// None in GoldToken's rows, one before White's move, and three where Black resumes.
    pub dots: usize,
    /// Whose move follows, if the row says so.
    pub side: Option<Side>,
}

/// Where the next token is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    offset: usize,
    /// The offset of its line.
    line_start: usize,
    pub line: usize,
    /// Whether nothing but blanks has been read on this line.
    pub heads_line: bool,
    /// Whether the token follows the last without a blank.
    is_attached: bool,
    /// Whether this line's semicolons have turned out to separate cells.
    has_cells: bool,
    /// Whether the last token was a move.
    follows_move: bool,
}

/// Every step moves on, even one that fails.
#[derive(Clone, Debug)]
pub(crate) struct Tokens<'a> {
    text: &'a str,
    pub place: Place,
    numbering: Numbering,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let place = Place {
            offset: 0,
            line_start: 0,
            line: 1,
            heads_line: true,
            is_attached: false,
            has_cells: false,
            follows_move: false,
        };
        let mut tokens = Self::resume(text, place);
        tokens.skip_blanks();
        tokens
    }

    pub fn resume(text: &'a str, place: Place) -> Self {
        Self { text, place, numbering: Numbering::default() }
    }

    pub fn numbered(self, numbering: Option<Numbering>) -> Self {
        Self { numbering: numbering.unwrap_or_default(), ..self }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.place.offset..]
    }

    /// The text from the start of this line on, and how many blanks of it have been passed over.
    pub fn rest_with_blanks(&self) -> (&'a str, usize) {
        (&self.text[self.place.line_start..], self.place.offset - self.place.line_start)
    }

    /// Passes over this many bytes, and the blanks after them.
    pub fn pass(&mut self, bytes: usize) {
        self.move_on(bytes);
        self.place.heads_line = false;
        self.place.is_attached = true;
        self.skip_blanks();
    }

    /// Dots are left, since a line may begin with a board.
    fn skip_blanks(&mut self) {
        while let Some((piece, rest)) = split_plain(self.rest())
            && piece.chars().all(|c| c.is_whitespace() || ",|\"'`".contains(c))
        {
            self.place.is_attached &= piece.is_empty();
            self.move_on(self.rest().len() - rest.len());
            if &piece == "\n" {
                self.place.heads_line = true;
                self.place.line_start = self.place.offset;
            }
        }
    }

    fn move_on(&mut self, bytes: usize) {
        let breaks = self.rest().bytes().take(bytes).filter(|&byte| byte == b'\n').count();
        self.place.offset += bytes;
        self.place.line += breaks;
        self.place.has_cells &= breaks == 0;
    }

    /// `ahead` is the start of `text`, made plain.
    fn split(&mut self, text: &'a str, ahead: &str) -> Split<'a, Token<'a>> {
        let Place { heads_line, is_attached, follows_move, .. } = self.place;
        let is_among_moves = follows_move && !heads_line && !is_attached;
        let line_comment = || {
            let comment = first_line(text);
            (Ok(Token::LineComment(comment)), &text[comment.len()..])
        };
        let mark = |rest: &str| {
            let rest = after_plain(text, up_to(ahead, rest).len());
            (Ok(Token::Mark(up_to(text, rest))), rest)
        };
        let next = after_plain(text, 1);
        match ahead.chars().next().unwrap_or_default() {
            // Among moves these may hide some, or stand for some that are left out.
            '[' if is_among_moves && !ahead.contains('"') => self.split_word(text, ahead),
            '.' if is_among_moves && ahead.starts_with("..") => self.split_word(text, ahead),
            '[' if opens_tag(text) => {
                let (tag, rest) = split_tag(text);
                (tag.map(|(name, value)| Token::Tag(name, value)), rest)
            }
            '{' => {
                let (comment, rest) = split_comment(text);
                (comment.map(Token::Comment), rest)
            }
            '(' if !looks_like_a_point(ahead) => {
                let (variation, rest) = split_variation(text);
                (variation.map(Token::Variation), rest)
            }
            ';' if self.place.has_cells
                || self.has_cells(first_line(start_of(next, LOOKAHEAD))) =>
            {
                self.place.has_cells = true;
                (Ok(Token::Punctuation), next)
            }
            ';' => line_comment(),
            '#' if !is_attached => line_comment(),
            '%' if heads_line => line_comment(),
            '/' if ahead.starts_with("//") => line_comment(),
            '!' | '?' => mark(ahead.trim_start_matches(['!', '?'])),
            '$' => mark(ahead[1..].trim_start_matches(|c: char| c.is_ascii_digit())),
            '.' | '+' | '#' | '/' | '[' | ']' => (Ok(Token::Punctuation), next),
            c @ ('}' | ')') => (Err(Flaw::Brackets.saying(format!("`{c}` closes nothing"))), next),
            _ => self.split_word(text, ahead),
        }
    }

    /// Whether the `;` before this text is as in `1;d6;f4` or `d6 ; f4 ; d5`, and starts no comment.
    fn has_cells(&self, line: &str) -> bool {
        let is_spaced = line.starts_with(' ');
        let has_more = line.trim_start_matches(';').contains(';');
        let is_row = if self.place.heads_line {
            has_more && !is_spaced
        } else {
            has_more || self.place.is_attached && !is_spaced
        };
        // A cell with a full-width semicolon would send us round again.
        is_row && line.split([';', '；']).any(is_only_moves)
    }

    fn split_word(&self, text: &'a str, ahead: &str) -> Split<'a, Token<'a>> {
        let typed = |rest: &str| after_plain(text, up_to(ahead, rest).len());
        let ends_word = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
        for result in RESULTS {
            if let Some(rest) = ahead.strip_prefix(result).filter(|rest| ends_word(rest)) {
                return (Ok(Token::Result(result)), typed(rest));
            }
        }
        let is_date = is_date_or_time(ahead);
        if !is_date && let Some((number, rest)) = split_move_number(ahead, self.numbering) {
            return (Ok(Token::Number(number)), typed(rest));
        }
        if !is_date && let Some((m, spelling, rest)) = split_move(ahead, self.numbering) {
            let rest = typed(rest);
            return (Ok(Token::Move(m, spelling, up_to(text, rest))), rest);
        }
        let is_point = ahead.starts_with('(');
        let (word, rest) =
            split_while(text, |c| !c.is_whitespace() && (is_point || !",;".contains(c)));
        let is_slip = is_point || !is_date && looks_like_a_move(ahead);
        (Ok(if is_slip { Token::Slip(word) } else { Token::Word(word) }), rest)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = Some(self.rest()).filter(|text| !text.is_empty())?;
        let (token, rest) = self.split(text, &plain(start_of(text, LOOKAHEAD)));
        debug_assert!(rest.len() < text.len(), "every step moves on");
        self.pass(text.len() - rest.len());
        self.place.follows_move = matches!(token, Ok(Token::Move(..)));
        Some(token)
    }
}

impl Token<'_> {
    /// Whether this is a move that no mere number could be taken for.
    pub fn is_named_move(&self) -> bool {
        matches!(self, Self::Move(_, Points::Named | Points::ByRing, _))
    }

    /// Whether this adds nothing to a game's moves.
    pub fn is_aside(&self) -> bool {
        use Token::{Comment, LineComment, Mark, Punctuation, Variation};
        matches!(self, Mark(_) | Comment(_) | LineComment(_) | Variation(_) | Punctuation)
    }
}

pub(crate) fn names_a_move(text: &str) -> bool {
    Tokens::new(text).flatten().any(|token| token.is_named_move())
}

/// Whether the text has moves, and no other words.
pub(crate) fn is_only_moves(text: &str) -> bool {
    !Tokens::new(text).any(|token| matches!(token, Err(_) | Ok(Token::Word(_) | Token::Tag(..))))
        && Tokens::new(text).any(|token| matches!(token, Ok(Token::Move(..))))
}

/// The numbering that a text's first moves show it to have, where no other would read them.
pub(crate) fn numbering_of(text: &str) -> Option<Numbering> {
    let is_mssa = |word| matches!(split_move(word, Numbering::Mssa), Some((_, Points::Named, _)));
    let [mut native, mut mssa, mut triples] = [0; 3];
    for token in Tokens::new(text).take(200).flatten() {
        match token {
            Token::Slip(word) if word.eq_ignore_ascii_case("r0") => triples += 1,
            Token::Slip(word) if is_mssa(word) => mssa += 1,
            Token::Move(.., word) if !is_mssa(word) => native += 1,
            _ => {}
        }
    }
    // One such word may be a slip.
    let mssa = (mssa > native.max(1)).then_some(Numbering::Mssa);
    mssa.or((triples > native / 4).then_some(Numbering::Triples))
}

/// Whether the text has nothing but marks, such as `!?` or `$14`.
pub(crate) fn is_only_marks(text: &str) -> bool {
    Tokens::new(text).all(|token| matches!(token, Ok(Token::Mark(_))))
}

/// What a line comment says.
pub(crate) fn without_opener(comment: &str) -> &str {
    comment.trim_start_matches([';', '；', '#', '＃', '%', '/']).trim()
}

/// Whether a line comment is as in `d6; f4`, where the semicolon may be meant as a separator.
pub(crate) fn hides_moves(comment: &str) -> bool {
    comment.starts_with([';', '；']) && is_only_moves(without_opener(comment))
}

/// Programs print their lists of moves in square brackets too.
/// A list of moves may begin with a bracket too, but its first move has no quoted value.
fn opens_tag(text: &str) -> bool {
    text.strip_prefix('[').map(str::trim_start).is_some_and(|name| {
        let has_value = split_while(name, is_in_tag_name).1.starts_with(" \"");
        name.starts_with(char::is_alphabetic)
            && (has_value || split_move(name, Numbering::PlayOk).is_none())
    })
}

/// A number without a dot is one of PlayOK's points, unless it heads a row of other moves.
fn split_move_number(text: &str, numbering: Numbering) -> Option<(MoveNumber, &str)> {
    let (value, rest) = split_number(text)?;
    let (dots, rest) = split_while(rest, |c| matches!(c, '.' | ')' | ':'));
    let dots = if dots.starts_with("..") { 3 } else { dots.len().min(1) };
    let (dots, rest) = next_cell(rest).strip_prefix("...").map_or((dots, rest), |rest| (3, rest));
    let (side, rest) =
        split_side(next_cell(rest)).map_or((None, rest), |(side, rest)| (Some(side), rest));
    // In `1,,f4` White's cell is empty.
    let is_last_cell =
        |cell: &str| !first_line(cell).trim_end_matches([',', ';']).contains([',', ';']);
    let skips_white = after(rest, ",,").or(after(rest, ";;")).is_some_and(is_last_cell);
    let side = side.or(skips_white.then_some(Side::Black));
    let row = next_cell(rest);
    let heads_row = || match split_move(row, numbering) {
        Some((_, spelling, _)) => spelling != Points::Numbered && row.len() < rest.len(),
        None => rest.starts_with('\t') && !row.starts_with(|c: char| c.is_ascii_digit()),
    };
    (dots > 0 || heads_row()).then_some((MoveNumber { value, dots, side }, rest))
}

fn next_cell(text: &str) -> &str {
    text.trim_start_matches([' ', '\t', ',', ';', '|', '"'])
}

/// The side that a text begins with, as in `W d6` or `black,f4`, if a named move follows.
pub(crate) fn split_side(text: &str) -> Option<(Side, &str)> {
    let (name, rest) = split_while(text, char::is_alphabetic);
    let side = read_side(name).ok()?;
    let rest = rest.trim_start_matches(':');
    let (m, spelling, _) = split_move(next_cell(rest), Numbering::PlayOk)?;
    let is_move = spelling != Points::Numbered && m.to().is_some();
    is_move.then_some((side, rest))
}

/// Whether the text begins as a move does even after a slip: `dd6`, `f9`, `25` or `Place at`.
fn looks_like_a_move(text: &str) -> bool {
    let (letters, rest) = split_while(text, char::is_alphabetic);
    let (digits, rest) = split_while(rest, |c| c.is_ascii_digit());
    match (letters.chars().count(), digits.len()) {
        (1..=3, 1) | (1, 2) => true,
        (0, 1..=3) => !rest.starts_with(|c: char| c.is_alphabetic() && c != 'x'),
        _ => after(letters, "place") == Some(""),
    }
}

/// Whether the text begins as `12.3.24`, `2026-03-09` or `19:15` do.
pub(crate) fn is_date_or_time(text: &str) -> bool {
    let Some((_, rest)) = split_number(text) else { return false };
    let next_part = |text, mark| Some(split_number(after(text, mark)?)?.1);
    let is_date = |mark| next_part(rest, mark).and_then(|rest| next_part(rest, mark)).is_some();
    next_part(rest, ":").is_some() || [".", "/", "-"].into_iter().any(is_date)
}

/// The result of a game that is over, with no winner for a draw.
pub(crate) fn write_result(winner: Option<Side>) -> &'static str {
    match winner {
        Some(Side::White) => "1-0",
        Some(Side::Black) => "0-1",
        None => "1/2-1/2",
    }
}

pub(crate) fn read_result(text: &str) -> Option<Option<Side>> {
    [Some(Side::White), Some(Side::Black), None]
        .into_iter()
        .find(|&winner| write_result(winner) == text)
}
