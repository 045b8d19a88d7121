//! The tokens of a record or a list of moves. Comments, variations and marks are passed over.

use super::error::{ParseError, excerpt};
use super::result::RESULTS;
use super::spelling::{Spelling, split_move};
use super::text::{after, first_line, split_number, split_while};
use crate::rules::Move;

const DEEPEST_NESTING: usize = 100;
/// Words that get pasted along with moves, and that no slip could make of one.
const STRAY_WORDS: [&str; 4] = ["txt", "resign", "resigns", "resigned"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    Number(MoveNumber),
    /// A move, its spelling, and its text.
    Move(Move, Spelling, &'a str),
    Result(&'static str),
    /// A word that is none of these.
    Unknown(&'a str),
    /// A comment, variation or mark.
    Remark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MoveNumber {
    pub value: usize,
    /// None in GoldToken's rows, one before White's move, and more where Black resumes.
    pub dots: usize,
}

/// A place in a [plain](super::text::plain) text. Every step moves on, even one that fails.
#[derive(Clone, Debug)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    line: usize,
    /// Whether nothing but blanks has been read on this line.
    at_line_start: bool,
    /// Whether the next token follows the last without a blank.
    is_attached: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut tokens = Self { rest: text, line: 1, at_line_start: true, is_attached: false };
        tokens.skip_blanks();
        tokens
    }

    /// The line of the next token.
    pub fn line(&self) -> usize {
        self.line
    }

    pub fn at_line_start(&self) -> bool {
        self.at_line_start
    }

    pub fn rest_of_line(&self) -> &'a str {
        first_line(self.rest)
    }

    /// Passes over this many bytes, and the blanks after them.
    pub fn skip(&mut self, bytes: usize) {
        self.move_to(&self.rest[bytes..]);
        self.at_line_start = false;
        self.is_attached = !self.rest.starts_with(char::is_whitespace);
        self.skip_blanks();
    }

    /// Dots are left, since a line may begin with a board.
    fn skip_blanks(&mut self) {
        let line = self.line;
        self.move_to(self.rest.trim_start_matches(|c| is_blank(c) && c != '.'));
        self.at_line_start |= self.line > line;
    }

    fn move_to(&mut self, rest: &'a str) {
        self.line += up_to(self.rest, rest).matches('\n').count();
        self.rest = rest;
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Result<Token<'a>, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        let text = self.rest;
        let (token, rest) = match text.chars().next()? {
            '[' => split_tag(text),
            '{' => split_comment(text),
            '(' if !looks_like_a_point(text) => split_variation(text),
            ';' => split_line_comment(text, self.is_attached),
            '$' | '!' | '?' | '+' | '#' | '.' => (Ok(Token::Remark), after_mark(text)),
            c @ ('}' | ')') => (Err(ParseError::new(format!("`{c}` closes nothing"))), &text[1..]),
            _ => split_word(text),
        };
        self.skip(text.len() - rest.len());
        Some(token)
    }
}

/// A token or what is wrong with it, and the text after it.
type Split<'a> = (Result<Token<'a>, ParseError>, &'a str);

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, ',' | '.' | '|' | '"' | '`')
}

fn up_to<'a>(text: &'a str, rest: &str) -> &'a str {
    &text[..text.len() - rest.len()]
}

fn after_mark(text: &str) -> &str {
    match text.strip_prefix('$') {
        Some(code) => code.trim_start_matches(|c: char| c.is_ascii_digit()),
        None => &text[1..],
    }
}

fn split_word(text: &str) -> Split<'_> {
    let ends_word = |rest: &str| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
    for result in RESULTS {
        if let Some(rest) = text.strip_prefix(result).filter(|rest| ends_word(rest)) {
            return (Ok(Token::Result(result)), rest);
        }
    }
    if let Some((number, rest)) = split_move_number(text) {
        return (Ok(Token::Number(number)), rest);
    }
    match split_move(text) {
        Some((m, spelling, rest)) => (Ok(Token::Move(m, spelling, up_to(text, rest))), rest),
        None => {
            let (word, rest) = split_while(text, |c| !c.is_whitespace());
            let is_stray = STRAY_WORDS.iter().any(|stray| after(word, stray) == Some(""));
            (Ok(if is_stray { Token::Remark } else { Token::Unknown(word) }), rest)
        }
    }
}

/// In `d6; f4` and `d6 ; f4 ; d5` the semicolons seem meant as separators, and would hide moves.
fn split_line_comment(text: &str, is_attached: bool) -> Split<'_> {
    let (comment, rest) = split_while(&text[1..], |c| c != '\n');
    let is_moves = |cell: &str| {
        let mut words = cell.split(is_blank).filter(|word| !word.is_empty()).peekable();
        words.peek().is_some()
            && words.all(|word| split_move(word).is_some() || RESULTS.contains(&word))
    };
    let has_cells = comment.trim_start_matches(';').contains(';');
    if (is_attached || has_cells) && comment.split(';').any(is_moves) {
        let fault = "`;` starts a comment, but moves follow it: put spaces or commas between moves";
        return (Err(ParseError::new(fault)), rest);
    }
    (Ok(Token::Remark), rest)
}

/// A number without a dot is one of PlayOK's points, unless it heads a row of other moves.
fn split_move_number(text: &str) -> Option<(MoveNumber, &str)> {
    let (value, rest) = split_number(text)?;
    let (dots, rest) = split_while(rest, |c| matches!(c, '.' | ')' | ':'));
    let row = rest.trim_start_matches([' ', '\t', ',', '|', '"']);
    let heads_row = || match split_move(row) {
        Some((_, spelling, _)) => spelling != Spelling::Numbers && row.len() < rest.len(),
        None => rest.starts_with('\t') && !row.starts_with(|c: char| c.is_ascii_digit()),
    };
    (!dots.is_empty() || heads_row()).then_some((MoveNumber { value, dots: dots.len() }, rest))
}

/// Whether a bracket opens `(2,1)` or a slip for it, which must not pass for a variation.
fn looks_like_a_point(text: &str) -> bool {
    const LONGEST: usize = "(12,12)".len();
    let Some(end) = text.bytes().take(LONGEST).position(|byte| byte == b')') else { return false };
    let inside = &text[1..end];
    inside.contains(',')
        || inside.len() <= 3 && inside.chars().all(|c| c.is_numeric() || is_blank(c))
}

fn split_tag(text: &str) -> Split<'_> {
    match read_tag(text) {
        Some((name, value, rest)) => (Ok(Token::Tag(name, value)), rest),
        None => {
            let line = first_line(text);
            (
                Err(ParseError::found("the tag", line, "like `[Name \"value\"]`")),
                &text[line.len()..],
            )
        }
    }
}

fn read_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 4] = ['"', '“', '”', '„'];
    let is_space = |c: char| c.is_whitespace() && c != '\n';
    let text = text.strip_prefix('[')?.trim_start_matches(is_space);
    let (name, rest) = split_while(text, is_in_tag_name);
    let quoted = rest.trim_start_matches(is_space);
    // Between straight quotes, curly ones are part of the value.
    let quotes = if quoted.starts_with('"') { &QUOTES[..1] } else { &QUOTES[..] };
    let mut chars = quoted.strip_prefix(quotes)?.chars();
    let mut value = String::new();
    loop {
        let c = chars.next().filter(|&c| c != '\n' && !name.is_empty())?;
        let rest = chars.as_str();
        if c == '\\' && rest.starts_with(|c| c == '\\' || quotes.contains(&c)) {
            value.extend(chars.next());
        } else if quotes.contains(&c) && rest.trim_start_matches(is_space).starts_with(']') {
            return Some((name, value, &rest.trim_start()[1..]));
        } else {
            value.push(if c.is_control() { ' ' } else { c });
        }
    }
}

pub(super) fn is_in_tag_name(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// A comment ends at its first `}`, unless it has opened others and the next brace closes too.
fn split_comment(text: &str) -> Split<'_> {
    let mut depth = 0;
    for (i, c) in text.char_indices() {
        let rest = &text[i + c.len_utf8()..];
        match c {
            '{' if depth == DEEPEST_NESTING => return (Err(too_deep("comments")), &text[i..]),
            '{' => depth += 1,
            '}' if depth > 1 && rest.matches(['{', '}']).next() == Some("}") => depth -= 1,
            '}' => return (Ok(Token::Remark), rest),
            '\n' if read_tag(rest).is_some() => return (Err(unclosed("comment", text)), rest),
            _ => {}
        }
    }
    (Err(unclosed("comment", text)), "")
}

/// The moves of a variation are not read, since people write illegal ones.
fn split_variation(text: &str) -> Split<'_> {
    let (mut depth, mut rest) = (0, text);
    while let Some(c) = rest.chars().next() {
        let next = &rest[c.len_utf8()..];
        rest = match c {
            '(' if depth == DEEPEST_NESTING => return (Err(too_deep("variations")), rest),
            ')' if depth == 1 => return (Ok(Token::Remark), next),
            '\n' if read_tag(next).is_some() => break,
            ';' => &rest[first_line(rest).len()..],
            '{' => match split_comment(rest) {
                (Ok(_), rest) => rest,
                fault => return fault,
            },
            _ => next,
        };
        depth = depth + usize::from(c == '(') - usize::from(c == ')');
    }
    (Err(unclosed("variation", text)), rest)
}

fn too_deep(what: &str) -> ParseError {
    ParseError::new(format!("{what} may be nested at most {DEEPEST_NESTING} deep"))
}

fn unclosed(what: &str, text: &str) -> ParseError {
    ParseError::new(format!("the {what} `{}` is never closed", excerpt(first_line(text))))
}
