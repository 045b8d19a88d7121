//! The kinds of line in a record: moves, and all that people and programs put around them.

use crate::notation::error::ParseError;
use crate::notation::position::read_uci_position;
use crate::notation::spelling::Spelling;
use crate::notation::text::{after, split_at_word, split_while};
use crate::notation::tokens::{Token, Tokens, is_blank};
use crate::notation::{mfen, piece_list};
use crate::rules::Position;

/// How the text above GoldToken's moves begins.
const PAGE_HEADS: [&str; 5] = ["GoldToken", "Past Moves", "Go to", "Turn", "(Player "];
/// How the text below them begins.
pub(super) const PAGE_FOOT: &str = "Quick Jump";
/// The words of the engine protocol that bear on no move.
const CHATTER: [&str; 11] = [
    "uci",
    "uciok",
    "id",
    "option",
    "isready",
    "readyok",
    "ucinewgame",
    "go",
    "info",
    "stop",
    "quit",
];

#[derive(Debug)]
pub(super) enum LineKind<'a> {
    /// Tokens, from this byte on. What comes before is a label, such as `Moves:`.
    Tokens(usize),
    /// A comment, a rule drawn across the page, or an engine's chatter.
    Nothing,
    /// The position that the game begins at.
    Start(Result<Position, ParseError>),
    /// An engine's `position` command: its start, and its moves.
    Command(Result<Position, ParseError>, &'a str),
    /// The move of an engine's `bestmove`.
    Answer(&'a str),
    /// A setting's name and value.
    Setting(&'a str, &'a str),
    /// Words, such as a title.
    Prose(Prose),
}

/// How likely a line of words is to hold a mistyped move, least likely first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Prose {
    Phrase,
    OneWord,
    /// Something in it looks like a move.
    Doubtful,
}

impl<'a> LineKind<'a> {
    pub fn of(line: &'a str) -> Self {
        if line.starts_with(['#', '%']) || line.starts_with("//") || is_rule(line) {
            return Self::Nothing;
        }
        let is_tokens = || {
            line.starts_with(['[', '{', ';']) || opens_with_move(line) || opens_with_result(line)
        };
        Self::of_engine(line)
            .or_else(|| Self::of_start(line))
            .or_else(|| is_tokens().then_some(Self::Tokens(0)))
            .or_else(|| Self::of_setting(line))
            .or_else(|| Self::of_labelled(line))
            .unwrap_or_else(|| Self::of_words(line))
    }

    fn of_engine(line: &'a str) -> Option<Self> {
        // Logs put a direction, a time or a name before the protocol's own words.
        if let Some((_, command)) = split_at_word(line, "position")
            && ["startpos", "fen "].iter().any(|word| after(command.trim_start(), word).is_some())
        {
            let (start, moves) = read_uci_position(command);
            return Some(Self::Command(start, moves));
        }
        if let Some((_, answer)) = split_at_word(line, "bestmove") {
            return Some(answer.split_whitespace().next().map_or(Self::Nothing, Self::Answer));
        }
        if let Some((_, option)) = split_at_word(line, "setoption") {
            let (_, option) = split_at_word(option, "name")?;
            let (name, value) = split_at_word(option, "value").unwrap_or((option, ""));
            return Some(Self::Setting(name.trim(), value.trim()));
        }
        let word = line.trim_start_matches(['<', '>']).split_whitespace().next()?;
        CHATTER.contains(&word).then_some(Self::Nothing)
    }

    fn of_start(line: &'a str) -> Option<Self> {
        let first = line.split_whitespace().next()?;
        let is_mark = |c: char| ".WB*O@X".contains(c.to_ascii_uppercase());
        let (ring, rest) = split_while(first, is_mark);
        if ring.len() > 5 && rest.contains('/') || mfen::is_header(first) {
            return Some(Self::Start(line.parse()));
        }
        // A title may begin as a list of men does, with `White`, but it has no `turn`.
        let is_list = piece_list::is_keyword(first)
            && words(line).any(|word| after(word, "turn").is_some())
            && words(line).any(looks_like_a_move);
        (is_list || line.trim().eq_ignore_ascii_case("start")).then(|| Self::Start(line.parse()))
    }

    fn of_setting(line: &'a str) -> Option<Self> {
        let (name, value) = line.split_once('=')?;
        let is_name = name.trim().chars().all(char::is_alphanumeric) && is_prose(name);
        (is_name && !opens_with_move(value)).then(|| Self::Setting(name.trim(), value.trim()))
    }

    fn of_labelled(line: &'a str) -> Option<Self> {
        let (label, rest) = line.split_once(':')?;
        if !is_prose(label) || words(label).any(looks_like_a_move) || label.contains(['{', '(']) {
            return None;
        }
        let is_list = opens_with_move(rest) && !matches!(Self::of_words(rest), Self::Prose(_));
        if is_list { Some(Self::Tokens(label.len() + 1)) } else { Self::of_start(rest) }
    }

    fn of_words(line: &'a str) -> Self {
        // What follows a bracket may be a comment or a variation among moves.
        let (head, _) = split_while(line, |c| !matches!(c, '{' | '(' | ';'));
        let (mut named, mut numbered, mut others) = (0, 0, Vec::new());
        for token in Tokens::new(head).flatten() {
            match token {
                Token::Move(_, Spelling::Numbers, _) => numbered += 1,
                Token::Move(..) => named += 1,
                Token::Unknown(word) => others.push(word),
                _ => {}
            }
        }
        let short_words = others.iter().filter(|word| word.chars().all(char::is_alphabetic));
        let has_words = others.iter().any(|word| is_prose(word)) || short_words.count() > 1;
        let is_first_row = opens_first_row(line) && !is_date(line);
        if !has_words && !is_date(line) || named > others.len() || named > 0 && is_first_row {
            Self::Tokens(0)
        } else if is_first_row || numbered > 2 || words(line).any(looks_like_a_move) {
            Self::Prose(Prose::Doubtful)
        } else {
            Self::Prose(if words(line).count() > 1 { Prose::Phrase } else { Prose::OneWord })
        }
    }
}

pub(super) fn is_page_head(line: &str) -> bool {
    PAGE_HEADS.iter().any(|head| after(line, head).is_some())
}

/// Whether the line begins with the number of a game's first move.
pub(super) fn opens_first_row(line: &str) -> bool {
    matches!(Tokens::new(line).next(), Some(Ok(Token::Number(number))) if number.value == 1)
}

/// Whether the line begins with a move that is no mere number, or with a move number and any move.
fn opens_with_move(line: &str) -> bool {
    let mut tokens = Tokens::new(line);
    match tokens.next() {
        Some(Ok(Token::Move(_, spelling, _))) => spelling != Spelling::Numbers,
        Some(Ok(Token::Number(_))) if !is_date(line) => {
            matches!(tokens.next(), Some(Ok(Token::Move(..))))
        }
        _ => false,
    }
}

fn opens_with_result(line: &str) -> bool {
    matches!(Tokens::new(line).next(), Some(Ok(Token::Result(_))))
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(is_blank).filter(|word| !word.is_empty())
}

/// Whether the text has three letters in a row or a character of a script without letters.
fn is_prose(text: &str) -> bool {
    let is_syllable = |c: char| c.is_alphabetic() && c >= '\u{3000}';
    let is_word = |letters: &str| letters.chars().count() >= 3 || letters.contains(is_syllable);
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether the word has one or two letters and then a digit, as a move has even after a slip.
fn looks_like_a_move(word: &str) -> bool {
    let word = word.trim_start_matches(|c: char| !c.is_alphanumeric());
    let (letters, rest) = split_while(word, |c| c.is_alphabetic());
    let (digits, _) = split_while(rest, |c| c.is_ascii_digit());
    matches!((letters.chars().count(), digits.len()), (1..=3, 1) | (1, 2))
}

/// Whether the line begins with a day, a month and a year in some order.
fn is_date(line: &str) -> bool {
    let (date, _) = split_while(line, |c| c.is_ascii_digit() || "./-".contains(c));
    let parts = date.split(['.', '/', '-']).filter(|part| !part.is_empty());
    parts.clone().count() == 3 && parts.clone().any(|part| part.len() == 4)
}

fn is_rule(line: &str) -> bool {
    line.trim_end().len() >= 3 && line.chars().all(|c| is_blank(c) || "-=_*~+:".contains(c))
}
